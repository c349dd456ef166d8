"""Luck spent once the dice have fallen (OMNIROLE, 8.19.1)."""

from collections.abc import Sequence

from rules.engine.checks import Result, Subject
from rules.engine.fields import Option, Values
from rules.engine.second_chances import SecondChances
from rules.games.omnirole.checks import CHECKS
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.options import OmniOptions, Rules
from rules.games.omnirole.rolling import LOW_ENDS, SIDES, read
from rules.games.omnirole.sheet import OmniSheet

_PRICES = {"better": 2, "new": 1}


def _price(subject: Subject, situation: Values, offer: str) -> int:
    first = read(situation.get("first_face", SIDES), int(subject.facts.get("bias", 0)))
    return _PRICES[offer] * (2 if first in LOW_ENDS else 1)


class Luck(SecondChances[OmniOptions, OmniSheet]):
    def after(self, situation: Values, result: Result) -> Values:
        counting = (die.face for die in result.dice if die.kept)
        return situation | {"first_face": next(counting, SIDES)}

    def offers(
        self, rules: Rules, sheet: OmniSheet, subject: Subject, situation: Values
    ) -> Sequence[Option]:
        again = CHECKS.check(rules, subject, situation | {"rerolls": ["new"]})
        # The same check means that it was repeated already, or is not one that can be.
        if situation.get("rerolls") or again == CHECKS.check(rules, subject, situation):
            return []
        left = Figures(rules, sheet).luck_left
        return [
            Option(offer, f"Spend {price} luck: roll again, keep the {offer}", f"{left} left")
            for offer in _PRICES
            if (price := _price(subject, situation, offer)) <= left
        ]

    def take(
        self, rules: Rules, sheet: OmniSheet, subject: Subject, situation: Values, offer: str
    ) -> Values:
        sheet.luck_spent += _price(subject, situation, offer)
        return situation | {"rerolls": [offer]}

    def renew(self, sheet: OmniSheet) -> None:
        """Luck returns when an adventure ends, which may take several sessions."""
