from pydantic import Field

from rules.engine.fields import Amount
from rules.engine.money import Purse
from rules.engine.procedure import Procedure, Tale
from rules.engine.sheet import Sheet, SheetPart
from rules.games.coda.combat.state import Condition
from rules.games.coda.kinds import Trait
from rules.games.coda.naming import SkillName, tag
from rules.games.coda.options import CodaOptions
from rules.games.coda.powers.state import Powers

ATTRIBUTES = ("strength", "vitality", "agility", "perception", "bearing", "intellect")
REACTIONS = ("stamina", "swiftness", "willpower", "wisdom")
MOST_RANKS = 12
MOST_SCORE = 12

PURSE = Purse(Amount("money", "Money", 2), "{} coins")


def attribute_modifier(score: int) -> int:
    if score >= 8:
        return score // 2 - 3
    return -6 if score <= 0 else min(score - 4, 0)


class Training(SheetPart):
    """Ranks in one skill. `branch` names it within a group. Commas part the `specialties`."""

    skill: str = ""
    branch: str = ""
    ranks: int = Field(default=0, ge=0)
    specialties: str = ""

    @property
    def name(self) -> SkillName:
        return SkillName(self.skill, self.branch)


class Held(SheetPart):
    """An edge, flaw, combat trait or ability. `used` counts its uses this session."""

    slug: str = ""
    level: int = Field(default=1, ge=1)
    about: str = ""
    used: int = Field(default=0, ge=0)


class Career(SheetPart):
    slug: str = ""
    advancements: int = Field(default=0, ge=0)
    active: bool = True


class Possession(SheetPart):
    name: str = ""
    quantity: int = Field(default=1, ge=0)
    notes: str = ""


class CodaSheet(Sheet):
    """`scores` include the background's modifiers. `raised` is what was added to a reaction,
    `health` or `courage`. `trade_skills` are declared by a character with no profession.

    `spare_picks` wait for the next advancement, and `picks_spent` count towards it.
    """

    counters = frozenset({"money", "experience", "wounds"})

    age: int | None = None
    background: str = ""
    size: str = "medium"
    scores: dict[str, int] = Field(default_factory=lambda: dict.fromkeys(ATTRIBUTES, 7))
    favored: dict[str, bool] = Field(default_factory=dict)
    raised: dict[str, int] = Field(default_factory=dict)
    skills: dict[str, Training] = Field(default_factory=dict)
    trade_skills: dict[str, bool] = Field(default_factory=dict)
    professions: dict[str, Career] = Field(default_factory=dict)
    edges: dict[str, Held] = Field(default_factory=dict)
    flaws: dict[str, Held] = Field(default_factory=dict)
    combat_traits: dict[str, Held] = Field(default_factory=dict)
    abilities: dict[str, Held] = Field(default_factory=dict)
    courage_spent: int = Field(default=0, ge=0)
    renown: int = Field(default=0, ge=0)
    experience: int = Field(default=0, ge=0)
    advancements: int = Field(default=0, ge=0)
    spare_picks: int = Field(default=0, ge=0)
    picks_spent: int = Field(default=0, ge=0)
    wounds: int = Field(default=0, ge=0)
    weariness: int = Field(default=0, ge=0)
    money: int = Field(default=0, ge=0)
    gear: dict[str, Possession] = Field(default_factory=dict)
    condition: Condition = Field(default_factory=Condition)
    powers: Powers = Field(default_factory=Powers)

    def modifier(self, attribute: str) -> int:
        return attribute_modifier(self.scores.get(attribute, 0))

    def training(self, name: SkillName) -> Training | None:
        for each in self.skills.values():
            if each.skill == name.skill and tag(each.branch) == tag(name.branch):
                return each
        return None

    def ranks(self, name: SkillName) -> int:
        return training.ranks if (training := self.training(name)) else 0

    def held(self, kind: type[Trait]) -> dict[str, Held]:
        rows: dict[str, Held] = getattr(self, TRAIT_PATHS[kind.kind])
        return rows


TRAIT_PATHS = {
    "edge": "edges",
    "flaw": "flaws",
    "combat-trait": "combat_traits",
    "ability": "abilities",
}

CodaTale = Tale[CodaOptions, CodaSheet]
CodaProcedure = Procedure[CodaOptions, CodaSheet]
