from rules.engine.options import Options
from rules.engine.sheet import SheetPart


class SorceryOptions(Options):
    pass


class Sorcery(SheetPart):
    pass
