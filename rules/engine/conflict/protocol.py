"""What a game tells the tracker. Hooks that take dice may change the battle; the rest only read."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic

from rules.engine.checks import Check, Outcome, Result
from rules.engine.conflict.battle import Battle, Fighter, Pending, StateT, Zone
from rules.engine.conflict.moves import Deed, Move
from rules.engine.dice import Dice
from rules.engine.feature import Feature
from rules.engine.fields import Field, Option, Values
from rules.engine.options import OptionsT
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Fact, SheetT


@dataclass(frozen=True)
class Status:
    """How a fighter is. Everyone sees `words` ("Badly hurt") and `marks` ("Prone", "Aiming").

    `facts` are the numbers, which players see only for players' characters. One who is `out` gets
    no turns.
    """

    words: str
    facts: Sequence[Fact] = ()
    marks: Sequence[str] = ()
    out: bool = False


@dataclass(frozen=True)
class Recruit(Generic[SheetT, StateT]):
    """A ready-made combatant. One with no `sheet` is a craft. `state` defaults to a blank one."""

    name: str
    sheet: SheetT | None = None
    state: StateT | None = None
    minor: bool = False


@dataclass(frozen=True)
class Verdict:
    """A result that the referee may put in place of the one rolled."""

    label: str
    outcome: Outcome
    margin: int


class Conflict(Feature, ABC, Generic[OptionsT, SheetT, StateT]):
    """A game may have several forms of conflict, of which the first is the usual one."""

    form = "fight"
    """Stored with each fight, to tell it from the game's other forms."""

    noun = "a fight"

    state: type[StateT]
    """What the game keeps for each fighter. Every field has a default."""

    unit: str
    """What positions are measured in, as a plural: "metres"."""

    round_seconds: float

    # Setting up

    def suits(self, rules: Rulebook[OptionsT]) -> bool:
        """Whether a campaign with these rules can start one."""
        return True

    @abstractmethod
    def foes(self, rules: Rulebook[OptionsT]) -> Sequence[Option]:
        """Ready-made foes and craft. The list is searched by label, hint and group."""

    @abstractmethod
    def recruit(self, rules: Rulebook[OptionsT], foe: str, dice: Dice) -> Recruit[SheetT, StateT]:
        """One of `foes`, by its value. It is asked once for each member of a pack."""

    def joining(self, rules: Rulebook[OptionsT]) -> Sequence[Field]:
        """What the referee says of those being added, beyond their side and number."""
        return ()

    def welcome(
        self,
        battle: Battle[OptionsT, SheetT, StateT],
        fighter: Fighter[SheetT, StateT],
        how: Values,
        dice: Dice,
    ) -> None:
        """Someone has joined. `how` answers `joining`, and is empty for a person or own ship."""

    def settings(self, rules: Rulebook[OptionsT]) -> Sequence[Field]:
        """What the referee says of the whole fight: a chase or a brawl, the range, the light.

        Every default is playable. They can be changed while the fight goes on.
        """
        return ()

    @abstractmethod
    def zones(self, rules: Rulebook[OptionsT], settings: Values) -> Sequence[Zone]:
        """The ground, until the referee redraws it. Heroes start in the first, foes in the last."""

    def stations(
        self, battle: Battle[OptionsT, SheetT, StateT], craft: Fighter[SheetT, StateT]
    ) -> Sequence[Option]:
        """The places aboard a craft: driver, gunner, passenger."""
        return ()

    # The order of play

    def begin(self, battle: Battle[OptionsT, SheetT, StateT], dice: Dice) -> None:
        """Before initiative: throw for surprise, and mark the `surprised`. So may the referee."""

    @abstractmethod
    def initiative(
        self, battle: Battle[OptionsT, SheetT, StateT], fighter: Fighter[SheetT, StateT], dice: Dice
    ) -> int:
        """Asked of all who take turns as the fight begins, and of latecomers as they join."""

    def precedence(
        self, battle: Battle[OptionsT, SheetT, StateT], fighter: Fighter[SheetT, StateT]
    ) -> tuple[int, ...]:
        """The highest who has not `acted` goes next. The first number is shown as initiative.

        It is asked afresh for every turn, so it may count this round's haste and reactions.
        """
        return (fighter.initiative,)

    def begin_round(self, battle: Battle[OptionsT, SheetT, StateT], dice: Dice) -> None:
        """Throw for advantage in a chase, say. Marking a fighter `acted` skips their turn."""

    @abstractmethod
    def begin_turn(
        self, battle: Battle[OptionsT, SheetT, StateT], fighter: Fighter[SheetT, StateT], dice: Dice
    ) -> None:
        """Give the fighter their `actions`, and do any upkeep. Once a round for each."""

    def end_turn(
        self, battle: Battle[OptionsT, SheetT, StateT], fighter: Fighter[SheetT, StateT], dice: Dice
    ) -> None: ...

    def end_round(self, battle: Battle[OptionsT, SheetT, StateT], dice: Dice) -> None:
        """Before conditions count down: morale, fire, bleeding, waking."""

    def end(self, battle: Battle[OptionsT, SheetT, StateT], dice: Dice) -> None:
        """The fight is over: write to the sheets whatever outlasts it."""

    # Acting

    @abstractmethod
    def moves(
        self, battle: Battle[OptionsT, SheetT, StateT], fighter: Fighter[SheetT, StateT]
    ) -> Sequence[Move[OptionsT, SheetT, StateT]]:
        """All that this fighter might do, attacks first. Asked of craft too, for the referee.

        To act out of order, as after a delay, an `any_time` move calls `turns.give_turn`.
        """

    @abstractmethod
    def answer(
        self, battle: Battle[OptionsT, SheetT, StateT], pending: Pending
    ) -> Move[OptionsT, SheetT, StateT]:
        """The move that settles something pending, with its fighter as the actor.

        Its label is the button ("Take the damage"), its fields are the choices (which
        characteristic takes it), and it may have a check and may `ask` for something further.
        """

    def responses(
        self, battle: Battle[OptionsT, SheetT, StateT], key: str
    ) -> Sequence[tuple[Fighter[SheetT, StateT], Move[OptionsT, SheetT, StateT]]]:
        """Those of the fighters' `moves` that bear on something pending, to be offered by it."""
        return ()

    def reactions(
        self, battle: Battle[OptionsT, SheetT, StateT], fighter: Fighter[SheetT, StateT]
    ) -> Sequence[Option]:
        """The ways to meet an attack. The first is the default.

        A defender chooses ahead and may change at any time, so no attack waits for an answer.
        """
        return ()

    def second_chances(
        self,
        battle: Battle[OptionsT, SheetT, StateT],
        fighter: Fighter[SheetT, StateT],
        result: Result,
    ) -> Sequence[Option]:
        """What the fighter can pay to change the check just rolled. Only one may be taken."""
        return ()

    def try_again(
        self,
        deed: Deed[OptionsT, SheetT, StateT],
        check: Check,
        result: Result,
        offer: str,
        dice: Dice,
    ) -> Result:
        """Pay for one of `second_chances`. The move has been undone, and is made with this."""
        return result

    @abstractmethod
    def verdicts(self, rules: Rulebook[OptionsT]) -> Sequence[Verdict]:
        """From worst to best."""

    # Showing

    @abstractmethod
    def status(
        self, battle: Battle[OptionsT, SheetT, StateT], fighter: Fighter[SheetT, StateT]
    ) -> Status: ...

    @abstractmethod
    def actions_in_words(self, points: int) -> str:
        """A cost, or what is left of a turn: "a minor action". Never asked of 0."""

    @abstractmethod
    def range_in_words(self, rules: Rulebook[OptionsT], distance: float) -> str: ...

    def conditions(self, rules: Rulebook[OptionsT]) -> Sequence[str]:
        """Names to suggest when the referee adds a condition."""
        return ()


AnyConflict = Conflict[Any, Any, Any]
