from rules.engine.options import Options
from rules.engine.sheet import SheetPart


class LifePathOptions(Options):
    pass


class Service(SheetPart):
    pass
