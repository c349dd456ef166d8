from rules.engine.options import Options
from rules.engine.sheet import SheetPart


class CombatOptions(Options):
    pass


class Condition(SheetPart):
    pass
