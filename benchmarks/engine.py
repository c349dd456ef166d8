"""The dice, against the libraries that others use."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from statistics import median
from time import perf_counter

import d20
import icepool

from benchmarks.figures import Figure
from rules.engine import notation, odds
from rules.engine.dice import RandomDice


def _speed_up(ours: Callable[[], object], theirs: Callable[[], object], rounds: int) -> float:
    times: list[list[float]] = [[], []]
    for _ in range(rounds):
        for work, taken in zip((ours, theirs), times, strict=True):
            started = perf_counter()
            work()
            taken.append(perf_counter() - started)
    return median(times[1]) / median(times[0])


def _our_odds(text: str) -> odds.Distribution:
    for cached in vars(odds).values():
        if hasattr(cached, "cache_clear"):
            cached.cache_clear()
    return notation.parse(text).distribution()


def _their_odds(count: int, sides: int, keep: int) -> odds.Distribution:
    # A new die each time, because icepool keeps its sums on the die.
    die = icepool.Die(range(1, sides + 1))
    total = count @ die if keep == count else die.highest(count, keep)
    return {outcome: Fraction(ways, total.denominator()) for outcome, ways in total.items()}


def dice_figures() -> Iterator[Figure]:
    # Seeded, as d20 is: both then draw from the same kind of generator.
    dice, roller = RandomDice(1), d20.Roller()
    for text in ("2d6+1", "4d6kh3", "100d6"):
        faster = _speed_up(
            lambda text=text: notation.parse(text).roll(dice),
            lambda text=text: roller.roll(d20.diceast.parser.parse(text, start="expr")),
            500,
        )
        yield Figure(f"Parse and roll {text}, against d20", faster, 2, "× faster", at_least=True)
    for text, shape in {"4d7": (4, 7, 4), "4d6kh3": (4, 6, 3), "10d10kh3": (10, 10, 3)}.items():
        if dict(_our_odds(text)) != _their_odds(*shape):
            raise AssertionError(f"The odds of {text} differ from icepool's.")
        faster = _speed_up(lambda t=text: _our_odds(t), lambda s=shape: _their_odds(*s), 100)
        yield Figure(f"Exact odds of {text}, against icepool", faster, 2, "× faster", at_least=True)
