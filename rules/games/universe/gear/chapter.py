"""Repairs and robots' own skills as checks, and equipment for everyone's."""

from collections.abc import Sequence

from rules.engine.chapters import NOTHING_TO_ROLL
from rules.engine.checks import Check, Modifier, Result, Subject
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Field, Flag, Number, Option, Values
from rules.engine.generators import entry_choice
from rules.engine.time import HOUR
from rules.games.universe import experience, trials
from rules.games.universe.chapter import Chapter
from rules.games.universe.gear import kit, repair, robots
from rules.games.universe.gear.kinds import DamageGrade, System
from rules.games.universe.gear.state import works
from rules.games.universe.kinds import Skill
from rules.games.universe.options import Rules
from rules.games.universe.rolling import Percentile
from rules.games.universe.sheet import UniverseSheet
from rules.games.universe.trials import MOST_MODIFIER, Aid, Trial


def robot_skills(rules: Rules, sheet: UniverseSheet, row: str) -> dict[str, System]:
    """By subject key."""
    robot = sheet.kit.robots.get(row)
    systems = robots.abilities(rules, robot) if robot and works(robot.damage) else []
    return {f"robot:{row}:{s.slug}": s for s in systems if s.own_level and not s.arms}


class Repairs(Chapter):
    rolls = frozenset({"repair"})

    def aids(self, rules: Rules, sheet: UniverseSheet, trial: Trial) -> Sequence[Aid]:
        return kit.aids(rules, sheet, trial.skill)

    def subjects(self, rules: Rules, sheet: UniverseSheet) -> Sequence[Option]:
        trades = (
            repair.trial(rules, s.slug) for s in rules.all(Skill) if s.category == "technical"
        )
        return [Option(each.key, each.title, group="Repairs") for each in trades]

    def trial(self, rules: Rules, sheet: UniverseSheet, key: str) -> Trial:
        skill = rules.find(Skill, key.partition(":")[2])
        if not skill or skill.category != "technical":
            raise RuleError(NOTHING_TO_ROLL)
        return repair.trial(rules, skill.slug)

    def situation(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        hard = "Robots, armor, engines, air and military vehicles, Civ Level 8 electronics."
        return [
            entry_choice("grade", "Damage", rules.all(DamageGrade)),
            Number("hours", "Base repair time, in hours", 1, 10_000, default=1),
            Flag("hard", "Difficult work: 2 levels less", help=hard),
            *super().situation(rules, subject),
        ]

    def check(self, rules: Rules, subject: Subject, situation: Values) -> Check:
        grade = rules.get(DamageGrade, situation.get("grade", "superficial"))
        seconds = situation.get("hours", 1) * grade.time * HOUR
        harder = repair.HARDER * situation.get("hard", False)
        return repair.check(rules, subject, grade, situation, harder, seconds)

    def settle(
        self,
        rules: Rules,
        sheet: UniverseSheet,
        subject: Subject,
        situation: Values,
        result: Result,
        dice: Dice,
    ) -> list[str]:
        skill = str(subject.facts["skill"])
        return experience.earn(rules, sheet, skill, result.total, repair.DIGITS)


class RobotWork(Chapter):
    rolls = frozenset({"robot"})

    def subjects(self, rules: Rules, sheet: UniverseSheet) -> Sequence[Option]:
        return [
            Option(key, f"{robot.name}: {system.name}", group="Robots")
            for row, robot in sheet.kit.robots.items()
            for key, system in robot_skills(rules, sheet, row).items()
        ]

    def trial(self, rules: Rules, sheet: UniverseSheet, key: str) -> Trial:
        row = key.partition(":")[2].partition(":")[0]
        system = robot_skills(rules, sheet, row).get(key)
        if system is None:
            raise RuleError("No working robot on this sheet has that system.")
        level = Modifier(f"{system.name} {system.own_level}²", system.own_level**2)
        return Trial(key, f"{sheet.kit.robots[row].name}: {system.name}", modifiers=(level,))

    def situation(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        base = Number("base", "The task’s base chance", -MOST_MODIFIER, MOST_MODIFIER, default=50)
        return [base, trials.EARLIER, trials.MODIFIER]

    def check(self, rules: Rules, subject: Subject, situation: Values) -> Check:
        base = Modifier("Base chance", situation.get("base", 50))
        return Percentile((base, *subject.modifiers, *trials.circumstances(situation)))


CHAPTERS: tuple[Chapter, ...] = (Repairs(), RobotWork())
