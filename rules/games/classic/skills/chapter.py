"""Plain checks of a skill or a characteristic."""

from collections.abc import Sequence
from dataclasses import replace

from rules.engine.checks import Subject
from rules.engine.errors import RuleError
from rules.engine.fields import Field, Option
from rules.games.classic import tasks
from rules.games.classic.chapter import Chapter
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import CHARACTERISTICS, ClassicSheet
from rules.games.classic.skills.kinds import (
    Characteristic,
    CheckRule,
    Degree,
    Difficulty,
    LawDifficulty,
    Skill,
    TimeFrame,
)
from rules.games.classic.skills.learning import TRAINING
from rules.games.classic.skills.levels import levels, skill_called, suits_setting


def rollable_skills(rules: Rules, sheet: ClassicSheet) -> list[str]:
    """Those on the sheet and those of the setting, in alphabetical order."""
    offered = (s.slug for s in rules.all(Skill) if not s.specialities and suits_setting(rules, s))
    skills = {slug: rules.find(Skill, slug) for slug in (*sheet.skills, *offered)}
    rolled = (slug for slug, skill in skills.items() if not (skill and skill.eases_untrained))
    return sorted(rolled, key=lambda slug: rules.name(Skill, slug).casefold())


def skill_check(rules: Rules, sheet: ClassicSheet, key: str, name: str) -> Subject:
    """A check of the skill with that slug or name, with its usual characteristic."""
    skill = rules.find(Skill, name) if name in sheet.skills else skill_called(rules, name)
    if skill is None and name not in sheet.skills:
        raise RuleError("These rules have no such skill.")
    if skill and skill.eases_untrained:
        raise RuleError(f"{skill.name} is never rolled. It counts when you try an untrained skill.")
    slug = skill.slug if skill else name
    usual = (skill and skill.characteristic) or tasks.NONE
    return tasks.skill_subject(rules, sheet, key, rules.name(Skill, slug), slug, usual)


class SkillsChapter(Chapter):
    kinds = (Characteristic, Skill, CheckRule, Difficulty, Degree, TimeFrame, LawDifficulty)
    procedures = {"train-skill": TRAINING}
    rolls = frozenset({"skill", "characteristic"})

    def subjects(self, rules: Rules, sheet: ClassicSheet) -> Sequence[Option]:
        known = levels(rules, sheet)
        characteristics = [
            Option(f"characteristic:{s}", rules.name(Characteristic, s), group="Characteristics")
            for s in CHARACTERISTICS
        ]
        skills = [
            Option(
                f"skill:{slug}",
                rules.name(Skill, slug),
                group="Skills" if slug in known else "Untrained skills",
            )
            for slug in rollable_skills(rules, sheet)
        ]
        return [*characteristics, *sorted(skills, key=lambda option: option.group)]

    def subject(self, rules: Rules, sheet: ClassicSheet, key: str) -> Subject:
        kind, _, slug = key.partition(":")
        if kind == "skill":
            return skill_check(rules, sheet, key, slug)
        if slug not in CHARACTERISTICS:
            raise RuleError("There is no such characteristic.")
        return tasks.skill_subject(rules, sheet, key, rules.name(Characteristic, slug), None, slug)

    def situation(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        # The fantasy rules state a target for most throws, so it is kept in view.
        stated = rules.options.fantasy_rules
        return [
            replace(field, folded=False) if stated and field.name == "target" else field
            for field in tasks.situation(rules, subject)
        ]
