"""The skills on the sheet, and their editor."""

from collections.abc import Callable

from rules.engine.fields import Number, signed
from rules.engine.sheet import Action, Editor, Line, LinesOnDemand, Listing, Section
from rules.engine.time import counted
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import ClassicSheet
from rules.games.classic.skills.chapter import rollable_skills
from rules.games.classic.skills.kinds import Characteristic, Skill
from rules.games.classic.skills.learning import next_level, weeks_left
from rules.games.classic.skills.levels import alphabetical, levels, suits_setting, written
from rules.games.classic.skills.wagers import WAGERS

HIGHEST_LEVEL = 99
MOST_WEEKS = 9999


def skills_section(rules: Rules, sheet: ClassicSheet, dm_of: Callable[[str], int]) -> Section:
    """`dm_of` gives the whole DM of the check with a subject key."""
    known = levels(rules, sheet)
    others = [slug for slug in rollable_skills(rules, sheet) if slug not in sheet.skills]

    def line_of(slug: str) -> Line:
        return _line(rules, slug, known.get(slug), dm_of)

    held = [line_of(slug) for slug in alphabetical(rules, sheet.skills)]
    related = LinesOnDemand(line_of, [slug for slug in others if slug in known])
    untrained = LinesOnDemand(line_of, [slug for slug in others if slug not in known])
    studies = [_study(rules, sheet, slug, next_level(known.get(slug))) for slug in sheet.training]
    wagers = [option for wager in WAGERS for option in wager.subjects(rules, sheet)]
    extras = [
        Listing(studies, "In training"),
        Listing(related, "At level 0 through a cascade", folded=True),
        Listing(untrained, "Untrained", folded=True),
        Listing([Line(o.label, roll=o.value) for o in wagers], "Bribes and bets", folded=True),
    ]
    return Section(
        "skills",
        "Skills",
        [Listing(held, empty="No skills yet."), *(extra for extra in extras if extra.lines)],
        actions=[Action("Train a skill", "train-skill")],
    )


def _line(rules: Rules, slug: str, held: int | None, dm_of: Callable[[str], int]) -> Line:
    skill = rules.find(Skill, slug)
    label = rules.name(Skill, slug) if held is None else written(rules, slug, held)
    entry = (Skill.kind, slug) if skill else None
    if skill and skill.eases_untrained:
        return Line(label, hint="Lessens the untrained penalty", entry=entry)
    usual = rules.find(Characteristic, skill.characteristic or "") if skill else None
    key = f"skill:{slug}"
    hint = f"with {usual.abbreviation}" if usual else ""
    return Line(label, signed(dm_of(key)), hint, roll=key, entry=entry)


def _study(rules: Rules, sheet: ClassicSheet, slug: str, sought: int) -> Line:
    return Line(
        written(rules, slug, sought),
        hint=f"{counted(weeks_left(sheet, slug, sought), 'week')} to go",
        actions=[Action("Train", "train-skill", slug)],
    )


def skills_editor(rules: Rules, sheet: ClassicSheet) -> Editor:
    groups = dict.fromkeys(sheet.skills, "Known")
    for skill in rules.all(Skill):
        if not skill.specialities:
            group = "Untrained" if suits_setting(rules, skill) else "Of another setting"
            groups.setdefault(skill.slug, group)
    order = ["Known", "Untrained", "Of another setting"]
    slugs = sorted(groups, key=lambda s: (order.index(groups[s]), rules.name(Skill, s).casefold()))
    held = [_blankable(rules, "skills", slug, HIGHEST_LEVEL, groups[slug]) for slug in slugs]
    weeks = [_blankable(rules, "training", s, MOST_WEEKS, "Weeks trained") for s in sheet.training]
    return Editor([*weeks, *held])


def _blankable(rules: Rules, path: str, slug: str, most: int, group: str) -> Number:
    name = rules.name(Skill, slug)
    return Number(f"{path}.{slug}", name, 0, most, default=None, optional=True, group=group)
