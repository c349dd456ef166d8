"""The arithmetic of a hit (OMNIROLE, 2.20, 5.3.2, 5.5 and 5.27). Nothing here needs a sheet."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from rules.engine import notation
from rules.engine.dice import Dice
from rules.games.omnirole.prices import half_up

BURST = 10
"""A longer burst is met as several of this many bullets."""

MULTIPLIERS = {"cutting": Fraction(4, 3), "impaling": Fraction(5, 3)}

_RANGE_DMS = (
    *((1, 30), (2, 20), (3, 15), (4, 10), (5, 5), (10, 0)),
    *((metres, 5 - metres // 2) for metres in range(20, 101, 10)),
    *((metres, -20 - metres // 5) for metres in range(150, 501, 50)),
    *((metres, -70 - metres // 10) for metres in range(600, 1001, 100)),
)
_SMALL_TARGETS = ((0.01, -100), (0.02, -80), (0.05, -60), (0.1, -40), (0.25, -30))
_DIVISORS = ((50, 1), (60, 2), (70, 3), (80, 4), (90, 10), (100, 20))


def dice_text(count: int, sides: int, bonus: int = 0) -> str:
    return f"{count}d{sides}{bonus:+d}" if bonus else f"{count}d{sides}"


def melee_dice(table: str, score: int) -> tuple[int, int]:
    """The number of dice and their modifier, for a score of DX (T1) or ST (T2, T3)."""
    if score > 100:
        score = 100 + (score - 100) // 10
    row = ceil(max(score, 1) / (2 if table == "T2" else 3))
    if row == 1:
        return 1, -2
    # After its first row, T2 runs one step ahead of the other two.
    dice, step = divmod(row + 1 + (table == "T2"), 3)
    return dice, step - 1


def roll(text: str, dice: Dice) -> int:
    return max(notation.roll(text, dice), 0) if text else 0


def range_dm(value: float) -> int:
    """For a distance-size value: effective metres divided by the target's size."""
    if value >= 1000:
        return -170 - 10 * int((value - 1000) // 200)
    if value < 1:
        halvings = 0
        while 0 < value <= 0.5 ** (halvings + 1):
            halvings += 1
        return 30 + 10 * halvings
    return [dm for metres, dm in _RANGE_DMS if metres <= value][-1]


def shot_dm(metres: float, size: float) -> int:
    """The range DM, which for a very small target is never better than a limit of its own."""
    dm = range_dm(max(metres, 1) / size)
    return min([dm, *(limit for under, limit in _SMALL_TARGETS if size < under)])


def burst_hits(attack: int, defence: int, bullets: int) -> int:
    return min(max((attack - defence + 5 * bullets) // 10, 0), bullets)


def armor_divisor(dice: Dice, margin: int) -> int:
    """One roll for each full 100 by which a heavy hit beat the defence. They multiply."""
    divisor = 1
    for _ in range(max(margin, 0) // 100):
        face = dice.roll(100)
        divisor *= next(each for most, each in _DIVISORS if face <= most)
    return divisor


def piercing(dice: Dice) -> int:
    """What armour is divided by against a weapon with a penetration factor."""
    return (1, 1, 1, 2, 2, 3)[dice.roll(6) - 1]


def against_beams(protection: int, beams: int) -> int:
    """Armour against a laser burst, all of whose beams strike one spot."""
    return half_up(protection * sum(Fraction(1, each) for each in range(1, beams + 1)))


def light(points: int, margin: int, *, parried: bool = False) -> int:
    """Damage before armour, when the defence reached the attack by `margin`."""
    return half_up(Fraction(max(points - 2 * parried, 0), 2 ** (max(margin, 0) // 50)))


def heavy(points: int, margin: int) -> int:
    """Damage before armour, when the attack beat the defence by `margin`."""
    return half_up(points * Fraction(4 + max(margin, 0) // 50, 4))


def layered(layers: Sequence[tuple[int, bool]]) -> int:
    """The protection of several suits, each given with whether it is flexible."""
    if not layers:
        return 0
    (best, _), *rest = sorted(layers, reverse=True)
    return best + half_up(sum(Fraction(each, 10 if soft else 2) for each, soft in rest))


def blast_dice(count: int, metres: float, radius: int = 1) -> int:
    """The dice of an explosion that reach this far. Each further ring halves them."""
    return count >> max(ceil(metres / radius) - 1, 0)
