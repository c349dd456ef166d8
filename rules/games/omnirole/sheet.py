from dataclasses import dataclass

from pydantic import Field

from rules.engine.entries import slugify
from rules.engine.fields import Amount
from rules.engine.money import Purse
from rules.engine.procedure import Procedure, Tale
from rules.engine.sheet import Sheet, SheetPart
from rules.games.omnirole.bestiary.state import BestiaryState
from rules.games.omnirole.combat.state import Combat
from rules.games.omnirole.magic.state import MagicState
from rules.games.omnirole.options import OmniOptions
from rules.games.omnirole.powers.state import PowersState
from rules.games.omnirole.races.state import RacesState

ATTRIBUTES = (
    "strength",
    "dexterity",
    "reaction",
    "appearance",
    "charisma",
    "intelligence",
    "health",
)
SENSES = ("vision", "hearing", "smell", "taste", "touch")
AVERAGE = 10
QUARTERS = 4
STARTING_SCORES = {
    **dict.fromkeys((*ATTRIBUTES, "l", "e", *SENSES, "willpower"), AVERAGE),
    "pain-resistance": 0,
    "speed": 5 * QUARTERS,
    "luck": 3,
}
FLUENCIES = {
    1: "Basic",
    2: "Advanced",
    3: "Experienced",
    4: "As good as native",
    5: "Native",
    0: "Special vocabulary",
}
NATIVE = 5
TIES = ("ally", "contact", "patron", "reputation", "privilege")
RATINGS = {
    "ally": ("availability",),
    "contact": ("availability", "success", "loyalty"),
    "patron": ("availability",),
}

PURSE = Purse(Amount("money", "Money", 2), "{} coins")


@dataclass(frozen=True, slots=True)
class Boost:
    """What a race, an implant or a creature's nature adds after points are spent.

    `target` is a key of `scores`, `lifeforce`, `endurance`, `advantage:<slug>` or `handicap:<slug>`
    (levels), `level:<skill>` (levels), `skill:<skill>` (a DM) or `talent:<skill>` (+1 or −1).
    """

    origin: str
    target: str
    amount: int


class Training(SheetPart):
    """One skill. A `focus` is a concentration: on a subgroup, or if `narrow` on one thing."""

    skill: str = ""
    specialty: str = ""
    level: int = Field(default=0, ge=0)
    focus: str = ""
    narrow: bool = False

    @property
    def key(self) -> str:
        return skill_key(self.skill, self.specialty)


def skill_key(skill: str, specialty: str = "") -> str:
    return ":".join(filter(None, ["skill", skill, slugify(specialty)]))


class Held(SheetPart):
    """An advantage or a handicap. `points` is its agreed worth, where the book gives a range.

    `chance` is added to d100 to see whether an enemy turns up.
    """

    slug: str = ""
    level: int = Field(default=1, ge=0)
    about: str = ""
    points: int = Field(default=0, ge=0)
    chance: int = Field(default=50, ge=10, le=110)


class Language(SheetPart):
    """Level 5 is a native speaker's, and level 0 a special vocabulary."""

    name: str = ""
    level: int = Field(default=1, ge=0, le=5)
    difficulty: int = Field(default=1, ge=1)
    signed: bool = False


class Tie(SheetPart):
    """An ally, contact, patron, reputation or privilege that was paid for.

    `worth` is an ally's own points, a reputation's DM, or the price of a patron or a privilege.
    """

    kind: str = "contact"
    name: str = ""
    worth: int = 0
    availability: int = 50
    success: int = 50
    loyalty: int = 50
    reach: int = 100


class OmniSheet(Sheet):
    """`scores` are as bought, with `speed` in quarters and `pain-resistance` as a change.

    `skill_experience`, `study` and `raised` (this adventure) go by an improvement's key. Study is
    in 600ths of a point, so that an hour of any kind of training is a whole number of them.
    """

    counters = frozenset(
        {"money", "experience", "luck_spent", "combat.lf_lost", "combat.ed_lost", "powers.faith"}
    )

    age: int | None = None
    child: bool = False
    package: str = ""
    budget: int = Field(default=0, ge=0)
    scores: dict[str, int] = Field(default_factory=STARTING_SCORES.copy)
    skills: dict[str, Training] = Field(default_factory=dict)
    advantages: dict[str, Held] = Field(default_factory=dict)
    handicaps: dict[str, Held] = Field(default_factory=dict)
    languages: dict[str, Language] = Field(default_factory=dict)
    alphabets: int = Field(default=0, ge=0)
    ties: dict[str, Tie] = Field(default_factory=dict)
    wealth_points: int = 0
    money: int = Field(default=0, ge=0)
    luck_spent: int = Field(default=0, ge=0)
    experience: int = Field(default=0, ge=0)
    skill_experience: dict[str, int] = Field(default_factory=dict)
    study: dict[str, int] = Field(default_factory=dict)
    raised: dict[str, bool] = Field(default_factory=dict)
    combat: Combat = Field(default_factory=Combat)
    magic: MagicState = Field(default_factory=MagicState)
    powers: PowersState = Field(default_factory=PowersState)
    race: RacesState = Field(default_factory=RacesState)
    creature: BestiaryState = Field(default_factory=BestiaryState)

    def copied(self) -> "OmniSheet":
        """Several times quicker than a deep copy, which a live ledger makes at every key."""
        return self.model_validate(self.model_dump())

    def bought(self, score: str) -> int:
        return self.scores.get(score, STARTING_SCORES.get(score, 0))


OmniTale = Tale[OmniOptions, OmniSheet]
OmniProcedure = Procedure[OmniOptions, OmniSheet]
