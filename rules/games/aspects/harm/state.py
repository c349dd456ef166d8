from rules.engine.options import Options
from rules.engine.sheet import SheetPart


class HarmOptions(Options):
    pass


class Harm(SheetPart):
    pass
