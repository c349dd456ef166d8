"""Steps 8 to 11 and 13: a profession, its years, what they cost and what they bring."""

from itertools import cycle, islice

from rules.engine.errors import RuleError
from rules.engine.fields import Option
from rules.engine.prompts import Choose, Steps
from rules.engine.time import counted
from rules.games.universe.creation import prerequisites
from rules.games.universe.creation.charts import roll_on
from rules.games.universe.creation.kinds import Benefit, Profession
from rules.games.universe.gear import kit, load, robots
from rules.games.universe.kinds import Characteristic
from rules.games.universe.sheet import PURSE, UniverseSheet, UniverseTale

TERMS = (4, 8, 12, 16, 20)
COMING_OF_AGE = 20
AGEING_FROM = 28
AGEING_ORDER = ("endurance", "agility", "strength", "dexterity")
LETTERS = "ABCDEF"
UNIFORMS = ("Duty uniform", "Dress uniform")


def column_of(years: int) -> int:
    return max(years // TERMS[0] - 1, 0)


def highest_level(years: int) -> int:
    return 3 if years < 8 else 4 if years < 16 else 5


def choose_profession(tale: UniverseTale) -> Steps[tuple[Profession, bool]]:
    """Gives the profession, and whether it was entered as a psionic navigator."""
    rules, sheet = tale.rules, tale.sheet
    lacking = {each.slug: prerequisites.lacks(rules, sheet, each) for each in rules.all(Profession)}
    options = []
    for each in rules.all(Profession):
        needs = f"Needs {', '.join(lacking[each.slug])}." if lacking[each.slug] else ""
        barred = "" if prerequisites.may_navigate(sheet, each) else needs
        hint = "" if barred else each.description + " As a psionic navigator." * bool(needs)
        group = "Closed to you" if barred else "Open to you"
        options.append(Option(each.slug, each.name, hint, group=group, barred=barred))
    options.sort(key=lambda option: bool(option.barred))
    if not options or options[0].barred:
        raise RuleError("These rules leave no profession open to this character.")
    wish = tale.order.get("profession")
    # The professions that teach the most are the hardest to enter, so one who can usually does.
    by_reward = [each.slug for each in rules.all(Profession) for _ in range(each.modifier)]
    favoured = [wish] if wish else by_reward
    slug = yield from Choose("profession", "Profession", options, favoured=favoured)
    profession = rules.get(Profession, slug)
    navigator = prerequisites.may_navigate(sheet, profession)
    if navigator and not lacking.get(slug):
        ways = [
            Option("crew", "In the usual way"),
            Option("navigator", "As a psionic navigator", "Navigation 2 and Pilot 2 come first."),
        ]
        navigator = (yield from Choose("navigator", "How do you join?", ways)) == "navigator"
    sheet.profession = slug
    if navigator:
        _distinguish(sheet, "Psionic navigator")
    for each_gravity in profession.acclimation:
        level = sheet.gravities.get(each_gravity.gravity, 0)
        sheet.gravities[each_gravity.gravity] = max(level, each_gravity.level)
    return profession, navigator


def _term(years: int) -> Option:
    ageing = " Age may cost you physical points." * (COMING_OF_AGE + years >= AGEING_FROM)
    hint = f"Until age {COMING_OF_AGE + years}, with skills up to level {highest_level(years)}."
    return Option(str(years), f"{years} years", hint + ageing)


def serve(tale: UniverseTale, profession: Profession) -> Steps[None]:
    sheet, wish = tale.sheet, tale.order.get("years")
    risk = "an early discharge" if profession.military else "years out of work, which still age you"
    choice = yield from Choose(
        "years",
        "How long do you mean to stay?",
        [_term(years) for years in TERMS],
        text="Longer service brings more skills and better benefits."
        + f" The dice may give you {risk}." * (not profession.steady),
        favoured=[wish] if wish else ["4", "8", "8", "12", "12", "16", "20"],
    )
    declared = years = int(choice)
    if not profession.steady:
        worked = yield from roll_on(
            tale, "employment", "employment", "Years employed", column=column_of(declared)
        )
        years = int(worked)
    sheet.years, sheet.age = years, COMING_OF_AGE + (years if profession.military else declared)
    short = f", of the {declared} intended" if years < declared else ""
    tale.tell(f"{profession.name} for {years} years{short}.")
    if sheet.age >= AGEING_FROM:
        points = yield from roll_on(
            tale, "effects-of-age", "ageing", "Points lost to age", sheet.age
        )
        lost = age(sheet, int(points))
        toll = [f"{n} {tale.rules.name(Characteristic, slug)}" for slug, n in lost.items()]
        tale.tell(f"By {sheet.age}, age had taken {', '.join(toll) or 'nothing'}.")


def age(sheet: UniverseSheet, points: int) -> dict[str, int]:
    """Take points in turn, passing over a rating of 1. Gives what each lost."""
    lost: dict[str, int] = {}
    for slug in islice(cycle(AGEING_ORDER), points * len(AGEING_ORDER)):
        if sum(lost.values()) < points and sheet.full(slug) > 1:
            sheet.scores[slug] -= 1
            lost[slug] = lost.get(slug, 0) + 1
    return lost


def skill_points(tale: UniverseTale, profession: Profession) -> Steps[int]:
    sheet = tale.sheet
    modifier = sheet.full("intelligence") + profession.modifier
    points = yield from roll_on(
        tale,
        "skill-points",
        "skill-points",
        "Skill Points",
        modifier,
        column=column_of(sheet.years),
    )
    tale.tell(f"The work gave {counted(int(points), 'Skill Point')}.")
    return int(points)


def _distinguish(sheet: UniverseSheet, distinction: str) -> None:
    sheet.distinctions = "; ".join(filter(None, [sheet.distinctions, distinction]))


def _letter(level: float) -> int:
    return min(max(int(level), 1), len(LETTERS)) - 1


def benefits(tale: UniverseTale, profession: Profession) -> Steps[None]:
    level = yield from roll_on(
        tale,
        "benefits",
        "benefits",
        "Benefit level",
        tale.sheet.years,
        words=lambda level: LETTERS[_letter(level)],
    )
    benefit = profession.benefits[_letter(level)]
    gear = [*profession.issue, *benefit.gear]
    if benefit.one_of:
        options = [Option(name, name) for name in benefit.one_of]
        gear.append((yield from Choose("benefit-choice", "Take one with you", options)))
    _grant(tale, benefit, gear)
    for uniform in UNIFORMS if profession.military else ():
        kit.give(tale.rules, tale.sheet, uniform)
    load.lighten(tale.rules, tale.sheet)


def _grant(tale: UniverseTale, benefit: Benefit, gear: list[str]) -> None:
    rules, sheet = tale.rules, tale.sheet
    if benefit.wealth_times is not None:
        sheet.money *= benefit.wealth_times
    sheet.money += benefit.cash + benefit.by_intelligence * sheet.full("intelligence")
    sheet.rank, sheet.pension = benefit.rank, benefit.pension
    _distinguish(sheet, benefit.distinction)
    kept = [PURSE.show(sheet.money), *(kit.give(rules, sheet, name) for name in gear)]
    if benefit.robot:
        robot = robots.give_robot(rules, sheet, benefit.robot, benefit.systems, benefit.arms)
        kept.append(f"a {robot} robot")
    if benefit.pension:
        kept.append(f"a pension of {PURSE.show(benefit.pension)} a year")
    tale.tell(f"Left{f' as {benefit.rank}' if benefit.rank else ''} with {', '.join(kept)}.")
    if benefit.distinction:
        tale.tell(f"{benefit.distinction}.")
