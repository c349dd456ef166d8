"""Checks that the referee calls for, and the book's rule for trying after someone has failed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.engine.checks import Modifier, Subject
from rules.engine.fields import Field, Option, Values
from rules.engine.linked import LinkedChecks
from rules.engine.ways import Goal, Group, Hand, Opposed, Progress, Way
from rules.games.universe import trials
from rules.games.universe.options import Rules, UniverseOptions
from rules.games.universe.sheet import UniverseSheet
from rules.games.universe.tasks.chapter import (
    TASKS,
    difficulty_field,
    rolled_skills,
    tasks_by_skill,
)
from rules.games.universe.tasks.formula import BASE


@dataclass(frozen=True, kw_only=True)
class InTurn(Way):
    slug = "in-turn"
    name = "One after another"
    fewest = 2
    players_start = True
    in_turn = True

    def carried(self, hands: Sequence[Hand], index: int) -> list[Modifier]:
        return [
            Modifier(f"{hand.name}’s failure", throw.result.margin)
            for hand in hands[:index]
            for throw in hand.throws
            if not throw.result.outcome.success
        ]

    def progress(self, hands: Sequence[Hand], goal: Goal) -> Progress:
        for index, hand in enumerate(hands):
            if hand.owes(1):
                return Progress([index])
            if any(throw.result.outcome.success for throw in hand.throws):
                return Progress(verdict=f"{hand.name} succeeds.", success=True)
        return Progress(verdict="Nobody succeeds.", success=False)


class UniverseLinkedChecks(LinkedChecks[UniverseOptions, UniverseSheet]):
    def ways(self, rules: Rules) -> Sequence[Way]:
        return [
            Way(),
            InTurn(
                description="Each tries once, in order, until someone succeeds. Every point by "
                "which one fails comes off the chances of the rest."
            ),
            Opposed(
                description="The better margin wins, and then the higher level.",
                measures=[
                    ("margin", lambda throw: throw.result.margin),
                    ("level", lambda throw: throw.tiebreak),
                ],
            ),
            Group(description="The group succeeds if at least half of its members do."),
        ]

    def subjects(self, rules: Rules) -> Sequence[Option]:
        return [
            Option(f"skill:{each.slug}", each.name, group=each.category.title())
            for each in rolled_skills(rules)
        ]

    def terms(self, rules: Rules) -> Sequence[Field]:
        note = "Someone who answers with one of the skill’s tasks uses its base chance instead."
        return [
            replace(difficulty_field(rules), help=note),
            replace(BASE, help="Replaces the difficulty’s, or a task’s.", folded=True),
        ]

    def tiebreak(
        self, rules: Rules, sheet: UniverseSheet, subject: Subject, situation: Values
    ) -> int:
        return trials.number(subject, "level")

    def specialities(self, rules: Rules, sheet: UniverseSheet, key: str) -> Sequence[Option]:
        """The skill's tasks, except those whose result must stay secret."""
        tasks = tasks_by_skill(rules).get(key.removeprefix("skill:"), ())
        return [
            Option(f"task:{task.slug}", task.name)
            for task in tasks
            if not task.secret and TASKS.may_try(rules, sheet, task)
        ]
