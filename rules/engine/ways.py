"""The ways in which several people's checks bear on one another.

A way keeps no state. Who rolls next and how it ended follow from the throws so far, so an amended
throw changes everything that hung on it.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, ClassVar

from rules.engine.checks import Modifier, Result
from rules.engine.errors import RuleError
from rules.engine.fields import Field, Number

Goal = Mapping[str, int]


@dataclass(frozen=True)
class Throw:
    """`tiebreak` is the score that settles an even contest."""

    result: Result
    tiebreak: int = 0


@dataclass(frozen=True)
class Hand:
    """Someone who takes part. One who is `out` rolls no more, and what they rolled stands."""

    name: str
    throws: Sequence[Throw] = ()
    out: bool = False

    def owes(self, throws: int) -> bool:
        return not self.out and len(self.throws) < throws

    @property
    def seconds(self) -> float:
        return sum(throw.result.seconds or 0 for throw in self.throws)


@dataclass(frozen=True)
class Progress:
    """It is over when no hand is `awaited`. `reason` may betray a hidden difficulty."""

    awaited: Sequence[int] = ()
    verdict: str = ""
    success: bool | None = None
    reason: str = ""


@dataclass(frozen=True)
class Entrant:
    name: str
    sheet: Any
    key: str
    may_lead: bool = True


@dataclass(frozen=True)
class Limit:
    """The training that a way asks for: "level 2 in the knowledge area"."""

    needs: str
    met: Callable[[Any, str], bool]


def _owing(hands: Sequence[Hand], throws: int = 1) -> list[int]:
    return [index for index, hand in enumerate(hands) if hand.owes(throws)]


def _ending_with(hands: Sequence[Hand], who: str) -> Progress:
    if not hands or not hands[-1].throws:
        return Progress(verdict="It was left undone.")
    success = hands[-1].throws[0].result.outcome.success
    return Progress(verdict=f"{who} {'succeeds' if success else 'fails'}.", success=success)


@dataclass(frozen=True, kw_only=True)
class Way:
    """Everyone rolls once, for themselves. The other ways build on this one."""

    slug: ClassVar[str] = "check"
    name: ClassVar[str] = "Check"
    fewest: ClassVar[int] = 1
    own_skills: ClassVar[bool] = False
    """Each hand rolls a skill of its own."""
    repeats: ClassVar[bool] = False
    """One character may be several hands."""
    led_by_last: ClassVar[bool] = False
    """The caller names a leader, who is the last hand."""
    players_start: ClassVar[bool] = False
    in_turn: ClassVar[bool] = False
    """The hands work one after another, so that their times add up."""
    goal_fields: ClassVar[Sequence[Field]] = ()

    description: str = "Everyone named rolls for themselves."
    limit: Limit | None = None

    def leader(self, entrants: Sequence[Entrant]) -> int | None:
        """Who leads, if anyone does. Raises `RuleError` when the limit is not met."""
        return None

    def carried(self, hands: Sequence[Hand], index: int) -> list[Modifier]:
        """What earlier hands add to this one's check."""
        return []

    def progress(self, hands: Sequence[Hand], goal: Goal) -> Progress:
        return Progress(_owing(hands))

    def seconds(self, hands: Sequence[Hand]) -> float:
        """Those who work side by side take as long as the slowest."""
        spans = [hand.seconds for hand in hands]
        return sum(spans) if self.in_turn else max(spans)

    def _qualifies(self, entrant: Entrant) -> bool:
        return self.limit is None or self.limit.met(entrant.sheet, entrant.key)

    def _first_qualified(self, entrants: Sequence[Entrant]) -> int | None:
        if self.limit is None:
            return None
        for index, entrant in enumerate(entrants):
            if entrant.may_lead and self._qualifies(entrant):
                return index
        raise RuleError(f"A {self.name.lower()} needs a leader with {self.limit.needs}.")


