from rules.engine.options import Options
from rules.engine.sheet import SheetPart


class BestiaryOptions(Options):
    pass


class BestiaryState(SheetPart):
    pass
