"""What the passing of time costs a character, and what it gives back."""

from collections.abc import Iterator
from functools import partial

from rules.engine.dice import Dice
from rules.engine.downtime import Lapse
from rules.engine.time import HOUR, counted
from rules.games.classic.combat.healing import heal_naturally
from rules.games.classic.combat.rolls import unattended
from rules.games.classic.combat.wounds import dead
from rules.games.classic.downtime.state import PROVIDED
from rules.games.classic.gear.kinds import Lifestyle
from rules.games.classic.gear.stock import coppers
from rules.games.classic.lifepath.aging import age_in_play
from rules.games.classic.psionics.strength import HOURS_BEFORE_RECOVERY, restore
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import PURSE, ClassicSheet


def lifestyle_of(rules: Rules, sheet: ClassicSheet) -> Lifestyle | None:
    if sheet.upkeep.lifestyle == PROVIDED or not (styles := rules.all(Lifestyle)):
        return None
    standing = sheet.scores["social-standing"]
    usual = next((style for style in styles if standing <= style.highest), styles[-1])
    return rules.find(Lifestyle, sheet.upkeep.lifestyle) or usual


def _recover_psi(sheet: ClassicSheet, lapse: Lapse) -> Iterator[str]:
    psionics, hours = sheet.psionics, int(lapse.seconds // HOUR) - HOURS_BEFORE_RECOVERY
    if hours > 0 and not psionics.inhibited:
        psionics.boost = 0
        if restored := restore(psionics, hours):
            yield f"Recovered {counted(restored, 'point')} of Psionic Strength."


def _turn_the_year(rules: Rules, sheet: ClassicSheet, years: int, dice: Dice) -> Iterator[str]:
    if years:
        yield from unattended(rules, sheet, partial(age_in_play, key="clock", years=years), dice)
        yield f"Turned {sheet.age}."
    if pension := sheet.service.pension * years:
        sheet.cash += pension
        yield f"Drew a pension of {PURSE.show(pension)}."


def _pay_for_living(rules: Rules, sheet: ClassicSheet, months: int) -> Iterator[str]:
    if months and rules.options.living_costs and (style := lifestyle_of(rules, sheet)):
        cost = months * coppers(style.monthly)
        owed = max(cost - sheet.cash, 0)
        sheet.cash -= cost - owed
        sheet.debt += owed
        line = f"{style.name} living for {counted(months, 'month')} cost {PURSE.show(cost)}"
        yield line + (f", of which {PURSE.show(owed)} is added to debt." if owed else ".")


def let_time_pass(
    rules: Rules, sheet: ClassicSheet, lapse: Lapse, dice: Dice, *, resting: bool
) -> list[str]:
    lines = heal_naturally(rules, sheet, lapse.days, dice, resting=resting)
    if not dead(rules, sheet):
        lines += _recover_psi(sheet, lapse)
        lines += _turn_the_year(rules, sheet, lapse.years, dice)
        lines += _pay_for_living(rules, sheet, lapse.months)
    return lines
