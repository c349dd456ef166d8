"""The one shape of every attack, be it a sword's, a gun's, a claw's or a spell's."""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil

from rules.engine.checks import Modifier
from rules.engine.errors import RuleError
from rules.games.omnirole.combat import damage, gear
from rules.games.omnirole.combat.damage import dice_text
from rules.games.omnirole.combat.kinds import Firearm, MeleeWeapon, MissileWeapon, Weapon
from rules.games.omnirole.combat.state import Harm, Venom
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.prices import half_up

MASTERY = "weapon-mastery"


@dataclass(frozen=True)
class Band:
    """How far a shot carries, and its penetration or the share of its damage that arrives."""

    metres: float
    penetration: int = 0
    share: Fraction = Fraction(1)


@dataclass(frozen=True)
class Attack:
    """`row` is its weapon on the sheet. A creature's has a printed `value` in place of a skill,
    and a horn or a tail has the `level` of a skill of its own.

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
    level: int | None = None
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
