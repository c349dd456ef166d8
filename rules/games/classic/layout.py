"""The sheet: who the character is and what they can do, then each chapter's own sections."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from rules.engine.fields import Amount, Number, Text, signed
from rules.engine.sheet import (
    STORY_EDITOR,
    Editor,
    Fact,
    Facts,
    Layout,
    Line,
    Prose,
    Scores,
    Section,
)
from rules.engine.wording import joined
from rules.games.classic import profile
from rules.games.classic.bestiary.section import for_a_creature
from rules.games.classic.bestiary.wording import kind_of
from rules.games.classic.chapter import Chapter
from rules.games.classic.checks import ClassicChecks
from rules.games.classic.lifepath.history import calling, styled_name
from rules.games.classic.options import ClassicOptions
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import CHARACTERISTICS, PURSE, ClassicSheet
from rules.games.classic.skills.kinds import Characteristic
from rules.games.classic.skills.section import skills_editor, skills_section
from rules.games.classic.species.kinds import Species
from rules.games.classic.species.traits import maximum, standing_name

HIGHEST_SCORE = 99
OLDEST = 9999


class ClassicLayout(Layout[ClassicOptions, ClassicSheet]):
    def __init__(self, chapters: Sequence[Chapter], checks: ClassicChecks) -> None:
        self.chapters = chapters
        self.checks = checks

    def sections(self, rules: Rules, sheet: ClassicSheet) -> Sequence[Section]:
        dm_of = partial(self.checks.usual_dm, rules, sheet)
        summary = Prose(profile.universal_format(rules, sheet), verbatim=True)
        sections = [
            _identity(rules, sheet),
            _characteristics(rules, sheet, dm_of),
            skills_section(rules, sheet, dm_of),
            *(section for chapter in self.chapters for section in chapter.sections(rules, sheet)),
            Section("summary", "Universal Character Format", [summary], in_play=False),
            Section("story", "Story", [Prose(sheet.story or "Not written yet.")], in_play=False),
        ]
        return for_a_creature(sheet, sheet.beast, sections) if sheet.beast else sections

    def editors(self, rules: Rules, sheet: ClassicSheet) -> Mapping[str, Editor]:
        editors = {
            "identity": Editor([_NAME]) if sheet.beast else _IDENTITY_EDITOR,
            "characteristics": _characteristics_editor(rules, sheet),
            "skills": skills_editor(rules, sheet),
            "story": STORY_EDITOR,
        }
        for chapter in self.chapters:
            editors.update(chapter.editors(rules, sheet))
        return editors

    def tagline(self, rules: Rules, sheet: ClassicSheet) -> str:
        if sheet.beast:
            return joined(kind_of(sheet.beast), profile.upp(sheet))
        stints = reversed(sheet.service.careers.values())
        longest = max(stints, key=lambda stint: stint.terms, default=None)
        career = calling(rules, longest.career) if longest else ""
        who = f"{rules.name(Species, sheet.heritage.species)} {career}".strip()
        return joined(who, profile.upp(sheet), f"age {sheet.age}")

    def digest(self, rules: Rules, sheet: ClassicSheet) -> dict[str, Any]:
        return profile.digest(rules, sheet)


_NAME = Text("name", "Name", required=True)
_IDENTITY_EDITOR = Editor(
    [
        _NAME,
        Number("age", "Age", 0, OLDEST),
        Text("gender", "Gender", 40),
        PURSE.field,
        Amount("debt", "Debt", PURSE.field.places),
    ]
)


def _identity(rules: Rules, sheet: ClassicSheet) -> Section:
    if sheet.beast:
        facts = [Fact("Kind", kind_of(sheet.beast)), Fact("UPP", profile.upp(sheet))]
        cash = Fact("Cash", PURSE.show(sheet.cash) if sheet.cash else "")
        return Section("identity", "Identity", [Facts([*facts, cash])])
    styled = styled_name(rules, sheet)
    facts = [
        Fact("Styled", styled if styled != sheet.name else ""),
        Fact("UPP", profile.upp(sheet)),
        Fact("Age", str(sheet.age)),
        Fact("Gender", sheet.gender),
        Fact("Cash", PURSE.show(sheet.cash)),
        Fact("Debt", PURSE.show(sheet.debt) if sheet.debt else ""),
    ]
    return Section("identity", "Identity", [Facts(facts)])


def _characteristics(rules: Rules, sheet: ClassicSheet, dm_of: Callable[[str], int]) -> Section:
    lines, advice = [], []
    standing = standing_name(rules, sheet)
    for slug in CHARACTERISTICS:
        name = (slug == "social-standing" and standing) or profile.score_name(rules, sheet, slug)
        score, key = sheet.scores[slug], f"characteristic:{slug}"
        shown = f"{sheet.current(slug)}/{score}" if sheet.damage[slug] else str(score)
        dm, whole = sheet.dm(slug), dm_of(key)
        hint = f"DM {signed(dm)}" + ("" if whole == dm else f", now {signed(whole)}")
        lines.append(Line(name, shown, hint, roll=key, entry=(Characteristic.kind, slug)))
        if not sheet.beast and score > (most := maximum(rules, sheet, slug)):
            advice.append(f"{name} is above {most}, the usual most for this species.")
    return Section("characteristics", "Characteristics", [Scores(lines)], advice=advice)


def _characteristics_editor(rules: Rules, sheet: ClassicSheet) -> Editor:
    names = {slug: profile.score_name(rules, sheet, slug) for slug in CHARACTERISTICS}
    scores = [
        Number(f"scores.{slug}", name, 0, HIGHEST_SCORE, group="Undamaged scores")
        for slug, name in names.items()
    ]
    damage = [
        Number(f"damage.{slug}", f"Damage to {name}", 0, HIGHEST_SCORE, group="Damage")
        for slug, name in names.items()
    ]
    return Editor([*scores, *damage])
