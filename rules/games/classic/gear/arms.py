"""The attacks that a character has: weapons at hand, bare hands, and a species' own."""

from dataclasses import dataclass

from rules.engine.entries import slugify
from rules.engine.errors import RuleError
from rules.games.classic.bestiary.state import NaturalAttack
from rules.games.classic.gear.kinds import Weapon, WeaponAspect
from rules.games.classic.gear.kit import Held, of_kind
from rules.games.classic.gear.stock import stock
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import ClassicSheet
from rules.games.classic.skills.levels import level
from rules.games.classic.species.kinds import Trait
from rules.games.classic.species.traits import traits_of

THROWING = "athletics"
BEAST = "weapon:beast:"
MOUNTED = "weapon:mounted:"
MELEE_CLASSES = ("close-quarters", "extended-reach")


@dataclass(frozen=True)
class Arm:
    """One way to attack. `key` is its subject key."""

    key: str
    name: str
    weapon: Weapon
    held: Held | None = None
    thrown: bool = False
    natural: bool = False
    dm: int = 0
    count: int = 1

    @property
    def title(self) -> str:
        return f"{self.name}, thrown" if self.thrown else self.name

    @property
    def in_melee(self) -> bool:
        return self.weapon.use in ("unarmed", "melee") and not self.thrown


def aspects_of(rules: Rules, weapon: Weapon) -> list[WeaponAspect]:
    return [rules.get(WeaponAspect, aspect) for aspect in weapon.aspects]


def arms_of(rules: Rules, held: Held, weapon: Weapon) -> list[Arm]:
    """The usual attack with a weapon in the kit, then its throw if it has one."""
    key, name = f"weapon:{held.row}", held.name
    throwable = weapon.thrown_class or any(aspect.thrown for aspect in aspects_of(rules, weapon))
    thrown = [Arm(f"{key}:thrown", name, weapon, held, thrown=True)] if throwable else []
    return [Arm(key, name, weapon, held), *thrown]


def natural_weapon(rules: Rules, slug: str) -> Weapon:
    """A trait's attack in the shape of a weapon. It has one range, at which it is Average."""
    trait = rules.get(Trait, slug)
    if trait.attack is None:
        raise RuleError(f"{trait.name} is not an attack.")
    return Weapon(
        **trait.model_dump(include={"slug", "name", "source", "description"}),
        shelf="Natural weapons",
        use="melee" if slugify(trait.attack.range) in ("personal", "close") else "ranged",
        skills=(trait.attack.skill,),
        damage=trait.attack.damage,
    )


def beast_arm(key: str, attack: NaturalAttack) -> Arm:
    name = attack.name[:120] or "Attack"
    weapon = Weapon(
        slug="natural-attack",
        name=name,
        source="The sheet",
        description=name,
        shelf="Natural weapons",
        use="melee" if attack.weapon_class in MELEE_CLASSES else "ranged",
        skills=("natural-weapons",),
        damage=None if attack.damage == "0" else attack.damage,
        weapon_class=attack.weapon_class,
        on_hit=attack.on_hit,
    )
    return Arm(key, name, weapon, natural=True, dm=attack.dm, count=attack.count)


def beast_arms(sheet: ClassicSheet) -> list[Arm]:
    attacks = sheet.beast.attacks if sheet.beast else {}
    return [beast_arm(BEAST + row, attack) for row, attack in attacks.items() if attack.count]


def mounted_arm(weapon: Weapon) -> Arm:
    """A weapon fixed to a vehicle, which bears its weight and feeds it."""
    return Arm(MOUNTED + weapon.slug, weapon.name, weapon)


def bodily_arms(rules: Rules, sheet: ClassicSheet) -> list[Arm]:
    if own := beast_arms(sheet):
        return own
    home = stock(rules).home
    bare = [w for w in rules.all(Weapon) if w.use == "unarmed" and w.catalogue == home]
    return [Arm("weapon:unarmed", weapon.name, weapon) for weapon in bare[:1]] + [
        Arm(f"weapon:trait:{t.slug}", t.name, natural_weapon(rules, t.slug), natural=True)
        for t in traits_of(rules, sheet)
        if t.attack
    ]


def every_arm(rules: Rules, sheet: ClassicSheet) -> list[Arm]:
    """Stowed weapons included."""
    owned = of_kind(rules, sheet, Weapon)
    return [
        *(arm for held, weapon in owned for arm in arms_of(rules, held, weapon)),
        *bodily_arms(rules, sheet),
    ]


def arm_for(rules: Rules, sheet: ClassicSheet, key: str) -> Arm:
    if key.startswith(MOUNTED):
        return mounted_arm(rules.get(Weapon, key.removeprefix(MOUNTED)))
    arm = next((arm for arm in every_arm(rules, sheet) if arm.key == key), None)
    if arm is None:
        raise RuleError("There is no such weapon on this sheet.")
    if arm.held and not arm.held.usable:
        raise RuleError(f"The {arm.name} is stowed: carry it first.")
    return arm


def best_skill(rules: Rules, sheet: ClassicSheet, arm: Arm) -> str:
    def rank(skill: str) -> int:
        held = level(rules, sheet, skill)
        return -1 if held is None else held

    return THROWING if arm.thrown else max(arm.weapon.skills, key=rank)
