"""What a campaign decides about magic, and what a sheet keeps of it."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.options import Options, Shown
from rules.engine.sheet import SheetPart

Limit = Literal["", "runes", "alchemy", "forward", "reverse"]

_MAGIC = Shown("Magic")
_SYSTEMS = Shown(
    "Magic",
    {
        "standard": "Spells with magic points",
        "no-points": "Spells without magic points",
        "fixed": "Spells with fixed effects",
        "words": "Free magic, from words",
        "poems": "Magic poems",
    },
)


class MagicOptions(Options):
    mana_level: Annotated[int, _MAGIC] = Field(
        4,
        ge=0,
        le=8,
        title="Mana level",
        description="0 is a world without magic and 4 the usual. At 8 spells cost nothing.",
    )
    magic_system: Annotated[
        Literal["standard", "no-points", "fixed", "words", "poems"], _SYSTEMS
    ] = Field(
        "standard",
        title="System of magic",
        description="Choose before characters are made: the last two have prices of their own.",
    )
    multiplied_points: Annotated[bool, _MAGIC] = Field(
        False,
        title="Magic points multiply",
        description="Three points each on damage and area cost nine, not six.",
    )
    extra_power: Annotated[bool, _MAGIC] = Field(
        False,
        title="Save a failed spell with more ED",
        description="Each further payment of its cost adds 1d20 to the result.",
    )
    metal_hinders: Annotated[bool, _MAGIC] = Field(
        False,
        title="Metal armour hinders casting",
        description="It doubles the cost, and every range becomes a touch.",
    )
    overreach: Annotated[bool, _MAGIC] = Field(
        False,
        title="Spells beyond one's magery",
        description="Any caster may learn them, and pays their cost in both LF and ED.",
    )


class Study(SheetPart):
    """`spell` is a slug, with `:specialty` after it for one that is learnt separately."""

    spell: str = ""
    level: int = Field(default=1, ge=0)
    limit: Limit = ""


class Casting(SheetPart):
    """A spell that has been rolled and paid for, and whose effect is still open.

    `invested` is by aspect, in multiples of the cost. `most` is the limit of points on one aspect,
    `percent` scales the points earned, and a staff adds `gift`. `metres` is the unstretched range.
    A song is `plain` without a magic instrument.
    """

    spell: str = ""
    reverse: bool = False
    total: int = 0
    cost: int = 0
    percent: int = 100
    most: int = 1
    gift: int = 0
    metres: float | None = None
    distance: int = 0
    invested: dict[str, int] = Field(default_factory=dict)
    on_self: bool = False
    plain: bool = False


class Dose(SheetPart):
    """`remedy` is the slug of a potion or a herb. A herb of level 0 is untreated."""

    remedy: str = ""
    level: int = Field(default=1, ge=0)
    doses: int = Field(default=1, ge=0)


class MagicState(SheetPart):
    """`bardic` is the magery for songs. `drained` levels and being `cut_off` come of disasters.

    `maintained` holds names, `sacrificed` attribute points that will return, and `enchantments`
    the hours that each power of the staff was given.
    """

    calling: str = ""
    magery: int = Field(default=0, ge=0)
    areas: dict[str, bool] = Field(default_factory=dict)
    bardic: int = Field(default=0, ge=0)
    spells: dict[str, Study] = Field(default_factory=dict)
    words: dict[str, int] = Field(default_factory=dict)
    casting: Casting | None = None
    maintained: dict[str, str] = Field(default_factory=dict)
    sacrificed: dict[str, int] = Field(default_factory=dict)
    drained: int = Field(default=0, ge=0)
    cut_off: bool = False
    staff: bool = False
    enchantments: dict[str, int] = Field(default_factory=dict)
    stock: dict[str, Dose] = Field(default_factory=dict)
