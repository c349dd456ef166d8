"""The whole character's account, over every part of the book that charges points."""

from rules.engine.prompts import Ledger
from rules.engine.sheet import Fact
from rules.games.omnirole import parts
from rules.games.omnirole.creation.means import Languages, Money, Ties
from rules.games.omnirole.creation.scores import Attributes, Secondary
from rules.games.omnirole.creation.skills import Skills
from rules.games.omnirole.creation.traits import Advantages, Handicaps
from rules.games.omnirole.options import Rules
from rules.games.omnirole.outlay import Change, Outlay
from rules.games.omnirole.sheet import OmniSheet

_CORE = (Attributes, Secondary, Handicaps, Advantages, Languages, Skills, Ties, Money)
OUTLAYS = sorted(
    (*(each() for each in _CORE), *(each for each in parts.FEATURES if isinstance(each, Outlay))),
    key=lambda outlay: outlay.rank,
)


def subtotals(rules: Rules, sheet: OmniSheet) -> dict[str, int]:
    return {o.slug: sum(cost.points for cost in o.costs(rules, sheet)) for o in OUTLAYS}


def spent(rules: Rules, sheet: OmniSheet) -> int:
    return sum(subtotals(rules, sheet).values())


def account(rules: Rules, sheet: OmniSheet) -> Ledger:
    """A new character is legal when this has no problems."""
    total = spent(rules, sheet)
    left = sheet.budget - total
    facts = [
        Fact("Spent", f"{total} of {sheet.budget}".replace("-", "−")),
        Fact("Points left", str(left).replace("-", "−")),
    ]
    problems = [problem for outlay in OUTLAYS for problem in outlay.problems(rules, sheet)]
    return Ledger(facts, [f"That is {-left} over the budget."] * (left < 0) + problems)


def trying(rules: Rules, sheet: OmniSheet, change: Change) -> Ledger:
    trial = sheet.copied()
    change(trial)
    return account(rules, trial)
