"""Going without food or water. The sheet counts the time, so that it may be given bit by bit."""

from rules.engine.checks import Modifier
from rules.engine.errors import RuleError
from rules.engine.fields import Number
from rules.engine.prompts import Build, Roll, Steps, Throw
from rules.engine.time import counted
from rules.games.classic.combat import wounds
from rules.games.classic.combat.rolls import characteristic_throw
from rules.games.classic.rules import ClassicTale

MOST_DAYS = 60
MOST_HOURS = 240
DAY = 24


def _weaken(tale: ClassicTale, key: str, earlier: int) -> Steps[None]:
    extra = [Modifier("Routine", 2), Modifier("Earlier checks", -earlier)]
    check = characteristic_throw(tale.rules, tale.sheet, "endurance", *extra)
    if not (yield from Throw(key, "Hold out", check)).outcome.success:
        tale.sheet.condition.deprived = True
        yield from wounds.hurt(tale, key, (yield from Roll(f"{key}/damage", "Damage", "1d6")))


def _flag(tale: ClassicTale) -> None:
    if not tale.sheet.condition.deprived:
        tale.sheet.condition.deprived = True
        wounds.tire(tale)


def starve(tale: ClassicTale) -> Steps[None]:
    condition, fantasy = tale.sheet.condition, tale.rules.options.fantasy_rules
    grace = 2 if fantasy else 3
    fields = [Number("days", "More days without food", 1, MOST_DAYS, default=1)]
    days = (yield from Build("days", "Hunger", fields, text=f"{grace} days do no harm."))["days"]
    start, condition.hungry_days = condition.hungry_days, condition.hungry_days + days
    tale.tell(f"Has gone {counted(condition.hungry_days, 'day')} without food.")
    for day in range(max(start, grace), condition.hungry_days):
        if wounds.zeros(tale.sheet) == 3:
            return
        if fantasy:
            _flag(tale)
            yield from wounds.hurt(tale, f"day/{day}", 1, "endurance")
        else:
            yield from _weaken(tale, f"day/{day}", day - grace)


def thirst(tale: ClassicTale) -> Steps[None]:
    condition, fantasy = tale.sheet.condition, tale.rules.options.fantasy_rules
    grace = DAY if fantasy else 20 + 2 * tale.sheet.scores["endurance"]
    fields = [Number("hours", "More hours without water", 1, MOST_HOURS, default=DAY)]
    told = yield from Build("hours", "Thirst", fields, text=f"It tells after {grace} hours.")
    start = condition.thirsty_hours
    condition.thirsty_hours += told["hours"]
    tale.tell(f"Has gone {counted(condition.thirsty_hours, 'hour')} without water.")
    for hour in range(start + 1, condition.thirsty_hours + 1):
        if wounds.zeros(tale.sheet) == 3:
            return
        if not fantasy and hour > grace:
            yield from _weaken(tale, f"hour/{hour}", hour - grace - 1)
        elif fantasy and hour % DAY == 0:
            _flag(tale)
            if hour > grace:
                damage = yield from Roll(f"hour/{hour}", "Damage", "1d6")
                yield from wounds.hurt(tale, f"hour/{hour}", damage)


def eat_and_drink(tale: ClassicTale) -> Steps[None]:
    condition = tale.sheet.condition
    if not (condition.hungry_days or condition.thirsty_hours or condition.deprived):
        raise RuleError("You are neither hungry nor thirsty.")
    if condition.deprived and tale.rules.options.fantasy_rules:
        condition.fatigue = max(condition.fatigue - 1, 0)
    condition.hungry_days = condition.thirsty_hours = 0
    condition.deprived = False
    tale.tell("Eats and drinks a day's fill, and can heal again.")
    yield from ()
