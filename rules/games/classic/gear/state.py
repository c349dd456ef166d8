from rules.engine.options import Options
from rules.engine.sheet import SheetPart


class GearOptions(Options):
    pass


class Kit(SheetPart):
    pass
