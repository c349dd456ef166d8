"""Seasons of study."""

from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Flag, Option, Text
from rules.engine.sheet import add_row
from rules.engine.time import counted
from rules.games.aspects.downtime.doing import Doing, Verb
from rules.games.aspects.downtime.kinds import Effect
from rules.games.aspects.hero import GRAND_MASTER, Competency, Hero
from rules.games.aspects.kinds import KnowledgeArea
from rules.games.aspects.options import Rules


def next_level(hero: Hero, area: str) -> int:
    return hero.skills.get(area, -1) + 1


def seasons_needed(hero: Hero, area: str) -> int:
    return max(next_level(hero, area) * (1 if hero.pursuits.coached == area else 2), 1)


def seasons_left(hero: Hero, area: str) -> int:
    return max(seasons_needed(hero, area) - hero.pursuits.training.get(area, 0), 1)


def _course(hero: Hero, area: KnowledgeArea) -> Option:
    level = next_level(hero, area.slug)
    if level > GRAND_MASTER:
        return Option(area.slug, area.name, group="Known", barred="No trainer can teach more.")
    label = f"{area.name}: {counted(seasons_left(hero, area.slug), 'season')} to level {level}"
    return Option(area.slug, label, group="Known" if level else "New")


def _ask_course(rules: Rules, hero: Hero) -> list[Field]:
    courses = sorted((_course(hero, a) for a in rules.all(KnowledgeArea)), key=lambda c: c.group)
    under_way = sorted(
        courses, key=lambda c: (bool(c.barred), c.value not in hero.pursuits.training)
    )
    known = [each.name for each in hero.competencies.values()]
    fields: list[Field] = [
        Choice("area", "Knowledge area", courses, default=under_way[0].value if courses else ""),
        Text(
            "competency",
            "Or a competency in that area",
            60,
            suggestions=known,
            help="Old or new, it gains a level in one season.",
        ),
    ]
    if hero.experience > 0:
        label = f"Spend Experience ({hero.experience}), a season for each point"
        fields.append(Flag("experience", label, default=True))
    return fields


def _practise(doing: Doing, area: str, name: str) -> None:
    hero, area_name = doing.hero, doing.rules.name(KnowledgeArea, area)
    if area not in hero.skills:
        raise RuleError(f"Learn {area_name} before any of its competencies.")
    held = [c for c in hero.competencies_in(area).values() if c.name.casefold() == name.casefold()]
    tech_level = hero.native_tech_level(doing.rules)
    competency = (
        held[0] if held else Competency(name=name, area=area, level=0, tech_level=tech_level)
    )
    if competency.level >= (highest := min(hero.skills[area] + 1, GRAND_MASTER)):
        raise RuleError(f"With {area_name} as it is, {competency.name} stops at level {highest}.")
    competency.level += 1
    if not held:
        add_row(hero.competencies, competency)
    doing.tell(f"Reached level {competency.level} in {competency.name} ({area_name}).")


def _train(doing: Doing, effect: Effect) -> None:
    hero, area = doing.hero, doing.answer("area", "Choose what to train.")
    if competency := doing.answers.get("competency"):
        return _practise(doing, area, competency)
    name, level = doing.rules.name(KnowledgeArea, area), next_level(hero, area)
    if level > GRAND_MASTER:
        raise RuleError(f"No trainer can teach more of {name}.")
    pursuits, left = hero.pursuits, seasons_left(hero, area) - 1
    spent = min(left, max(hero.experience, 0)) if doing.answers.get("experience") else 0
    if spent:
        hero.experience -= spent
        doing.tell(f"Spent {spent} Experience.")
    if left := left - spent:
        pursuits.training[area] = pursuits.training.get(area, 0) + 1 + spent
        return doing.tell(f"Trained in {name}, with {counted(left, 'season')} to level {level}.")
    pursuits.training.pop(area, None)
    pursuits.coached = "" if pursuits.coached == area else pursuits.coached
    hero.skills[area] = level
    return doing.tell(f"Reached level {level} in {name}.")


def _coach(doing: Doing, effect: Effect) -> None:
    """The effect's words are the area's name."""
    areas = [each for each in doing.rules.all(KnowledgeArea) if each.name == effect.text]
    if not areas:
        raise RuleError(f"These rules have no knowledge area called “{effect.text}”.")
    doing.hero.pursuits.coached = areas[0].slug
    doing.tell(f"The next level of {effect.text} takes half as long.")


VERBS = {"train": Verb(_train, _ask_course), "coach": Verb(_coach)}
