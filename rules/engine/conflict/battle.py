"""What a fight holds. Fighters refer to each other by `key`, which lasts as long as the fight."""

from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Generic, TypeVar

from rules.engine.entries import as_words
from rules.engine.fields import Values
from rules.engine.options import OptionsT
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import SheetPart, SheetT

StateT = TypeVar("StateT", bound=SheetPart)

HEROES = "heroes"
FOES = "foes"


@dataclass(frozen=True)
class Zone:
    """A named place on the one line along which a fight is measured, in the game's `unit`."""

    name: str
    position: float


@dataclass(frozen=True)
class Condition:
    """Something that holds for a fighter while the fight lasts. Everyone sees its name.

    `rounds` counts down as each round ends, so 1 is the rest of this round. None has no end.
    """

    name: str
    rounds: int | None = None


@dataclass(eq=False)
class Fighter(Generic[SheetT, StateT]):
    """One combatant. `state` is the game's own, and is forgotten with the fight.

    A `craft` is a vehicle or a ship: all that it is lies in `state`, and its `sheet` is a blank
    that is never stored. Those `aboard` it (by its key) move with it, and act for it through moves
    of their own, as their `station` allows. One that is `crewed` has a nameless crew, and takes
    turns like a person.
    """

    key: str
    name: str
    sheet: SheetT
    state: StateT
    _: KW_ONLY
    side: str = HEROES
    player: bool = False
    """Whether a player owns it. The referee plays the rest."""
    minor: bool = False
    """One of a crowd, for games that let such fighters fall sooner."""
    morale: int = 0
    """A hireling's `Hirelings.morale`, as it stood when they joined."""
    craft: bool = False
    crewed: bool = False
    hidden: bool = False
    aboard: str = ""
    station: str = ""
    position: float = 0
    initiative: int = 0
    surprised: bool = False
    """Has no turn in this round. It wears off when the round ends."""
    begun: bool = False
    acted: bool = False
    actions: int = 0
    """Action points left in this turn."""
    reaction: str = ""
    """How it meets attacks until its player says otherwise: one of `Conflict.reactions`."""
    conditions: dict[str, Condition] = field(default_factory=dict)
    """By slug. One that the referee types is keyed by `slugify(name)`, so a game can heed it."""

    @property
    def takes_turns(self) -> bool:
        return self.crewed or not self.craft

    def afflict(self, slug: str, rounds: int | None = None) -> None:
        """Give a condition that is named by its slug."""
        self.conditions[slug] = Condition(as_words(slug), rounds)


@dataclass(frozen=True)
class Pending:
    """Something that waits for one confirmation: harm to take, a throw to make, a death.

    `Conflict.answer` turns it into a move for `fighter`, made by whoever plays them, or only by the
    `referee`. Everyone sees `text`, with `amount` before it ("4" "Physical damage from Wolf"). The
    referee may change the amount, or waive the whole. `data` is JSON, for the game's own use.
    """

    kind: str
    fighter: str
    text: str
    amount: int | None = None
    data: dict[str, Any] = field(default_factory=dict)
    referee: bool = False


@dataclass(frozen=True)
class Said:
    text: str
    secret: bool = False


@dataclass
class Battle(Generic[OptionsT, SheetT, StateT]):
    """`round` is 0 while the fight is being set up, and `turn` is a fighter's key or blank.

    `settings` answers `Conflict.settings`. `notes` is JSON that the game keeps about the whole
    fight, such as which side has tested its morale. `step` numbers the change being made.
    """

    rules: Rulebook[OptionsT]
    fighters: dict[str, Fighter[SheetT, StateT]] = field(default_factory=dict)
    zones: list[Zone] = field(default_factory=list)
    settings: Values = field(default_factory=dict)
    notes: dict[str, Any] = field(default_factory=dict)
    round: int = 0
    turn: str = ""
    pending: dict[str, Pending] = field(default_factory=dict)
    step: int = 0
    said: list[Said] = field(default_factory=list)

    def tell(self, text: str, *, secret: bool = False) -> None:
        """Add a sentence to the log. Make it `secret` if it gives away an enemy's numbers.

        One that names a hidden fighter goes to the referee alone by itself.
        """
        self.said.append(Said(text, secret))

    def ask(self, pending: Pending) -> None:
        number = max((int(key) for key in self.pending), default=0)
        # Numbered from the step, so that a key is never used again for something else.
        self.pending[str(max(number + 1, self.step * 1000))] = pending

    def others(self, fighter: Fighter[SheetT, StateT]) -> list[Fighter[SheetT, StateT]]:
        """Everyone else, enemies first and the nearest of them first."""
        rest = (each for each in self.fighters.values() if each is not fighter)
        return sorted(rest, key=lambda o: (o.side == fighter.side, self.distance(fighter, o)))

    def friends(self, fighter: Fighter[SheetT, StateT]) -> list[Fighter[SheetT, StateT]]:
        """The rest of a fighter's side, the nearest first."""
        return [each for each in self.others(fighter) if each.side == fighter.side]

    def enemies(self, fighter: Fighter[SheetT, StateT]) -> list[Fighter[SheetT, StateT]]:
        """The other side, standing or fallen, the nearest first."""
        return [each for each in self.others(fighter) if each.side != fighter.side]

    def side(self, side: str) -> list[Fighter[SheetT, StateT]]:
        return [each for each in self.fighters.values() if each.side == side]

    def crew(self, craft: Fighter[SheetT, StateT]) -> list[Fighter[SheetT, StateT]]:
        return [each for each in self.fighters.values() if each.aboard == craft.key]

    def position(self, fighter: Fighter[SheetT, StateT]) -> float:
        return self.fighters.get(fighter.aboard, fighter).position

    def distance(self, one: Fighter[SheetT, StateT], other: Fighter[SheetT, StateT]) -> float:
        return abs(self.position(one) - self.position(other))

    def zone(self, fighter: Fighter[SheetT, StateT]) -> Zone:
        """The nearest named place."""
        return min(self.zones, key=lambda zone: abs(zone.position - self.position(fighter)))


AnyBattle = Battle[Any, Any, Any]
AnyFighter = Fighter[Any, Any]
