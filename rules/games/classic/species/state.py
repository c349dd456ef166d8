from rules.engine.options import Options
from rules.engine.sheet import SheetPart


class SpeciesOptions(Options):
    pass


class Heritage(SheetPart):
    pass
