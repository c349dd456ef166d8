"""How the dice have fallen, beside how they should."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt

from campaigns.journal.throws import Throw
from rules.engine.odds import dice_sum

MOST_CURVES = 4
WIDTH, HEIGHT = 600, 160
TICKS = 13


@dataclass(frozen=True)
class Luck:
    """`expected` adds up the chance that each check had."""

    name: str
    rolls: int
    checks: int
    successes: int
    expected: float


def luck(name: str, throws: Sequence[Throw]) -> Luck:
    checks = [throw.check for throw in throws if throw.check]
    successes = sum(check.result.outcome.success for check in checks)
    expected = sum(float(check.chance) for check in checks)
    return Luck(name, len(throws), len(checks), successes, expected)


def luck_by(name_of: Callable[[Throw], str], throws: Iterable[Throw]) -> list[Luck]:
    groups = defaultdict(list)
    for throw in throws:
        groups[name_of(throw)].append(throw)
    return [luck(name, group) for name, group in groups.items()]


@dataclass(frozen=True)
class Column:
    """One total. The rest place it in the chart, whose y runs downward."""

    total: int
    rolled: int
    expected: float
    x: int
    width: int
    middle: int
    top: int
    height: int
    expected_y: int
    labelled: bool


@dataclass(frozen=True)
class Curve:
    count: int
    sides: int
    totals: Counter[int]

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"

    @property
    def rolls(self) -> int:
        return self.totals.total()

    @property
    def average(self) -> float:
        return sum(self.totals.elements()) / self.rolls

    @property
    def expected_average(self) -> float:
        return self.count * (self.sides + 1) / 2

    @property
    def leeway(self) -> float:
        """Fair dice keep their average this near the expected one about 19 times in 20."""
        return 1.96 * sqrt(self.count * (self.sides**2 - 1) / 12 / self.rolls)

    @property
    def columns(self) -> list[Column]:
        chances = dice_sum(self.count, self.sides)
        expected = {total: chance * self.rolls for total, chance in chances.items()}
        scale = HEIGHT / max(*expected.values(), *map(Fraction, self.totals.values()))
        step, every = Fraction(WIDTH, len(chances)), -(-len(chances) // TICKS)
        return [
            Column(
                total,
                self.totals[total],
                float(due),
                x=round(step * (index + Fraction(1, 10))),
                width=round(step * Fraction(4, 5)),
                middle=round(step * (index + Fraction(1, 2))),
                top=HEIGHT - round(self.totals[total] * scale),
                height=round(self.totals[total] * scale),
                expected_y=HEIGHT - round(due * scale),
                labelled=index % every == 0,
            )
            for index, (total, due) in enumerate(expected.items())
        ]


def curves(throws: Iterable[Throw]) -> list[Curve]:
    """One for each of the handfuls rolled most often."""
    totals: defaultdict[tuple[int, int], Counter[int]] = defaultdict(Counter)
    for throw in throws:
        if opening := throw.opening:
            totals[len(opening), opening[0].sides][sum(die.face for die in opening)] += 1
    found = [Curve(count, sides, rolled) for (count, sides), rolled in totals.items()]
    return sorted(found, key=lambda curve: -curve.rolls)[:MOST_CURVES]
