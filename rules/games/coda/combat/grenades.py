"""Grenades, which catch friend and foe alike."""

from collections.abc import Iterator
from functools import partial
from math import copysign

from rules.engine.checks import Check, Result
from rules.engine.conflict import Condition
from rules.engine.dice import Dice
from rules.engine.fields import signed
from rules.engine.time import counted
from rules.games.coda import vitals
from rules.games.coda.combat import arms, blows, fray, harm, targeting
from rules.games.coda.combat.chapter import DODGE, GRENADE
from rules.games.coda.combat.fray import Battle, Deed, Fighter, Move
from rules.games.coda.combat.kinds import EnergySetting, Grenade
from rules.games.coda.situation import MODIFIER

THROW_TN = 10
DODGE_TN = 10
CLOUD_TN = 12
_BLINDNESS = (-10, -5, 0)
"""By the grade of a Swiftness success against a flash."""
BLIND = -15


def moves(battle: Battle, fighter: Fighter) -> Iterator[Move]:
    targets = fray.enemies(battle, fighter)
    for grenade in arms.grenades(battle.rules, fighter.sheet):
        left = arms.item_of(fighter.sheet, grenade).quantity
        yield fray.act(
            fighter,
            f"grenade:{grenade.slug}",
            grenade.name,
            1,
            partial(_burst, grenade),
            group="Attack",
            hint=f"Catches all within {counted(grenade.radii[-1], 'yard')}. {left} left",
            barred="" if targets else "There is nobody left to attack.",
            targets=targets,
            fields=lambda _: [MODIFIER],
            check=_lobbing,
        )


def _lobbing(deed: Deed) -> Check:
    battle, actor = deed.battle, deed.actor
    means, yards = arms.lobber(battle.rules, actor.sheet), battle.distance(actor, deed.target)
    shift = targeting.range_shift(arms.range_band(battle.rules, actor.sheet, means, yards))
    strain = fray.strain(actor, 1)
    return fray.attempt(battle, actor, GRENADE, THROW_TN, strain, shifts=[shift], asked=deed.values)


def _burst(grenade: Grenade, deed: Deed, result: Result | None, dice: Dice) -> None:
    assert result
    battle, actor, aimed = deed.battle, deed.actor, deed.target.position
    arms.item_of(actor.sheet, grenade).quantity -= 1
    wide = max(-result.margin, 0)
    spot = aimed + copysign(wide, aimed - actor.position)
    where = f"{counted(wide, 'yard')} beyond" if wide else "beside"
    battle.tell(f"The {grenade.name} goes off {where} {deed.target.name}.")
    for each in battle.fighters.values():
        rings = (at for at, yards in enumerate(grenade.radii) if abs(each.position - spot) <= yards)
        ring = next(rings, None)
        if ring is None or vitals.is_dead(battle.rules, each.sheet):
            continue
        if grenade.dice > ring:
            _blast(battle, each, grenade, ring, dice)
        if ring < len(grenade.stuns):
            blows.shock(battle, each, battle.rules.get(EnergySetting, grenade.stuns[ring]), dice)
        if grenade.cloud == "flash":
            _flash(battle, each, dice)
        elif grenade.cloud == "tear gas":
            _gas(battle, each, THROW_TN + result.margin, dice)
        elif grenade.cloud:
            _mark(battle, each, "smoke", "In smoke")


def _blast(battle: Battle, fighter: Fighter, grenade: Grenade, ring: int, dice: Dice) -> None:
    points = harm.roll_damage(dice, grenade.dice - ring, grenade.bonus - grenade.fading * ring)
    if not fray.plight(battle.rules, fighter):
        margin = fray.resists(battle, fighter, DODGE, DODGE_TN, dice)
        if margin >= 0:
            points -= harm.roll_damage(dice, 1 + (margin >= harm.EXTRAORDINARY))
    if points > 0 and (points := fray.past_cover(battle, fighter, points)):
        fray.strike(battle, fighter, points, f"a {grenade.name}")


def _mark(battle: Battle, fighter: Fighter, slug: str, name: str) -> None:
    fighter.conditions[slug] = Condition(name)
    battle.tell(f"{fighter.name}: {name}.")


def _flash(battle: Battle, fighter: Fighter, dice: Dice) -> None:
    margin = fray.resists(battle, fighter, "reaction:swiftness", CLOUD_TN, dice)
    if penalty := BLIND if margin < 0 else _BLINDNESS[harm.grade(margin)]:
        fighter.state.dazzle = penalty
        _mark(battle, fighter, fray.DAZZLED, f"Dazzled, {signed(penalty)}")


def _gas(battle: Battle, fighter: Fighter, thrown: int, dice: Dice) -> None:
    if fray.resists(battle, fighter, DODGE, thrown, dice) >= 0:
        return
    margin = fray.resists(battle, fighter, fray.STAMINA, CLOUD_TN, dice)
    fighter.state.dazzle = _BLINDNESS[0]
    _mark(battle, fighter, fray.DAZZLED, f"Streaming eyes, {signed(fighter.state.dazzle)}")
    if margin < 0:
        fighter.state.out = "Overcome by gas"
    elif margin < harm.EXTRAORDINARY:
        _mark(battle, fighter, fray.CHOKING, "Choking")
