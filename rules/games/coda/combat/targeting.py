"""The TN of an attack."""

from collections.abc import Iterator
from math import ceil

from rules.engine.checks import Modifier
from rules.games.coda import vitals
from rules.games.coda.combat import arms, fray
from rules.games.coda.combat.fray import Battle, Deed, Fighter
from rules.games.coda.effects import level_of
from rules.games.coda.situation import TN_PER_SIZE

SADDLE_TN = 4
BLENDS_IN_TN = 2
_MOTION = ((2, 0), (6, 2), (12, 4), (18, 6), (40, 9), (80, 12), (160, 15))
"""The most yards a round in each band, and its TN."""


def defense(battle: Battle, fighter: Fighter, *, ranged: bool = False) -> int:
    rules, sheet, now = battle.rules, fighter.sheet, fighter.state.round
    standing = vitals.defense(rules, sheet) + shield(battle, fighter, ranged=ranged)
    return max(standing - now.exposed, now.dodge)


def dodge(battle: Battle, fighter: Fighter, total: int) -> None:
    now = fighter.state.round
    now.dodged = total
    if total > defense(battle, fighter):
        now.dodge = total
    battle.tell(
        f"{fighter.name}’s Defense is {defense(battle, fighter)} for the rest of the round."
    )


def shield(battle: Battle, fighter: Fighter, *, ranged: bool = False) -> int:
    if fighter.state.round.shieldless:
        return 0
    return arms.shield_bonus(battle.rules, fighter.sheet, ranged=ranged)


def motion(yards: float) -> int:
    pace, (fastest, highest) = round(yards), _MOTION[-1]
    beyond = highest + 5 * ceil((pace - fastest) / fastest)
    return next((target for most, target in _MOTION if pace <= most), beyond)


def range_shift(band: int) -> Modifier:
    return Modifier(f"{arms.RANGES[min(band, 4)]} range", 2 * (band - 1))


def shifts(deed: Deed, band: int) -> Iterator[Modifier]:
    """What the two fighters' bodies and places add. A band of −1 is hand to hand."""
    rules, actor, target = deed.battle.rules, deed.actor, deed.target
    larger = vitals.size_of(rules, target.sheet).step - vitals.size_of(rules, actor.sheet).step
    yield Modifier("Size", -TN_PER_SIZE * larger)
    yield Modifier("Nikyo", target.state.wards.get(actor.key, 0))
    if fray.PRONE in target.conditions:
        yield Modifier("Prone", 5 if band >= 0 else -5)
    if band < 0:
        return
    yield range_shift(band)
    yield Modifier("Moving target", motion(target.state.moved))
    if actor.state.mounted and not level_of(rules, actor.sheet, "Mounted Archer"):
        yield Modifier("From the saddle", SADDLE_TN)
    if target.state.cover and arms.knack(rules, target.sheet, "blends-in"):
        yield Modifier("Blends In", BLENDS_IN_TN)
