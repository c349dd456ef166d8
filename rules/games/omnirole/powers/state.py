from rules.engine.options import Options
from rules.engine.sheet import SheetPart


class PowersOptions(Options):
    pass


class PowersState(SheetPart):
    pass
