"""Attacks whose dice fall in an unusual way."""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product

from rules.engine.checks import Check, Modifier, Odds, Outcome, Result
from rules.engine.dice import Dice, Die, ScriptedDice
from rules.engine.sheet import Fact

FACES = range(1, 7)


@dataclass(frozen=True)
class Blind:
    """Three dice, of which the highest is dropped."""

    check: Check

    @property
    def throw(self) -> str:
        return self.check.throw.replace("2D6", "The lowest two of 3D6")

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        return self.check.modifiers

    def odds(self) -> Odds:
        results = (self.roll(ScriptedDice(faces)) for faces in product(FACES, repeat=3))
        counts = Counter(r.outcome for r in sorted(results, key=lambda result: result.margin))
        return Odds({outcome: Fraction(count, 6**3) for outcome, count in counts.items()})

    def roll(self, dice: Dice) -> Result:
        *kept, dropped = sorted(dice.roll(6) for _ in range(3))
        result = self.check.roll(ScriptedDice(kept))
        return replace(result, dice=(*result.dice, Die(6, dropped, kept=False)))


@dataclass(frozen=True)
class Again:
    """A hero point held ready: the attacker's rolls a miss again, and the target's a hit.

    The second result stands, since of two misses neither is the better.
    """

    check: Check
    on_success: bool

    @staticmethod
    def mark(*, on_success: bool) -> Fact:
        return Fact("Rolled again", "at the target's bidding" if on_success else "by a hero point")

    @property
    def throw(self) -> str:
        return f"{self.check.throw}, and again on a {'hit' if self.on_success else 'miss'}"

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        return self.check.modifiers

    def _repeats(self, outcome: Outcome) -> bool:
        return outcome.success == self.on_success

    def odds(self) -> Odds:
        first = self.check.odds().chances
        again = sum(chance for outcome, chance in first.items() if self._repeats(outcome))
        return Odds({o: chance * (again + (not self._repeats(o))) for o, chance in first.items()})

    def roll(self, dice: Dice) -> Result:
        first = self.check.roll(dice)
        if not self._repeats(first.outcome):
            return first
        second = self.check.roll(dice)
        dropped = tuple(replace(die, kept=False) for die in first.dice)
        facts = (*first.facts[1:], *second.facts, self.mark(on_success=self.on_success))
        return replace(second, dice=dropped + second.dice, facts=facts)
