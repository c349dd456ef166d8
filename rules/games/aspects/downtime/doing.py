"""What every effect works with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from rules.engine.dice import Dice
from rules.engine.downtime import Deed, Stay
from rules.engine.errors import RuleError
from rules.engine.fields import Field, Values
from rules.games.aspects.downtime.kinds import Effect
from rules.games.aspects.hero import Hero
from rules.games.aspects.options import Rules


@dataclass
class Doing:
    """An activity or an event at work on one hero. An event has no `answers`."""

    rules: Rules
    hero: Hero
    stay: Stay
    title: str
    answers: Values
    dice: Dice
    sigma: int = 0
    deed: Deed[Hero] = field(default_factory=Deed)

    def tell(self, line: str) -> None:
        self.deed.lines.append(line)

    def amount(self, effect: Effect) -> int:
        return effect.amount * (max(abs(self.sigma), 1) if effect.per_sigma else 1)

    def words(self, effect: Effect) -> str:
        """What the effect is called: its own words, or else the player's."""
        return str(effect.text or self.answers.get("name") or self.title)

    def answer(self, name: str, missing: str) -> str:
        if not self.answers.get(name):
            raise RuleError(missing)
        return str(self.answers[name])

    def pay(self, price: int) -> None:
        if price > self.hero.treasure:
            raise RuleError(f"That costs {price} Treasure, and the purse has {self.hero.treasure}.")
        self.hero.treasure -= price
        self.tell(f"Spent {price} Treasure.")


@dataclass(frozen=True)
class Verb:
    """`asks` gives the questions that `does` needs answered, and may refuse the hero outright."""

    does: Callable[[Doing, Effect], None]
    asks: Callable[[Rules, Hero], Sequence[Field]] = lambda rules, hero: ()
