"""The kinds of entry behind psionics, wonders and cybertech."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from rules.engine.entries import Band, Covers, DiceText, Entry, Ref, Row, check_bands, slugify
from rules.games.omnirole.combat.state import Harm
from rules.games.omnirole.kinds import SkillSlug
from rules.games.omnirole.prices import level_cost

LimitationSlug = Annotated[str, Ref("limitation")]
ImplantSlug = Annotated[str, Ref("implant")]
CultSlug = Annotated[str, Ref("cult")]
Sort = Literal["psi", "trait", "implant"]


class Named(Row):
    name: str = Field(min_length=1, max_length=80)

    @property
    def slug(self) -> str:
        return slugify(self.name)


class Step(Named):
    percent: float = Field(ge=-99, le=2000, title="Change of price, in percent")
    body_percent: int = Field(default=0, ge=-99, title="Change of body index loss, in percent")
    value: int | None = Field(default=None, title="Value for a check that it works")
    skill_cap: int | None = Field(default=None, ge=1, title="Highest skill level")
    clumsy: bool = Field(default=False, title="Checks use d100(−)")


class Limitation(Entry):
    """One step may be taken. With `areas`, several may, and what is left of each price adds up.

    Armour under a `narrow` one is not counted in a fight, since the referee must judge each attack.
    """

    kind = "limitation"
    plural = "Limitations and improvements"

    general: tuple[Sort, ...] = Field(default=(), title="Open to every")
    steps: tuple[Step, ...] = Field(min_length=1)
    areas: bool = Field(default=False, title="Steps are body areas")
    narrow: bool = Field(default=False, title="Protects from some attacks only")


class Formula(Row):
    flat: float = 0
    per_level: float = 0
    per_level_squared: float = 0
    most: float | None = None

    @property
    def has_levels(self) -> bool:
        return bool(self.per_level or self.per_level_squared)

    def at(self, level: int) -> float:
        total = self.flat + self.per_level * level + self.per_level_squared * level**2
        return total if self.most is None else min(total, self.most)


class Form(Named):
    price: Formula
    most_levels: int | None = Field(default=None, ge=1)
    body: float | None = Field(default=None, ge=0, title="Body index loss, if different")
    reach: int | None = Field(default=None, ge=1, title="Reach in metres")


class Effect(Row):
    """`amount` counts once for each `every` levels, or just once when that is 0."""

    does: Literal[
        "raise",
        "double",
        "halt",
        "cheapen",
        "check",
        "talent",
        "teach",
        "armor",
        "defense",
        "frail",
    ]
    score: (
        Literal[
            "strength",
            "dexterity",
            "reaction",
            "intelligence",
            "lifeforce",
            "endurance",
            "speed",
            "vision",
            "hearing",
            "smell",
            "magic-resistance",
        ]
        | None
    ) = None
    skill: SkillSlug | None = None
    lasers: bool = Field(default=False, title="Against lasers only")
    amount: float = 1
    every: int = Field(default=0, ge=0, title="For every so many levels")
    most: int | None = None

    def at(self, level: int) -> float:
        total = self.amount * (level // self.every if self.every else 1)
        return total if self.most is None else min(total, self.most)


class Strike(Row):
    """A part of the body that is a weapon. With no other damage given, it does a fist's."""

    name: str = Field(min_length=1, max_length=40)
    harm: Harm = Field(title="Damage type")
    like: Annotated[str, Ref("melee-weapon")] | None = Field(default=None, title="Damage as")
    dice: DiceText | None = None
    strength_a_die: int | None = Field(default=None, ge=1, title="ST for each d3")
    long: bool = Field(default=False, title="Reaches its level in metres")
    venom: str = Field(default="", max_length=200, title="What its poison does")


class Fitting(Entry):
    """What an implant and a racial trait have in common. `forms` replace the price.

    With a `difficulty`, it comes with a skill that is bought apart: a sense's, or its `strike`'s.
    """

    sort: ClassVar[Sort]

    group: str = Field(min_length=1, max_length=40)
    price: Formula = Field(title="Price in CP")
    forms: tuple[Form, ...] = ()
    least_level: int = Field(default=1, ge=0, le=400)
    most_levels: int = Field(default=40, ge=1, le=400)
    difficulty: int | None = Field(default=None, ge=1, le=20)
    about: str = Field(default="", max_length=40, title="Asks for")
    many: bool = Field(default=False, title="May be had more than once")
    effects: tuple[Effect, ...] = ()
    strike: Strike | None = Field(default=None, title="As a weapon")
    advantage: Annotated[str, Ref("advantage")] | None = Field(default=None, title="Counts as")
    handicap: Annotated[str, Ref("handicap")] | None = Field(default=None, title="Or counts as")
    limitations: tuple[LimitationSlug, ...] = ()
    needs: tuple[str, ...] = ()

    @property
    def has_levels(self) -> bool:
        return not self.does("talent") and any(each.has_levels for each in self.prices)

    @property
    def is_sense(self) -> bool:
        return bool(self.difficulty and not self.strike)

    def skill_cost(self, level: int) -> int:
        return level_cost("physical" if self.strike else "mental", self.difficulty or 0, level)

    @property
    def prices(self) -> list[Formula]:
        return [form.price for form in self.forms] or [self.price]

    def does(self, what: str) -> bool:
        return any(effect.does == what for effect in self.effects)


