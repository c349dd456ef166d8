"""The hyperjump: a navigator's check, and what follows from it (10.0 and 32.0)."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine import notation
from rules.engine.checks import Check, Modifier, Result, Subject, nonzero
from rules.engine.dice import Dice
from rules.engine.entries import band_for
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Number, Option, Values, signed
from rules.engine.sheet import Fact
from rules.engine.time import counted
from rules.games.universe import backlash, experience, trials
from rules.games.universe.chapter import Chapter
from rules.games.universe.combat.kinds import HitTable
from rules.games.universe.gear.state import DAMAGES
from rules.games.universe.kinds import Skill
from rules.games.universe.options import Rules
from rules.games.universe.rolling import SIDES, Percentile
from rules.games.universe.sheet import MENTAL_POWER, UniverseSheet
from rules.games.universe.ships.kinds import Arrival, JumpEngine, JumpTable
from rules.games.universe.ships.state import EngineLog
from rules.games.universe.tasks.chapter import why_barred
from rules.games.universe.trials import Trial
from rules.games.universe.worlds.tables import port_choice, port_mark

KEY = "hyperjump"
NAVIGATION = "navigation"
BEST_KNOWN_PORT = 4

VOYAGE: tuple[Field, ...] = (
    Number("light_years", "Light years", 0, 300, default=10),
    port_choice("port", "Best spaceport there", "2"),
    Choice(
        "visits",
        "The navigator has been there",
        [Option("never", "Never"), Option("before", "Before"), Option("often", "Often")],
        default="never",
    ),
)
_FAMILIARITY = {"never": 0, "before": 1, "often": 2}


def arrivals(rules: Rules) -> Sequence[Arrival]:
    return rules.get(JumpTable, KEY).rows


@dataclass(frozen=True)
class Jump(Percentile):
    """`leeway` is how far the roll may miss and the ship still reach its system."""

    leeway: int = 0

    @property
    def throw(self) -> str:
        arriving = min(max(self.chance + self.leeway, 0), SIDES)
        return f"{super().throw} for a perfect jump; {arriving}% to reach the system"


def jump(rules: Rules, level: int, mind: int, voyage: Values, *extra: Modifier) -> Jump:
    """`level` has the engine's in it. At 0, Mental Power adds nothing either."""
    rows, port = arrivals(rules), float(voyage["port"])
    port = max(port, min(port + _FAMILIARITY[voyage["visits"]], BEST_KNOWN_PORT))
    parts = (
        Modifier(f"Navigation {level}²", level**2),
        Modifier(f"Mental Power {mind}²", mind**2 if level else 0),
        Modifier(f"Spaceport, as class {port_mark(port)}", int(10 * port)),
        Modifier("Light years", -voyage["light_years"]),
        *extra,
    )

    def reading(_: int, margin: int) -> list[Fact]:
        row = band_for(rows, -margin)
        return [Fact("Jump", f"{row.outcome}. {row.text}")]

    leeway = max((row.high for row in rows if row.arrives), default=0)
    return Jump(tuple(nonzero(parts)), reading=reading, leeway=leeway)


def equipment_damage(rules: Rules, total: int) -> str:
    """What a number on the Hit Table does to a machine."""
    grade = next((band_for(table.rows, total).damage for table in rules.all(HitTable)), None)
    return f"{total} on the Hit Table: {DAMAGES[grade].lower() if grade else 'no damage'}."


def overshoot(row: Arrival, dice: Dice) -> int:
    """The AU by which the ship is beyond the jump point."""
    return notation.roll(row.beyond, dice) if row.beyond else 0


def consequences(rules: Rules, row: Arrival, beyond: int, dice: Dice) -> list[str]:
    """What the table may know of where the ship is."""
    said = []
    if beyond:
        said.append(f"It is {beyond} AU beyond the jump point.")
    if row.damage:
        total = notation.roll(row.damage, dice)
        said.append(f"The ship's equipment takes {equipment_damage(rules, total)}")
    return said


def offsets(row: Arrival, dice: Dice) -> str:
    """Where a lost ship is, which is the referee's secret. An odd roll counts as negative."""
    rolls = {axis: notation.roll(row.astray, dice) for axis in "XYZ"} if row.astray else {}
    return ", ".join(f"{axis} {signed(-n if n % 2 else n)}" for axis, n in rolls.items())


def is_spent(engine: JumpEngine, log: EngineLog) -> bool:
    limits = ((engine.jumps, log.jumps), (engine.light_years, log.light_years))
    return any(most is not None and used >= most for most, used in limits)


def wear(engine: JumpEngine, log: EngineLog) -> str:
    if is_spent(engine, log):
        return "Spent: it must be renewed before the next jump"
    if engine.jumps:
        return f"Good for {counted(engine.jumps - log.jumps, 'more jump')}"
    if engine.light_years:
        return f"Good for {counted(engine.light_years - log.light_years, 'more light year')}"
    return "It never wears out"


def obstacle(rules: Rules, sheet: UniverseSheet) -> str:
    if reason := why_barred(sheet, rules.get(Skill, NAVIGATION)):
        return reason
    engine = rules.find(JumpEngine, sheet.jump_engine.engine)
    if engine is None:
        return "Choose a jump engine under Hyperjumps on the sheet."
    if is_spent(engine, sheet.jump_engine):
        return "The jump engine is spent. Renew it under Hyperjumps on the sheet."
    return ""


class Hyperjumps(Chapter):
    rolls = frozenset({KEY})

    def subjects(self, rules: Rules, sheet: UniverseSheet) -> Sequence[Option]:
        return [] if obstacle(rules, sheet) else [Option(KEY, "Hyperjump", group="Psionic")]

    def trial(self, rules: Rules, sheet: UniverseSheet, key: str) -> Trial:
        if reason := obstacle(rules, sheet):
            raise RuleError(reason)
        engine = rules.get(JumpEngine, sheet.jump_engine.engine)
        facts = {"engine_levels": engine.levels}
        return Trial(KEY, "Hyperjump", NAVIGATION, characteristic=MENTAL_POWER, facts=facts)

    def situation(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        return [*VOYAGE, trials.MODIFIER]

    def check(self, rules: Rules, subject: Subject, situation: Values) -> Check:
        level = trials.working_level(subject, {"equipment": subject.facts["engine_levels"]})
        others = (*subject.modifiers, *trials.circumstances(situation))
        return jump(rules, level, trials.number(subject, "rating"), situation, *others)

    def settle(
        self,
        rules: Rules,
        sheet: UniverseSheet,
        subject: Subject,
        situation: Values,
        result: Result,
        dice: Dice,
    ) -> list[str]:
        row, log = band_for(arrivals(rules), -result.margin), sheet.jump_engine
        said = consequences(rules, row, overshoot(row, dice), dice)
        if row.astray:
            said.append("The referee finds the ship's place with the Lost in a jump generator.")
        said += experience.earn(rules, sheet, NAVIGATION, result.total)
        if row.backlash is not None:
            said += backlash.suffer(rules, sheet, dice.roll(SIDES) + row.backlash, dice)
        if row.jumps and (engine := rules.find(JumpEngine, log.engine)):
            log.jumps += 1
            log.light_years += situation["light_years"]
            if engine.jumps or engine.light_years:
                said.append(f"{engine.name}: {wear(engine, log).lower()}.")
        return said


CHAPTERS = (Hyperjumps(),)
