"""What a fight in space keeps about a ship. People aboard keep nothing but their station."""

from pydantic import Field

from rules.engine.sheet import SheetPart
from rules.games.classic.shipyard.design import Design
from rules.games.classic.space.damage import Damage


class Turn(SheetPart):
    """What lasts for one round.

    `fired` names each weapon as `<mount>:<weapon>`, and `manned` is the mount that each gunner
    used. `done` holds the station of every significant action that a nameless crew has taken.
    """

    begun: bool = False
    urged: int = 0
    hasty: bool = False
    points: int = 0
    lined_up: int = 0
    locks: dict[str, int] = Field(default_factory=dict)
    fired: list[str] = Field(default_factory=list)
    manned: dict[str, str] = Field(default_factory=dict)
    done: list[str] = Field(default_factory=list)
    once: list[str] = Field(default_factory=list)
    reactions: int = 0
    overrun: bool = False
    fire_control: int = 0
    auto_repairs: int = 0


class Flight(SheetPart):
    """Missiles of one launch. `fuel` is the turns that they can still fly."""

    ammunition: str
    count: int
    needs: int
    turns: int
    fuel: int
    tried: list[str] = Field(default_factory=list)


class Hands(SheetPart):
    """A nameless crew, of average characteristics and one `skill` level at every station.

    `wounds` and `rads` are by each one's number.
    """

    count: int = 0
    skill: int = 0
    wounds: dict[str, int] = Field(default_factory=dict)
    rads: dict[str, int] = Field(default_factory=dict)


class Bearing(SheetPart):
    """`patched` is the hits that hold until the fight ends, and `empty` the launchers that wait
    to be reloaded. `fuel` and `cargo` are percentages left. `leak` is in tons an hour, and `leaked`
    adds it up round by round. `edge` is what the last round of a boarding gave this ship's side.
    """

    design: Design | None = None
    damage: Damage = Field(default_factory=Damage)
    patched: dict[str, int] = Field(default_factory=dict)
    hands: Hands = Field(default_factory=Hands)
    turn: Turn = Field(default_factory=Turn)
    fate: str = ""
    speed: int = 0
    tactics: int = 0
    urging: int = 0
    evasion: int = 0
    pursuing: str = ""
    pursuit: int = 0
    docked: str = ""
    orbit: str = ""
    plotted: bool = False
    jamming: list[str] = Field(default_factory=list)
    cut_off: bool = False
    intercepted: bool = False
    insight: bool = False
    boarding: str = ""
    edge: int = 0
    inbound: list[Flight] = Field(default_factory=list)
    empty: dict[str, int] = Field(default_factory=dict)
    fuel: int = 100
    cargo: int = 100
    leak: int = 0
    leaked: int = 0
