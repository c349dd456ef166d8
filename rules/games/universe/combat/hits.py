"""The Hit Table: what a blow takes from a body, from armor and from a machine."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine.entries import band_for
from rules.games.universe.combat.kinds import Hit, HitTable
from rules.games.universe.combat.state import PHYSICAL, Harm
from rules.games.universe.gear import kit
from rules.games.universe.gear.state import DAMAGES, Damage, Hardware, worse
from rules.games.universe.options import Rules
from rules.games.universe.sheet import MENTAL_POWER, UniverseSheet

COMBAT = "combat"
BLOWS = 2
"""Close combat and accidents read the armor column for this many shots."""

WRECKS: dict[Damage, int] = {"heavy": 0, "partial": 10, "total": 20}
"""The damage to a vehicle that may hurt those aboard, and what it adds to their roll (11.2)."""

_OF_A_CREATURE = {"strength": COMBAT, "endurance": COMBAT, "dexterity": "agility"}
_PIERCED: tuple[Damage, ...] = ("superficial", "light", "heavy", "partial", "total")


@dataclass(frozen=True)
class Blow:
    """`total` is read on the Hit Table, and `face` is the die that says where it lands. An
    attacker who means to restrain has `spared` some points."""

    total: int
    face: int
    shots: int = BLOWS
    beam: bool = False
    spared: int = 0


@dataclass(frozen=True)
class Wound:
    lost: dict[str, int]
    told: list[str]


def table(rules: Rules) -> Sequence[Hit]:
    return rules.get(HitTable, "hit-table").rows


def row_for(rules: Rules, total: int) -> Hit:
    return band_for(table(rules), total)


def rating(sheet: UniverseSheet, name: str) -> int:
    """A current rating. A creature's Combat Rating and Agility stand for all four."""
    if (beast := sheet.harm.beast) is None:
        return sheet.current(name)
    own = _OF_A_CREATURE.get(name, name)
    return max((beast.combat if own == COMBAT else beast.agility) - sheet.harm.lost.get(own, 0), 0)


def full(sheet: UniverseSheet) -> dict[str, int]:
    if beast := sheet.harm.beast:
        return {COMBAT: beast.combat, "agility": beast.agility}
    return {name: sheet.full(name) for name in PHYSICAL}


def label(name: str) -> str:
    return "Combat Rating" if name == COMBAT else name.capitalize()


def points_lost(sheet: UniverseSheet) -> int:
    return sum(most - rating(sheet, name) for name, most in full(sheet).items())


def is_unconscious(sheet: UniverseSheet) -> bool:
    return not rating(sheet, "endurance")


def in_words(sheet: UniverseSheet) -> str:
    if sheet.harm.dead or is_unconscious(sheet):
        return "Dead" if sheet.harm.dead else "Unconscious"
    if not (lost := points_lost(sheet)):
        return "Unhurt"
    return "Hurt" if 3 * lost < sum(full(sheet).values()) else "Badly hurt"


def lose(sheet: UniverseSheet, order: Sequence[str], points: int) -> dict[str, int]:
    """Each of the ratings in `order` gives what it has, until the points are paid."""
    harm, lost = sheet.harm, {}
    for listed in order:
        name = _OF_A_CREATURE.get(listed, listed) if harm.beast else listed
        if taken := min(points, rating(sheet, name)):
            harm.lost[name] = harm.lost.get(name, 0) + taken
            lost[name], points = taken, points - taken
    if lost:
        begin_healing_anew(harm)
        last = "agility" if harm.beast else "strength"
        harm.dead = harm.dead or (is_unconscious(sheet) and not rating(sheet, last))
    return lost


def begin_healing_anew(harm: Harm) -> None:
    harm.pace, harm.rested, harm.treated, harm.regained = 0, 0, False, {}


def spill_order(rules: Rules, total: int) -> list[str]:
    """Down the table from the row that was hit, and then back up from it."""
    rows = table(rules)
    start = rows.index(row_for(rules, total))
    walk = (*rows[start:], *reversed(rows[:start]))
    return list(dict.fromkeys(row.characteristic for row in walk if row.characteristic))


