"""What the table adds to a test, and the check that comes of it."""

from collections.abc import Iterator
from math import prod

from rules.engine.checks import Modifier, Subject, nonzero
from rules.engine.fields import Choice, Field, Flag, Number, Option, Values, signed
from rules.engine.time import MINUTE
from rules.games.coda.kinds import Circumstance, Difficulty
from rules.games.coda.naming import tag
from rules.games.coda.options import Rules
from rules.games.coda.rolling import CodaCheck
from rules.games.coda.subjects import Particulars
from rules.games.coda.trials import Offer

STANDARD = "standard"
MOST_TARGET = 200
MOST_MODIFIER = 100
RETRY_PENALTY = -2
EXTRA_ACTION_PENALTY = -5
TN_PER_SIZE = 2

AMENDABLE = frozenset({"difficulty", "target", "modifier", "retries", "extra_actions", "size"})

TARGET = Number(
    "target",
    "Exact TN",
    0,
    MOST_TARGET,
    default=None,
    optional=True,
    help="Replaces the difficulty: a foe's Defense, or the result to beat.",
)
MODIFIER = Number("modifier", "Modifier", -MOST_MODIFIER, MOST_MODIFIER)
MINUTES = Number("minutes", "Usual time, in minutes", 0, 100_000, folded=True)
_RETRIES = Number("retries", "Failed tries so far", 0, 10, help="−2 each.", folded=True)
_ACTIONS = Number("extra_actions", "Actions past the allowance", 0, 5, help="−5 each.", folded=True)
_SIZE = Number(
    "size", "Sizes larger than you", -11, 11, help="The opponent's: −2 TN each.", folded=True
)


def difficulty_field(rules: Rules) -> Choice:
    options = [Option(d.slug, f"{d.name} (TN {d.target})") for d in rules.all(Difficulty)]
    usual = STANDARD if any(each.value == STANDARD for each in options) else options[0].value
    return Choice("difficulty", "Difficulty", options, default=usual)


def _offer_field(offer: Offer) -> Flag:
    gain = signed(offer.value) if offer.value else "best two of 3d6"
    gain = f"{offer.percent_less_time}% less time" if offer.percent_less_time else gain
    label = f"{offer.origin} {gain}" + (f", {offer.when}" if offer.when else "")
    return Flag(f"offer-{offer.name}", label, group="If it applies")


def _circumstances(rules: Rules, category: str) -> list[Circumstance]:
    return [each for each in rules.all(Circumstance) if each.tests == category]


def circumstance_fields(rules: Rules, category: str, *, folded: bool = True) -> Iterator[Field]:
    for each in _circumstances(rules, category):
        shifts = (Option(tag(s.name), f"{s.name} ({signed(s.target)} TN)") for s in each.shifts)
        yield Choice(f"shift-{each.slug}", each.name, [Option("", "None"), *shifts], folded=folded)


def fields(rules: Rules, subject: Subject) -> list[Field]:
    test = Particulars.of(subject)
    return [
        difficulty_field(rules),
        TARGET,
        MODIFIER,
        *map(_offer_field, test.offers),
        *circumstance_fields(rules, test.category),
        *([_SIZE] if test.category == "physical" else []),
        _RETRIES,
        _ACTIONS,
        MINUTES,
    ]


def _shifts(rules: Rules, situation: Values) -> Iterator[Modifier]:
    for each in rules.all(Circumstance):
        for shift in each.shifts:
            if situation.get(f"shift-{each.slug}") == tag(shift.name):
                yield Modifier(shift.name, shift.target)
    if situation.get("size"):
        yield Modifier("Size", -TN_PER_SIZE * situation["size"])


def check(rules: Rules, subject: Subject, situation: Values) -> CodaCheck:
    """Whatever the situation leaves out is taken not to apply."""
    test = Particulars.of(subject)
    taken = [*test.assured, *(o for o in test.offers if situation.get(f"offer-{o.name}"))]
    added = [
        *(Modifier(offer.origin, offer.value) for offer in taken),
        Modifier("Trying again", RETRY_PENALTY * situation.get("retries", 0)),
        Modifier("Extra actions", EXTRA_ACTION_PENALTY * situation.get("extra_actions", 0)),
        Modifier("Modifier", situation.get("modifier", 0)),
    ]
    base = situation.get("target")
    if base is None:
        base = rules.get(Difficulty, situation.get("difficulty") or STANDARD).target
    pace = prod(1 - offer.percent_less_time / 100 for offer in taken)
    points, worth = situation.get("courage", 0), situation.get("courage_worth", 0)
    return CodaCheck(
        rules,
        base,
        (*subject.modifiers, *nonzero(added)),
        tuple(_shifts(rules, situation)),
        best_two=any(offer.best_two for offer in taken),
        seconds=situation.get("minutes", 0) * MINUTE * pace or None,
        courage=Modifier(f"{points} Courage", worth) if points else None,
        rerolls=tuple(Modifier(origin, bonus) for _, origin, bonus in situation.get("rerolls", ())),
    )
