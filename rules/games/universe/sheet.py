from pydantic import Field

from rules.engine.fields import Amount
from rules.engine.money import Purse
from rules.engine.procedure import Procedure, Tale
from rules.engine.sheet import Sheet
from rules.engine.time import counted
from rules.games.universe.combat.state import PHYSICAL, Harm
from rules.games.universe.gear.state import Kit
from rules.games.universe.options import UniverseOptions
from rules.games.universe.ships.state import EngineLog

MENTAL_POWER = "mental-power"
CHARACTERISTICS = (*PHYSICAL, "intelligence", MENTAL_POWER, "leadership", "empathy", "aggression")
MOST_RATING = 12
MOST_MENTAL_POWER = 6
INSANE_AT = 2

MILS_IN_A_TRAN = 1000


class _Currency(Purse):
    """Three decimal places would read as thousands: 6.500 Trans is shown as 6.5."""

    def show(self, amount: int) -> str:
        mils, sign = abs(amount), "−" * (amount < 0)
        if 0 < mils < MILS_IN_A_TRAN:
            return sign + counted(mils, "Mil")
        if mils == MILS_IN_A_TRAN:
            return f"{sign}1 Tran"
        figure = self.field.describe(mils)
        return sign + self.pattern.format(figure.rstrip("0") if "." in figure else figure)


PURSE = _Currency(Amount("money", "Money, in Trans", 3), "{} Trans")


def _ordinary() -> dict[str, int]:
    return dict.fromkeys(CHARACTERISTICS, 5) | {MENTAL_POWER: 2}


class UniverseSheet(Sheet):
    """`scores` are the full ratings. Hits lower the current ones through `harm`, and psionic
    backlash lowers Mental Power by `mind_lost`.

    A skill at level 0 is familiar; one that is absent is unknown. `boosts` are levels that a
    psionic boost lends to a skill's next roll. `money` and the yearly `pension` are in Mils.
    """

    counters = frozenset({"money"})

    age: int | None = None
    scores: dict[str, int] = Field(default_factory=_ordinary)
    skills: dict[str, int] = Field(default_factory=dict)
    sub_skills: dict[str, int] = Field(default_factory=dict)
    experience: dict[str, int] = Field(default_factory=dict)
    boosts: dict[str, int] = Field(default_factory=dict)
    mind_lost: int = Field(default=0, ge=0)
    psionics_lost: bool = False
    environs: dict[str, int] = Field(default_factory=dict)
    gravities: dict[str, int] = Field(default_factory=dict)
    urban: int = Field(default=0, ge=0)
    home_environ: str = ""
    home_gravity: str = ""
    temperature: str = "normal"
    standing: str = ""
    studies: dict[str, int] = Field(default_factory=dict)
    profession: str = ""
    years: int = Field(default=0, ge=0)
    rank: str = ""
    distinctions: str = ""
    languages: str = ""
    pension: int = Field(default=0, ge=0)
    money: int = Field(default=0, ge=0)
    kit: Kit = Field(default_factory=Kit)
    harm: Harm = Field(default_factory=Harm)
    jump_engine: EngineLog = Field(default_factory=EngineLog)

    def full(self, characteristic: str) -> int:
        return self.scores.get(characteristic, 0)

    def current(self, characteristic: str) -> int:
        mental = characteristic == MENTAL_POWER
        lost = self.mind_lost if mental else self.harm.lost.get(characteristic, 0)
        return max(self.full(characteristic) - lost, 0)

    def level(self, skill: str) -> int:
        return self.skills.get(skill, 0)

    @property
    def insane(self) -> bool:
        return self.mind_lost >= INSANE_AT

    def usable(self, skill: str, level: int | None = None) -> int:
        """The level that the next roll has: the skill's own unless given, with any boost, and
        none at all for the insane."""
        level = self.level(skill) if level is None else level
        return 0 if self.insane else max(level + self.boosts.get(skill, 0), 0)

    def sub_level(self, sub_skill: str) -> int:
        stand_in = {
            "shuttle": self.level("pilot"),
            "all-terrain-vehicle": self.sub_skills.get("armed-all-terrain-vehicle", 0),
        }
        return max(self.sub_skills.get(sub_skill, 0), stand_in.get(sub_skill, 0))


UniverseTale = Tale[UniverseOptions, UniverseSheet]
UniverseProcedure = Procedure[UniverseOptions, UniverseSheet]
