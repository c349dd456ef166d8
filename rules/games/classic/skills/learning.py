"""Gaining skill levels: at a stroke in a life path, or week by week in play."""

from collections.abc import Sequence

from rules.engine.errors import RuleError
from rules.engine.fields import Number, Option, chosen
from rules.engine.procedure import Procedure
from rules.engine.prompts import Build, Choose, Steps
from rules.engine.rulebook import per_rulebook
from rules.engine.time import counted
from rules.games.classic.rules import ClassicProcedure, ClassicTale, Rules
from rules.games.classic.sheet import ClassicSheet
from rules.games.classic.skills.kinds import Skill
from rules.games.classic.skills.levels import levels, specialities, suits_setting, written


def gain_skill(tale: ClassicTale, key: str, skill: str, *, level: int | None = None) -> Steps[None]:
    """One level more or, given `level`, at least that level."""
    skill = yield from _specialise(tale, f"{key}/speciality", skill, level)
    held = tale.sheet.skills.get(skill)
    reached = _reached(held, level)
    if reached != held:
        tale.sheet.skills[skill] = reached
        verb = "Learned" if held is None else "Improved to"
        tale.tell(f"{verb} {written(tale.rules, skill, reached)}.")


def _reached(held: int | None, level: int | None) -> int:
    return (held or 0) + 1 if level is None else max(held or 0, level)


@per_rulebook
def _specialities_offered(rules: Rules, skill: str) -> Sequence[Skill]:
    cascade = rules.find(Skill, skill)
    beneath = specialities(rules, skill) if cascade and cascade.specialities else ()
    return [s for s in beneath if suits_setting(rules, s)] or beneath


def _specialise(tale: ClassicTale, key: str, skill: str, level: int | None) -> Steps[str]:
    rules, held = tale.rules, tale.sheet.skills
    if not (offered := _specialities_offered(rules, skill)):
        return skill
    options = [_speciality(rules, s.slug, held.get(s.slug), level) for s in offered]
    gains = [s.slug for s in offered if _reached(held.get(s.slug), level) != held.get(s.slug)]
    choice = yield from Choose(
        key,
        f"Choose a speciality of {rules.name(Skill, skill)}",
        options,
        text="Once one speciality is at level 1, the others count as level 0.",
        favoured=gains + [slug for slug in gains if slug in held] * len(gains),
    )
    return choice


@per_rulebook
def _speciality(rules: Rules, slug: str, held: int | None, level: int | None) -> Option:
    skill = rules.get(Skill, slug)
    return Option(slug, skill.name, _prospect(skill, held, level))


def _prospect(skill: Skill, held: int | None, level: int | None) -> str:
    reached = _reached(held, level)
    if held is None:
        return f"New, at level {reached}. {skill.description}"
    change = f"Stays at level {held}" if reached == held else f"From level {held} to {reached}"
    return f"{change}. {skill.description}"


def next_level(held: int | None) -> int:
    return 0 if held is None else held + 1


def weeks_needed(sheet: ClassicSheet, level: int) -> int:
    """The Skill Total plus the level sought."""
    return max(sum(sheet.skills.values()) + level, 1)


def weeks_left(sheet: ClassicSheet, skill: str, level: int) -> int:
    return max(weeks_needed(sheet, level) - sheet.training.get(skill, 0), 1)


def courses(rules: Rules, sheet: ClassicSheet) -> list[Option]:
    known = levels(rules, sheet)
    options = []
    for skill in rules.all(Skill):
        held = known.get(skill.slug)
        if skill.specialities or not (skill.slug in sheet.skills or suits_setting(rules, skill)):
            continue
        sought = next_level(held)
        hint = f"{counted(weeks_left(sheet, skill.slug, sought), 'week')} to level {sought}"
        option = Option(
            skill.slug, skill.name, hint, group="Untrained" if held is None else "Known"
        )
        refused = Option(skill.slug, skill.name, group=option.group, barred="It cannot be trained.")
        options.append(option if skill.trainable else refused)
    return sorted(options, key=lambda option: (option.group, option.label))


def _train(tale: ClassicTale) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    offered = courses(rules, sheet)
    if tale.argument:
        offered = [c for c in offered if c.value == tale.argument and not c.barred]
    if not offered:
        raise RuleError("That skill cannot be trained.")
    skill = yield from Choose(
        "skill",
        "Choose a skill to train",
        offered,
        text="A level takes as many weeks as all your skill levels together, plus the level "
        "sought. You can train one skill in any week.",
    )
    sought = next_level(levels(rules, sheet).get(skill))
    goal, left = written(rules, skill, sought), weeks_left(sheet, skill, sought)
    spent = yield from Build(
        "weeks",
        f"Train for {goal}",
        [Number("weeks", "Weeks spent", 1, left, default=left)],
        text=f"It needs {counted(left, 'week')}. If you stop sooner, the sheet keeps count.",
    )
    train_for(tale, skill, spent["weeks"])


def train_for(tale: ClassicTale, skill: str, weeks: int) -> None:
    """Weeks left over go towards the level after."""
    rules, sheet = tale.rules, tale.sheet
    chosen(courses(rules, sheet), skill, "Skill")
    while weeks > 0:
        sought = next_level(levels(rules, sheet).get(skill))
        goal, left = written(rules, skill, sought), weeks_left(sheet, skill, sought)
        if weeks < left:
            sheet.training[skill] = sheet.training.get(skill, 0) + weeks
            tale.tell(
                f"Trained {counted(weeks, 'week')} towards {goal}, with {left - weeks} to go."
            )
        else:
            sheet.training.pop(skill, None)
            sheet.skills[skill] = sought
            tale.tell(f"Trained for {counted(left, 'week')} and reached {goal}.")
        weeks -= left


TRAINING: ClassicProcedure = Procedure("Train a skill", _train, "changes")
