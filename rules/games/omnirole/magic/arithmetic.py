"""The sums of casting (OMNIROLE, 6.5 to 6.16 and 6.40). Nothing here needs a sheet."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, prod

from rules.games.omnirole.prices import half_up
from rules.games.omnirole.rolling import TARGET

ED_PER_LF = 5
ED_PER_ATTRIBUTE = 20
RESISTANCE_PER_POINT = 5
MOST_BASE = 75
TOUCH = 0.1


def base_value(attribute: int, magery: int) -> int:
    return min(3 * (attribute + magery), MOST_BASE)


def magic_points(total: int, percent: int = 100) -> int:
    margin = max(total - TARGET, 0)
    return (margin // 10 + 3 * (margin // 50)) * percent // 100


def most_points(level: int, wizardry: int = 0) -> int:
    """The most that one aspect of a spell can take."""
    return level // 2 + 1 + ceil(wizardry / 2)


def points_cost(spent: Iterable[int], *, multiplied: bool = False) -> int:
    used = [points for points in spent if points]
    if not multiplied or not used:
        return sum(used)
    # Ones would otherwise multiply to less than they add up to.
    return max(prod(used), sum(used))


def doublings(metres: float | None, distance: float) -> int:
    """How often a range must double to cover a distance. A touch reaches the next square."""
    if metres is None or distance <= 1:
        return 0
    count = 0
    while metres * 2**count < distance:
        count += 1
    return count


def ritual_cost(cost: int, *, spoken: bool, gestured: bool, material: bool, percent: int) -> int:
    share = 100 - 20 * spoken - 20 * gestured - 40 * material
    exact = Fraction(cost * share * percent, 10_000)
    return max(half_up(exact), 1) if exact else 0


@dataclass(frozen=True)
class Stake:
    """What a caster puts up for a spell, or in the end pays."""

    endurance: int = 0
    lifeforce: int = 0
    attribute: int = 0

    @classmethod
    def of(cls, cost: int, endurance_left: int, lifeforce: int = 0, attribute: int = 0) -> "Stake":
        """LF makes up whatever the rest leaves uncovered."""
        attribute = min(attribute, ceil(cost / ED_PER_ATTRIBUTE))
        owed = max(cost - ED_PER_ATTRIBUTE * attribute, 0)
        needed = ceil((owed - endurance_left) / ED_PER_LF)
        lifeforce = max(min(lifeforce, ceil(owed / ED_PER_LF)), needed)
        return cls(max(owed - ED_PER_LF * lifeforce, 0), lifeforce, attribute)

    def after(self, second_check: int) -> "Stake":
        """What is left to pay. The dearest things are spared first."""
        if second_check < TARGET:
            return self
        worth = self.endurance + ED_PER_LF * self.lifeforce + ED_PER_ATTRIBUTE * self.attribute
        halved = half_up(Fraction(worth, 2 ** (second_check // 100 - 1)))
        saved = worth - halved + ceil((second_check - 99) / 5)
        attribute = min(self.attribute, saved // ED_PER_ATTRIBUTE)
        saved -= ED_PER_ATTRIBUTE * attribute
        lifeforce = min(self.lifeforce, saved // ED_PER_LF)
        saved -= ED_PER_LF * lifeforce
        return Stake(
            max(self.endurance - saved, 0), self.lifeforce - lifeforce, self.attribute - attribute
        )

    def words(self, attribute_name: str = "") -> str:
        parts = ((self.endurance, "ED"), (self.lifeforce, "LF"), (self.attribute, attribute_name))
        return " and ".join(f"{amount} {unit}" for amount, unit in parts if amount) or "nothing"


def word_cost(level: int) -> int:
    return 15 + 5 * level if level > 0 else 0


def words_modifier(uses: Iterable[int]) -> int:
    """The DM for a sentence of free magic, from how often each of its words is said."""
    said = [count for count in uses if count]
    repeats = sum(10 + 5 * (earlier // 5) for count in said for earlier in range(1, count))
    return -5 * max(len(said) - 1, 0) - repeats
