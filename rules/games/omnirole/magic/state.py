from rules.engine.options import Options
from rules.engine.sheet import SheetPart


class MagicOptions(Options):
    pass


class MagicState(SheetPart):
    pass
