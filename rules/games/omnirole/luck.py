"""Luck spent once the dice have fallen (OMNIROLE, 8.19.1)."""

from collections.abc import Sequence

from rules.engine.checks import Result, Subject
from rules.engine.fields import Option, Values
from rules.engine.second_chances import SecondChances
from rules.games.omnirole.checks import CHECKS
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.options import OmniOptions, Rules
from rules.games.omnirole.rolling import LOW_ENDS, SIDES
from rules.games.omnirole.sheet import OmniSheet

_PRICES = {"better": 2, "new": 1}


def first_face(result: Result) -> int:
    return next((die.face for die in result.dice if die.kept), SIDES)


def price(first: int, offer: str) -> int:
    return _PRICES[offer] * (2 if first in LOW_ENDS else 1)


def offers(first: int, left: int) -> list[Option]:
    return [
        Option(offer, f"Spend {points} luck: roll again, keep the {offer}", f"{left} left")
        for offer in _PRICES
        if (points := price(first, offer)) <= left
    ]


class Luck(SecondChances[OmniOptions, OmniSheet]):
    def after(self, situation: Values, result: Result) -> Values:
        return situation | {"first_face": first_face(result)}

    def offers(
        self, rules: Rules, sheet: OmniSheet, subject: Subject, situation: Values
    ) -> Sequence[Option]:
        again = CHECKS.check(rules, subject, situation | {"rerolls": ["new"]})
        # The same check means that it was repeated already, or is not one that can be.
        if situation.get("rerolls") or again == CHECKS.check(rules, subject, situation):
            return []
        return offers(situation.get("first_face", SIDES), Figures(rules, sheet).luck_left)

    def take(
        self, rules: Rules, sheet: OmniSheet, subject: Subject, situation: Values, offer: str
    ) -> Values:
        sheet.luck_spent += price(situation.get("first_face", SIDES), offer)
        return situation | {"rerolls": [offer]}

    def renew(self, sheet: OmniSheet) -> None:
        """Luck returns when an adventure ends, which may take several sessions."""