class Implant(Fitting):
    kind = "implant"
    plural = "Implants"
    sort = "implant"

    body: Formula = Field(title="Body index loss")
    needs: tuple[ImplantSlug, ...] = Field(default=(), title="Needs one of")
    hosts: tuple[ImplantSlug, ...] = Field(default=(), title="No body index loss inside")
    halved_by: ImplantSlug | None = Field(default=None, title="Half the loss beside")

    @property
    def has_levels(self) -> bool:
        return super().has_levels or self.body.has_levels


class PsiGroup(Entry):
    kind = "psi-group"
    plural = "Psionic groups"


class Need(Row):
    power: Annotated[str, Ref("psi-power")]
    level: int | None = Field(default=None, ge=1, title="Level, if not the same")


class PsiPower(Entry):
    """One without a `difficulty` has no skill, and is always on."""

    kind = "psi-power"
    plural = "Psionic powers"

    group: Annotated[str, Ref("psi-group")]
    difficulty: int | None = Field(default=None, ge=1, le=20)
    reach: Literal["weight", "range"] | None = Field(default=None, title="Level gives")
    seconds: int = Field(default=1, ge=0, title="Concentration, in seconds")
    cost: Literal["usual", "dice", "none"] = Field(default="usual", title="ED cost")
    extra: int = Field(default=0, ge=0, title="ED added")
    least: int = Field(default=0, ge=0, title="Least ED")
    times: int = Field(default=1, ge=1, title="ED multiplied by")
    per: str = Field(default="", max_length=40, title="ED paid per")
    share: int = Field(default=1, ge=1, title="Skill value divided by")
    harm: Literal["mind", "bolt", "blast"] | None = None
    dice: int = Field(default=1, ge=1, title="d6 of harm or healing")
    every: int = Field(default=1, ge=1, title="For every so many levels")
    needs: tuple[Need, ...] = ()
    either: bool = Field(default=False, title="One of them is enough")
    universal_with: tuple[Annotated[str, Ref("psi-power", mutual=True)], ...] = ()
    limitations: tuple[LimitationSlug, ...] = ()


class Cult(Entry):
    kind = "cult"
    plural = "Cults"

    blessings: str = Field(default="", title="Typical blessings")
    sinister: bool = Field(default=False, title="Never chosen at random")


class Calling(Entry):
    """One with a `cult` has no choice of it. One with neither kind of wonder has no faith."""

    kind = "calling"
    plural = "Priestly callings"

    points: int = Field(ge=0, title="Price in CP")
    general: bool = Field(default=False, title="General wonders")
    special: bool = Field(default=False, title="A cult's wonders")
    cult: CultSlug | None = None
    totem: bool = Field(default=False, title="Has a totem or familiar")

    @property
    def prays(self) -> bool:
        return self.general or self.special


class Wonder(Entry):
    """One without a `cult` is open to every priest."""

    kind = "wonder"
    plural = "Wonders"

    cult: CultSlug | None = None
    level: int = Field(ge=1, le=30)
    cost: int = Field(ge=0, title="Faith")
    time: str
    seconds: int | None = Field(default=None, ge=1, title="Seconds, if prayed in a fight")
    duration: str
    range: str
    resisted: Literal["physical", "mental", "either"] | None = None
    dice: DiceText | None = None
    counting: str = Field(default="", max_length=60, title="What the dice count")
    does: Literal["heal", "refresh", "harm", "sleep", "confuse", "kill"] | None = Field(
        default=None, title="In a fight"
    )
    harm: Literal["crushing", "impaling", "energy"] = "crushing"
    attack_code: int | None = None
    dodge: int = Field(default=0, title="Dodge DM")
    targets: int = Field(default=1, ge=1, le=20, title="Most targets in a fight")
    ban: DiceText | None = Field(default=None, title="No wonders afterwards for")
    ban_unit: str = Field(default="", max_length=20, title="In units of")
    tires: int = Field(default=0, ge=0, le=100, title="Percent of current ED lost")
    health: int = Field(default=0, ge=0, title="HT lost unless a second check succeeds")


class Backlash(Band):
    """`dice` are rolled and told with their `unit`. `then` rolls on another table."""

    text: str
    dice: DiceText | None = None
    unit: str = ""
    takes: Literal["endurance", "lifeforce", "willpower"] | None = Field(
        default=None, title="The dice are taken from"
    )
    halves_faith: bool = False
    bans: bool = Field(default=False, title="Bars wonders")
    then: Annotated[str, Ref("backlash-table")] | None = None


class BacklashTable(Entry):
    kind = "backlash-table"
    plural = "Wrath and cyber stress"

    dice: DiceText
    rows: Annotated[tuple[Backlash, ...], Covers()]

    @model_validator(mode="after")
    def _covers_its_dice(self) -> Self:
        check_bands(self.rows, self.dice)
        return self


KINDS = (PsiGroup, PsiPower, Limitation, Calling, Cult, Wonder, Implant, BacklashTable)