def losses_in_words(sheet: UniverseSheet, lost: dict[str, int]) -> list[str]:
    name = sheet.name or "The character"
    if not lost:
        return [f"{name} is unharmed."]
    taken = " and ".join(f"{points} {label(each)}" for each, points in lost.items())
    return [f"{name} loses {taken}."]


def _strain(result: int, defense: int) -> tuple[Damage, int]:
    """What an armor result does to armor: its damage, and the rating that it loses."""
    if (over := result - defense) < 0 or not defense:
        return "", 0
    return _PIERCED[min(over, 4)], max(over, 1) if over < 4 else 99


def _armor(rules: Rules, sheet: UniverseSheet, blow: Blow, result: int) -> tuple[int, list[str]]:
    """Wear down the best armor that is in the way, and give the rating that it had."""
    if beast := sheet.harm.beast:
        defense = max((beast.beam if blow.beam else beast.projectile) - beast.wear, 0)
        beast.wear = min(
            beast.wear + _strain(result, defense)[1], max(beast.beam, beast.projectile)
        )
        return defense, []
    pieces = [
        (max((attire.beam if blow.beam else attire.projectile) - item.wear, 0), item, attire)
        for item, attire in kit.worn(rules, sheet)
        if not attire.covers or blow.face in attire.covers
    ]
    if not pieces:
        return 0, []
    defense, item, attire = max(pieces, key=lambda piece: piece[0])
    damage, wear = _strain(result, defense)
    if not damage:
        return defense, []
    item.damage = worse(item.damage, damage)
    item.wear = min(item.wear + wear, max(attire.beam, attire.projectile))
    return defense, [f"{item.name}: {DAMAGES[damage].lower()}."]


def take(rules: Rules, sheet: UniverseSheet, blow: Blow) -> Wound:
    row = row_for(rules, blow.total)
    result = row.armor(blow.shots)
    defense, told = _armor(rules, sheet, blow, result)
    if defense and result <= defense:
        return Wound({}, ["Armor stops the hit.", *told])
    points = max(row.points - defense - blow.spared, 0)
    lost = lose(sheet, spill_order(rules, blow.total), points)
    return Wound(lost, [*told, *losses_in_words(sheet, lost)])


def batter(rules: Rules, thing: Hardware, projectile: int, beam: int, blow: Blow) -> str:
    """A hit on a vehicle, a robot or a device with these armor ratings."""
    row = row_for(rules, blow.total)
    result, defense = (
        row.armor(blow.shots),
        max((beam if blow.beam else projectile) - thing.wear, 0),
    )
    thing.wear = min(thing.wear + _strain(result, defense)[1], max(projectile, beam))
    if defense and result <= defense:
        return f"Its armor holds{', but is weakened' * (result == defense)}."
    thing.damage = worse(thing.damage, row.grade)
    return f"{DAMAGES[row.grade]}." if row.grade else "No harm is done."


def crash(sheet: UniverseSheet, wreck: Damage, face: int) -> Blow:
    return Blow(max(face - rating(sheet, "agility") + WRECKS[wreck], 1), face)


def checks_for_shock(sheet: UniverseSheet, wound: Wound) -> bool:
    return bool(wound.lost) and not (sheet.harm.beast or is_unconscious(sheet))


def is_shocked(sheet: UniverseSheet, face: int) -> bool:
    return face > sheet.current(MENTAL_POWER)


def stun_rounds(
    rules: Rules, sheet: UniverseSheet, strength: int, face: int, *, pulse: bool = True
) -> int:
    """A suit halves a `pulse`, but not a drug that is already in the blood."""
    if pulse and any(attire.suit for _, attire in kit.worn(rules, sheet)):
        strength //= 2
    mind = 0 if sheet.harm.beast else sheet.current(MENTAL_POWER)
    return max(strength + face - rating(sheet, "endurance") - mind, 0)
