"""Healing by nature, by rest and by a healer (OMNIROLE, 8.17 and 8.18)."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from rules.engine.checks import Result
from rules.engine.dice import Dice
from rules.engine.fields import Option
from rules.games.omnirole.checks import CHECKS
from rules.games.omnirole.combat import damage, vitals
from rules.games.omnirole.combat.chapter import UNHINDERED
from rules.games.omnirole.combat.kinds import TechLevel
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.options import Rules
from rules.games.omnirole.prices import half_up
from rules.games.omnirole.races import constitution
from rules.games.omnirole.sheet import OmniSheet
from rules.games.omnirole.trials import attribute_trial

SLEEP_NEEDED, REST_NEEDED = 4, 8


def tech_level(rules: Rules) -> TechLevel | None:
    reached = (each for each in rules.all(TechLevel) if each.level <= rules.options.tech_level)
    return max(reached, key=lambda each: each.level, default=None)


def health_check(
    rules: Rules, sheet: OmniSheet, dice: Dice, difficulty: str, dm: int = 0, *tags: str
) -> Result:
    trial = attribute_trial(rules, sheet, "health")
    subject = CHECKS.subject_for(rules, sheet, replace(trial, tags=trial.tags | set(tags)))
    return CHECKS.check(rules, subject, {"difficulty": difficulty, "modifier": dm}).roll(dice)


def in_coma(rules: Rules, sheet: OmniSheet) -> bool:
    figures = Figures(rules, sheet)
    return 2 * figures.lifeforce_left < -figures.lifeforce


def sleep(rules: Rules, sheet: OmniSheet, asleep: int, resting: int) -> str:
    """Hours of each in one day. Four of sleep or eight of rest, or a mix, only keep ED level."""
    before, most = vitals.endurance(rules, sheet), vitals.most_endurance(rules, sheet)
    if not (need := constitution.need_of_sleep(rules, sheet)):
        asleep, resting = 0, asleep + resting
    least = float(REST_NEEDED * need)
    if asleep == 0 and resting < SLEEP_NEEDED * need:
        vitals.charge(rules, sheet, before if 4 * before < most else before // 2)
    elif 2 * asleep + resting < least:
        vitals.charge(rules, sheet, before if 10 * before < most else before // 4)
    else:
        rested = min(resting, least)
        slept = asleep - (least - rested) / 2
        vitals.heal(rules, sheet, ed=half_up(most * (slept / 5 + (resting - rested) * 0.12)))
    sheet.combat.unconscious &= vitals.lifeforce(rules, sheet) <= 0
    return f"{sheet.name} has {vitals.endurance(rules, sheet)} of {most} ED."


def convalesce(rules: Rules, sheet: OmniSheet, days: int, regimen: str, dice: Dice) -> str:
    """`regimen` is "active", "resting" or "nursed". The nights restore ED."""
    before = sheet.combat.lf_lost
    sides = {"active": 1, "resting": 3, "nursed": 6}[regimen]
    for _ in range(days):
        difficulty = "standard" if regimen == "active" else "easy"
        if sheet.combat.lf_lost and (
            health_check(rules, sheet, dice, difficulty, 0, UNHINDERED, "healing").outcome.success
        ):
            vitals.heal(rules, sheet, lf=dice.roll(sides) if sides > 1 else 1)
        vitals.heal(rules, sheet, ed=half_up(0.8 * vitals.most_endurance(rules, sheet)))
    sheet.combat.unconscious &= in_coma(rules, sheet)
    sheet.combat.bleeding = 0
    healed = before - sheet.combat.lf_lost
    return f"{sheet.name} recovers {healed} LF: {vitals.in_words(rules, sheet).lower()}."


def _mend(rules: Rules, sheet: OmniSheet, points: int) -> str:
    before = sheet.combat.lf_lost
    vitals.heal(rules, sheet, points, points)
    return f"{sheet.name} recovers {before - sheet.combat.lf_lost} LF."


def _first_aid(rules: Rules, sheet: OmniSheet, dice: Dice) -> str:
    sheet.combat.aid += 1
    level = tech_level(rules)
    return _mend(rules, sheet, damage.roll(level.first_aid if level else "1d6", dice))


def _bandage(rules: Rules, sheet: OmniSheet, dice: Dice) -> str:
    sheet.combat.aid += 1
    return _mend(rules, sheet, 1)


def _staunch(rules: Rules, sheet: OmniSheet, dice: Dice) -> str:
    sheet.combat.bleeding = 0 if sheet.combat.bleeding < 3 else 2
    return f"{sheet.name} " + ("bleeds less." if sheet.combat.bleeding else "stops bleeding.")


def _stabilise(rules: Rules, sheet: OmniSheet, dice: Dice) -> str:
    sheet.combat.stable = True
    return f"{sheet.name} is stable, until wounded again."


def _wake(rules: Rules, sheet: OmniSheet, dice: Dice) -> str:
    sheet.combat.unconscious = False
    return f"{sheet.name} comes round."


@dataclass(frozen=True)
class Treatment:
    """`layman` is the DM for First aid in place of Medicine, or None if it will not do."""

    slug: str
    name: str
    hint: str
    give: Callable[[Rules, OmniSheet, Dice], str]
    layman: int | None = 0
    checked: bool = True
    points: int = 0
    """Its time in AP, if it is quick enough for a fight."""

    @property
    def option(self) -> Option:
        return Option(self.slug, self.name, self.hint)


STAUNCH = Treatment("staunch", "Stop the bleeding", "One turn.", _staunch, points=2)
STABILISE = Treatment(
    "stabilise", "Stabilize", "Five turns. First aid is at −40.", _stabilise, -40, points=10
)
WAKE = Treatment("wake", "Bring round", "One minute.", _wake, points=60)
FIRST_AID = Treatment("first-aid", "First aid", "One minute, with a kit.", _first_aid, points=60)
BANDAGE = Treatment("bandage", "Bandage", "Ten minutes, for 1 LF.", _bandage, checked=False)
DOCTOR = Treatment(
    "doctor",
    "Medical treatment",
    "Half an hour in a quiet place, for 1d10. About twice a day.",
    lambda rules, sheet, dice: _mend(rules, sheet, dice.roll(10)),
    layman=None,
)


def treatments(rules: Rules, sheet: OmniSheet) -> list[Treatment]:
    """First aid helps once for each third of LF lost, or part of one."""
    body, figures = sheet.combat, Figures(rules, sheet)
    if vitals.is_dead(rules, sheet):
        return []
    untended = 3 * body.lf_lost > body.aid * figures.lifeforce
    wanted = (
        (STAUNCH, body.bleeding),
        (STABILISE, figures.lifeforce_left < 0 and not body.stable),
        (WAKE, body.unconscious and not in_coma(rules, sheet)),
        (FIRST_AID, untended),
        (BANDAGE, untended),
        (DOCTOR, body.lf_lost),
    )
    return [treatment for treatment, needed in wanted if needed]


def best_skill(figures: Figures, treatment: Treatment) -> tuple[str, int]:
    """The healer's subject key, and its DM."""
    if treatment.layman is None:
        return "skill:medicine", 0
    first_aid = figures.value("first-aid") + treatment.layman
    if figures.level("medicine") and figures.value("medicine") >= first_aid:
        return "skill:medicine", 0
    return "skill:first-aid", treatment.layman
