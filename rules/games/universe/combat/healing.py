"""Getting points back, and what lying at 0 may cost for good."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rules.engine.dice import Dice
from rules.engine.entries import band_for
from rules.engine.fields import Answer
from rules.engine.prompts import Prompt, Steps
from rules.engine.time import HOUR
from rules.games.universe.combat import hits
from rules.games.universe.combat.kinds import HealingTable
from rules.games.universe.combat.state import PHYSICAL
from rules.games.universe.options import Rules
from rules.games.universe.rolling import about
from rules.games.universe.sheet import UniverseSheet, UniverseTale

HOURS_A_DAY = 24
LASTING, FATAL = 10, 2


@dataclass
class HourlyChecks(Prompt[list[int]]):
    """Up to a day of percentile rolls as one step, since a long rest may need hundreds."""

    template = "roll"

    count: int

    @property
    def automatic(self) -> bool:
        return True

    def record(self, answer: Answer, dice: Dice) -> list[int]:
        return [dice.roll(100) for _ in range(self.count)]

    def recall(self, recorded: Any) -> list[int]:
        return list(recorded)

    def summary(self, recorded: Any) -> str:
        return " ".join(map(str, recorded))


def untreated_pace(rules: Rules, sheet: UniverseSheet) -> float:
    """Hours for each point."""
    rows = rules.get(HealingTable, "treatment-results").rows
    return HOURS_A_DAY * band_for(rows, hits.points_lost(sheet)).days


def pace(rules: Rules, sheet: UniverseSheet) -> float:
    return sheet.harm.pace or untreated_pace(rules, sheet)


def treat(rules: Rules, sheet: UniverseSheet, margin: int, *, skilled: bool) -> str:
    endurance = next(
        n for name, n in hits.full(sheet).items() if name in ("endurance", hits.COMBAT)
    )
    amateur = endurance // 2 if margin >= 0 else 1
    divisor = max(endurance + max(margin, 0) if skilled else amateur, 1)
    harm = sheet.harm
    harm.pace, harm.rested, harm.treated = untreated_pace(rules, sheet) / divisor, 0, True
    return f"Each point now takes {about(harm.pace * HOUR)} to heal."


def _regain(sheet: UniverseSheet) -> None:
    """As evenly as can be, starting with whatever is at 0."""
    harm = sheet.harm
    name = min(
        (name for name, most in hits.full(sheet).items() if hits.rating(sheet, name) < most),
        key=lambda n: (harm.regained.get(n, 0), hits.rating(sheet, n) > 0, n != "endurance"),
    )
    harm.lost[name] = min(harm.lost[name], hits.full(sheet)[name]) - 1
    harm.regained[name] = harm.regained.get(name, 0) + 1


def _pass_time(sheet: UniverseSheet, hours: float) -> None:
    harm = sheet.harm
    harm.rested += hours
    while hits.points_lost(sheet) and harm.rested >= harm.pace:
        harm.rested -= harm.pace
        _regain(sheet)


def _at_risk(sheet: UniverseSheet) -> list[str]:
    """No rating falls below 1 for good, so only Endurance has more to lose there."""
    zeroed = (name for name in PHYSICAL if sheet.full(name) and not sheet.current(name))
    return [] if sheet.harm.beast else [n for n in zeroed if sheet.full(n) > 1 or n == "endurance"]


def _hourly(sheet: UniverseSheet, rolls: Iterator[int]) -> None:
    for name, roll in zip(_at_risk(sheet), rolls, strict=False):
        if name == "endurance" and roll <= FATAL:
            sheet.harm.dead = True
        elif roll <= LASTING and sheet.full(name) > 1:
            sheet.scores[name] -= 1
            sheet.harm.lost[name] = sheet.scores[name]


def rest(tale: UniverseTale, hours: int) -> Steps[None]:
    sheet, harm, name = tale.sheet, tale.sheet.harm, tale.sheet.name or "The character"
    harm.pace = pace(tale.rules, sheet)
    before, current = hits.full(sheet), sum(hits.rating(sheet, n) for n in hits.full(sheet))
    hour = 0
    while hour < hours and (zeroed := len(_at_risk(sheet))) and not harm.dead:
        spell = min(hours - hour, HOURS_A_DAY)
        title = f"Hourly checks from hour {hour + 1}"
        rolls = iter((yield from HourlyChecks(f"hour-{hour}", title, spell * zeroed)))
        for _ in range(spell):
            if not harm.dead:
                hour += 1
                _pass_time(sheet, 1)
                _hourly(sheet, rolls)
    for each, was in before.items():
        if (now := hits.full(sheet)[each]) < was:
            tale.tell(f"{hits.label(each)} falls for good from {was} to {now}.")
    if harm.dead:
        tale.tell(f"{name} dies in hour {hour}.")
        return
    _pass_time(sheet, hours - hour)
    healed = sum(hits.rating(sheet, n) for n in before) - current
    tale.tell(f"{name} rests and regains {healed}: {hits.in_words(sheet).lower()}.")
    if not hits.points_lost(sheet):
        harm.lost = {}
        hits.begin_healing_anew(harm)
