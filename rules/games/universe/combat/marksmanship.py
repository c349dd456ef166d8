"""The chance of one shot, on the sheet or in a fight."""

from dataclasses import dataclass

from rules.engine.checks import Modifier, nonzero
from rules.engine.errors import RuleError
from rules.games.universe.combat.kinds import FireModifier
from rules.games.universe.gear.kinds import Weapon
from rules.games.universe.kinds import Skill
from rules.games.universe.options import Rules
from rules.games.universe.sheet import UniverseSheet

DIGITS = (0,)


@dataclass(frozen=True)
class Gunner:
    """Whoever aims a weapon. A `steady` one feels no recoil."""

    weapon: Weapon
    level: int
    dexterity: int
    strength: int
    steady: bool = False

    @classmethod
    def of(cls, sheet: UniverseSheet, weapon: Weapon) -> "Gunner":
        level = max(map(sheet.usable, weapon.skills))
        return cls(weapon, level, sheet.current("dexterity"), sheet.current("strength"))

    @property
    def most_shots(self) -> int:
        return self.weapon.rate if self.level else 1


@dataclass(frozen=True)
class Aim:
    """`motion` is blank, or the slug of a fire modifier."""

    hexes: int
    terrain: float = 1
    shots: int = 1
    targets: int = 1
    motion: str = ""
    size: str = "man-size"
    prone: bool = False
    immobile: bool = False


def exercised(sheet: UniverseSheet, weapon: Weapon) -> str:
    """The skill whose boost a shot uses up, or else the one that earns its experience."""
    return next((each for each in weapon.skills if each in sheet.boosts), weapon.skills[0])


def hexes_in_words(hexes: float) -> str:
    return "1 hex" if round(hexes) == 1 else f"{round(hexes):,} hexes"


def chance(rules: Rules, gunner: Gunner, aim: Aim) -> list[Modifier]:
    weapon, distance = gunner.weapon, hexes_in_words(aim.hexes)
    if (reach := weapon.reach(aim.hexes)) is None:
        raise RuleError(f"{weapon.name} cannot be used at {distance}.")
    if aim.size == "minuscule":
        raise RuleError("The target is too small to hit.")
    if not gunner.level and aim.motion in ("on-foot", "driving"):
        raise RuleError("The unskilled cannot fire while moving or driving.")

    def listed(slug: str, times: int = 1) -> Modifier:
        entry = rules.find(FireModifier, slug)
        return Modifier(entry.name, entry.value * times) if entry else Modifier(slug, 0)

    cover = int(aim.terrain * reach.terrain) if aim.terrain > 1 else 0
    found = [Modifier("Terrain", -cover), Modifier("Prone target", -cover * aim.prone)]
    if gunner.level:
        found += [
            Modifier("Dexterity", gunner.dexterity),
            Modifier("Strength", gunner.strength * reach.strength),
            Modifier(f"{rules.name(Skill, weapon.skills[0])} {gunner.level}²", gunner.level**2),
        ]
    found += [
        listed(aim.motion),
        listed("further-targets", aim.targets - 1),
        listed("recoil", (aim.shots - 1) * (weapon.recoil and not gunner.steady)),
        listed(f"{aim.size}-target"),
        listed("immobile-target", aim.immobile),
    ]
    return [Modifier(f"At {distance}", reach.chance), *nonzero(found)]
