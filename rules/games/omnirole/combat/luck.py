"""Luck spent on a check that has just failed in a fight (OMNIROLE, 8.19.1)."""

from collections.abc import Sequence
from dataclasses import replace

from rules.engine.checks import Check, Result
from rules.engine.conflict import Battle, Conflict, Deed, Fighter
from rules.engine.conflict.battle import StateT
from rules.engine.dice import Dice, ResumedDice
from rules.engine.errors import RuleError
from rules.engine.fields import Option
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.luck import first_face, offers, price
from rules.games.omnirole.options import OmniOptions
from rules.games.omnirole.rolling import D100Check, Reroll
from rules.games.omnirole.sheet import OmniSheet


class WithLuck(Conflict[OmniOptions, OmniSheet, StateT]):
    """A success is never offered again, since its defence and damage would be thrown anew."""

    def second_chances(
        self,
        battle: Battle[OmniOptions, OmniSheet, StateT],
        fighter: Fighter[OmniSheet, StateT],
        result: Result,
    ) -> Sequence[Option]:
        if result.outcome.success or fighter.craft:
            return ()
        return offers(first_face(result), Figures(battle.rules, fighter.sheet).luck_left)

    def try_again(
        self,
        deed: Deed[OmniOptions, OmniSheet, StateT],
        check: Check,
        result: Result,
        offer: str,
        dice: Dice,
    ) -> Result:
        again = self.repeated(check, "better" if offer == "better" else "new")
        deed.actor.sheet.luck_spent += (points := price(first_face(result), offer))
        deed.battle.tell(f"{deed.actor.name} spends {points} luck to roll again.")
        return again.roll(ResumedDice((die.face for die in result.dice), dice))

    def repeated(self, check: Check, reroll: Reroll) -> Check:
        if not isinstance(check, D100Check):
            raise RuleError("Luck cannot help here.")
        return replace(check, rerolls=(reroll,))
