"""What a fighter can do. Every move has the same form: targets, fields, odds, and one button."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Generic

from rules.engine.checks import Check, Checks, Modifier, Result, Subject, nonzero
from rules.engine.conflict.battle import Battle, Fighter, StateT
from rules.engine.dice import Dice
from rules.engine.fields import Field, Values, read_answer
from rules.engine.options import OptionsT
from rules.engine.sheet import SheetT


@dataclass
class Deed(Generic[OptionsT, SheetT, StateT]):
    """A move being made. `values` answers its fields, and is empty while they are asked for.

    `reactions` holds, by target's key, how each meets a move that `provokes`: their standing
    choice, or what the referee picked for this once. A game ignores one that does not apply (a
    parry against a bullet), counts the rest in `check`, and charges for them in `resolve`.
    """

    battle: Battle[OptionsT, SheetT, StateT]
    actor: Fighter[SheetT, StateT]
    targets: Sequence[Fighter[SheetT, StateT]] = ()
    values: Values = field(default_factory=dict)
    reactions: dict[str, str] = field(default_factory=dict)

    @property
    def target(self) -> Fighter[SheetT, StateT]:
        return self.targets[0]


@dataclass(frozen=True)
class Move(Generic[OptionsT, SheetT, StateT]):
    """`fields` and `check` must change nothing, because they also draw the form and its odds.
    Either may raise `RuleError` ("Wolf is out of reach."), which the form shows instead of odds.

    `resolve` gets the check's result, or None if there was no check. Go by the result's `outcome`
    and `margin`, which the referee may have overruled, and not by its total. Harm is not applied
    there but handed to `battle.ask`. The `cost` has been paid by then.
    """

    key: str
    label: str
    resolve: Callable[[Deed[OptionsT, SheetT, StateT], Result | None, Dice], None]
    _: KW_ONLY
    group: str = ""
    """Moves are listed by group, in the order given. All groups but the first two start folded."""
    hint: str = ""
    cost: int = 0
    """In action points."""
    barred: str = ""
    """Why it cannot be made now. The tracker itself sees to turns and action points."""
    targets: Sequence[Fighter[SheetT, StateT]] | None = None
    """Who may be chosen, likeliest first. The tracker drops those hidden from the player."""
    most_targets: int = 1
    provokes: bool = False
    fields: Callable[[Deed[OptionsT, SheetT, StateT]], Sequence[Field]] = lambda _: ()
    check: Callable[[Deed[OptionsT, SheetT, StateT]], Check | None] = lambda _: None
    any_time: bool = False
    """Open outside the fighter's turn, before the first round, and while they are out."""
    ends_turn: bool = False
    referee: bool = False
    """For the referee alone: a morale throw, a hazard, a fire aboard."""


AnyMove = Move[Any, Any, Any]
AnyDeed = Deed[Any, Any, Any]


@dataclass(frozen=True)
class SheetCheck(Generic[OptionsT, SheetT, StateT]):
    """One of the actor's own checks (a weapon, a spell, a skill) as the parts of a move:

        shot = SheetCheck(checks, "weapon:1", extra=cover_and_aim, fixed=range_band)
        Move("shoot:1", "Rifle", hit, fields=shot.fields, check=shot.check)

    where `hit` calls `shot.settle`. `extra` is what the fight adds to the throw, and `fixed` holds
    the situation's values that the fight decides, which are then not asked.
    """

    checks: Checks[OptionsT, SheetT]
    key: str
    extra: Callable[[Deed[OptionsT, SheetT, StateT]], Sequence[Modifier]] = lambda _: ()
    fixed: Callable[[Deed[OptionsT, SheetT, StateT]], Values] = lambda _: {}

    def subject(self, deed: Deed[OptionsT, SheetT, StateT]) -> Subject:
        return self.checks.subject(deed.battle.rules, deed.actor.sheet, self.key)

    def fields(self, deed: Deed[OptionsT, SheetT, StateT]) -> list[Field]:
        fixed = self.fixed(deed)
        asked = self.checks.situation(deed.battle.rules, self.subject(deed))
        return [each for each in asked if each.name not in fixed]

    def situation(self, deed: Deed[OptionsT, SheetT, StateT]) -> Values:
        """A field that the move did not ask takes its default."""
        unasked = [each for each in self.fields(deed) if each.name not in deed.values]
        return read_answer(unasked, {}) | deed.values | self.fixed(deed)

    def check(self, deed: Deed[OptionsT, SheetT, StateT]) -> Check:
        subject = self.subject(deed).plus(*nonzero(self.extra(deed)))
        return self.checks.check(deed.battle.rules, subject, self.situation(deed))

    def settle(self, deed: Deed[OptionsT, SheetT, StateT], result: Result, dice: Dice) -> None:
        """Let the result act on the actor's sheet as it would outside a fight, and tell of it."""
        rules, sheet = deed.battle.rules, deed.actor.sheet
        subject, situation = self.subject(deed), self.situation(deed)
        for sentence in self.checks.settle(rules, sheet, subject, situation, result, dice):
            deed.battle.tell(sentence)
