from rules.engine.options import Options
from rules.engine.sheet import SheetPart


class PsionicsOptions(Options):
    pass


class Psionics(SheetPart):
    pass
