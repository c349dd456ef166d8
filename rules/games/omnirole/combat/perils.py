"""What the referee can bring down on a fighter: a fright, a hazard, a blast."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine import notation
from rules.engine.checks import Check, Modifier, Result, total_of
from rules.engine.dice import Dice
from rules.engine.fields import Choice, Field, Number, Option, Text
from rules.games.omnirole.combat import blows, damage, fray, nerve, vitals
from rules.games.omnirole.combat.attack import Attack, versus
from rules.games.omnirole.combat.chapter import DODGE, PANIC
from rules.games.omnirole.combat.defence import Blow
from rules.games.omnirole.combat.fray import Battle, Deed, Fighter, Move
from rules.games.omnirole.rolling import throw

GROUP = "Referee"
ADRENALINE = 25
MOST_LEAP = 4

_SORTS = (
    *(Option(each, each.capitalize()) for each in ("crushing", "cutting", "impaling")),
    *(Option(each, each.capitalize()) for each in ("ballistic", "energy")),
    Option("inner", "LF and ED, past any armor"),
    Option("tiring", "ED alone"),
)


def _fright(deed: Deed) -> Check:
    rush = Modifier("In combat", ADRENALINE)
    return fray.attempt(deed.battle, deed.actor, PANIC, rush, asked=fray.asked(deed))


def _panic(deed: Deed, result: Result | None, dice: Dice) -> None:
    fray.pay_luck(deed)
    if result and not result.outcome.success:
        fright = nerve.panic(deed.battle.rules, deed.actor.sheet, result.margin, dice)
        for sentence in fright.told:
            deed.battle.tell(sentence)
        if fright.condition and not deed.actor.sheet.combat.unconscious:
            fray.afflict(deed.actor, fright.condition, fright.turns)


def _harm_fields(deed: Deed) -> list[Field]:
    return [
        Text("dice", "Dice or points", 30, default="1d6", required=True),
        Choice("sort", "Of what sort", _SORTS, default="crushing"),
    ]


def _harm(deed: Deed, result: Result | None, dice: Dice) -> None:
    sort, points = deed.values["sort"], max(notation.roll(deed.values["dice"], dice), 0)
    if sort in ("inner", "tiring"):
        fray.wound(deed.battle, deed.actor, points, "a hazard", lf=sort == "inner")
        return
    attack = Attack("", "Hazard", str(points), sort, versus=versus(sort))
    blows.strike(deed.battle, deed.actor, Blow(attack), "a hazard", dice)


def _blast_fields(deed: Deed) -> list[Field]:
    return [
        Number("dice", "Six-sided dice", 1, 100, default=8),
        Number("radius", "Radius in metres", 1, 100, default=1),
    ]


def _blast(deed: Deed, result: Result | None, dice: Dice) -> None:
    battle, count, radius = deed.battle, deed.values["dice"], deed.values["radius"]
    shell = Attack("", "Explosion", "", armor=200, effect="blast")
    for each in battle.fighters.values():
        metres = battle.distance(deed.actor, each)
        if vitals.is_dead(battle.rules, each.sheet) or not damage.blast_dice(count, metres, radius):
            continue
        if not fray.helpless(battle, each):
            total = throw(dice).value + total_of(fray.subject(battle, each, DODGE).modifiers)
            leap = min(max((total - 80) // 20, 0), MOST_LEAP)
            battle.tell(f"{each.name} dodges with {total}, and gains {leap} m.")
            metres += leap
        if left := damage.blast_dice(count, metres, radius):
            blow = Blow(replace(shell, dice=damage.dice_text(left, 6)))
            blows.strike(battle, each, blow, "the explosion", dice)


def moves(battle: Battle, fighter: Fighter) -> Iterator[Move]:
    usual = Move("", "", _harm, group=GROUP, any_time=True, referee=True)
    yield replace(usual, key="harm", label="Deal damage", fields=_harm_fields)
    yield replace(usual, key="blast", label="Explosion here", resolve=_blast, fields=_blast_fields)
    if vitals.feels(fighter.sheet):
        fright = replace(usual, key="panic", label="Panic check", resolve=_panic)
        yield replace(fright, fields=fray.luck_fields, check=_fright)
