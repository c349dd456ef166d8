"""Falls, exposure, poison and old age, as they act on a sheet (OMNIROLE, 8.4 to 8.20)."""

from collections.abc import Iterator

from rules.engine.dice import Dice
from rules.engine.time import counted
from rules.games.omnirole.combat import care, damage, gear, nerve, vitals
from rules.games.omnirole.combat.kinds import Hazard
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.options import Rules
from rules.games.omnirole.prices import half_up
from rules.games.omnirole.races import constitution
from rules.games.omnirole.rolling import TARGET, throw
from rules.games.omnirole.sheet import OmniSheet

TERMINAL_METRES = 50
AGEING_BASE = 50

_BODY = ("strength", "dexterity", "reaction", "health")


def _suffer(rules: Rules, sheet: OmniSheet, lf: int, ed: int, dice: Dice) -> None:
    vitals.charge(rules, sheet, ed=lf + ed, lf=lf)
    figures = Figures(rules, sheet)
    if figures.lifeforce_left < 0 and vitals.feels(sheet):
        sheet.combat.unconscious |= vitals.faints(rules, sheet)
        if 10 * lf > figures.lifeforce:
            times = 2 if care.in_coma(rules, sheet) else 5
            sheet.combat.dead |= not nerve.survives(figures, times, dice)


def _state(rules: Rules, sheet: OmniSheet) -> str:
    return f"{sheet.name}: {vitals.in_words(rules, sheet).lower()}."


def endure(
    rules: Rules, sheet: OmniSheet, hazard: Hazard, times: int, dm: int, dice: Dice
) -> Iterator[str]:
    """A harmful stretch of `times` intervals, which ends early if it is shaken off."""
    lf, ed, run, made = sheet.combat.lf_lost, vitals.endurance(rules, sheet), 0, 0
    difficulty = "difficult" if hazard.difficult else "standard"
    while made < times and not vitals.is_dead(rules, sheet):
        total = hazard.dm + dm + hazard.step * (made // hazard.step_every)
        made += 1
        if (
            hazard.certain
            or not care.health_check(rules, sheet, dice, difficulty, total).outcome.success
        ):
            run = 0
            hurt, tired = (damage.roll(each or "", dice) for each in (hazard.lf, hazard.ed))
            _suffer(rules, sheet, hurt, tired, dice)
            sheet.combat.unconscious |= hazard.faints and not vitals.endurance(rules, sheet)
        elif (run := run + 1) == hazard.ends_after:
            yield f"{sheet.name} shakes it off."
            break
    lost = f"{sheet.combat.lf_lost - lf} LF and {ed - vitals.endurance(rules, sheet)} ED"
    yield f"{hazard.name}, {counted(made, 'time')}: {lost} lost."
    yield _state(rules, sheet)


def cushion(rules: Rules, sheet: OmniSheet) -> int:
    """Soft armor gives up to 5 against a fall, metal a third, and a battle suit a quarter."""
    layers = (
        (armor.impact // (4 if armor.suit else 3) if armor.metal else min(armor.impact, 5))
        for _, armor in gear.covering(rules, sheet, "torso")
    )
    return max(layers, default=0)


def fall(rules: Rules, sheet: OmniSheet, metres: int, soft: bool, dice: Dice) -> Iterator[str]:
    figures = Figures(rules, sheet)
    trained = figures.level("acrobatics") > 0
    agility = half_up(2.5 * (figures.score("dexterity") + figures.score("reaction")))
    metres = min(metres, TERMINAL_METRES)
    if throw(dice).value + (figures.value("acrobatics") if trained else agility) >= TARGET:
        saved = dice.roll(6) + (1 if trained else -1)
        metres -= saved
        yield f"{sheet.name} lands well, which takes {saved} m off the fall."
    points = half_up(sum(dice.roll(6) - 1 for _ in range(metres - 2)) / (1 + soft))
    points = max(points - cushion(rules, sheet), 0)
    lf = max(points - figures.natural_protection, 0)
    _suffer(rules, sheet, lf, points - lf, dice)
    yield f"The fall costs {lf} LF and {points} ED."
    yield _state(rules, sheet)


def poison(
    rules: Rules, sheet: OmniSheet, dm: int, dose: str, dice: Dice, level: int = 0
) -> Iterator[str]:
    if (inborn := constitution.poison_dm(rules, sheet, level)) is None:
        yield f"{sheet.name} is immune to it."
        return
    result = care.health_check(rules, sheet, dice, "standard", dm + inborn, "poison")
    if result.outcome.success or not vitals.feels(sheet):
        yield f"{sheet.name} resists the poison, with {result.total}."
        return
    points = damage.roll(dose, dice)
    _suffer(rules, sheet, points, 0, dice)
    yield f"{sheet.name} fails with {result.total}, and loses {points} LF and ED."
    yield _state(rules, sheet)


def linger(rules: Rules, sheet: OmniSheet, minutes: int, dice: Dice) -> Iterator[str]:
    """Below LF 0 and without help, each minute asks for an HT check."""
    figures, times = Figures(rules, sheet), 2 if care.in_coma(rules, sheet) else 5
    for minute in range(1, minutes + 1):
        if not nerve.survives(figures, times, dice):
            sheet.combat.dead = True
            yield f"{sheet.name} dies in minute {minute}."
            return
    yield f"{sheet.name} is still alive after {counted(minutes, 'minute')}."


def ageing_checks(age: int) -> tuple[int, tuple[str, ...]]:
    """How many rounds of checks a year of this age brings, and for which attributes."""
    if age < 70:
        return int(age >= 50 and age % 2 == 0), _BODY
    return 1 + (age >= 90) + 2 * (age >= 110), (*_BODY, "intelligence", "appearance")


def grow_older(rules: Rules, sheet: OmniSheet, age: int, years: int, dice: Dice) -> Iterator[str]:
    level = care.tech_level(rules)
    dm, shift = (level.ageing_dm, level.ageing_shift) if level else (0, 0)
    bias, lost = min(Figures(rules, sheet).advantage("longevity"), 1), dict[str, int]()
    for year in range(age + 1, age + years + 1):
        sheet.age = year
        was, now = (constitution.human_age(rules, sheet, each) for each in (year - 1, year))
        due = (ageing_checks(each - shift) for each in range(was + 1, now + 1))
        for slug in (slug for rounds, attributes in due for slug in attributes * rounds):
            if throw(dice, bias).value + AGEING_BASE + dm < TARGET:
                sheet.scores[slug] = max(sheet.bought(slug) - 1, 0)
                lost[slug] = lost.get(slug, 0) + 1
        if not all(Figures(rules, sheet).score(slug) for slug in lost):
            sheet.combat.dead = True
            break
    losses = ", ".join(f"{slug.capitalize()} −{points}" for slug, points in lost.items())
    yield f"{sheet.name} is {sheet.age}: {losses or 'as hale as ever'}."
    if sheet.combat.dead:
        yield f"{sheet.name} dies of old age."
