"""Steps 5 to 7: fields of study, initial skills and characteristics."""

from collections.abc import Mapping, Sequence
from functools import partial
from math import floor, prod

from rules.engine.dice import Dice, pick
from rules.engine.fields import Number, Option, Values
from rules.engine.prompts import Build, Ledger, Pick, Steps
from rules.engine.sheet import Fact
from rules.games.universe import habitat
from rules.games.universe.creation import prerequisites
from rules.games.universe.creation.charts import roll_on
from rules.games.universe.creation.heritage import DEEP_SPACE_SKILLS, Heritage
from rules.games.universe.creation.kinds import Profession, Study
from rules.games.universe.experience import GRID_SKILLS
from rules.games.universe.kinds import Characteristic, Environ, Gravity, Skill
from rules.games.universe.options import Rules
from rules.games.universe.sheet import MENTAL_POWER, UniverseSheet, UniverseTale

TWICE = 2
LEAST_AGILITY = 5


def studied(rules: Rules, sheet: UniverseSheet) -> list[Study]:
    """With the fields that everyone has."""
    return [each for each in rules.all(Study) if sheet.studies.get(each.slug) or not each.cost]


def _spent(fields: Sequence[Study], times: Mapping[str, int]) -> int:
    return sum(each.cost * times.get(each.slug, 0) for each in fields)


def _clashes(fields: Sequence[Study], times: Mapping[str, int]) -> list[str]:
    taken = {each.slug: each for each in fields if times.get(each.slug)}
    return [
        f"{each.name} cannot be studied with {taken[other].name.lower()}."
        for each in taken.values()
        for other in each.excludes
        if other in taken
    ]


def _allowed(fields: Sequence[Study], times: Mapping[str, int], more: Study, points: int) -> bool:
    after = {**times, more.slug: times.get(more.slug, 0) + 1}
    affordable = after[more.slug] <= TWICE and _spent(fields, after) <= points
    return affordable and not _clashes(fields, after)


def _curriculum(tale: UniverseTale, fields: Sequence[Study], points: int, whim: Dice) -> Values:
    """Study what some profession asks for, and then what lifts the ratings that it needs."""
    callings = tale.rules.all(Profession)
    aim = tale.rules.find(Profession, tale.order.get("profession", ""))
    aim = aim or (pick(whim, callings) if callings else None)
    times: dict[str, int] = {}

    def take(among: Sequence[Study]) -> bool:
        if choices := [each for each in among if _allowed(fields, times, each, points)]:
            slug = pick(whim, choices).slug
            times[slug] = times.get(slug, 0) + 1
        return bool(choices)

    for need in aim.schooling if aim else ():
        while not prerequisites.is_schooled(need, times) and take(
            [f for f in fields if f.slug in need.among and (need.repeats or f.slug not in times)]
        ):
            pass
    needed = {bound.characteristic for bound in aim.ratings if bound.least} if aim else set()
    harmless = [f for f in fields if not aim or f.slug not in aim.shuns]
    helpful = [f for f in harmless if any(b.characteristic in needed for b in f.bonuses)]
    while take(helpful) or take(harmless) or take(fields):
        pass
    return dict(times)


def _study_help(rules: Rules, study: Study) -> str:
    lifts = [rules.name(Characteristic, b.characteristic) for b in study.bonuses if b.bonus > 0]
    cost = f"{study.cost} points each. " if study.cost > 1 else ""
    return f"{cost}Raises {', '.join(lifts)}." if lifts else cost


