"""The Skills section: each skill with its experience, and the tasks that it is rolled for."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.errors import RuleError
from rules.engine.fields import read_answer, signed
from rules.engine.sheet import Action, Block, Line, Listing, Section
from rules.engine.wording import joined
from rules.games.universe import advancement, experience
from rules.games.universe.checks import CHECKS
from rules.games.universe.combat.chapter import DIAGNOSIS, TREATMENT
from rules.games.universe.kinds import Skill
from rules.games.universe.options import Rules
from rules.games.universe.sheet import UniverseSheet
from rules.games.universe.ships import jumping
from rules.games.universe.tasks.chapter import TASKS, rolled_skills, tasks_by_skill, why_barred
from rules.games.universe.tasks.kinds import Task

_ROLLED_ELSEWHERE = {
    "navigation": Line("Make a hyperjump", roll=jumping.KEY),
    "diagnosis": Line("Diagnose a patient", roll=DIAGNOSIS),
    "treatment": Line("Treat a patient", roll=TREATMENT),
}


def _tasks(rules: Rules, sheet: UniverseSheet, skill: Skill) -> Iterator[Line]:
    for task in tasks_by_skill(rules).get(skill.slug, ()):
        if TASKS.may_try(rules, sheet, task):
            yield Line(task.name, roll=f"task:{task.slug}", entry=(Task.kind, task.slug))
    if skill.category == "technical":
        yield Line("Repair something", roll=f"repair:{skill.slug}")
    if skill.slug in _ROLLED_ELSEWHERE:
        yield _ROLLED_ELSEWHERE[skill.slug]
    for each in advancement.sub_skills(rules, skill.slug):
        level = sheet.sub_level(each.slug)
        yield Line(each.name, hint=f"Level {level}" if level else "", roll=f"drive:{each.slug}")


def _with_chance(rules: Rules, sheet: UniverseSheet, line: Line) -> Line:
    """The chance in the usual situation, which is what the check's form opens with."""
    try:
        subject = CHECKS.subject(rules, sheet, line.roll)
        usual = read_answer(CHECKS.situation(rules, subject), {})
        chance = CHECKS.check(rules, subject, usual).odds().success
    except RuleError:
        return line
    return replace(line, value=f"{round(100 * chance)}%")


def _progress(sheet: UniverseSheet, skill: Skill) -> str:
    earned, boost = sheet.experience.get(skill.slug, 0), sheet.boosts.get(skill.slug)
    if not experience.can_learn(sheet, skill):
        words = "At its limit" * bool(sheet.level(skill.slug))
    else:
        words = f"Experience {earned} of {experience.cost(sheet, skill.slug)}" * bool(earned)
    return joined(words, f"Boosted {signed(boost)}" if boost else "")


def _line(rules: Rules, sheet: UniverseSheet, skill: Skill) -> Line:
    usable, level = not why_barred(sheet, skill), sheet.level(skill.slug)
    rise = Action(f"Raise {skill.name} to {level + 1}", advancement.IMPROVE, skill.slug)
    return Line(
        skill.name,
        str(level or ""),
        _progress(sheet, skill),
        roll=f"skill:{skill.slug}" if usable else "",
        entry=(Skill.kind, skill.slug),
        actions=[rise] * experience.is_due(sheet, skill),
        children=list(_tasks(rules, sheet, skill)) if usable else (),
    )


def _is_held(rules: Rules, sheet: UniverseSheet, skill: Skill) -> bool:
    if sheet.level(skill.slug) or sheet.experience.get(skill.slug):
        return True
    return any(
        sheet.sub_skills.get(each.slug) for each in advancement.sub_skills(rules, skill.slug)
    )


def _advice(rules: Rules, sheet: UniverseSheet) -> Iterator[str]:
    if sheet.insane:
        yield "Insane from psionic backlash: no skill can be used until an institute heals it."
    elif sheet.psionics_lost:
        yield "Psionic powers are burnt out, until an institute heals them."
    for skill in rules.all(Skill):
        if skill.category == "vehicle" and (level := sheet.level(skill.slug)):
            parts = advancement.sub_skills(rules, skill.slug)
            held = sum(sheet.sub_skills.get(each.slug, 0) for each in parts)
            if held != (due := advancement.sub_skill_points(level)):
                yield f"{skill.name} {level} gives {due} in sub-skills, and these come to {held}."


def skills_section(rules: Rules, sheet: UniverseSheet) -> Section:
    held, familiar, unknown = [], [], []
    for skill in sorted(rolled_skills(rules), key=lambda s: (-sheet.level(s.slug), s.name)):
        if _is_held(rules, sheet, skill):
            line = _line(rules, sheet, skill)
            vehicle = skill.category == "vehicle"
            untried = [each for each in line.children if vehicle and not each.hint]
            tasks = [_with_chance(rules, sheet, t) for t in line.children if t not in untried]
            held.append(replace(line, children=tasks))
            if untried:
                unknown.append(
                    Line(f"Other {skill.name.lower()}", roll=line.roll, children=untried)
                )
        elif skill.slug in sheet.skills:
            familiar.append(_line(rules, sheet, skill))
        elif not why_barred(sheet, skill):
            unknown.append(_line(rules, sheet, skill))
    offered = {skill.slug for skill in rules.all(Skill)}
    held += [
        Line(rules.name(Skill, slug), str(level), "Not in these rules")
        for slug, level in sheet.skills.items()
        if level and slug not in offered
    ]
    blocks: list[Block] = [Listing(held, empty="No skills yet.")]
    for title, lines in (("Familiar skills", familiar), ("Unskilled", unknown)):
        if lines:
            blocks.append(Listing(lines, title, folded=True))
    award = Action("Take an award", advancement.AWARD)
    return Section("skills", "Skills", blocks, actions=[award], advice=list(_advice(rules, sheet)))
