from pydantic import Field

from rules.engine.sheet import SheetPart


class Condition(SheetPart):
    """`lost` holds the attribute points that toxins took, which rest gives back. `hide`, `natural`
    and `extra_actions` are a creature's own armor, weapon and speed."""

    load: str = ""
    tended: bool = False
    lost: dict[str, int] = Field(default_factory=dict)
    hide: int = Field(default=0, ge=0)
    natural: str = ""
    extra_actions: int = Field(default=0, ge=0)


class Blow(SheetPart):
    """An attack as it was rolled, kept after a miss so that Courage can still land it."""

    weapon: str = ""
    target: str = ""
    maneuver: str = ""
    location: str = ""
    setting: str = ""
    power: int = 0
    band: int = 0
    tn: int = 0
    margin: int = 0
    reaction: str = ""


class Round(SheetPart):
    """What a fighter has done in this round. `exposed` comes off Defense."""

    actions: int = 0
    courage: int = 0
    dodge: int = 0
    exposed: int = 0
    charged: bool = False
    used_innate: bool = False
    delayed: bool = False
    waiting: bool = False
    swept: list[str] = Field(default_factory=list)
    missed: Blow | None = None


class Footing(SheetPart):
    """`fired` is by weapon, since it was loaded. `bleeding` is in wound levels a round.
    `bombs` are the rounds in which a Psychic Bomb was set off."""

    round: Round = Field(default_factory=Round)
    ambushed: bool = False
    aiming: bool = False
    defensive: bool = False
    mounted: bool = False
    cover: str = ""
    cover_damage: int = 0
    fired: dict[str, int] = Field(default_factory=dict)
    dropped: list[str] = Field(default_factory=list)
    held_by: str = ""
    bleeding: float = 0
    bombs: list[int] = Field(default_factory=list)
    woozy: int = 0
    fear: str = ""
    marks: int = 0
    out: str = ""
