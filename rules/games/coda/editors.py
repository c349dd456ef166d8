from rules.engine.entries import Entry
from rules.engine.fields import Choice, Field, Flag, Number, Option, Text
from rules.engine.sheet import STORY_EDITOR, Editor, Rows
from rules.games.coda import skills, vitals
from rules.games.coda.kinds import (
    TRAITS,
    Ability,
    Attribute,
    Background,
    Profession,
    Reaction,
    Size,
    Skill,
    Trait,
)
from rules.games.coda.options import Rules
from rules.games.coda.sheet import PURSE, TRAIT_PATHS, CodaSheet

MOST_ROWS = 200
MOST_OF_ONE = 99_999
MOST_EXPERIENCE = 999_999


def editors(rules: Rules, sheet: CodaSheet) -> dict[str, Editor]:
    return {
        "identity": _identity(rules),
        "scores": _scores(rules),
        "harm": _harm(rules),
        "skills": _skills(rules, sheet),
        "traits": Editor(rows=[_traits(rules, kind) for kind in TRAITS]),
        "gear": _gear(),
        "advancement": _advancement(rules),
        "story": STORY_EDITOR,
    }


def _options(rules: Rules, kind: type[Entry]) -> list[Option]:
    def group(entry: Entry) -> str:
        return (
            rules.name(Profession, entry.profession)
            if isinstance(entry, Ability) and entry.profession
            else ""
        )

    return [Option("", "None"), *(Option(e.slug, e.name, group=group(e)) for e in rules.all(kind))]


def _identity(rules: Rules) -> Editor:
    return Editor(
        [
            Text("name", "Name", required=True),
            Number("age", "Age", 0, 99_999, default=None, optional=True),
            Choice("background", "Background", _options(rules, Background)),
            Choice("size", "Size", _options(rules, Size)[1:], default="medium"),
        ]
    )


def _scores(rules: Rules) -> Editor:
    attributes, reactions = rules.all(Attribute), rules.all(Reaction)
    figures = {each.slug: each.name for each in reactions} | {"health": "Health"}
    fields: list[Field] = [
        Number(f"scores.{a.slug}", a.name, 0, 999, default=None, optional=not a.innate)
        for a in attributes
    ]
    fields += [
        Number(f"raised.{slug}", name, -99, 999, group="Bought with picks")
        for slug, name in (figures | {"courage": "Courage"}).items()
    ]
    fields += [
        Flag(f"favored.{e.slug}", e.name, group="Favored") for e in (*attributes, *reactions)
    ]
    return Editor(fields)


def _harm(rules: Rules) -> Editor:
    return Editor(
        [
            Number("wounds", "Wound points", 0, 99_999),
            Number("weariness", "Weariness", 0, len(vitals.weariness_track(rules)) - 1),
            Number("courage_spent", "Courage spent", 0, 999),
        ]
    )


def _skills(rules: Rules, sheet: CodaSheet) -> Editor:
    branches = sorted({branch for skill in rules.all(Skill) for branch in skill.branches})
    columns = [
        Choice("skill", "Skill or group", _options(rules, Skill)),
        Text("branch", "Skill in the group", 60, suggestions=branches),
        Number("ranks", "Ranks", 0, 99, default=1),
        Text("specialties", "Specialties", 600, help="With commas between them."),
    ]
    declared = [
        Flag(f"trade_skills.{skill.slug}", skill.name, group="Profession skills", folded=True)
        for skill in ([] if rules.options.professions else skills.open_skills(rules, sheet))
    ]
    return Editor(declared, [Rows("skills", "Skills", columns, MOST_ROWS)])


def _traits(rules: Rules, kind: type[Trait]) -> Rows:
    columns = [
        Choice("slug", "Name", _options(rules, kind)),
        Number("level", "Level", 1, 99, default=1),
        Text("about", "Taken for", 200),
        Number("used", "Uses this session", 0, 99),
    ]
    return Rows(TRAIT_PATHS[kind.kind], kind.plural, columns, MOST_ROWS)


def _gear() -> Editor:
    columns = [
        Text("name", "Item", required=True),
        Number("quantity", "How many", 1, MOST_OF_ONE, default=1),
        Text("notes", "Notes", 300),
    ]
    return Editor([PURSE.field], [Rows("gear", "Gear", columns, MOST_ROWS)])


def _advancement(rules: Rules) -> Editor:
    columns = [
        Choice("slug", "Profession", _options(rules, Profession)),
        Number("advancements", "Advancements in it", 0, 999),
        Flag("active", "Active", default=True),
    ]
    fields = [
        Number("experience", "Experience", 0, MOST_EXPERIENCE),
        Number("renown", "Renown", 0, 999),
        Number("advancements", "Advancements", 0, 999),
        Number("spare_picks", "Picks saved", 0, 999),
    ]
    return Editor(fields, [Rows("professions", "Professions", columns, MOST_ROWS)])
