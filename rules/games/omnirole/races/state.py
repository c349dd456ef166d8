from rules.engine.options import Options
from rules.engine.sheet import SheetPart


class RacesOptions(Options):
    pass


class RacesState(SheetPart):
    pass
