from rules.engine.feature import Feature


class Connections(Feature):
    pass
