"""Falls, fire, suffocation, toxins and exertion, as steps on a sheet."""

from math import ceil

from rules.engine.checks import Result
from rules.engine.fields import Number, Option
from rules.engine.generators import entry_choice
from rules.engine.prompts import Build, Choose, Roll, Steps, Throw
from rules.engine.time import counted
from rules.games.coda import vitals
from rules.games.coda.checks import CHECKS
from rules.games.coda.combat import arms, harm
from rules.games.coda.combat.chapter import WEARINESS
from rules.games.coda.combat.kinds import Exertion, Fire, Load, Symptom, Toxin
from rules.games.coda.kinds import Attribute
from rules.games.coda.sheet import CodaTale

POTENCY_BASE = 7
MOST_TESTS = 30
_BREATHLESS = ((5, 1, 0), (7, 1, 3), (10, 2, 6))


def throw(tale: CodaTale, step: str, key: str, target: int, text: str = "") -> Steps[Result]:
    subject = CHECKS.subject(tale.rules, tale.sheet, key)
    check = CHECKS.check(tale.rules, subject, {"target": target})
    return (yield from Throw(step, subject.title, check, text=text))


def _suffer(tale: CodaTale, step: str, dice: int, bonus: int) -> Steps[None]:
    points = yield from harm.Damage(step, "Damage", f"{dice}d6", modifier=bonus)
    tale.tell(harm.hurt(tale.rules, tale.sheet, points))


def _blow(tale: CodaTale) -> Steps[None]:
    rating = arms.armor_rating(tale.rules, tale.sheet)
    fields = [
        Number("points", "Damage", 1, 999, default=1),
        Number("ar", "AR", 0, 99, default=rating),
    ]
    asked = yield from Build("blow", "How hard was the blow?", fields)
    tale.tell(harm.hurt(tale.rules, tale.sheet, max(asked["points"] - asked["ar"], 0)))


def fall_damage(yards: int) -> tuple[int, int]:
    """The dice and the bonus."""
    if yards <= 5:
        return 1, -3 if yards <= 2 else 0
    return ceil(yards / 5), ceil(yards / 2)


def _fall(tale: CodaTale) -> Steps[None]:
    field = Number("yards", "Yards", 1, 200, default=3)
    yards = (yield from Build("height", "How far?", [field]))["yards"]
    stakes = "A success halves the damage, and an Extraordinary one quarters it."
    landing = yield from throw(tale, "landing", "skill:acrobatics::balance", yards, stakes)
    dice, bonus = fall_damage(yards)
    points = yield from harm.Damage("damage", "Damage", f"{dice}d6", modifier=bonus)
    share = 4 if landing.margin >= harm.EXTRAORDINARY else 2 if landing.margin >= 0 else 1
    tale.tell(harm.hurt(tale.rules, tale.sheet, ceil(points / share)))


def _fire(tale: CodaTale) -> Steps[None]:
    fields = [
        entry_choice("fire", "Source", tale.rules.all(Fire)),
        Number("rounds", "Rounds in it", 1, 10, default=1),
    ]
    asked = yield from Build("fire", "What burns?", fields)
    fire = tale.rules.get(Fire, asked["fire"])
    for number in range(asked["rounds"]):
        yield from _suffer(tale, f"exposed-{number}", fire.dice, fire.bonus)
    for number in range(MOST_TESTS):
        if vitals.is_dead(tale.rules, tale.sheet):
            return
        stakes = "To put out the flames." if number else "To keep from catching fire."
        result = yield from throw(
            tale, f"flames-{number}", "reaction:swiftness", fire.target, stakes
        )
        if result.outcome.success:
            return
        if number:
            yield from _suffer(tale, f"burning-{number}", 2, 4)


def breathless(round_number: int) -> tuple[int, int, int]:
    """The Stamina TN, the dice and the bonus of a round without air, counted from 1."""
    if round_number <= len(_BREATHLESS):
        return _BREATHLESS[round_number - 1]
    return 5 * (round_number - 1), round_number - 1, 6 * (round_number - 2)


