from rules.engine.options import Options


class LinkedOptions(Options):
    pass