@dataclass(frozen=True, kw_only=True)
class Opposed(Way):
    """`measures` are compared in order. A `standoff` among the best on the first ends it."""

    slug = "opposed"
    name = "Opposed check"
    fewest = 2
    own_skills = True

    measures: Sequence[tuple[str, Callable[[Throw], int]]]
    standoff: Callable[[Sequence[Result]], str] = lambda _: ""

    def progress(self, hands: Sequence[Hand], goal: Goal) -> Progress:
        left = list(range(len(hands)))
        for bout in count():
            if awaited := [index for index in left if hands[index].owes(bout + 1)]:
                return Progress(awaited, "Dead even: roll again." if bout else "")
            throws = {i: hands[i].throws[bout] for i in left if len(hands[i].throws) > bout}
            if not throws:
                break
            if len(throws) == 1:
                return Progress(verdict=f"{hands[min(throws)].name} wins unopposed.")
            for step, (label, measure) in enumerate(self.measures):
                best = max(map(measure, throws.values()))
                throws = {i: throw for i, throw in throws.items() if measure(throw) == best}
                if len(throws) == 1:
                    winner = hands[min(throws)].name
                    return Progress(verdict=f"{winner} wins.", reason=f"The higher {label}.")
                if not step and (reason := self.standoff([t.result for t in throws.values()])):
                    return Progress(verdict="Nobody prevails.", reason=reason)
            left = list(throws)
        return Progress(verdict="Nobody prevails.")


@dataclass(frozen=True, kw_only=True)
class Aided(Way):
    """The helpers roll first. The limit is theirs."""

    slug = "aided"
    name = "Aided check"
    fewest = 2
    led_by_last = True
    players_start = True

    aid: Callable[[Result], int]

    def leader(self, entrants: Sequence[Entrant]) -> int | None:
        for helper in entrants[:-1]:
            if self.limit and not self._qualifies(helper):
                raise RuleError(f"{helper.name} cannot help: that needs {self.limit.needs}.")
        return len(entrants) - 1

    def carried(self, hands: Sequence[Hand], index: int) -> list[Modifier]:
        helpers = hands[:-1] if index == len(hands) - 1 else ()
        return [
            Modifier(f"Aid from {helper.name}", self.aid(throw.result))
            for helper in helpers
            for throw in helper.throws
        ]

    def progress(self, hands: Sequence[Hand], goal: Goal) -> Progress:
        if not hands[-1].out and (awaited := _owing(hands[:-1]) or _owing(hands)):
            return Progress(awaited)
        return _ending_with(hands, hands[-1].name)


@dataclass(frozen=True, kw_only=True)
class Group(Way):
    slug = "group"
    name = "Group check"
    fewest = 2

    def progress(self, hands: Sequence[Hand], goal: Goal) -> Progress:
        if awaited := _owing(hands):
            return Progress(awaited)
        made = [throw.result.outcome.success for hand in hands for throw in hand.throws]
        success = bool(made) and 2 * sum(made) >= len(made)
        verdict = f"The group {'succeeds' if success else 'fails'}."
        return Progress((), verdict, success, f"{sum(made)} of {len(made)} made it.")


@dataclass(frozen=True, kw_only=True)
class Chain(Way):
    """One after another. The last link decides."""

    slug = "chain"
    name = "Task chain"
    fewest = 2
    own_skills = True
    repeats = True
    players_start = True
    in_turn = True

    link: Callable[[Result], int]

    def leader(self, entrants: Sequence[Entrant]) -> int | None:
        return self._first_qualified(entrants)

    def carried(self, hands: Sequence[Hand], index: int) -> list[Modifier]:
        return [
            Modifier(f"Link from {hand.name}", self.link(hand.throws[0].result))
            for hand in hands[:index]
            if hand.throws
        ][-1:]

    def progress(self, hands: Sequence[Hand], goal: Goal) -> Progress:
        if awaited := _owing(hands):
            return Progress(awaited[:1])
        return _ending_with(hands, "The chain")


@dataclass(frozen=True, kw_only=True)
class Pool(Way):
    """Checks in any order add their `worth`, until there is enough or the tries are spent."""

    slug = "pool"
    name = "Task pool"
    goal_fields = (
        Number("needed", "Successes needed", 1, 50, default=3),
        Number("tries", "Tries each", 1, 10, default=2),
    )

    worth: Callable[[Result], int]

    def leader(self, entrants: Sequence[Entrant]) -> int | None:
        return self._first_qualified(entrants)

    def progress(self, hands: Sequence[Hand], goal: Goal) -> Progress:
        gathered = sum(self.worth(throw.result) for hand in hands for throw in hand.throws)
        tally = f"{gathered} of {goal['needed']}"
        if gathered >= goal["needed"]:
            return Progress(verdict=f"The pool is filled: {tally}.", success=True)
        if awaited := _owing(hands, goal["tries"]):
            return Progress(awaited, f"{tally} so far.")
        return Progress(verdict=f"The pool falls short: {tally}.", success=False)
