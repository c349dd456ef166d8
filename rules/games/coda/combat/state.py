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
    mode: str = ""
    power: int = 0
    deliberate: int = 0
    band: int = 0
    tn: int = 0
    margin: int = 0
    reaction: str = ""


class Round(SheetPart):
    """What a fighter has done in this round. `exposed` comes off Defense.

    `gained` actions were won in `tries` at a trait such as Swift Strike, and one who `stalled` at
    it has no extra actions. `shot` is the key of whoever the last action fired at.
    """

    actions: int = 0
    courage: int = 0
    dodge: int = 0
    dodged: int | None = None
    """The result of a dodge that Courage can still raise."""
    failed: str = ""
    """The key of the test that the last move failed."""
    gained: int = 0
    tries: int = 0
    stalled: bool = False
    shieldless: bool = False
    off_hand: bool = False
    shot: str = ""
    exposed: int = 0
    charged: bool = False
    used_innate: bool = False
    delayed: bool = False
    waiting: bool = False
    swept: list[str] = Field(default_factory=list)
    missed: Blow | None = None


class Footing(SheetPart):
    """`fired` is by weapon, since it was loaded. `bleeding` is in wound levels a round.
    `bombs` are the rounds in which a Psychic Bomb was set off.

    One who is `resolute` spends Courage whenever it saves a roll. `valor` is Courage that lasts
    only for this fight. `opening` adds to the next attack, `guard` to the next block, and `wards`
    to Defense against each foe's next attack. `moved` is in yards since the last turn began, and
    `lagging` is a round in which to act last.
    """

    round: Round = Field(default_factory=Round)
    ambushed: bool = False
    resolute: bool = False
    valor: int = 0
    opening: int = 0
    guard: int = 0
    wards: dict[str, int] = Field(default_factory=dict)
    moved: float = 0
    lagging: int = 0
    dazes: list[tuple[int, int]] = Field(default_factory=list)
    """The first and last round of each Blunt Attack suffered."""
    lunged: bool = False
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
    dazzle: int = 0
    fear: str = ""
    marks: int = 0
    out: str = ""
