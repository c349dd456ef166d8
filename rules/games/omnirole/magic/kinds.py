"""The kinds of entry in the chapter on magic."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.entries import Band, Covers, DiceText, Entry, Ref, Row

AreaSlug = Annotated[str, Ref("magic-area")]
SpellSlug = Annotated[str, Ref("spell")]
Resistance = Literal["willpower", "health", "defence"]


class Area(Entry):
    """Spells in a `bardic` area are songs, which need a magery of their own."""

    kind = "magic-area"
    plural = "Areas of magic"

    bardic: bool = False


class Calling(Entry):
    """With `per_area` it knows only chosen areas, and with `spare_spells` only a few spells."""

    kind = "magery"
    plural = "Kinds of caster"

    points: int = Field(ge=0, title="Points for magery 1")
    per_level: int = Field(ge=0, title="Points for each further level")
    per_area: int | None = Field(default=None, ge=0, title="Points for each further area")
    per_area_level: int = Field(default=0, ge=0, title="For each further area and level")
    spare_spells: int | None = Field(default=None, ge=0, title="Spells beyond the magery level")
    poet_points: int = Field(default=0, ge=0, title="Points, with magic poems")
    poet_per_area: int = Field(default=0, ge=0, title="For each further area, with magic poems")


class Working(Row):
    """What one direction of a spell does to its target. Without `harm`, armour is no help."""

    resisted_by: Resistance | None = None
    resistance_dm: int = Field(default=0, title="DM to resist")
    damage: DiceText | None = None
    healing: DiceText | None = None
    endurance_only: bool = Field(default=False, title="ED only")
    harm: Literal["crushing", "cutting", "impaling", "ballistic", "energy"] | None = None
    penetration: int = Field(default=0, ge=0)
    penetration_step: int = Field(default=0, ge=0, title="Penetration for each increase")
    attack_code: int | None = Field(default=None, ge=0)
    attack_value: int | None = Field(default=None, title="Attacks with its own value")
    condition: (
        Literal["asleep", "paralysed", "unconscious", "confused", "entangled", "blind"] | None
    ) = None
    kills: bool = False
    several: bool = Field(default=False, title="Affects everyone in an area")
    blast: bool = Field(default=False, title="Weakens like an explosion")


class Reverse(Working):
    name: str = Field(min_length=1, max_length=120)
    cost: int | None = Field(default=None, ge=0, title="ED, if different")


class Spell(Entry):
    """A `cost`, `seconds` or `metres` that is missing varies, as the description says.

    A permanent spell holds once it has been maintained for the time in `lasts`.
    """

    kind = "spell"
    plural = "Spells"

    areas: tuple[AreaSlug, ...] = Field(min_length=1)
    difficulty: int = Field(ge=1, le=20)
    magery: int = Field(ge=1, le=20, title="Least magery")
    cost: int | None = Field(default=None, ge=0, title="ED")
    time: str = Field(default="2 sec", title="Casting time")
    seconds: int | None = Field(default=None, ge=0, title="Casting time in seconds")
    range: str = "special"
    metres: float | None = Field(default=None, gt=0, title="Range in metres")
    duration: Literal["immediate", "maintained", "permanent", "special"]
    lasts: str = Field(default="", title="Maintained for")
    nature: Literal["mental", "physical", "matter", "any"]
    material: str = ""
    needs_material: bool = Field(default=False, title="The material is required")
    conjuration: bool = False
    rune: bool = False
    information: bool = False
    trained: bool = Field(default=False, title="Cannot be improvised")
    exhausting: bool = Field(default=False, title="Takes all ED")
    specialties: tuple[str, ...] = Field(default=(), title="Learnt separately for")
    effect: Working | None = None
    reverse: Reverse | None = None


class ManaLevel(Entry):
    """Without `disaster_at` there are no disasters."""

    kind = "mana-level"
    plural = "Mana levels"

    level: int = Field(ge=0, le=8)
    barren: bool = Field(default=False, title="No magic works")
    cost_percent: int = Field(default=100, ge=0, title="ED cost, in percent")
    points_percent: int = Field(default=100, ge=0, title="Magic points, in percent")
    magery_shift: int = Field(default=0, title="Added to the least magery")
    disaster_at: int | None = Field(default=None, le=0, title="Highest total that is a disaster")
    disasters: int = Field(default=1, ge=1, le=5, title="Rolls for a disaster")
    mild: bool = Field(default=False, title="Disasters have half the effect")
    dangerous: bool = Field(default=False, title="Every failure risks a disaster")


class Mishap(Band):
    """`dice` are rolled and put in place of the first `#` in the text."""

    text: str
    dice: DiceText | None = None
    backfire: bool = False
    effect: Literal["unconscious", "drained", "cut-off"] | None = None


class Disasters(Entry):
    kind = "magic-disaster"
    plural = "Magic disasters"

    endurance: DiceText = Field(title="ED lost to a backfire")
    lifeforce: DiceText = Field(title="LF lost to a backfire")
    rows: Annotated[tuple[Mishap, ...], Covers("1d100")]


class Remedy(Entry):
    """`healing` is for each level of a dose. Any one of `spells` must be cast on the batch."""

    hours: int | None = Field(default=None, ge=1, title="Hours for each level")
    spells: tuple[SpellSlug, ...] = Field(default=(), title="Magic")
    price: int = Field(default=0, ge=0, title="Ingredients, in GP")
    shop: str = Field(default="", title="Shop price")
    modifier: int = Field(default=0, title="DM to prepare")
    healing: DiceText | None = None
    endurance_only: bool = Field(default=False, title="ED only")
    stops_bleeding: bool = False


class Potion(Remedy):
    kind = "potion"
    plural = "Potions"


class Herb(Remedy):
    """One without `hours` is used as it grows."""

    kind = "herb"
    plural = "Herbs"

    found: str = Field(title="Found in")
    alchemical: bool = Field(default=False, title="Alchemy can treat it too")


class StaffPower(Entry):
    kind = "staff-power"
    plural = "Staff enchantments"

    modifier: int = Field(title="DM to Wizardry")
    hours: int = Field(ge=1)
    cost: int = Field(default=20, ge=0, title="ED")
    bonus: int = Field(default=0, title="DM to magic checks")
    points: DiceText | None = Field(default=None, title="Magic points for each spell")


class Word(Entry):
    kind = "magic-word"
    plural = "Words of free magic"


class Repertoire(Entry):
    """A caster's first spells, the most wanted first. An adept keeps to the `areas`."""

    kind = "repertoire"
    plural = "Starting spell lists"

    calling: Annotated[str, Ref("magery")] = Field(title="Kind of caster")
    areas: tuple[AreaSlug, ...] = ()
    spells: tuple[SpellSlug, ...] = Field(min_length=1)
    words: tuple[Annotated[str, Ref("magic-word")], ...] = Field(default=(), title="In free magic")


KINDS = (
    Spell,
    Area,
    Calling,
    Repertoire,
    ManaLevel,
    Disasters,
    Potion,
    Herb,
    StaffPower,
    Word,
)
