"""The periods of a hero's youth: a career for each, and a level of study in it."""

from rules.engine.fields import Option, signed
from rules.engine.prompts import Choose, Steps
from rules.engine.sheet import add_row
from rules.engine.time import counted
from rules.games.aspects import tree
from rules.games.aspects.creation.orders import ordered_career
from rules.games.aspects.creation.parting import part_from
from rules.games.aspects.creation.practice import practise
from rules.games.aspects.creation.telling import LIFE_PATH, SETTING_OUT, HeroTale, familiar, in_turn
from rules.games.aspects.hero import Service
from rules.games.aspects.kinds import Career, KnowledgeArea

# No career can share this value, since a slug has no colon.
SET_OUT = "path:end"

_SUITED_CAREERS = 5
_PERIODS_BEFORE_RESTLESS = 3


def follow_life_path(tale: HeroTale) -> Steps[None]:
    hero, options = tale.sheet, tale.rules.options
    career: Career | None = None
    service = Service()
    for period in range(1, options.periods + 1):
        age = options.starting_age + (period - 1) * options.period_years
        tale.begin(LIFE_PATH, f"From {age} to {age + options.period_years}")
        slug = yield from _career_prompt(tale, period, career)
        if slug == SET_OUT:
            break
        if career is None or slug != career.slug:
            if career:
                yield from part_from(tale, career)
            career = tale.rules.get(Career, slug)
            service = Service(name=career.name)
            add_row(hero.careers, service)
            tale.tell(f"At {age}, {familiar(tale)} {career.beginning}.")
        else:
            _tell_of_staying(tale)
        studied = yield from _study(tale, period, career)
        yield from practise(tale, period, [*studied, *career.areas])
        service.years += options.period_years
        hero.age = age + options.period_years
    tale.begin(SETTING_OUT)
    if career:
        yield from part_from(tale, career)


def _career_prompt(tale: HeroTale, period: int, current: Career | None) -> Choose:
    rules, hero = tale.rules, tale.sheet
    careers = [each for each in rules.all(Career) if each.exists_at(hero.native_tech_level(rules))]
    options = [
        Option(each.slug, each.name, _career_hint(tale, each), group="Take up a career")
        for each in careers
        if each != current
    ]
    near = [Option(SET_OUT, "Set out on adventures", f"End the life path here, aged {hero.age}.")]
    if current:
        near.insert(
            0, Option(current.slug, f"Stay on: {current.name}", _career_hint(tale, current))
        )
    return Choose(
        f"period-{period}/career",
        f"What does {hero.name} do at {hero.age}?",
        near + options if current else options + near,
        text=f"Period {period} of at most {rules.options.periods}. It takes "
        f"{counted(rules.options.period_years, 'year')} and gives a level in one of the career's "
        "knowledge areas.",
        favoured=_likely_careers(tale, period, careers, current),
    )


def _career_hint(tale: HeroTale, career: Career) -> str:
    areas = ", ".join(tale.rules.name(KnowledgeArea, area) for area in career.areas)
    return f"{career.description} Teaches {areas}."


def _likely_careers(
    tale: HeroTale, period: int, careers: list[Career], current: Career | None
) -> list[str]:
    """Mostly the present career, sometimes one that suits the hero, and in time the road."""
    rules, hero, order = tale.rules, tale.sheet, tale.order
    if "age" in order and int(order["age"]) == hero.age:
        return [SET_OUT]
    ordered = ordered_career(tale)
    pool = (
        [ordered] if ordered else [c for c in careers if order.get("skill") in c.areas] or careers
    )

    def suits(career: Career) -> int:
        return sum(tree.talent(rules, hero, a) + 2 * (a in hero.skills) for a in career.areas)

    likely = [career.slug for career in sorted(pool, key=suits, reverse=True)[:_SUITED_CAREERS]]
    if current:
        likely += [current.slug] * 2 * _SUITED_CAREERS
    if period > _PERIODS_BEFORE_RESTLESS and "age" not in order:
        likely += [SET_OUT] * 4
    return likely


def _tell_of_staying(tale: HeroTale) -> None:
    wording = in_turn(
        tale,
        "{} stayed on, for there was more to learn.",
        "The seasons turned, and {} kept to the same path.",
        "Others came and went, but {} remained.",
        "By now that life fitted {} like an old coat.",
    )
    tale.tell(wording.format(familiar(tale)))


def _study(tale: HeroTale, period: int, career: Career) -> Steps[list[str]]:
    """Gain a level. Gives the area studied, or none when the career has no more to teach."""
    rules, hero = tale.rules, tale.sheet
    options = [_study_option(tale, area) for area in dict.fromkeys(career.areas)]
    open_areas = [option.value for option in options if not option.barred]
    if not open_areas:
        tale.tell("No teacher there had anything left to teach.")
        return []
    ranked = sorted(
        open_areas, key=lambda area: tree.talent(rules, hero, area) + 3 * (area in hero.skills)
    )
    likely = [area for place, area in enumerate(ranked, 1) for _ in range(place**2)]
    if tale.order.get("skill") in open_areas:
        likely += [tale.order["skill"]] * len(likely)
    area = yield from Choose(
        f"period-{period}/study",
        f"What does {hero.name} study?",
        options,
        text="One knowledge area gains a level, and a new one starts at 0. Choose, or roll for it.",
        favoured=likely,
        rollable=True,
    )
    hero.skills[area] = hero.skills.get(area, -1) + 1
    _tell_of_study(tale, area)
    return [area]


def _study_option(tale: HeroTale, area: str) -> Option:
    rules, hero = tale.rules, tale.sheet
    entry = rules.get(KnowledgeArea, area)
    level = hero.skills.get(area, -1) + 1
    if level > rules.options.highest_area:
        limit = f"A new hero's knowledge areas stop at level {rules.options.highest_area}."
        return Option(area, entry.name, barred=limit)
    gain = f"Rises to level {level}" if level else "New at level 0"
    modifier = signed(tree.talent(rules, hero, area) + level)
    return Option(area, entry.name, f"{gain}, and rolls at {modifier}. {entry.description}")


def _tell_of_study(tale: HeroTale, area: str) -> None:
    wordings = (
        "Those years brought the first lessons in {}.",
        "An apprenticeship in {} was served, one mistake at a time.",
        "In time the work in {} was good enough for a journeyman's wage.",
        "At last even the old hands admitted that here was a master of {}.",
        "People came from far away to watch a grand master of {}.",
    )
    level = min(tale.sheet.skills[area], len(wordings) - 1)
    tale.tell(wordings[level].format(tale.rules.name(KnowledgeArea, area)))
