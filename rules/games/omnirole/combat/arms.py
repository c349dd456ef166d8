"""Every way in which a sheet can attack."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from math import ceil

from rules.engine.checks import Modifier, nonzero
from rules.engine.errors import RuleError
from rules.games.omnirole.combat import gear, unarmed
from rules.games.omnirole.combat.attack import Attack, Band, melee_damage, versus
from rules.games.omnirole.combat.damage import dice_text
from rules.games.omnirole.combat.kinds import (
    Ammunition,
    Firearm,
    MeleeWeapon,
    MissileWeapon,
    Quality,
    Weapon,
)
from rules.games.omnirole.combat.state import Borne, Harm
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.prices import half_up

SHORTFALL = -5

_RELOADS = {"barrels": 1, "drum": 1, "internal": 1, "muzzle": 20}
"""AP for each shot. Every other feed is changed whole."""


def attacks(figures: Figures) -> list[Attack]:
    rules, body = figures.rules, figures.sheet.combat
    found = [
        _fitted(figures, attack, key, row)
        for key, row in body.weapons.items()
        if not row.broken and (entry := gear.weapon(rules, row.weapon))
        for attack in _uses(figures, entry, row)
    ]
    return found + unarmed.attacks(figures)


def attack(figures: Figures, key: str) -> Attack:
    for each in attacks(figures):
        if each.key == key:
            return each
    raise RuleError("That weapon is no longer at hand.")


def _uses(figures: Figures, entry: Weapon, row: Borne) -> Iterator[Attack]:
    quality = figures.rules.find(Quality, row.quality)
    if isinstance(entry, MeleeWeapon):
        modes = [m for m in figures.rules.all(MeleeWeapon) if m.carried_as == entry.carried_as]
        for mode in sorted(modes or [entry], key=lambda each: each.slug != entry.slug):
            edge = quality.edge if quality and mode.harm != "crushing" else 0
            dice = melee_damage(figures, mode, more=edge)
            skill = max(filter(None, (mode.skill, mode.other_skill)), key=figures.level)
            plain = Attack(mode.slug, mode.name, dice, mode.harm, entry=mode, skill=skill)
            yield replace(plain, at=mode.at, par=mode.par, reach=mode.reach, hands=mode.hands)
    elif isinstance(entry, MissileWeapon):
        yield _missile(figures, entry)
    elif isinstance(entry, Firearm):
        yield _loaded(_firearm(entry), figures.rules.find(Ammunition, row.ammunition))


def _fitted(figures: Figures, attack: Attack, key: str, row: Borne) -> Attack:
    entry, quality = attack.entry, figures.rules.find(Quality, row.quality)
    assert entry
    dms = (
        Modifier("Too weak", SHORTFALL * max(entry.st - figures.score("strength"), 0)),
        Modifier("Too clumsy", SHORTFALL * max(entry.dx - figures.score("dexterity"), 0)),
        Modifier(quality.name, quality.dm) if quality else Modifier("", 0),
    )
    aim = attack.aim * (quality.aim if quality else 100) / 100
    return replace(
        attack,
        key=f"{key}:{attack.key}",
        row=key,
        dms=tuple(nonzero(dms)),
        dodge_dm=entry.dodge_dm,
        aim=half_up(aim * (1.5 if row.laser_pointer else 1)),
        quick=-half_up(-attack.quick / (1 + row.laser_pointer)),
    )


def _missile(figures: Figures, arm: MissileWeapon) -> Attack:
    strength, dice = figures.score("strength"), arm.dice or ""
    if like := figures.rules.find(MeleeWeapon, arm.like or ""):
        dice = melee_damage(figures, like, more=arm.bonus * (arm.times == 1))
        if arm.times > 1:
            dice = f"({dice})*{arm.times}" + f"{arm.bonus:+d}" * bool(arm.bonus)
    scale = strength if arm.by_strength else 1.0
    if arm.thrown:
        scale = 1 + max(strength - 12, 0) // 4 / 10 - max(10 - strength, 0) // 4 / 4
    bands = tuple(
        Band(round(metres * scale), half_up(arm.penetration / 2**step), Fraction(1, 2**step))
        for step, metres in enumerate(arm.ranges)
    )
    span = ceil(6 * arm.draw / max(strength, 1)) * (1 + (arm.draw > 2 * strength))
    reload = span + 1 if arm.draw else arm.reload
    return Attack(
        arm.slug,
        arm.name,
        dice,
        arm.harm,
        entry=arm,
        skill=arm.skill,
        at=arm.at,
        hands=1 if arm.thrown else 2,
        bands=bands,
        penetration=arm.penetration,
        effect="entangle" * arm.entangles,
        aim=arm.aim,
        quick=arm.quick,
        shots=int(reload > 0),
        reload=reload,
    )


def _firearm(arm: Firearm) -> Attack:
    harms: dict[str, Harm] = {"scatter": "crushing", "needle": "impaling", "laser": "energy"}
    harm, points = harms.get(arm.action, "ballistic"), arm.ranges[0].penetration
    reload = _RELOADS.get(arm.feed, 0) * arm.shots or (5 if arm.feed == "belt" else 3)
    attack = Attack(
        arm.slug,
        arm.name.partition(", TL")[0],
        f"1d{arm.sides}",
        harm,
        entry=arm,
        skill=arm.skill,
        specialty=arm.specialisation,
        at=None,
        hands=1 + (arm.nearest > 1),
        times=arm.rate,
        bands=tuple(Band(each.metres, each.penetration) for each in arm.ranges),
        penetration=points,
        versus=versus(harm),
        aim=arm.aim,
        quick=arm.quick,
        shots=arm.shots,
        reload=reload * (4 if arm.feed == "muzzle" and arm.action == "scatter" else 1),
    )
    return _unfocused(attack, "scatter") if arm.action == "scatter" else attack


def _unfocused(attack: Attack, effect: str) -> Attack:
    """Shot and shells roll a die for each point of P, against double impact armor."""
    dice = dice_text(max(attack.penetration, 1), 6)
    return replace(
        attack, dice=dice, penetration=0, harm="crushing", versus="impact", armor=200, effect=effect
    )


def _loaded(attack: Attack, load: Ammunition | None) -> Attack:
    if load is None or (attack.gun and attack.gun.action not in ("bullet", "rocket")):
        return attack
    rounded = ceil if load.effect == "blast" else half_up
    bands = tuple(
        Band(each.metres * load.ranges / 100, rounded(each.penetration * load.penetration / 100))
        for each in attack.bands
    )
    points = bands[0].penetration
    attack = replace(attack, bands=bands, penetration=points, armor=load.armor, effect=load.effect)
    if load.effect in ("blast", "scatter"):
        return _unfocused(attack, load.effect)
    if load.effect == "rubber":
        return replace(attack, versus="impact", harm="crushing")
    return replace(attack, dice="1") if load.effect in ("plain", "shock") else attack
