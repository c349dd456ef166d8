from rules.engine.options import Options
from rules.engine.sheet import SheetPart


class BuildersOptions(Options):
    pass


class Nature(SheetPart):
    pass
