from typing import Annotated

from pydantic import Field

from rules.engine.entries import Entry
from rules.engine.options import Options
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Sheet


class Knack(Entry):
    kind = "knack"
    plural = "Knacks"


class Difficulty(Entry):
    kind = "difficulty"
    plural = "Difficulties"

    target: Annotated[int, Field(ge=2, le=20)]


class PebbleOptions(Options):
    pebbles: int = Field(default=2, ge=1, le=5, title="Pebbles on a hero's knack")


class Pebbler(Sheet):
    counters = frozenset({"money"})

    grit: int = 1
    skills: dict[str, int] = Field(default_factory=dict)
    money: int = Field(default=0, ge=0)


Rules = Rulebook[PebbleOptions]
