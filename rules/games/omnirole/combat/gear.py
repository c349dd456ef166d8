"""Armor in layers, and the weight of all that is carried (OMNIROLE, 5.5.1, 8.3 and 8.22)."""

from dataclasses import dataclass
from typing import Literal

from rules.engine.dice import Dice
from rules.games.omnirole.combat import damage
from rules.games.omnirole.combat.kinds import (
    Area,
    Armor,
    Encumbrance,
    Firearm,
    MeleeWeapon,
    MissileWeapon,
    Weapon,
)
from rules.games.omnirole.combat.state import Worn
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.options import Rules
from rules.games.omnirole.powers import body
from rules.games.omnirole.prices import half_up
from rules.games.omnirole.sheet import OmniSheet

Versus = Literal["impact", "ballistic", "energy"]
VERSUS: tuple[Versus, ...] = ("impact", "ballistic", "energy")
WEAPON_KINDS: tuple[type[Weapon], ...] = (MeleeWeapon, MissileWeapon, Firearm)
SLOW, SWIFT = 3, 10
_LEAST_SWIFT = {1: 8, 2: 7, 3: 6}
ARMOR_SKILL = "heavy-armor-fighting"
ABLATION = 5

_LIMBS = ("arms", "legs", "hands", "feet")
_SHARES = {"": 1, "bag": 0.5, "rucksack": 0.2}


@dataclass(frozen=True)
class Guard:
    """`padding` is the protection against losses of ED, for which flexible armor counts half."""

    protection: int = 0
    padding: int = 0
    dm: int = 0


def weapon(rules: Rules, slug: str) -> Weapon | None:
    return next((entry for kind in WEAPON_KINDS if (entry := rules.find(kind, slug))), None)


def suits(rules: Rules, sheet: OmniSheet) -> list[tuple[Worn, Armor]]:
    rows = sheet.combat.armor.values()
    return [(row, armor) for row in rows if (armor := rules.find(Armor, row.armor))]


def covering(rules: Rules, sheet: OmniSheet, area: Area) -> list[tuple[Worn, Armor]]:
    return [
        (row, armor)
        for row, armor in suits(rules, sheet)
        if area in armor.areas
        or (area == "face" and armor.visor)
        or (area in _LIMBS and row.limbs and armor.suit)
    ]


def structure(armor: Armor) -> int:
    return 2 * max(armor.impact, armor.ballistic, armor.energy)


def _layer(
    row: Worn, armor: Armor, versus: Versus, area: Area, pointed: bool, dice: Dice | None
) -> tuple[int, int]:
    points, dm = getattr(armor, versus), getattr(armor, f"{versus}_dm")
    if area == "face" and len(armor.visor) == len(VERSUS):
        points = armor.visor[VERSUS.index(versus)]
    if versus == "impact" and armor.impact_dice:
        points += damage.roll(armor.impact_dice, dice) if dice else 1
    if versus == "impact" and pointed and armor.mesh:
        points, dm = half_up(points / 2), half_up(dm / 2)
    if armor.ablative:
        return max(points - row.damage, 0), max(dm - ABLATION * row.damage, 0)
    if row.damage >= structure(armor):
        return 0, 0
    return points // 2 if 2 * row.damage > structure(armor) else points, dm


def built_in(rules: Rules, sheet: OmniSheet, area: Area, versus: Versus) -> body.Protection:
    """What race and implants add."""
    part = "head" if area in ("face", "neck") else area
    return body.protection(rules, sheet, part, laser=versus == "energy")


def guard(
    rules: Rules,
    sheet: OmniSheet,
    versus: Versus,
    area: Area = "torso",
    *,
    pointed: bool = False,
    dice: Dice | None = None,
) -> Guard:
    """Without `dice`, patchy armor is taken at its weakest."""
    layers, dms = [], [0]
    for row, armor in covering(rules, sheet, area):
        points, dm = _layer(row, armor, versus, area, pointed, dice)
        layers.append((points, armor.flexible))
        dms.append(dm)
    block, built = sheet.combat.block, built_in(rules, sheet, area, versus)
    own = built.armor + (block.armor if block else 0)
    own_dm = built.defense + (block.defence_dm if block else 0)
    padding = [(half_up(points / 2) if soft else points, soft) for points, soft in layers]
    return Guard(own + damage.layered(layers), own + damage.layered(padding), own_dm + max(dms))


def hindrance(figures: Figures) -> int:
    """Tripled without the skill, and halved once its value reaches 50."""
    dm = min((armor.hindrance for _, armor in suits(figures.rules, figures.sheet)), default=0)
    if not (dm and figures.level(ARMOR_SKILL)):
        return 3 * dm
    return dm if figures.value(ARMOR_SKILL) < 50 else -half_up(-dm / 2)


def weight(rules: Rules, sheet: OmniSheet) -> float:
    """The kilograms that count: worn armor and packed things weigh less than they do."""
    kit = sheet.combat.kit.values()
    arms = (weapon(rules, row.weapon) for row in sheet.combat.weapons.values())
    total = sum(each.weight for each in arms if each)
    total += sum(a.worn * (1.66 if row.limbs and a.suit else 1) for row, a in suits(rules, sheet))
    total += sum(row.number * row.grams * _SHARES[row.stowed] for row in kit) / 1000
    return round(total, 2)


def ceiling(figures: Figures, load: Encumbrance) -> float:
    return load.per_st * figures.score("strength") + load.plus


def encumbrance(figures: Figures) -> Encumbrance | None:
    loads = sorted(figures.rules.all(Encumbrance), key=lambda each: each.level)
    carried = weight(figures.rules, figures.sheet)
    fitting = (each for each in loads if carried <= ceiling(figures, each))
    return next(fitting, loads[-1] if loads else None)


def speed(figures: Figures) -> float:
    """A load takes a fifth of a swift being's speed for each of its levels (OMNIROLE, 3.8.2)."""
    load, own = encumbrance(figures), figures.speed
    if load and own >= SWIFT:
        return max(own * (5 - load.level) / 5, _LEAST_SWIFT.get(load.level, 0.5))
    return max(own + (load.speed if load else 0), min(own, 0.5))


def stride(figures: Figures) -> float:
    """The metres walked for an action point, by the speed level before any load."""
    own = figures.speed
    return own // 5 if own >= SWIFT else 1 if own >= SLOW else 0.5
