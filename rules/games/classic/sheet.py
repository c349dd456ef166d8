from functools import lru_cache

from pydantic import Field

from rules.engine.fields import Amount
from rules.engine.money import Purse
from rules.engine.sheet import Sheet
from rules.games.classic.bestiary.state import Beast
from rules.games.classic.combat.state import Condition
from rules.games.classic.downtime.state import Upkeep
from rules.games.classic.gear.state import Kit
from rules.games.classic.lifepath.state import Service
from rules.games.classic.psionics.state import Psionics
from rules.games.classic.sorcery.state import Sorcery
from rules.games.classic.species.state import Heritage

PHYSICAL = ("strength", "dexterity", "endurance")
MENTAL = ("intelligence", "education", "social-standing")
CHARACTERISTICS = PHYSICAL + MENTAL
"""The six slugs, in the order of the UPP."""

CREDIT = 100
"""Money is counted in coppers, a hundred to the credit or gold piece."""

PURSE = Purse(Amount("cash", "Cash", 2), "Cr{}")


@lru_cache(maxsize=256)
def credits_text(price: float) -> str:
    return PURSE.show(round(price * CREDIT))


def characteristic_dm(score: int) -> int:
    return min(max(score, 0) // 3 - 2, 9)


class ClassicSheet(Sheet):
    """`scores` are undamaged. A skill that is absent from `skills` is untrained, and `training`
    holds the weeks spent so far on a skill's next level."""

    counters = frozenset({"cash", "debt"})

    age: int = 18
    gender: str = ""
    scores: dict[str, int] = Field(default_factory=lambda: dict.fromkeys(CHARACTERISTICS, 7))
    damage: dict[str, int] = Field(default_factory=lambda: dict.fromkeys(CHARACTERISTICS, 0))
    skills: dict[str, int] = Field(default_factory=dict)
    training: dict[str, int] = Field(default_factory=dict)
    cash: int = Field(default=0, ge=0)
    debt: int = Field(default=0, ge=0)
    heritage: Heritage = Field(default_factory=Heritage)
    service: Service = Field(default_factory=Service)
    psionics: Psionics = Field(default_factory=Psionics)
    sorcery: Sorcery = Field(default_factory=Sorcery)
    kit: Kit = Field(default_factory=Kit)
    condition: Condition = Field(default_factory=Condition)
    upkeep: Upkeep = Field(default_factory=Upkeep)
    beast: Beast | None = None

    def current(self, characteristic: str) -> int:
        return max(self.scores[characteristic] - self.damage[characteristic], 0)

    def dm(self, characteristic: str) -> int:
        return characteristic_dm(self.current(characteristic))
