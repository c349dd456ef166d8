"""How an improvised life leans, and what may be ordered of one."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from rules.engine.fields import Choice, Field, Number, Option, Values
from rules.games.classic.lifepath.history import career_name
from rules.games.classic.lifepath.kinds import Career, Training
from rules.games.classic.lifepath.life import TERM_YEARS, Life, skill_swaps, suits
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import ClassicSheet
from rules.games.classic.skills.kinds import Skill
from rules.games.classic.skills.levels import family
from rules.games.classic.species.steps import playable_species

USUAL_TERMS = 7
AGE_LEEWAY = TERM_YEARS // 2
ORDERED_APPEAL = 50
ANY = Option("", "Any")


def offered_careers(rules: Rules) -> list[Career]:
    return [career for career in rules.all(Career) if suits(rules, career.setting)]


def order_fields(rules: Rules) -> Sequence[Field]:
    careers = [Option(c.slug, career_name(rules, c.slug)) for c in offered_careers(rules)]
    species = [Option(each.slug, each.name) for each in playable_species(rules)]
    skills = [Option(skill.slug, skill.name) for skill in _skills_taught(rules)]
    leeway = f"Met to within {AGE_LEEWAY} years."
    return [
        Choice("career", "Career", [ANY, *sorted(careers, key=lambda option: option.label)]),
        Choice("species", "Species", [ANY, *species]),
        Number("age", "Age", 1, 999, default=None, optional=True, help=leeway),
        Choice("skill", "Skill", [ANY, *skills], help="Held at level 1 or better."),
    ]


def fits(sheet: ClassicSheet, order: Values) -> bool:
    served = {stint.career for stint in sheet.service.careers.values() if stint.terms}
    return (
        ("career" not in order or order["career"] in served)
        and order.get("species", sheet.heritage.species) == sheet.heritage.species
        and abs(order.get("age", sheet.age) - sheet.age) <= AGE_LEEWAY
        and ("skill" not in order or sheet.skills.get(order["skill"], 0) >= 1)
    )


def _rows(career: Career) -> Iterator[Training]:
    return chain.from_iterable(rows for _, rows in career.tables().values())


def _skills_taught(rules: Rules) -> list[Skill]:
    swaps = skill_swaps(rules)
    named = {row.skill for career in offered_careers(rules) for row in _rows(career) if row.skill}
    taught = {slug for skill in named for slug in family(rules, swaps.get(skill, skill))}
    skills = (skill for skill in rules.all(Skill) if skill.slug in taught)
    offered = (skill for skill in skills if not skill.specialities and suits(rules, skill.setting))
    return sorted(offered, key=lambda skill: skill.name)


def lessons_ordered(life: Life, rows: Iterable[Training]) -> int:
    """How many of these rows can give the skill that was ordered, if it is still lacking."""
    wanted = life.tale.order.get("skill")
    if not wanted or life.sheet.skills.get(wanted):
        return 0
    return sum(wanted in family(life.rules, life.taught(row.skill)) for row in rows if row.skill)


def career_appeal(life: Life, career: Career, to_enter: int, to_survive: int) -> int:
    """A weight, from what the dice must show: people lean towards work that will have them, and
    that they will live through."""
    if "skill" in life.tale.order and (lessons := lessons_ordered(life, _rows(career))):
        return lessons * ORDERED_APPEAL
    if career.always_open:
        return 1
    return min(max(10 - to_enter, 0), 5) * (2 if to_survive <= 6 else 1)


def lean_on(life: Life, go_on: Sequence[str], stop: str) -> list[str]:
    """Favoured answers for serving on or stopping: the older, the readier to stop."""
    if "age" in life.tale.order:
        too_young = life.sheet.age < life.tale.order["age"] - AGE_LEEWAY
        return list(go_on) if too_young else [stop]
    zeal = USUAL_TERMS - life.term
    if life.frail or zeal <= 0 or not go_on:
        return [stop]
    return [*go_on] * zeal + [stop] * (len(go_on) * min(life.term, 2))
