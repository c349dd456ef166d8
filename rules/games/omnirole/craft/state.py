from rules.engine.options import Options


class CraftOptions(Options):
    pass
