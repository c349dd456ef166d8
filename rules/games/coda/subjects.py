"""A trial under a character's traits and wounds, frozen so that the log needs no sheet."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from pydantic import TypeAdapter

from rules.engine.checks import Modifier, Subject
from rules.games.coda import skills, vitals
from rules.games.coda.effects import InForce, effects_of
from rules.games.coda.kinds import Deed
from rules.games.coda.naming import ALL_TESTS, skill_name, tag
from rules.games.coda.options import Rules
from rules.games.coda.sheet import CodaSheet
from rules.games.coda.trials import Offer, Trial


@dataclass(frozen=True)
class Particulars:
    """What a subject keeps besides its modifiers. `assured` offers hold without asking."""

    category: str = ""
    tags: tuple[str, ...] = ()
    specialty: str = ""
    offers: tuple[Offer, ...] = ()
    assured: tuple[Offer, ...] = ()

    @classmethod
    def of(cls, subject: Subject) -> "Particulars":
        return _PARTICULARS.validate_json(str(subject.facts.get("particulars", "{}")))


_PARTICULARS = TypeAdapter(Particulars)


def bearing_on(
    rules: Rules, sheet: CodaSheet, test: Particulars, *deeds: Deed
) -> Iterator[tuple[InForce, str]]:
    """The effects that could touch a test, each with the condition that is still open."""
    for each in effects_of(rules, sheet, *deeds):
        when = "" if tag(each.effect.when) in test.tags else each.effect.when
        if any(tag(name) in test.tags for name in each.targets):
            yield each, when
        elif not test.specialty and (narrower := _narrower(each, test)):
            yield each, f"for {' or '.join(narrower)} {when}".strip()


def _narrower(effect: InForce, test: Particulars) -> list[str]:
    """The specialties of this test's skill that an effect is confined to."""
    return [
        skill_name(name).specialty
        for name in effect.targets
        if "(" in name and tag(name.partition("(")[0].strip()) in test.tags
    ]


def _value(rules: Rules, sheet: CodaSheet, each: InForce) -> int:
    match each.effect.does:
        case "affinity":
            return skills.affinity(rules, sheet, each.effect.source)
        case "add-modifier":
            return sheet.modifier(tag(each.effect.source))
        case "bonus":
            return each.amount
    return 0


def _from_traits(rules: Rules, sheet: CodaSheet, test: Particulars) -> Iterator[Offer]:
    deeds: list[Deed] = ["bonus", "affinity", "add-modifier", "best-two-of-three"]
    for each, when in bearing_on(rules, sheet, test, *deeds, "percent-less-time"):
        value = _value(rules, sheet, each)
        best_two = each.effect.does == "best-two-of-three"
        quicker = each.amount if each.effect.does == "percent-less-time" else 0
        if value or best_two or quicker:
            about = each.held.about if when and not each.effect.when.startswith("using") else ""
            origin = f"{each.origin} ({about})" if about else each.origin
            yield Offer(each.key, origin, when, value, best_two, quicker)


def _from_renown(rules: Rules, sheet: CodaSheet, trial: Trial) -> Iterator[Offer]:
    bonus = vitals.renown_modifier(vitals.renown(rules, sheet))
    if bonus and trial.category == "social":
        yield Offer("admired", "Renown", "among those who admire it", bonus)
        yield Offer("reviled", "Renown", "among those who deplore it", -bonus)


def _feels_wounds(rules: Rules, trial: Trial) -> bool:
    options = rules.options
    by_choice = {"academic": options.wounds_academic, "social": options.wounds_social}
    return trial.feels_wounds and by_choice.get(trial.category, True)


def subject_of(
    rules: Rules, sheet: CodaSheet, trial: Trial, standing: Iterable[Modifier] = ()
) -> Subject:
    tags = tuple(sorted({*trial.tags, ALL_TESTS, f"{trial.category}-tests"}))
    gifts = list(_from_traits(rules, sheet, Particulars(trial.category, tags, trial.specialty)))
    assured = [offer for offer in gifts if not offer.when]
    particulars = Particulars(
        trial.category,
        tags,
        trial.specialty,
        (*(each for each in gifts if each.when), *trial.offers, *_from_renown(rules, sheet, trial)),
        tuple(offer for offer in assured if not offer.value),
    )
    modifiers = (
        *trial.modifiers,
        *(Modifier(offer.origin, offer.value) for offer in assured if offer.value),
        *vitals.penalties(rules, sheet, wounds=_feels_wounds(rules, trial)),
        *standing,
    )
    facts: dict[str, int | str] = {"particulars": _PARTICULARS.dump_json(particulars).decode()}
    return Subject(trial.key, trial.title, modifiers, facts)
