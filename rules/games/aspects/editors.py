"""The forms behind the sheet. Their bounds are wide, so that any paper hero can be typed in."""

from collections.abc import Iterable

from rules.engine.entries import Entry
from rules.engine.fields import Choice, Field, Number, Option, Text
from rules.engine.sheet import STORY_EDITOR, Editor, Rows
from rules.games.aspects import tree
from rules.games.aspects.hero import APOTHEOSIS, PURSE, Hero
from rules.games.aspects.kinds import (
    MOST_TECH_LEVEL,
    Aspect,
    Career,
    Gear,
    Goal,
    KnowledgeArea,
    People,
    Trait,
)
from rules.games.aspects.options import Rules

_WIDEST_SCORE = 10


def names_of(entries: Iterable[Entry]) -> list[str]:
    return [entry.name for entry in entries]


def identity_fields(rules: Rules) -> list[Field]:
    """Who a hero is, as both the wizard and the sheet ask it."""
    peoples = [each for each in rules.all(People) if each.exists_at(rules.options.tech_level)]
    return [
        Text("name", "Name", 80, required=True),
        Text("people", "People", suggestions=names_of(peoples)),
        Text("home", "Home", suggestions=[home for each in peoples for home in each.homes]),
        Number(
            "tech_level",
            "Tech level",
            0,
            MOST_TECH_LEVEL,
            default=rules.options.tech_level,
            help="1 is bronze and iron, 2 the age of sail, 8 our own day, 10 the stars.",
        ),
    ]


def editors(rules: Rules, hero: Hero) -> dict[str, Editor]:
    age = Number("age", "Age", 0, 9999, default=None, optional=True)
    traits = Rows("traits", "Traits", [_name("Trait", rules.all(Trait))])
    goals = Rows("goals", "Goals", [_name("Goal", rules.all(Goal))])
    service = [_name("Career", rules.all(Career)), Number("years", "Years", 0, 9999, default=2)]
    return {
        "identity": Editor([*identity_fields(rules), age]),
        "scores": _scores(rules),
        "skills": _skills(rules, hero),
        "harm": _harm(rules, hero),
        "gear": _gear(rules),
        "standing": _standing(rules),
        "nature": Editor(rows=[traits, goals]),
        "careers": Editor(rows=[Rows("careers", "Careers", service)]),
        "story": STORY_EDITOR,
    }


def _name(label: str, suggested: Iterable[Entry] = ()) -> Text:
    return Text("name", label, required=True, suggestions=names_of(suggested))


def _slugs(rules: Rules, kind: type[Entry], in_use: Iterable[str]) -> list[str]:
    """Those on offer, then any others that the sheet uses, so that saving loses none."""
    return list(dict.fromkeys([*(entry.slug for entry in rules.all(kind)), *sorted(in_use)]))


def _scores(rules: Rules) -> Editor:
    return Editor(
        [
            Number(
                f"{entry.kind}s.{entry.slug}",
                entry.name,
                -_WIDEST_SCORE,
                _WIDEST_SCORE,
                group=aspect.name,
            )
            for aspect in rules.all(Aspect)
            for entry in (aspect, *tree.characteristics_of(rules, aspect.slug))
        ]
    )


def _skills(rules: Rules, hero: Hero) -> Editor:
    in_use = {*hero.skills, *(each.area for each in hero.competencies.values())}
    areas = [
        Option(slug, rules.name(KnowledgeArea, slug), group=tree.branch(rules, slug))
        for slug in _slugs(rules, KnowledgeArea, in_use)
    ]
    levels = [
        Number(
            f"skills.{area.value}",
            area.label,
            0,
            APOTHEOSIS,
            default=None,
            optional=True,
            group=area.group,
        )
        for area in areas
    ]
    tech_level = hero.native_tech_level(rules)
    typical = {
        name for area in rules.all(KnowledgeArea) for name in area.competencies_at(tech_level)
    }
    columns = [
        Text("name", "Competency", 60, required=True, suggestions=sorted(typical)),
        Choice.among("area", "Knowledge area", areas),
        Number("level", "Level", 0, APOTHEOSIS, default=1),
        Number("tech_level", "Learned at TL", 0, MOST_TECH_LEVEL, default=None, optional=True),
    ]
    return Editor(levels, [Rows("competencies", "Competencies", columns)])


def _harm(rules: Rules, hero: Hero) -> Editor:
    damage = [
        Number(f"damage.{each.slug}", f"{each.name} damage", 0, 99) for each in rules.all(Aspect)
    ]
    aspects = [
        Option(slug, rules.name(Aspect, slug))
        for slug in _slugs(rules, Aspect, (each.aspect for each in hero.conditions.values()))
    ]
    aspect = Choice.among("aspect", "Aspect", aspects)
    return Editor(damage, [Rows("conditions", "Conditions", [_name("Condition"), aspect])])


def _gear(rules: Rules) -> Editor:
    means = [
        PURSE.field,
        Number("supply", "Supply", 0, 9999),
        Number("experience", "Experience", 0, 9999, help="Each point is a season of training."),
    ]
    columns = [
        _name("Item", rules.all(Gear)),
        Number("quantity", "Quantity", 0, 99_999, default=1),
        Text("notes", "Notes", 300),
    ]
    return Editor(means, [Rows("gear", "Gear", columns)])


def _standing(rules: Rules) -> Editor:
    columns = [_name("Culture", rules.all(People)), Number("value", "Standing", -99, 99)]
    return Editor(rows=[Rows("standing", "Standing", columns)])
