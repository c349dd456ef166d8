"""The book's tasks, and any skill at a chance that the referee sets."""

from collections.abc import Sequence
from dataclasses import replace

from rules.engine.checks import Check, Modifier, Result, Subject
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Option, Values
from rules.engine.rulebook import per_rulebook
from rules.games.universe import experience, trials
from rules.games.universe.chapter import Chapter
from rules.games.universe.kinds import Skill
from rules.games.universe.options import Rules
from rules.games.universe.rolling import Percentile
from rules.games.universe.sheet import UniverseSheet
from rules.games.universe.tasks import outdoors, psionics, society
from rules.games.universe.tasks.formula import BASE, Effort, Formula
from rules.games.universe.tasks.kinds import Difficulty, FormulaName, Task
from rules.games.universe.trials import Trial

USUAL_DIFFICULTY = "average"
OPEN_SCIENCE = "diagnosis"

FORMULAS: dict[FormulaName, Formula] = {
    "usual": Formula(),
    "stalking": outdoors.Stalking(),
    "ambush": outdoors.Ambush(),
    "survival": outdoors.Survival(),
    "conversation": society.Conversation(),
    "forecast": society.Forecast(),
    "gambling": society.Gambling(18, least_bet=10, most_bet=1000),
    "gambling-informal": society.Gambling(15, most_bet=100),
    "gambling-duel": society.GamblingDuel(5),
    "mind-control": psionics.MindControl(),
    "psionic-boost": psionics.PsionicBoost(),
    "psychokinesis": psionics.Psychokinesis(),
}


@per_rulebook
def tasks_by_skill(rules: Rules) -> dict[str, list[Task]]:
    tasks: dict[str, list[Task]] = {}
    for task in rules.all(Task):
        tasks.setdefault(task.skill, []).append(task)
    return tasks


def rolled_skills(rules: Rules) -> list[Skill]:
    return [skill for skill in rules.all(Skill) if skill.slug not in experience.GRID_SKILLS]


def needs_grounding(skill: Skill) -> bool:
    return skill.category in ("psionic", "scientific") and skill.slug != OPEN_SCIENCE


def why_barred(sheet: UniverseSheet, skill: Skill) -> str:
    if sheet.insane:
        return "Backlash has unhinged this mind. No skill can be used until it is healed."
    if skill.category == "psionic" and sheet.psionics_lost:
        return "Backlash has burnt out these powers, until a psionic institute restores them."
    if needs_grounding(skill) and skill.slug not in sheet.skills:
        return f"{skill.name} can be tried only by those who know it or are familiar with it."
    return ""


def usable_skill(rules: Rules, sheet: UniverseSheet, slug: str) -> Skill:
    skill = rules.get(Skill, slug)
    if reason := why_barred(sheet, skill):
        raise RuleError(reason)
    return skill


def _earn(rules: Rules, sheet: UniverseSheet, subject: Subject, result: Result) -> list[str]:
    skill = rules.get(Skill, str(subject.facts["skill"]))
    fumbling = not trials.number(subject, "level") and not result.outcome.success
    if fumbling and skill.category == "scientific":
        return []
    return experience.earn(rules, sheet, skill.slug, result.total)


class Tasks(Chapter):
    kinds = (Task, Difficulty)
    rolls = frozenset({"task"})

    def subjects(self, rules: Rules, sheet: UniverseSheet) -> Sequence[Option]:
        return [
            Option(f"task:{task.slug}", task.name, group=rules.name(Skill, task.skill))
            for task in rules.all(Task)
            if self.may_try(rules, sheet, task)
        ]

    def may_try(self, rules: Rules, sheet: UniverseSheet, task: Task) -> bool:
        try:
            self.trial(rules, sheet, f"task:{task.slug}")
        except RuleError:
            return False
        return True

    def trial(self, rules: Rules, sheet: UniverseSheet, key: str) -> Trial:
        task = rules.get(Task, key.partition(":")[2])
        skill = usable_skill(rules, sheet, task.skill)
        level = min(sheet.level(slug) for slug in (task.skill, task.paired) if slug)
        if task.trained and not level:
            raise RuleError(f"That takes at least level 1 in {skill.name}.")
        facts = {**FORMULAS[task.formula].facts(rules, sheet), "secret": int(task.secret)}
        title = f"{skill.name}: {task.name[:1].lower()}{task.name[1:]}"
        return Trial(
            key,
            title,
            skill.slug,
            level=level,
            characteristic=task.adds,
            facts=facts,
            not_with=task.not_with,
        )

    def _task(self, rules: Rules, subject: Subject) -> Task:
        return rules.get(Task, subject.key.partition(":")[2])

    def situation(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        task = self._task(rules, subject)
        return FORMULAS[task.formula].situation(rules, task, subject)

    def check(self, rules: Rules, subject: Subject, situation: Values) -> Check:
        task = self._task(rules, subject)
        return FORMULAS[task.formula].check(Effort(rules, task, subject, situation))

    def settle(
        self,
        rules: Rules,
        sheet: UniverseSheet,
        subject: Subject,
        situation: Values,
        result: Result,
        dice: Dice,
    ) -> list[str]:
        effort = Effort(rules, self._task(rules, subject), subject, situation)
        followed = FORMULAS[effort.task.formula].settle(effort, sheet, result, dice)
        return [*followed, *_earn(rules, sheet, subject, result)]


def difficulty_field(rules: Rules) -> Choice:
    listed = rules.all(Difficulty) or (rules.get(Difficulty, USUAL_DIFFICULTY),)
    options = [Option(each.slug, f"{each.name} ({each.base})".replace("-", "−")) for each in listed]
    usual = next((each for each in listed if each.slug == USUAL_DIFFICULTY), listed[0])
    return Choice("difficulty", "Difficulty", options, default=usual.slug)


class AnySkill(Chapter):
    rolls = frozenset({"skill"})

    def subjects(self, rules: Rules, sheet: UniverseSheet) -> Sequence[Option]:
        usable = (skill for skill in rolled_skills(rules) if not why_barred(sheet, skill))
        return [Option(f"skill:{skill.slug}", skill.name, group="Skills") for skill in usable]

    def trial(self, rules: Rules, sheet: UniverseSheet, key: str) -> Trial:
        skill = usable_skill(rules, sheet, key.partition(":")[2])
        return Trial(key, skill.name, skill.slug)

    def situation(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        base = replace(BASE, help="Replaces the difficulty’s.", folded=True)
        equipment = trials.equipment_field(subject)
        return [difficulty_field(rules), equipment, trials.MODIFIER, trials.EARLIER, base]

    def check(self, rules: Rules, subject: Subject, situation: Values) -> Check:
        stated = situation.get(BASE.name)
        usual = rules.get(Difficulty, situation["difficulty"]).base
        base = Modifier("Base chance", usual if stated is None else stated)
        return Percentile((base, *trials.chance_of(rules, subject, situation)))

    def settle(
        self,
        rules: Rules,
        sheet: UniverseSheet,
        subject: Subject,
        situation: Values,
        result: Result,
        dice: Dice,
    ) -> list[str]:
        return _earn(rules, sheet, subject, result)


TASKS = Tasks()
CHAPTERS = (TASKS, AnySkill())
