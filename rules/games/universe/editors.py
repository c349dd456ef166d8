from rules.engine.fields import Amount, Choice, Field, Flag, Number, Option, Text
from rules.engine.generators import entry_choice
from rules.engine.sheet import STORY_EDITOR, Editor
from rules.games.universe import habitat
from rules.games.universe.advancement import HIGHEST_SUB_SKILL
from rules.games.universe.creation.kinds import Profession, Standing, Study
from rules.games.universe.kinds import Characteristic, Environ, Gravity, SubSkill
from rules.games.universe.options import Rules
from rules.games.universe.sheet import (
    MENTAL_POWER,
    MOST_MENTAL_POWER,
    MOST_RATING,
    PURSE,
    UniverseSheet,
)
from rules.games.universe.tasks.chapter import rolled_skills

MOST_POINTS = 99
TEMPERATURES = {
    "cold": "Cold, −50 to 0°F",
    "normal": "Normal, 25 to 100°F",
    "hot": "Hot, 125 to 175°F",
}


def editors(rules: Rules, sheet: UniverseSheet) -> dict[str, Editor]:
    if sheet.harm.beast:
        return {"identity": Editor([Text("name", "Name", required=True)]), "story": STORY_EDITOR}
    mind = [
        Number("mind_lost", "Mental Power lost", 0, MOST_MENTAL_POWER, group="Backlash"),
        Flag("psionics_lost", "Psionics burnt out", group="Backlash"),
    ]
    return {
        "identity": _identity(rules),
        "scores": Editor([*score_fields(rules), *mind]),
        "skills": _skills(rules, sheet),
        "habitat": _habitat(rules),
        "story": STORY_EDITOR,
    }


def score_fields(rules: Rules) -> list[Field]:
    ordinary = UniverseSheet()
    return [
        Number(
            f"scores.{each.slug}",
            each.name,
            0,
            MOST_MENTAL_POWER if each.slug == MENTAL_POWER else MOST_RATING,
            default=ordinary.full(each.slug),
        )
        for each in rules.all(Characteristic)
    ]


def _identity(rules: Rules) -> Editor:
    studies = [
        Number(f"studies.{each.slug}", each.name, 0, 2, group="Times studied", folded=True)
        for each in rules.all(Study)
        if each.cost
    ]
    return Editor(
        [
            Text("name", "Name", required=True),
            Number("age", "Age", 0, 999, default=None, optional=True),
            entry_choice("profession", "Profession", rules.all(Profession), "None"),
            Number("years", "Years in it", 0, 999),
            Text("rank", "Rank", 60),
            entry_choice("standing", "Social standing", rules.all(Standing), "None"),
            Amount("pension", "Yearly pension, in Trans", PURSE.field.places),
            Text("languages", "Languages", 400, help="Besides Universal, with commas between."),
            Text("distinctions", "Distinctions", 400),
            *studies,
        ]
    )


def _optional(path: str, label: str, most: int, group: str, *, folded: bool) -> Number:
    return Number(path, label, 0, most, default=None, optional=True, group=group, folded=folded)


def _skills(rules: Rules, sheet: UniverseSheet) -> Editor:
    """What the character has comes first, and all else is folded away."""
    skills = rolled_skills(rules)
    fields = [
        _optional(f"skills.{s.slug}", s.name, s.maximum, "Levels (0 is familiar)", folded=False)
        if sheet.level(s.slug)
        else _optional(
            f"skills.{s.slug}", s.name, s.maximum, f"{s.category.title()} skills", folded=True
        )
        for s in skills
    ]
    fields += [
        _optional(
            f"sub_skills.{each.slug}",
            each.name,
            HIGHEST_SUB_SKILL,
            "Vehicle sub-skills",
            folded=each.slug not in sheet.sub_skills,
        )
        for each in rules.all(SubSkill)
    ]
    fields += [
        _optional(f"experience.{s.slug}", s.name, MOST_POINTS, "Experience Points", folded=True)
        for s in skills
        if sheet.level(s.slug) or s.slug in sheet.experience
    ]
    return Editor(fields)


def _habitat(rules: Rules) -> Editor:
    warmth = [Option(slug, words) for slug, words in TEMPERATURES.items()]
    gravities = [
        Number(
            f"gravities.{each.slug}",
            each.name,
            habitat.LOWEST_GRAVITY,
            habitat.HIGHEST_GRAVITY,
            group="Gravity",
        )
        for each in rules.all(Gravity)
    ]
    environs = [
        Number(
            f"environs.{each.slug}",
            each.name,
            habitat.LOWEST_ENVIRON,
            habitat.HIGHEST_ENVIRON,
            group=each.contour.title(),
            folded=True,
        )
        for each in rules.all(Environ)
    ]
    return Editor(
        [
            entry_choice("home_environ", "Home environ", rules.all(Environ), "None"),
            entry_choice("home_gravity", "Home gravity", rules.all(Gravity), "None"),
            Choice("temperature", "Comfortable in", warmth, default="normal"),
            Number("urban", "Urban", 0, habitat.HIGHEST_URBAN),
            *gravities,
            *environs,
        ]
    )
