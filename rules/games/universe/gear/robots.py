"""What fits in a robot, and what it can then do."""

from collections import Counter
from collections.abc import Iterable

from rules.engine.errors import RuleError
from rules.engine.sheet import add_row
from rules.games.universe.gear.kinds import HIGHEST_CIV, Chassis, System, Weapon
from rules.games.universe.gear.state import MOST_ROBOTS, Robot, works
from rules.games.universe.kinds import Skill
from rules.games.universe.options import Rules
from rules.games.universe.sheet import UniverseSheet

MOUNT = "weapon"
LEVELS_UNDER_MAXIMUM = 2


def working(sheet: UniverseSheet) -> list[Robot]:
    return [robot for robot in sheet.kit.robots.values() if works(robot.damage)]


def fitted(rules: Rules, robot: Robot) -> list[System]:
    """With one weapon system for each mounted gun."""
    slugs = [*Counter(robot.systems).elements(), *[MOUNT] * sum(robot.weapons.values())]
    return [system for slug in slugs if (system := rules.find(System, slug))]


def abilities(rules: Rules, robot: Robot) -> list[System]:
    """The systems fitted, and all that they include."""
    found, waiting = {}, fitted(rules, robot)
    while waiting:
        system = waiting.pop(0)
        if system.slug not in found:
            found[system.slug] = system
            waiting += [rules.get(System, slug) for slug in system.includes]
    return list(found.values())


def can(rules: Rules, robot: Robot, system: str) -> bool:
    return any(each.slug == system for each in abilities(rules, robot))


def hardware(rules: Rules, robot: Robot) -> int:
    return sum(system.hardware for system in fitted(rules, robot))


def software(rules: Rules, robot: Robot) -> int:
    paid = (s for s in fitted(rules, robot) if not can(rules, robot, s.free_with or ""))
    return sum(system.software for system in paid)


def problems(rules: Rules, robot: Robot) -> list[str]:
    chassis = rules.find(Chassis, robot.chassis)
    if chassis is None:
        return ["These rules have no such chassis."]
    found = [
        f"{what} comes to {used}, and the {chassis.name} holds {room}."
        for what, used, room in (
            ("Hardware", hardware(rules, robot), chassis.hardware),
            ("Software", software(rules, robot), chassis.software),
        )
        if used > room
    ]
    for system in dict.fromkeys(fitted(rules, robot)):
        if system.price is None:
            found.append(f"The {system.name} system is banned.")
        if system.civ > chassis.civ:
            found.append(f"The {system.name} system needs a Civ Level {system.civ} robot.")
        found += [
            f"The {system.name} system needs the {rules.name(System, slug)} system."
            for slug in system.needs
            if not can(rules, robot, slug)
        ]
    if robot.wrist_controller and chassis.civ < HIGHEST_CIV:
        found.append(f"A wrist controller needs a Civ Level {HIGHEST_CIV} robot.")
    return found


def worth(rules: Rules, robot: Robot, already: Robot | None = None) -> int:
    """What its systems cost when bought by themselves, apart from those that it had `already`."""
    already = already or Robot()
    systems = Counter(fitted(rules, robot)) - Counter(fitted(rules, already))
    guns = Counter(robot.weapons) - Counter(already.weapons)
    return sum(system.price or 0 for system in systems.elements()) + sum(
        rules.get(Weapon, slug).price for slug in guns.elements()
    )


def arms(rules: Rules, robot: Robot) -> list[tuple[Weapon, int]]:
    """Each weapon that it can aim, with its Skill Level."""
    carried = [
        (slug, system.own_level)
        for system in abilities(rules, robot)
        if all(can(rules, robot, needed) for needed in system.needs)
        for slug in (*system.arms, *(robot.weapons if system.slug == MOUNT else ()))
    ]
    return [
        (weapon, level or max(rules.get(Skill, weapon.skills[0]).maximum - LEVELS_UNDER_MAXIMUM, 1))
        for slug, level in dict(carried).items()
        if (weapon := rules.find(Weapon, slug))
    ]


def close_strength(rules: Rules, robot: Robot) -> int:
    chassis = rules.get(Chassis, robot.chassis)
    if not can(rules, robot, "close-attack"):
        return chassis.strength
    ratings = (chassis.strength, chassis.dexterity, chassis.agility)
    return sum(min(rating, chassis.strength) for rating in ratings)


def assembled(
    rules: Rules, chassis: str, systems: Iterable[str], weapons: Iterable[str] = ()
) -> Robot:
    return Robot(
        name=rules.name(Chassis, chassis),
        chassis=chassis,
        systems=dict.fromkeys(systems, 1),
        weapons=dict(Counter(weapons)),
    )


def adopt(sheet: UniverseSheet, robot: Robot) -> None:
    if len(sheet.kit.robots) >= MOST_ROBOTS:
        raise RuleError(f"A character owns at most {MOST_ROBOTS} robots.")
    add_row(sheet.kit.robots, robot)


def give_robot(
    rules: Rules,
    sheet: UniverseSheet,
    chassis: str,
    systems: Iterable[str],
    weapons: Iterable[str] = (),
) -> str:
    """A robot as a profession grants it, whether or not it could be bought so."""
    robot = assembled(rules, chassis, systems, weapons)
    adopt(sheet, robot)
    return robot.name
