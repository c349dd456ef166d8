"""What follows a magic check: the second check, the bill, and any disaster."""

from dataclasses import dataclass, field

from rules.engine import notation
from rules.engine.checks import Result
from rules.engine.dice import Dice
from rules.engine.entries import band_for
from rules.engine.fields import Values
from rules.engine.settling import dice_for
from rules.engine.time import counted
from rules.games.omnirole.combat import vitals
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.kinds import Attribute
from rules.games.omnirole.magic import values
from rules.games.omnirole.magic.arithmetic import Stake
from rules.games.omnirole.magic.casting import Effort, Ritual
from rules.games.omnirole.magic.kinds import Disasters
from rules.games.omnirole.magic.state import Casting
from rules.games.omnirole.options import Rules
from rules.games.omnirole.prices import half_up
from rules.games.omnirole.rolling import DISASTER, TARGET, D100Check
from rules.games.omnirole.sheet import OmniSheet
from rules.games.omnirole.trials import STANDARD_MULTIPLIER


@dataclass
class Aftermath:
    """`silenced` and `unconscious` are in turns, which only a fight counts."""

    told: list[str] = field(default_factory=list)
    disaster: bool = False
    silenced: int = 0
    unconscious: int = 0


def _sacrifice(rules: Rules, sheet: OmniSheet, slug: str, points: int, dice: Dice) -> str:
    name, left = rules.name(Attribute, slug), Figures(rules, sheet).score(slug) - points
    total = D100Check().roll(dice_for("sacrifice", dice)).total + STANDARD_MULTIPLIER * left
    if total >= TARGET:
        sheet.magic.sacrificed[slug] = sheet.magic.sacrificed.get(slug, 0) + points
        return f"{name} check {total}: it will return, a point a day."
    sheet.scores[slug] = sheet.bought(slug) - points
    return f"{name} check {total}: the loss is for ever."


def pay(rules: Rules, sheet: OmniSheet, bill: Stake, attribute: str, dice: Dice) -> list[str]:
    told = [_sacrifice(rules, sheet, attribute, bill.attribute, dice)] if bill.attribute else []
    vitals.charge(rules, sheet, ed=bill.endurance, lf=bill.lifeforce)
    return told


def mishap(rules: Rules, sheet: OmniSheet, after: Aftermath, mild: bool, dice: Dice) -> None:
    dice = dice_for("disaster", dice)

    def rolled(text: str) -> int:
        return half_up(notation.roll(text, dice) / (1 + mild))

    table, face = rules.all(Disasters)[0], dice.roll(100)
    row = band_for(table.rows, face)
    amount = rolled(row.dice) if row.dice else 0
    after.told.append(f"Disaster {face}: {row.text.replace('#', str(amount), 1)}")
    if row.backfire:
        lost = Stake(rolled(table.endurance), rolled(table.lifeforce))
        after.told.append(f"The backfire takes {lost.words()}.")
        pay(rules, sheet, lost, "", dice)
    if row.effect == "drained":
        sheet.magic.drained += 1
    elif row.effect == "cut-off":
        sheet.magic.cut_off = True
    elif row.effect == "unconscious":
        after.unconscious += amount


def settle(
    rules: Rules, sheet: OmniSheet, effort: Effort, situation: Values, result: Result, dice: Dice
) -> Aftermath:
    after, name = Aftermath(), rules.name(Attribute, effort.attribute)
    rolls = effort.disasters if result.outcome == DISASTER else 0
    if rolls or not effort.cost:
        bill = effort.stake
        after.told.append(f"It costs {bill.words(name)}.")
    else:
        second = effort.second_check(rules, situation).roll(dice_for("cost", dice)).total
        bill = effort.stake.after(second)
        after.told.append(f"Second check {second}: it costs {bill.words(name)}.")
    after.told += pay(rules, sheet, bill, effort.attribute, dice)
    at_risk = effort.dangerous and effort.mana.disaster_at is not None
    if at_risk and not (rolls or result.outcome.success):
        face, risk = dice_for("risk", dice).roll(100), -result.margin
        rolls = effort.mana.disasters * (face <= risk)
        after.told.append(f"{face} against a {risk}% risk: {'an' if rolls else 'no'} accident.")
    for _ in range(rolls):
        mishap(rules, sheet, after, effort.mana.mild, dice)
    if rolls:
        after.disaster, after.silenced = True, dice_for("silence", dice).roll(6)
        after.told.append(f"No spell can be cast for {counted(after.silenced, 'turn')}.")
    return after


def casting_of(sheet: OmniSheet, ritual: Ritual, result: Result, dice: Dice) -> Casting:
    """The outcome may have been overruled, so the total is taken from the margin."""
    gifts = [power.points for power in values.enchantments(ritual.rules, sheet) if power.points]
    return Casting(
        spell=ritual.formula.key,
        reverse=ritual.reverse is not None,
        total=TARGET + result.margin,
        cost=ritual.effort.cost,
        percent=ritual.points_percent,
        most=ritual.most_points * ritual.earns_points,
        gift=sum(notation.roll(text, dice) for text in gifts),
        metres=ritual.metres,
        distance=ritual.distance,
        invested=ritual.invested,
        on_self=bool(ritual.situation.get("on-self")),
        plain=ritual.formula.song and not ritual.situation.get("material"),
    )
