"""The kinds of entry behind tests, characters and advancement."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.entries import Entry, NameList, Ref, Row, Ruling
from rules.games.coda.options import Era

Category = Literal["academic", "physical", "social", "psionic", "magic"]
AttributeSlug = Annotated[str, Ref("attribute")]
EdgeSlug = Annotated[str, Ref("edge")]


class Attribute(Entry):
    """One that is not `innate` comes with an edge."""

    kind = "attribute"
    plural = "Attributes"

    category: Category = Field(title="Its tests are")
    innate: bool = Field(default=True, title="Everyone has it")


class Reaction(Entry):
    kind = "reaction"
    plural = "Reactions"

    attributes: tuple[AttributeSlug, ...] = Field(min_length=1, title="The best modifier of")


class Skill(Entry):
    """With `branches` it is a group, and each branch has its own ranks."""

    kind = "skill"
    plural = "Skills"

    attributes: tuple[AttributeSlug, ...] = Field(min_length=1)
    category: Category
    trained: bool = Field(default=False, title="Needs training")
    native: bool = Field(default=False, title="Native skill")
    combat: bool = Field(default=False, title="Combat skill")
    branches: tuple[str, ...] = Field(default=(), title="Sample skills in the group")
    specialties: tuple[str, ...] = Field(default=(), title="Sample specialties")
    affinities: tuple[Annotated[str, Ref("skill", mutual=True)], ...] = ()
    era: Era | None = None


class Difficulty(Entry):
    kind = "difficulty"
    plural = "Target numbers"

    target: int = Field(title="TN")


class Degree(Entry):
    """The worst degree takes every margin below the others."""

    kind = "degree"
    plural = "Degrees of success"

    margin: int = Field(title="Result less TN, from")
    time: float = Field(gt=0, title="Time multiplier")
    assist: int = Field(title="Help in a combined test")


class Shift(Row):
    name: str
    target: int = Field(title="TN")


class Circumstance(Entry):
    """Conditions that move the TN, of which one at most holds."""

    kind = "circumstance"
    plural = "Circumstances"

    tests: Category | Literal["recognition"]
    shifts: tuple[Shift, ...] = Field(min_length=1, title="Conditions")


class Size(Entry):
    kind = "size"
    plural = "Sizes"

    step: int = Field(title="Steps from Medium")
    strength: int = 0
    vitality: int = 0
    healthy_levels: int = Field(default=1, ge=1, le=100)
    hurt_levels: int = Field(default=5, ge=0, title="Wound levels after Healthy")
    health: int | None = Field(default=None, ge=1, title="Fixed Health")


class Level(Entry):
    step: int = Field(ge=0)
    penalty: int = Field(le=0)


class WoundLevel(Level):
    kind = "wound-level"
    plural = "Wound levels"


class WearinessLevel(Level):
    kind = "weariness-level"
    plural = "Weariness levels"


Deed = Literal[
    "bonus",
    "affinity",
    "add-modifier",
    "best-two-of-three",
    "reroll",
    "reroll-once-a-session",
    "courage-bonus",
    "no-courage",
    "untrained-use",
    "percent-less-time",
    "raise",
    "ease-penalties",
    "gain-attribute",
    "profession-skill",
    "join-profession",
    "foreign-ability",
]


class Effect(Row):
    """What a trait does by itself, or `when` the player says that it applies.

    `on` names tests ("Stamina", "Stealth (Hide)", "Social tests", "Combat skills", "Profession
    skills", "All tests", "Chosen") or, for a raise, a figure ("Health", "Courage limit").
    `source` is the skill that lends an affinity, or the attribute whose modifier is added.
    """

    does: Deed
    on: tuple[str, ...] = ()
    amount: int = 0
    per_upgrade: int = 0
    source: str = Field(default="", title="From")
    when: str = ""


class Trait(Entry):
    """A prerequisite reads "Agility 6+", "3 × Language 4+" or "Duty or New Order Skill".

    `about` asks what it is taken for. Another answer makes another copy of the trait.
    """

    needs: tuple[str, ...] = Field(default=(), title="Prerequisites")
    excludes: tuple[str, ...] = ()
    clashes: tuple[str, ...] = Field(default=(), title="Excludes, on the same subject")
    most: int = Field(default=1, ge=1, title="Highest level")
    about: str = Field(default="", title="Taken for")
    answer: Literal["own-skill", "any-skill"] | None = Field(default=None, title="Chosen from")
    approval: bool = Field(default=False, title="Needs the referee's leave")
    effects: tuple[Effect, ...] = ()


class Edge(Trait):
    kind = "edge"
    plural = "Edges"

    costs_its_level: bool = False
    limited_by: str = Field(default="", title="No higher than")


class Flaw(Trait):
    kind = "flaw"
    plural = "Flaws"


class CombatTrait(Trait):
    kind = "combat-trait"
    plural = "Combat traits"

    style: Literal["general", "armed", "ranged", "unarmed"]


class Ability(Trait):
    kind = "ability"
    plural = "Abilities"

    profession: Annotated[str, Ref("profession")] | None = Field(
        default=None, title="Profession (blank if open to all)"
    )


class Profession(Entry):
    kind = "profession"
    plural = "Professions"

    elite: bool = False
    skills: tuple[str, ...] = Field(min_length=1, title="Profession skills (ours)")
    attributes: tuple[AttributeSlug, ...] = Field(default=(), title="Suits (ours)")
    edges: tuple[EdgeSlug, ...] = Field(default=(), title="Edges (ours)")
    needs: tuple[str, ...] = Field(default=(), title="Prerequisites (ours)")


class Adjustment(Row):
    attribute: AttributeSlug
    amount: int


class Background(Entry):
    """A race or an upbringing."""

    kind = "background"
    plural = "Backgrounds"

    human: bool = False
    era: Era | None = None
    size: Annotated[str, Ref("size")] = "medium"
    adjustments: tuple[Adjustment, ...] = Field(default=(), title="Attribute modifiers")
    gifts: tuple[EdgeSlug, ...] = Field(default=(), title="Inborn edges")
    failings: tuple[Annotated[str, Ref("flaw")], ...] = Field(default=(), title="Inborn flaws")
    abilities: tuple[Annotated[str, Ref("creature-ability")], ...] = Field(
        default=(), title="Creature abilities"
    )
    effects: tuple[Effect, ...] = ()
    skills: tuple[str, ...] = Field(min_length=1, title="Background skills")
    edges: tuple[EdgeSlug, ...] = Field(default=(), title="Common edges")
    flaws: tuple[Annotated[str, Ref("flaw")], ...] = Field(default=(), title="Common flaws")

    def adjustment(self, attribute: str) -> int:
        return sum(each.amount for each in self.adjustments if each.attribute == attribute)


class Lesson(Row):
    skill: str
    ranks: int = Field(ge=1, le=3)


class Package(Entry):
    """Picks spent in advance, for a background or a profession."""

    kind = "package"
    plural = "Packages"

    background: Annotated[str, Ref("background")] | None = None
    profession: Annotated[str, Ref("profession")] | None = None
    era: Era | None = None
    lessons: tuple[Lesson, ...] = Field(min_length=1, title="Skills")


class Price(Entry):
    kind = "price"
    plural = "Advancement picks"

    picks: int = Field(ge=1)


class Award(Entry):
    kind = "award"
    plural = "Experience awards"

    experience: int = Field(ge=0, title="Experience, shared")


TRAITS: tuple[type[Trait], ...] = (Edge, Flaw, CombatTrait, Ability)
KINDS: tuple[type[Entry], ...] = (
    Attribute,
    Reaction,
    Skill,
    *TRAITS,
    Background,
    Profession,
    Package,
    Difficulty,
    Degree,
    Circumstance,
    Size,
    WoundLevel,
    WearinessLevel,
    Price,
    Award,
    NameList,
    Ruling,
)
