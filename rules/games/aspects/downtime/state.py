from rules.engine.options import Options
from rules.engine.sheet import SheetPart


class DowntimeOptions(Options):
    pass


class Pursuits(SheetPart):
    pass
