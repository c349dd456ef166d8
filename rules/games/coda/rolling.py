"""Two dice against a target number, with sixes that explode."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from rules.engine.checks import Modifier, Odds, Outcome, Result, total_of
from rules.engine.dice import Dice, Die
from rules.engine.fields import signed
from rules.engine.odds import Distribution, exploding_sum, keep_highest
from rules.engine.sheet import Fact
from rules.engine.time import span
from rules.games.coda.kinds import Degree
from rules.games.coda.options import Rules

SIDES = 6
DOUBLE_SIX = 12


def exploded(dice: Dice, rolled: Sequence[Die]) -> list[Die]:
    """The dice, and one more for as long as every one that counts shows a six."""
    thrown = list(rolled)
    while thrown and all(die.face == SIDES for die in thrown if die.kept):
        thrown.append(Die(SIDES, dice.roll(SIDES)))
    return thrown


def throw(dice: Dice, *, best_two: bool = False) -> list[Die]:
    faces = [dice.roll(SIDES) for _ in range(3 if best_two else 2)]
    dropped = faces.index(min(faces)) if best_two else None
    return exploded(dice, [Die(SIDES, face, at != dropped) for at, face in enumerate(faces)])


def shown(thrown: Sequence[Die]) -> int:
    return sum(die.face for die in thrown if die.kept)


@lru_cache(maxsize=256)
def totals(best_two: bool, ceiling: int) -> Distribution:
    """What the dice can show. Explosions from `ceiling` up are counted together."""
    chances: defaultdict[int, Fraction] = defaultdict(
        Fraction, keep_highest(2 + best_two, SIDES, 2)
    )
    sixes = chances.pop(DOUBLE_SIX)
    for extra, chance in exploding_sum(1, SIDES, max(ceiling - DOUBLE_SIX, 1)).items():
        chances[DOUBLE_SIX + extra] += sixes * chance
    return dict(sorted(chances.items()))


def degree_of(rules: Rules, margin: int) -> Degree:
    degrees = sorted(rules.all(Degree), key=lambda degree: degree.margin)
    return next((each for each in reversed(degrees) if margin >= each.margin), degrees[0])


def outcome_of(rules: Rules, margin: int) -> Outcome:
    degree = degree_of(rules, margin)
    return Outcome(degree.slug, degree.name, margin >= 0)


def target_of(result: Result) -> int:
    return result.total - result.margin


@dataclass(frozen=True)
class CodaCheck:
    """`shifts` move the TN from `base`. `seconds` is how long the task usually takes, and `key`
    is the subject's, in a fight.

    `courage` and `rerolls` are spent after the first throw, so the odds leave them out.
    """

    rules: Rules
    base: int
    modifiers: tuple[Modifier, ...] = ()
    shifts: tuple[Modifier, ...] = ()
    best_two: bool = False
    seconds: float | None = None
    courage: Modifier | None = None
    rerolls: tuple[Modifier, ...] = ()
    key: str = ""

    @property
    def target(self) -> int:
        return self.base + total_of(self.shifts)

    @property
    def throw(self) -> str:
        dice = "Best two of 3d6" if self.best_two else "2d6"
        shifts = "".join(f", {each.origin} {signed(each.value)}" for each in self.shifts)
        return f"{dice} against TN {self.target}" + (f" ({self.base}{shifts})" if shifts else "")

    def odds(self) -> Odds:
        needed = self.target - total_of(self.modifiers)
        best = max(degree.margin for degree in self.rules.all(Degree))
        faces = totals(self.best_two, needed + best)
        return Odds.of(faces, lambda total: outcome_of(self.rules, total - needed))

    def roll(self, dice: Dice) -> Result:
        thrown, late = self._best_throw(dice)
        modifiers = (*self.modifiers, *late, *([self.courage] if self.courage else []))
        total = shown(thrown) + total_of(modifiers)
        margin = total - self.target
        facts = [Fact("Margin", signed(margin))]
        seconds = self.seconds and self.seconds * degree_of(self.rules, margin).time
        if seconds:
            facts.append(Fact("Time", span(seconds)))
        outcome = outcome_of(self.rules, margin)
        return Result(tuple(thrown), modifiers, total, outcome, margin, tuple(facts), seconds)

    def _best_throw(self, dice: Dice) -> tuple[list[Die], list[Modifier]]:
        """Every die thrown, with only the best throw kept, and the bonus that came with it."""
        bonuses = [[], *([each] if each.value else [] for each in self.rerolls)]
        throws = [throw(dice, best_two=self.best_two) for _ in bonuses]
        best = max(range(len(throws)), key=lambda at: shown(throws[at]) + total_of(bonuses[at]))
        thrown = [
            replace(die, kept=die.kept and at == best)
            for at, each in enumerate(throws)
            for die in each
        ]
        return thrown, bonuses[best]
