"""Every way in which a sheet can attack, in one shape."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil

from rules.engine.checks import Modifier
from rules.engine.errors import RuleError
from rules.games.omnirole.combat import damage, gear, vitals
from rules.games.omnirole.combat.damage import dice_text, half_up
from rules.games.omnirole.combat.kinds import (
    Ammunition,
    Firearm,
    MeleeWeapon,
    MissileWeapon,
    Quality,
    Weapon,
)
from rules.games.omnirole.combat.state import Borne, Harm, NaturalAttack, Venom
from rules.games.omnirole.figures import Figures

FIST, KICK = "fist", "kick"
UNARMED, MASTERY = "unarmed-combat", "weapon-mastery"
SHORTFALL = -5

_RELOADS = {"barrels": 1, "drum": 1, "internal": 1, "muzzle": 20}
"""AP for each shot. Every other feed is changed whole."""


@dataclass(frozen=True)
class Band:
    """How far a shot carries, and its penetration or the share of its damage that arrives."""

    metres: float
    penetration: int = 0
    share: Fraction = Fraction(1)


@dataclass(frozen=True)
class Attack:
    """`row` is its weapon on the sheet. A creature's has a printed `value` in place of a skill.

    With `penetration`, `dice` multiply what passes the armor. `effect` is that of ammunition.
    """

    key: str
    name: str
    dice: str
    harm: Harm = "crushing"
    row: str = ""
    entry: Weapon | None = None
    skill: str = ""
    specialty: str = ""
    value: int | None = None
    dms: tuple[Modifier, ...] = ()
    at: int | None = 0
    par: int | None = None
    dodge_dm: int = 0
    reach: float = 1
    hands: int = 1
    times: int = 1
    bands: tuple[Band, ...] = ()
    penetration: int = 0
    share: Fraction = Fraction(1)
    versus: gear.Versus = "impact"
    armor: int = 100
    effect: str = ""
    aim: int = 0
    quick: int = 0
    shots: int = 0
    reload: int = 0
    venom: Venom | None = None
    automatic: bool = False
    note: str = ""

    @property
    def pointed(self) -> bool:
        return self.harm == "impaling"

    @property
    def melee(self) -> MeleeWeapon | None:
        return self.entry if isinstance(self.entry, MeleeWeapon) else None

    @property
    def gun(self) -> Firearm | None:
        return self.entry if isinstance(self.entry, Firearm) else None

    @property
    def thrown(self) -> bool:
        return isinstance(self.entry, MissileWeapon) and self.entry.thrown

    @property
    def off_hand(self) -> bool:
        return self.skill in ("shield", "buckler")

    def band(self, metres: float) -> int:
        for number, band in enumerate(self.bands):
            if metres <= band.metres:
                return number
        raise RuleError(f"{self.name} carries only {self.bands[-1].metres:,g} metres.")

    def at_range(self, metres: float) -> "Attack":
        band = self.bands[self.band(metres)]
        if self.effect == "blast":
            return self
        if self.effect == "scatter":
            return replace(self, dice=dice_text(max(band.penetration, 1), 6))
        if not self.penetration:
            return replace(self, share=band.share)
        points = band.penetration
        if self.gun and self.gun.action == "rocket" and metres <= 3:
            points = half_up(points * max(ceil(metres), 1) / 4)
        return replace(self, penetration=max(points, 1))

    def in_words(self) -> str:
        if self.penetration:
            return f"P {self.penetration} × {self.dice}"
        words = f"{self.dice} {self.harm}".replace("-", "−").replace("*", " × ")
        return words if self.dice else ""


def versus(harm: Harm) -> gear.Versus:
    return harm if harm in ("ballistic", "energy") else "impact"


def attacks(figures: Figures) -> list[Attack]:
    rules, body = figures.rules, figures.sheet.combat
    found = [
        _fitted(figures, attack, key, row)
        for key, row in body.weapons.items()
        if not row.broken and (entry := gear.weapon(rules, row.weapon))
        for attack in _uses(figures, entry, row)
    ]
    if body.block:
        return found + [_natural(key, each) for key, each in body.block.attacks.items()]
    return found + _clawed(figures, list(_unarmed(figures)))


def attack(figures: Figures, key: str) -> Attack:
    for each in attacks(figures):
        if each.key == key:
            return each
    raise RuleError("That weapon is no longer at hand.")


def melee_damage(figures: Figures, arm: MeleeWeapon, *, more: int = 0, force: int = 0) -> str:
    """`more` adds to the damage, and `force` to the score that the table is read by."""
    if arm.table is None:
        return dice_text(arm.dice, arm.sides, arm.bonus + more)
    score = figures.score("dexterity" if arm.table == "T1" else "strength")
    count, bonus = damage.melee_dice(arm.table, score + force + mastery(figures, arm.skill) // 2)
    return dice_text(count, arm.sides, bonus + arm.bonus + more)


def mastery(figures: Figures, skill: str) -> int:
    """It covers one weapon skill for each 5 levels begun, the best first."""
    if not (level := figures.level(MASTERY)):
        return 0
    known = {each.skill for each in figures.rules.all(MeleeWeapon)}
    best = sorted(known, key=lambda each: (-figures.level(each), each))[: ceil(level / 5)]
    return level if skill in best and figures.level(skill) else 0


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
        dms=tuple(each for each in dms if each.value),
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


def _natural(key: str, each: NaturalAttack) -> Attack:
    return Attack(
        f"own:{key}",
        each.name,
        each.damage,
        each.harm,
        value=each.value,
        at=each.at,
        par=each.par,
        dodge_dm=each.dodge_dm,
        reach=each.reach,
        hands=0,
        times=each.times,
        bands=(Band(each.reach, each.penetration),) if each.ranged else (),
        penetration=each.penetration,
        versus=versus(each.harm),
        venom=each.venom,
        automatic=each.automatic,
        note=each.note,
    )


def _unarmed(figures: Figures) -> Iterator[Attack]:
    strength, karate = figures.score("strength"), figures.level(UNARMED, "Karate")
    styles = {"boxing": figures.level("boxing"), "wrestling": figures.level("wrestling")}
    style = max(styles, key=styles.__getitem__)
    count, sides, bonus = strength // 7, 3, styles["boxing"] // 5 * (style == "boxing")
    if karate > styles[style]:
        style, count, sides, bonus = UNARMED, max(karate // 5 + strength // 10, 1), 4, 0
    share = Fraction(1, 1 if count else 2)
    fist = Attack(FIST, "Fist", dice_text(max(count, 1), sides, bonus), skill=style, share=share)
    fist = replace(fist, specialty="Karate" * (style == UNARMED), hands=0)
    yield replace(fist, par=0)
    kick = replace(fist, key=KICK, name="Kick", dice=dice_text(max(count, 1), sides, bonus + 2))
    yield kick if style == UNARMED else replace(kick, dms=(Modifier("Untrained kick", -30),))


def _clawed(figures: Figures, limbs: list[Attack]) -> list[Attack]:
    """Claws and talons arm the limbs, and fangs cut for what a fist would do."""
    rules, sheet, fist = figures.rules, figures.sheet, limbs[0]
    if vitals.gifted(rules, sheet, "talons"):
        more = "+1d4" if fist.skill == UNARMED else "+1d3"
        limbs = [replace(each, dice=each.dice + more, harm="impaling") for each in limbs]
    elif vitals.gifted(rules, sheet, "claws"):
        limbs = [replace(each, dice=f"{each.dice}+1", harm="cutting") for each in limbs]
    bite = replace(fist, key="bite", name="Bite", harm="cutting")
    return limbs + [bite] * vitals.gifted(rules, sheet, "bite-attack")