def _suffocation(tale: CodaTale) -> Steps[None]:
    minutes = max(1 + vitals.reaction(tale.rules, tale.sheet, "stamina"), 1)
    text = f"{tale.sheet.name} can hold a breath for {counted(minutes, 'minute')}."
    field = Number("rounds", "Rounds without air after that", 1, 20, default=1)
    asked, awake = (yield from Build("rounds", "For how long?", [field], text=text)), True
    for number in range(1, asked["rounds"] + 1):
        target, dice, bonus = breathless(number)
        if awake:
            result = yield from throw(tale, f"breath-{number}", "reaction:stamina", target)
            awake = result.outcome.success
        if not awake and not vitals.is_dead(tale.rules, tale.sheet):
            yield from _suffer(tale, f"damage-{number}", dice, bonus)
    tale.tell(f"{tale.sheet.name} {'stays conscious' if awake else 'has blacked out'}.")


def _sicken(tale: CodaTale, symptom: Symptom, amount: int, *, resisted: bool) -> str:
    rules, sheet = tale.rules, tale.sheet
    if symptom.state == "death":
        if resisted:
            return f"{sheet.name} lies unconscious for {counted(amount, 'day')}."
        return harm.hurt(rules, sheet, harm.to_kill(rules, sheet))
    if resisted:
        amount = 0 if symptom.amount == "1" else ceil(amount / 2)
    if symptom.state:
        return f"{sheet.name} is paralysed for {counted(amount, 'minute')}."
    if not (slug := symptom.attribute):
        return harm.hurt(rules, sheet, amount)
    if lost := min(amount, sheet.scores.get(slug, 0)):
        sheet.scores[slug] -= lost
        sheet.condition.lost[slug] = sheet.condition.lost.get(slug, 0) + lost
    return f"{sheet.name} loses {lost} {rules.name(Attribute, slug)}."


def _toxin(tale: CodaTale) -> Steps[None]:
    fields = [
        entry_choice("toxin", "Toxin", tale.rules.all(Toxin)),
        Number("stages", "Onset periods before it is treated or left", 1, 12, default=1),
    ]
    asked = yield from Build("toxin", "Exposed to what?", fields)
    toxin, stages = tale.rules.get(Toxin, asked["toxin"]), asked["stages"]
    if toxin.stages:
        stages = min(stages, (yield from Roll("stages", "Stages", toxin.stages)))
    stakes = "A success lessens the effect, and an Extraordinary one ends it."
    target = POTENCY_BASE + toxin.potency
    result = yield from throw(tale, "resist", "reaction:stamina", target, stakes)
    if result.margin >= harm.EXTRAORDINARY:
        tale.tell(f"{tale.sheet.name} throws it off.")
        return
    for stage in range(stages):
        for number, symptom in enumerate(toxin.symptoms):
            amount = yield from Roll(f"effect-{stage}-{number}", toxin.name, symptom.amount)
            tale.tell(_sicken(tale, symptom, max(amount, 0), resisted=result.outcome.success))


def _exertion(tale: CodaTale) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    limit = 16 + sheet.modifier("vitality")
    fields = [
        entry_choice("effort", "Effort", rules.all(Exertion)),
        Number("minutes", "Minutes of it", 0, 1440, default=10),
        Number("hours", f"Hours awake past {limit}", 0, 24),
    ]
    asked = yield from Build("effort", "How hard, and how long?", fields)
    effort, load = rules.get(Exertion, asked["effort"]), rules.find(Load, sheet.condition.load)
    tests = len(range(effort.base, asked["minutes"] + 1, effort.interval))
    for number, later in enumerate([*range(1, asked["hours"] + 1), *[0] * tests][:MOST_TESTS]):
        target = harm.WEARINESS_TN + later + (load.weariness if load else 0)
        if vitals.is_exhausted(rules, sheet):
            return
        if not (yield from throw(tale, f"test-{number}", WEARINESS, target)).outcome.success:
            tale.tell(harm.tire(rules, sheet))
    tale.tell(f"{sheet.name} ends it {vitals.weariness_level(rules, sheet).name}.")


_HAZARDS = {
    "A blow": _blow,
    "A fall": _fall,
    "Fire": _fire,
    "Drowning or smoke": _suffocation,
    "A toxin": _toxin,
    "Exertion or a sleepless night": _exertion,
}


def face_hazard(tale: CodaTale) -> Steps[None]:
    name = yield from Choose("hazard", "What befalls?", [Option(name, name) for name in _HAZARDS])
    yield from _HAZARDS[name](tale)
