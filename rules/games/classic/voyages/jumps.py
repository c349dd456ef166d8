"""Getting from place to place: transits within a system, and jumps between them."""

from dataclasses import dataclass
from fractions import Fraction
from math import sqrt

from rules.engine.checks import Check, Modifier, Odds, Outcome, Result, total_of
from rules.engine.dice import Dice
from rules.engine.odds import dice_sum
from rules.engine.time import DAY, HOUR, counted
from rules.engine.voyages import Emergence, Leap, Stored
from rules.games.classic.rules import Rules
from rules.games.classic.shipyard.design import Design
from rules.games.classic.shipyard.vessel import vessel_of
from rules.games.classic.space.damage import Damage
from rules.games.classic.throws import TARGET
from rules.games.classic.voyages import harm
from rules.games.classic.voyages.kinds import TransitTable, terms
from rules.games.classic.voyages.throws import TableThrow, telling, thrown

WEEK = 7 * DAY

MISJUMP = Outcome("misjump", "Misjump", False)
INACCURATE = Outcome("inaccurate", "Inaccurate jump", False)
ACCURATE = Outcome("accurate", "Accurate jump", True)


def transit_table(rules: Rules) -> TransitTable:
    return rules.get(TransitTable, "distances")


def transit(rules: Rules, thrust: int, kilometres: int) -> float:
    return 2 * sqrt(kilometres * 1000 / (thrust * transit_table(rules).gravity))


@dataclass(frozen=True)
class _Unfired:
    """The jump throw before the engineer's check has given its Effect."""

    firing: Check
    jump: TableThrow

    @property
    def throw(self) -> str:
        return "The engineer’s check, then 2D6 plus its Effect"

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        return self.firing.modifiers + self.jump.modifiers

    def odds(self) -> Odds:
        dm = total_of(self.modifiers) - TARGET
        chances: dict[Outcome, Fraction] = {}
        for natural, chance in dice_sum(4, 6).items():
            outcome = self.jump.read(natural + dm)
            chances[outcome] = chances.get(outcome, Fraction(0)) + chance
        return Odds(chances)

    def roll(self, dice: Dice) -> Result:
        return _fired(self.jump, self.firing.roll(dice)).roll(dice)


def _fired(jump: TableThrow, firing: Result) -> TableThrow:
    modifiers = (Modifier("The engineer’s Effect", firing.margin), *jump.modifiers)
    return TableThrow(jump.throw, modifiers, jump.read)


def jump(rules: Rules, leap: Leap, firing: Check | Result) -> Check:
    def read(total: int) -> Outcome:
        if total <= 0 or not leap.plot_is_good:
            return MISJUMP
        return ACCURATE if total >= TARGET else INACCURATE

    rates, hits = terms(rules), Damage.model_validate(leap.damage).on("j-drive")
    modifiers = telling(
        Modifier("An old plot", rates.stale_plot * leap.plot_months),
        Modifier("Jump drive damage", rates.drive_hit * hits),
        Modifier("Unrefined fuel", rates.unrefined_jump * leap.unrefined),
        Modifier("Within a hundred diameters", rates.inside_limit * leap.hasty),
    )
    words = f"2D6 against {TARGET}+" if leap.plot_is_good else "2D6, on a bad plot"
    throw = TableThrow(words, modifiers, read)
    return _fired(throw, firing) if isinstance(firing, Result) else _Unfired(firing, throw)


def _crossing(rules: Rules, design: Stored, parsecs: int, dice: Dice) -> tuple[int, float, str]:
    """The hours under way, the weeks of the power plant's fuel that they burn, and the telling."""
    vessel = vessel_of(rules, Design.model_validate(design))
    travel, legs = vessel.engineering.star_drive.travel, parsecs / max(vessel.jump, 1)
    if travel == "teleport":
        return 0, 0, "The crossing takes no time."
    if travel == "warp":
        hours, weeks, medium = round(legs * WEEK / HOUR), 2 * legs, "warp"
    elif travel == "hyperspace":
        hours, weeks, medium = round(legs * DAY / HOUR), legs * DAY / WEEK, "hyperspace"
    else:
        hours, weeks, medium = thrown(terms(rules).jump_hours, dice), 1, "jump space"
    return hours, weeks, f"The ship spends {counted(hours, 'hour')} in {medium}."


def emerge(rules: Rules, design: Stored, leap: Leap, result: Result, dice: Dice) -> Emergence:
    hours, weeks, told = _crossing(rules, design, leap.parsecs, dice)
    lines = [told]
    if result.outcome == ACCURATE:
        return Emergence(hours * HOUR, lines, leap.damage, weeks=weeks)
    days, astray = 0, None
    if result.outcome == INACCURATE:
        days = dice.roll(6)
        lines.append(f"It comes out far off the mark, with {counted(days, 'day')} still to fly.")
    else:
        parsecs = dice.roll(6) * dice.roll(6)
        astray = dice.roll(6), parsecs
        lines.append(f"It is flung {counted(parsecs, 'parsec')} from where it set out.")
    damage, hit = harm.strike(rules, design, leap.damage, dice)
    lines += ["The emergence is violent, and everyone aboard is ill for hours.", hit]
    return Emergence(hours * HOUR + days * DAY, lines, damage, astray, weeks)
