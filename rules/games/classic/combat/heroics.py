"""Hero points: each hero's own, and the group's."""

from collections.abc import Sequence

from rules.engine.checks import Result
from rules.engine.errors import RuleError
from rules.engine.fellowship import SharedPoints
from rules.engine.fields import Option
from rules.engine.prompts import Choose, Steps
from rules.engine.time import counted
from rules.games.classic.options import ClassicOptions
from rules.games.classic.rules import ClassicTale, Rules
from rules.games.classic.sheet import ClassicSheet
from rules.games.classic.throws import TARGET

PER_SESSION = 2
EARNING_EFFECT = 6
USES = {
    "own": "roll their own dice again, keeping the better result",
    "foe": "make the referee roll a foe's dice again",
    "table": "roll again on a table of mortal wounds, mishaps, mutations or corruption",
}


def points(rules: Rules, sheet: ClassicSheet) -> int:
    if not rules.options.hero_points or sheet.beast or sheet.condition.grunt:
        return 0
    return max(PER_SESSION - sheet.condition.hero_points_spent, 0)


def spend(rules: Rules, sheet: ClassicSheet, use: str) -> str:
    if not points(rules, sheet):
        raise RuleError("You have no hero point to spend.")
    sheet.condition.hero_points_spent += 1
    return f"Spends a hero point to {USES[use]}: {points(rules, sheet)} left."


def offer_reroll(tale: ClassicTale) -> Steps[bool]:
    if not (left := points(tale.rules, tale.sheet)):
        return False
    options = [Option("keep", "Let it stand"), Option("spend", "Spend a hero point")]
    text = f"You have {counted(left, 'hero point')}, and may keep the better result."
    if (yield from Choose("hero-point", "Roll again?", options, text=text)) == "keep":
        return False
    tale.tell(spend(tale.rules, tale.sheet, "table"))
    return True


def spend_point(tale: ClassicTale) -> Steps[None]:
    if not points(tale.rules, tale.sheet):
        raise RuleError("You have no hero point to spend.")
    options = [
        Option("own", "Roll again", "Any one throw or damage roll. Keep the better."),
        Option("foe", "Make a foe roll again", "The second result stands."),
        Option("table", "Roll again on a table", "Mortal wounds, mishap, mutation or corruption."),
    ]
    use = yield from Choose("use", "Spend a hero point", options)
    tale.tell(spend(tale.rules, tale.sheet, use))


def refill(tale: ClassicTale) -> Steps[None]:
    if not tale.sheet.condition.hero_points_spent:
        raise RuleError("No hero point has been spent.")
    tale.sheet.condition.hero_points_spent = 0
    tale.tell(f"Starts the session with {PER_SESSION} hero points.")
    yield from ()


class GroupPoints(SharedPoints[ClassicOptions, ClassicSheet]):
    def in_use(self, rules: Rules) -> bool:
        return rules.options.hero_points

    def uses(self, rules: Rules, sheet: ClassicSheet) -> Sequence[Option]:
        barred = "spend your own first." if points(rules, sheet) else ""
        return [Option("take", "Take one as a hero point", barred=barred)]

    def spend(self, rules: Rules, sheet: ClassicSheet, use: str) -> str:
        sheet.condition.hero_points_spent -= 1
        return "takes it as a hero point"

    def earns_a_point(self, result: Result) -> bool:
        target = result.total - result.margin
        return result.margin >= EARNING_EFFECT and target >= TARGET

    def renew(self, sheet: ClassicSheet) -> None:
        sheet.condition.hero_points_spent = 0
