from rules.engine.sheet import SheetPart


class Beast(SheetPart):
    pass
