"""The usual way to work out a task, which a skill with a formula of its own departs from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from rules.engine.checks import Check, Modifier, Odds, Result, Subject, nonzero
from rules.engine.dice import Dice
from rules.engine.fields import Field, Flag, Number, Values
from rules.engine.sheet import Fact
from rules.engine.time import MINUTE
from rules.games.universe import trials
from rules.games.universe.kinds import Skill
from rules.games.universe.options import Rules
from rules.games.universe.rolling import Percentile, shortened
from rules.games.universe.sheet import UniverseSheet
from rules.games.universe.tasks.kinds import Reading, Task
from rules.games.universe.trials import MOST_MODIFIER

BASE = Number(
    "base",
    "Base chance",
    -MOST_MODIFIER,
    MOST_MODIFIER,
    default=None,
    optional=True,
    help="Replaces the usual one.",
)


@dataclass(frozen=True)
class Effort:
    """One task in one situation."""

    rules: Rules
    task: Task
    subject: Subject
    situation: Values

    @property
    def skilled(self) -> bool:
        return self.fact("level") > 0

    @property
    def base(self) -> int:
        stated = self.situation.get(BASE.name)
        return self.task.base if stated is None else int(stated)

    @property
    def level(self) -> int:
        task = self.task
        harder = task.harder if not task.harder_when or self.situation.get("harder") else 0
        return trials.working_level(self.subject, self.situation, harder)

    def fact(self, name: str) -> int:
        return trials.number(self.subject, name)

    def given(self, name: str) -> int:
        return int(self.situation.get(name) or 0)

    def factor(self, index: int) -> int:
        return self.given(f"factor-{index}")

    def reading(self, roll: int, margin: int) -> Reading | None:
        fitting = (r for r in self.task.readings if r.fits(roll, margin, skilled=self.skilled))
        return next(fitting, None)


@dataclass(frozen=True)
class Continued:
    """A percentile check whose result is added to, with more dice if need be."""

    first: Percentile
    then: Callable[[Result, Dice], Result]

    @property
    def throw(self) -> str:
        return self.first.throw

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        return self.first.modifiers

    def odds(self) -> Odds:
        return self.first.odds()

    def roll(self, dice: Dice) -> Result:
        return self.then(self.first.roll(dice), dice)


def telling(result: Result, told: str) -> Result:
    return replace(result, told=told, facts=(*result.facts, Fact("Tell the player", told)))


def _timing(task: Task, seconds: float, margin: int) -> float:
    if -task.grace <= margin < 0:
        return seconds * (100 - task.slower * margin) / 100
    return seconds if task.fixed_time else shortened(seconds, margin)


class Formula:
    def facts(self, rules: Rules, sheet: UniverseSheet) -> Mapping[str, int | str]:
        """What the check needs from the sheet, besides a level and a characteristic."""
        return {}

    def fields(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        return ()

    def situation(self, rules: Rules, task: Task, subject: Subject) -> list[Field]:
        fields = list(self.fields(rules, subject))
        for index, each in enumerate(task.factors):
            usual = min(each.usual, each.most)
            fields.append(
                Number(f"factor-{index}", each.label, each.least, each.most, default=usual)
            )
        if task.harder_when:
            fields.append(Flag("harder", task.harder_when, help=f"{task.harder} levels lower."))
        base = replace(BASE, folded=True, help=f"Replaces the usual {task.base}.")
        if not task.unaided:
            fields.append(trials.equipment_field(subject))
        return [*fields, trials.MODIFIER, trials.EARLIER, base]

    def base(self, effort: Effort) -> int:
        return effort.base

    def expertise(self, effort: Effort) -> list[Modifier]:
        if effort.skilled:
            return trials.expertise(effort.rules, effort.subject, effort.level)
        if effort.task.adds:
            return [Modifier(str(effort.subject.facts["adds"]), effort.fact("rating"))]
        lent = effort.given("equipment") * effort.task.anyone_aided
        return [Modifier(f"{effort.rules.name(Skill, effort.task.skill)} {lent}²", lent**2)]

    def read(self, effort: Effort, roll: int, margin: int) -> Sequence[Fact]:
        reading = effort.reading(roll, margin)
        return [Fact("Result", reading.words(margin))] if reading else []

    def modifiers(self, effort: Effort) -> tuple[Modifier, ...]:
        factors = (
            Modifier(each.label, each.each * effort.factor(index) ** (1 + each.squared))
            for index, each in enumerate(effort.task.factors)
            if effort.skilled or not each.skilled
        )
        parts = (
            Modifier("Base chance", self.base(effort)),
            *self.expertise(effort),
            *factors,
            *effort.subject.modifiers,
            *trials.circumstances(effort.situation),
        )
        return tuple(nonzero(parts))

    def check(self, effort: Effort) -> Check:
        task = effort.task
        with_aid = 0 if task.unaided else effort.fact("aid_seconds")
        seconds = task.minutes * MINUTE if task.minutes else with_aid
        first = Percentile(
            self.modifiers(effort),
            seconds or None,
            partial(self.read, effort),
            partial(_timing, task),
            task.grace,
        )
        return Continued(first, partial(self.finish, effort))

    def finish(self, effort: Effort, result: Result, dice: Dice) -> Result:
        reading = effort.reading(result.total, result.margin)
        return telling(result, reading.told) if reading and reading.told else result

    def settle(self, effort: Effort, sheet: UniverseSheet, result: Result, dice: Dice) -> list[str]:
        """What follows for the sheet, experience aside."""
        return []
