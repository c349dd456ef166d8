"""Harm and healing on the sheet, away from the tracker."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from rules.engine import notation
from rules.engine.dice import Dice, RandomDice, RecordedDice, ResumedDice
from rules.engine.errors import RuleError
from rules.engine.fields import Answer, Choice, Field, Flag, Number, Option, Text, Values
from rules.engine.procedure import Procedure
from rules.engine.prompts import Build, Choose, Ledger, Prompt, Steps, Throw
from rules.engine.sheet import Action
from rules.games.omnirole.checks import CHECKS
from rules.games.omnirole.combat import care, hazards, vitals
from rules.games.omnirole.combat.kinds import Hazard
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.options import Rules
from rules.games.omnirole.races import constitution
from rules.games.omnirole.rolling import TARGET
from rules.games.omnirole.sheet import OmniProcedure, OmniSheet, OmniTale

FALL, POISON = "a-fall", "a-poison"

_DM = Number("dm", "DM to the HT check", -200, 200)
_REGIMENS = (
    Option("resting", "Resting: an easy check for 1d3"),
    Option("nursed", "Resting under a doctor: an easy check for 1d6"),
    Option("active", "Up and about: a standard check for 1"),
)

Event = Callable[[OmniSheet, Dice], Iterable[str]]


@dataclass
class _Dice(Prompt[list[int]]):
    """All the dice of one event, thrown at once and kept as faces."""

    template = "roll"

    rehearse: Callable[[Dice], object]

    @property
    def automatic(self) -> bool:
        return True

    def record(self, answer: Answer, dice: Dice) -> list[int]:
        recorded = RecordedDice(dice)
        self.rehearse(recorded)
        return [die.face for die in recorded.rolled]

    def recall(self, recorded: list[int]) -> list[int]:
        return recorded

    def summary(self, recorded: list[int]) -> str:
        return " ".join(map(str, recorded[:20])) + " …" * (len(recorded) > 20) or "None"


def _happens(tale: OmniTale, event: Event) -> Steps[None]:
    copy = tale.sheet.model_copy(deep=True)
    faces = yield from _Dice("dice", "Dice", lambda dice: list(event(copy, dice)))
    for sentence in event(tale.sheet, ResumedDice(faces, RandomDice(0))):
        tale.tell(sentence)


def _alive(tale: OmniTale) -> None:
    if vitals.is_dead(tale.rules, tale.sheet):
        raise RuleError(f"{tale.sheet.name} is dead.")


def _treat(tale: OmniTale) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    if not (offered := {each.slug: each for each in care.treatments(rules, sheet)}):
        raise RuleError(f"There is nothing that a healer can do for {sheet.name}.")
    options = [each.option for each in offered.values()]
    treatment = offered[(yield from Choose("treatment", "Which treatment?", options))]
    if treatment.checked and not (yield from _healer_succeeds(tale, treatment)):
        tale.tell(f"{sheet.name} is no better.")
        return
    yield from _happens(tale, lambda patient, dice: [treatment.give(rules, patient, dice)])


def _healer_succeeds(tale: OmniTale, treatment: care.Treatment) -> Steps[bool]:
    rules, sheet = tale.rules, tale.sheet
    skills = "Medicine" if treatment.layman is None else "Medicine or First aid"
    healers = [
        Option("other", "Someone else", f"They roll {skills} on their own sheet first."),
        Option("self", sheet.name, "Roll here.", barred="unconscious." * sheet.combat.unconscious),
    ]
    if (yield from Choose("healer", "Who gives it?", healers)) == "other":
        field = Number("total", "The healer’s total", -500, 1000, default=TARGET)
        return bool((yield from Build("total", "How did it go?", [field]))["total"] >= TARGET)
    key, dm = care.best_skill(Figures(rules, sheet), treatment)
    check = CHECKS.check(rules, CHECKS.subject(rules, sheet, key), {"modifier": dm})
    return (yield from Throw("check", treatment.name, check)).outcome.success


def _convalesce(tale: OmniTale) -> Steps[None]:
    _alive(tale)
    if vitals.lifeforce(tale.rules, tale.sheet) < 0 and not tale.sheet.combat.stable:
        raise RuleError(f"{tale.sheet.name} is dying, and must be stabilized first.")
    fields = [
        Number("days", "Days", 1, 90, default=1),
        Choice("regimen", "Spent", _REGIMENS, default="resting"),
    ]
    days, regimen = (yield from Build("days", "How long?", fields)).values()
    yield from _happens(tale, lambda s, dice: [care.convalesce(tale.rules, s, days, regimen, dice)])


def _sleep(tale: OmniTale) -> Steps[None]:
    def account(values: Values) -> Ledger:
        return Ledger(problems=["A day has 24 hours."] * (sum(values.values()) > 24))

    _alive(tale)
    fields = [
        Number("sleep", "Hours of sleep", 0, 24, default=8),
        Number("rest", "Hours of rest", 0, 24),
    ]
    text = "ED returns only after four hours of sleep or eight of rest. Less than that costs ED."
    if constitution.need_of_sleep(tale.rules, tale.sheet) != 1:
        text += " Those are a human’s hours: your own need counts instead."
    hours = yield from Build("hours", "In one day", fields, text=text, account=account)
    tale.tell(care.sleep(tale.rules, tale.sheet, hours["sleep"], hours["rest"]))


def _readable(values: Values) -> Ledger:
    notation.parse(values["dose"])
    return Ledger()


def _hazard(tale: OmniTale) -> Steps[None]:
    _alive(tale)
    rules = tale.rules
    options = [
        Option(FALL, "A fall", "1d6−1 for each metre after the second."),
        Option(POISON, "A poison", "One HT check against a dose that the referee names."),
        *(Option(each.slug, each.name, each.description) for each in rules.all(Hazard)),
    ]
    chosen = yield from Choose("hazard", "Which hazard?", options)
    fields: list[Field]
    if chosen == FALL:
        fields = [Number("metres", "Metres", 1, 10_000, default=5), Flag("soft", "Soft ground")]
        v = yield from Build("how", "How far?", fields)
        yield from _happens(tale, lambda s, d: hazards.fall(rules, s, v["metres"], v["soft"], d))
    elif chosen == POISON:
        fields = [Text("dose", "LF and ED lost", 30, default="2d6", required=True), _DM]
        if vitals.gifted(rules, tale.sheet, constitution.POISON_RESISTANCE):
            note = "It decides what Poison resistance does. Leave 0 if nobody knows."
            fields.append(Number("level", "The poison’s level", 0, 99, help=note))
        v = yield from Build("how", "How strong?", fields, account=_readable)
        dm, level = v["dm"], v.get("level", 0)
        yield from _happens(tale, lambda s, d: hazards.poison(rules, s, dm, v["dose"], d, level))
    else:
        hazard = rules.get(Hazard, chosen)
        times = Number("times", "Times", 1, 100, default=1, help=f"One for each {hazard.interval}.")
        v = yield from Build("how", "For how long?", [times, *[_DM] * (not hazard.certain)])
        dm = v.get("dm", 0)
        yield from _happens(tale, lambda s, d: hazards.endure(rules, s, hazard, v["times"], dm, d))


def _linger(tale: OmniTale) -> Steps[None]:
    if not _dying(tale.rules, tale.sheet):
        raise RuleError(f"{tale.sheet.name} is not dying.")
    field = Number("minutes", "Minutes without help", 1, 60, default=1)
    minutes = (yield from Build("minutes", "How long?", [field]))["minutes"]
    yield from _happens(tale, lambda s, dice: hazards.linger(tale.rules, s, minutes, dice))


def _age(tale: OmniTale) -> Steps[None]:
    _alive(tale)
    fields = [
        Number("age", "Age now", 0, 5000, default=tale.sheet.age or 30),
        Number("years", "Years that pass", 1, 100, default=1),
    ]
    v = yield from Build("years", "How long?", fields)
    yield from _happens(
        tale, lambda s, d: hazards.grow_older(tale.rules, s, v["age"], v["years"], d)
    )


def _cheat_death(tale: OmniTale) -> Steps[None]:
    if not (price := vitals.price_of_life(tale.rules, tale.sheet)):
        raise RuleError("Luck cannot help here.")
    text = f"It costs {price} luck for good, and leaves you unconscious."
    yield from Build("sure", "Cheat death?", [], text=text)
    tale.tell(vitals.cheat_death(tale.rules, tale.sheet))


def _dying(rules: Rules, sheet: OmniSheet) -> bool:
    below = vitals.lifeforce(rules, sheet) < 0
    return below and not (sheet.combat.stable or vitals.is_dead(rules, sheet))


PROCEDURES: dict[str, OmniProcedure] = {
    "treat": Procedure("Treat wounds", _treat, "changes"),
    "linger": Procedure("Cling to life", _linger, "changes"),
    "convalesce": Procedure("Heal for days", _convalesce, "changes"),
    "sleep": Procedure("Sleep and rest", _sleep, "changes"),
    "hazard": Procedure("Face a hazard", _hazard, "changes"),
    "grow-older": Procedure("Grow older", _age, "changes"),
    "cheat-death": Procedure("Cheat death", _cheat_death, "changes"),
}


def actions(rules: Rules, sheet: OmniSheet) -> Iterator[Action]:
    alive, dying = not vitals.is_dead(rules, sheet), _dying(rules, sheet)
    wanted = {
        "treat": care.treatments(rules, sheet),
        "linger": dying,
        "convalesce": alive and sheet.combat.lf_lost and not dying,
        "sleep": alive and vitals.tires(sheet),
        "cheat-death": vitals.price_of_life(rules, sheet),
    }
    for name, procedure in PROCEDURES.items():
        if wanted.get(name, alive):
            yield Action(procedure.title, name)
