"""Fumbles, and what a masterly parry does to the attacker (OMNIROLE, 5.3.5, 5.4.4 and 5.4.5)."""

from dataclasses import replace
from fractions import Fraction

from rules.engine.dice import Dice
from rules.engine.entries import band_for
from rules.games.omnirole.combat import fray, gear, hits
from rules.games.omnirole.combat.attack import Attack
from rules.games.omnirole.combat.defence import Blow
from rules.games.omnirole.combat.fray import Battle, Fighter
from rules.games.omnirole.combat.kinds import Mishap, Quality

ATTACK, PARRY, DODGE, CRITICAL = (
    "attack-fumbles",
    "parry-fumbles",
    "dodge-fumbles",
    "critical-parries",
)

_SHOT = {
    ("open", ATTACK): ("drop", "The weapon is dropped."),
    ("open", DODGE): ("trip", "A stumble."),
    ("worse", DODGE): ("fall", "A fall."),
}


def roll(
    battle: Battle,
    table: str,
    victim: Fighter,
    arm: Attack | None,
    opponent: Fighter,
    dice: Dice,
    threat: Attack | None = None,
) -> bool:
    """`arm` is the victim's weapon, and `threat` the attack that they failed to meet.

    It gives whether they ran into that attack.
    """
    face = dice.roll(100)
    row = band_for(battle.rules.get(Mishap, table).rows, face)
    effect, text = str(row.effect), row.text
    if (attack := threat or arm) and attack.bands:
        effect, text = _SHOT.get((effect, table), (effect, text))
    if effect == "armor" and table == ATTACK and arm and arm.gun:
        effect, text = "jam", "The gun jams."
    battle.tell(f"{victim.name}, {'parried' if table == CRITICAL else 'fumble'} {face}: {text}")
    for part in effect.split("-"):
        if part in ("self", "friend", "struck"):
            _cut(battle, table, part, victim, arm, opponent, dice)
        elif part in ("drop", "break", "jam"):
            _lose(battle, part, victim, arm, dice)
        else:
            _suffer(battle, part, victim, opponent, dice)
    return effect == "worse"


def _lose(battle: Battle, how: str, victim: Fighter, arm: Attack | None, dice: Dice) -> None:
    if arm is None or not arm.row:
        battle.tell(f"{victim.name} has no weapon to lose.")
        return
    row = victim.sheet.combat.weapons[arm.row]
    quality = battle.rules.find(Quality, row.quality)
    if how == "jam":
        victim.state.jammed.append(arm.row)
    elif how == "drop":
        victim.state.dropped.append(arm.row)
    elif quality and quality.breaking < 0 and dice.roll(100) <= -quality.breaking:
        battle.tell(f"The {arm.name.lower()} is well made, and holds.")
    else:
        row.broken = True


def _cut(
    battle: Battle,
    table: str,
    whom: str,
    victim: Fighter,
    arm: Attack | None,
    opponent: Fighter,
    dice: Dice,
) -> None:
    if whom == "struck":
        arm = next((each for each in fray.ready(battle, opponent) if not each.bands), None)
    if arm is None:
        return
    hurt = (fray.beside(battle, victim) if whom == "friend" else None) or victim
    share = Fraction(1, 4 if table == PARRY and hurt is victim else 2)
    points = max(round(arm.penetration * share), 1) if arm.penetration else 0
    blow = Blow(replace(arm, share=arm.share * share, penetration=points))
    lost = hits.loss(battle.rules, hurt.sheet, blow, 0, dice, heavy=True)
    fray.wound(battle, hurt, lost.lf, "a stray blow")


def _suffer(battle: Battle, effect: str, victim: Fighter, opponent: Fighter, dice: Dice) -> None:
    friend = fray.beside(battle, victim)
    if effect == "armor":
        for row, _ in gear.covering(battle.rules, victim.sheet, "torso")[:1]:
            row.damage += dice.roll(3)
    elif effect == "confused":
        fray.afflict(victim, fray.DAZED)
    elif effect == "open":
        opponent.state.openings.append(victim.key)
    elif effect == "faint":
        fray.befall(battle, victim, fray.UNCONSCIOUS, dice.roll(6))
    elif effect == "fall":
        fray.afflict(victim, fray.PRONE)
    elif effect == "topple" and friend:
        fray.befall(battle, friend, fray.PRONE)
    elif effect in ("trip", "topple"):
        fray.afflict(victim, fray.TRIPPED, 2)
        if not fray.resists(battle, victim, fray.DEXTERITY, dice).outcome.success:
            fray.befall(battle, victim, fray.PRONE)
