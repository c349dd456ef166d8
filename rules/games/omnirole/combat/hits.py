"""What one hit costs its target, after armor (OMNIROLE, 5.5, 5.6.1, 9.7 and 14.2)."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from rules.engine.dice import Dice
from rules.games.omnirole.combat import damage, gear, vitals
from rules.games.omnirole.combat.defence import Blow
from rules.games.omnirole.combat.kinds import Area, Location
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.options import Rules
from rules.games.omnirole.prices import half_up
from rules.games.omnirole.sheet import OmniSheet


@dataclass(frozen=True)
class Loss:
    """`force` is the damage before armor, or twice the penetration, which is what knocks down."""

    lf: int = 0
    ed: int = 0
    force: int = 0


def random_places(rules: Rules, sheet: OmniSheet) -> list[Location]:
    shapeless = vitals.nature(sheet) in ("swarm", "amoeba")
    if shapeless or not rules.options.hit_locations:
        return []
    return [each for each in rules.all(Location) if each.chance]


def locate(rules: Rules, sheet: OmniSheet, dice: Dice) -> Location | None:
    places = [each for each in random_places(rules, sheet) for _ in range(each.chance)]
    return places[dice.roll(len(places)) - 1] if places else None


def is_immune(sheet: OmniSheet, blow: Blow) -> bool:
    attack, block = blow.attack, sheet.combat.block
    if block is None or blow.enchanted:
        return False
    piercing = attack.harm in ("impaling", "ballistic")
    return (
        attack.harm in block.immune
        or (block.nature == "ethereal" and attack.harm != "energy")
        or (block.nature == "amoeba" and attack.harm == "crushing" and attack.effect != "blast")
        or (block.nature == "swarm" and piercing)
    )


def loss(
    rules: Rules,
    sheet: OmniSheet,
    blow: Blow,
    margin: int,
    dice: Dice,
    *,
    heavy: bool,
    parried: bool = False,
) -> Loss:
    """`margin` is the difference between attack and defence, whichever was the higher."""
    attack, place = blow.attack, blow.place
    if is_immune(sheet, blow):
        return Loss()
    if vitals.nature(sheet) == "swarm":
        spread = attack.effect in ("blast", "scatter") or attack.harm == "energy"
        points = 2 * damage.roll(attack.dice, dice) if spread else dice.roll(3)
        return Loss(points, points) if heavy else Loss()
    area = place.area if place else "torso"
    rolled = attack.penetration * blow.beams or damage.roll(attack.dice, dice) * attack.share
    frailty = gear.built_in(rules, sheet, area, attack.versus).times
    raw = half_up(rolled * frailty * Fraction(4 + blow.power, 4))
    raw = damage.heavy(raw, margin) if heavy else damage.light(raw, margin, parried=parried)
    guard = gear.guard(rules, sheet, attack.versus, area, pointed=attack.pointed, dice=dice)
    guard = gear.Guard() if place and place.unarmored else guard
    share = Fraction(attack.armor, 100 * (damage.piercing(dice) if attack.penetration else 1))
    divisor = damage.armor_divisor(dice, margin) if heavy and guard.protection else 1
    lf, ed = (
        max(raw - damage.against_beams(half_up(each * share), blow.beams) // divisor, 0)
        for each in (guard.protection, guard.padding)
    )
    if attack.versus == "energy":
        _ablate(rules, sheet, area, raw - lf)
    lf, ed = _deepened(sheet, blow, lf, ed, dice, heavy=heavy)
    force = raw * (2 if attack.penetration else 1)
    if not heavy or blow.spares:
        return Loss(0, ed, force)
    if place and place.multiplier > 1 and vitals.feels(sheet):
        lf, ed = (max((each - place.bone) * place.multiplier, each) for each in (lf, ed))
    return Loss(max(lf - Figures(rules, sheet).natural_protection, 0), ed, force)


def _deepened(
    sheet: OmniSheet, blow: Blow, lf: int, ed: int, dice: Dice, *, heavy: bool
) -> tuple[int, int]:
    """What has passed the armor, after the edge, the point or the bullet has done its work."""
    attack, lifeless = blow.attack, vitals.nature(sheet) == "animated"
    if not attack.penetration:
        in_limb = attack.pointed and blow.place is not None and blow.place.sort == "limb"
        times = 1 if lifeless or in_limb else damage.MULTIPLIERS.get(attack.harm, 1)
        return half_up(lf * times), half_up(ed * times)
    face = 1 if lifeless else max(damage.roll(attack.dice, dice), 1)
    if attack.effect == "rubber":
        return lf, 2 * face * ed
    if attack.effect == "halved":
        return half_up(lf * face / 2), half_up(ed * face / 2)
    burst = 0
    if attack.effect == "bursting" and lf and heavy:
        burst = damage.roll(damage.dice_text(ceil(attack.bands[0].penetration / 2), 6), dice)
    return lf * face + burst, ed * face + burst


def _ablate(rules: Rules, sheet: OmniSheet, area: Area, absorbed: int) -> None:
    for row, armor in gear.covering(rules, sheet, area):
        if armor.ablative:
            row.damage += absorbed // gear.ABLATION
