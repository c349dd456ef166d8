from rules.engine.options import Options
from rules.engine.sheet import SheetPart


class DowntimeOptions(Options):
    pass


class Upkeep(SheetPart):
    pass
