from pydantic import Field

from rules.engine.sheet import SheetPart


class EngineLog(SheetPart):
    """The jump engine that a navigator works, and its use since it was last renewed."""

    engine: str = "standard"
    jumps: int = Field(default=0, ge=0)
    light_years: int = Field(default=0, ge=0)
