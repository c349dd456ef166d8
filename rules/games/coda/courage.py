"""Courage and rerolls, both spent once the dice have fallen."""

from collections.abc import Iterator, Sequence

from rules.engine.checks import Subject
from rules.engine.fields import Option, Values, signed
from rules.engine.second_chances import SecondChances
from rules.games.coda import vitals
from rules.games.coda.effects import InForce, level_of
from rules.games.coda.kinds import TRAITS
from rules.games.coda.options import CodaOptions, Rules
from rules.games.coda.sheet import CodaSheet
from rules.games.coda.subjects import Particulars, bearing_on

COURAGE_BONUS = 3
COURAGE = "courage"
_DENIED_TO_PACIFISTS = {"dodging", "rolling-initiative"}


def courage_worth(rules: Rules, sheet: CodaSheet, test: Particulars) -> int:
    """What one point adds to a test, whatever the conditions."""
    extras = bearing_on(rules, sheet, test, "courage-bonus")
    return COURAGE_BONUS + sum(each.amount for each, when in extras if not when)


def denied(rules: Rules, sheet: CodaSheet, test: Particulars) -> bool:
    """Whether a flaw forbids Courage on a test, whatever the conditions."""
    meek = level_of(rules, sheet, "Pacifist") > 1 and _DENIED_TO_PACIFISTS & {*test.tags}
    return bool(meek) or any(not when for _, when in bearing_on(rules, sheet, test, "no-courage"))


def _courage(rules: Rules, sheet: CodaSheet, test: Particulars) -> Iterator[tuple[Option, int]]:
    """Each way to spend one point, with what it adds."""
    if denied(rules, sheet, test):
        return
    bans = [when for _, when in bearing_on(rules, sheet, test, "no-courage")]
    worth = courage_worth(rules, sheet, test)
    hint = f"{vitals.courage_left(rules, sheet)} left" + "".join(f", not when {b}" for b in bans)
    yield Option(COURAGE, f"Spend 1 Courage for {signed(worth)}", hint), worth
    for each, when in bearing_on(rules, sheet, test, "courage-bonus"):
        if when:
            label = f"Spend 1 Courage with {each.origin} for {signed(worth + each.amount)}"
            yield Option(f"{COURAGE}-{each.key}", label, when), worth + each.amount


def rerolls(
    rules: Rules, sheet: CodaSheet, test: Particulars, situation: Values
) -> Iterator[tuple[Option, InForce]]:
    taken = {key for key, _, _ in situation.get("rerolls", ())}
    for each, when in bearing_on(rules, sheet, test, "reroll", "reroll-once-a-session"):
        limited, left = each.effect.does != "reroll", each.held.level - each.held.used
        if each.key not in taken and (left > 0 or not limited):
            hint = ", ".join(filter(None, [when, f"{left} left this session" * limited]))
            yield Option(each.key, f"Roll again with {each.origin}", hint), each


def use_up(reroll: InForce) -> None:
    reroll.held.used += reroll.effect.does != "reroll"


def _has_courage(rules: Rules, sheet: CodaSheet, situation: Values) -> bool:
    within_limit = situation.get("courage", 0) < vitals.courage_limit(rules, sheet)
    return bool(within_limit and vitals.courage_left(rules, sheet))


class Courage(SecondChances[CodaOptions, CodaSheet]):
    def offers(
        self, rules: Rules, sheet: CodaSheet, subject: Subject, situation: Values
    ) -> Sequence[Option]:
        test = Particulars.of(subject)
        points = _courage(rules, sheet, test) if _has_courage(rules, sheet, situation) else ()
        return [option for option, _ in (*points, *rerolls(rules, sheet, test, situation))]

    def take(
        self, rules: Rules, sheet: CodaSheet, subject: Subject, situation: Values, offer: str
    ) -> Values:
        test = Particulars.of(subject)
        for option, each in rerolls(rules, sheet, test, situation):
            if option.value == offer:
                use_up(each)
                reroll = [each.key, each.origin, each.amount]
                return situation | {"rerolls": [*situation.get("rerolls", ()), reroll]}
        worth = next(w for option, w in _courage(rules, sheet, test) if option.value == offer)
        sheet.courage_spent += 1
        return situation | {
            "courage": situation.get("courage", 0) + 1,
            "courage_worth": situation.get("courage_worth", 0) + worth,
        }

    def renew(self, sheet: CodaSheet) -> None:
        for kind in TRAITS:
            for held in sheet.held(kind).values():
                held.used = 0