def studies(tale: UniverseTale, past: Heritage) -> Steps[None]:
    rules, points = tale.rules, past.study_points
    fields = [s for s in rules.all(Study) if s.cost and past.potentials["intellect"] >= s.intellect]

    def account(times: Values) -> Ledger:
        left, problems = points - _spent(fields, times), _clashes(fields, times)
        if left < 0:
            problems.append(f"That is {-left} more than your {points} Study Points.")
        elif any(_allowed(fields, times, each, points) for each in fields):
            problems.append(f"Spend {left} more.")
        paths = [p.name for p in rules.all(Profession) if not prerequisites.unschooled(p, times)]
        facts = [Fact("Study Points left", str(left)), Fact("Can lead to", ", ".join(paths))]
        return Ledger(facts, problems)

    times = yield from Build(
        "studies",
        "Fields of study",
        [Number(each.slug, each.name, 0, TWICE, help=_study_help(rules, each)) for each in fields],
        text=f"Spend {points} Study Points. A field can be taken twice. Studies improve your "
        "characteristics, and open skills and professions.",
        account=account,
        invent=lambda whim: _curriculum(tale, fields, points, whim),
    )
    tale.sheet.studies = {slug: count for slug, count in times.items() if count}
    tale.tell(f"Studied {study_words(rules, tale.sheet).lower()}.")


def study_words(rules: Rules, sheet: UniverseSheet) -> str:
    taken = ((rules.name(Study, slug), count) for slug, count in sheet.studies.items() if count)
    return ", ".join(name + " (twice)" * (count > 1) for name, count in taken)


def _initial_options(rules: Rules, sheet: UniverseSheet, past: Heritage) -> list[Option]:
    sources = {slug: study.name for study in studied(rules, sheet) for slug in study.skills}
    if past.deep_space:
        sources = sources | dict.fromkeys(DEEP_SPACE_SKILLS, "Deep space")
    home = sheet.environs.get(sheet.home_environ, habitat.HIGHEST_ENVIRON)
    places = {
        "environs": home < habitat.HIGHEST_ENVIRON and rules.name(Environ, sheet.home_environ),
        "gravity": sheet.gravities.get(sheet.home_gravity, 0) < habitat.HIGHEST_GRAVITY
        and f"{rules.name(Gravity, sheet.home_gravity)} gravity",
        "urban": 0 < sheet.urban < habitat.HIGHEST_URBAN and "Urban",
    }
    options = []
    for slug, source in sources.items():
        if slug not in GRID_SKILLS:
            skill = rules.get(Skill, slug)
            options.append(Option(slug, skill.name, skill.gist, group=source))
        elif label := places[slug]:
            options.append(Option(slug, label, "One more level.", group=source))
    return sorted(options, key=lambda option: option.group)


def initial_skills(tale: UniverseTale, past: Heritage) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    options = _initial_options(rules, sheet, past)
    count = min(past.skill_points, len(options))
    picked = yield from Pick(
        "initial-skills",
        "Skills of your youth",
        options,
        count,
        count,
        text="Each starts at level 1. Those that you pass over will still be familiar, and "
        "quicker to learn.",
    )
    for slug in picked:
        if slug == "environs" and sheet.home_environ:
            habitat.study_environ(rules, sheet, sheet.home_environ)
        elif slug == "gravity":
            sheet.gravities[sheet.home_gravity] = sheet.gravities.get(sheet.home_gravity, 0) + 1
        elif slug == "urban":
            sheet.urban += 1
        elif slug not in GRID_SKILLS:
            sheet.skills[slug] = 1
    tale.tell(f"Picked up {', '.join(each.label for each in options if each.value in picked)}.")


def bonus_to(rules: Rules, sheet: UniverseSheet, what: Characteristic, past: Heritage) -> int:
    schooled = sum(
        each.bonus * (sheet.studies.get(study.slug) or 1)
        for study in studied(rules, sheet)
        for each in study.bonuses
        if each.characteristic == what.slug
    )
    return floor(schooled * prod(past.potentials[name] for name in what.potentials))


def _rating(slug: str, charted: float) -> int:
    if slug == MENTAL_POWER:
        return int(charted) // 2
    return max(int(charted), LEAST_AGILITY if slug == "agility" else 1)


def characteristics(tale: UniverseTale, past: Heritage) -> Steps[None]:
    for each in tale.rules.all(Characteristic):
        charted = yield from roll_on(
            tale,
            "characteristics",
            f"characteristic/{each.slug}",
            each.name,
            bonus_to(tale.rules, tale.sheet, each, past),
            dice="d100",
            words=partial(_rating_words, each.slug),
        )
        tale.sheet.scores[each.slug] = _rating(each.slug, charted)


def _rating_words(slug: str, charted: float) -> str:
    return str(_rating(slug, charted))
