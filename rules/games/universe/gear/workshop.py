"""Ordering a robot, and changing its systems."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import get_args

from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Flag, Option, Text, Values
from rules.engine.prompts import Build, Choose, Ledger, Pick, Steps
from rules.engine.sheet import Fact
from rules.games.universe.gear import kit, prices, robots, shop
from rules.games.universe.gear.catalogue import armor_in_words, figures
from rules.games.universe.gear.kinds import Chassis, Legality, System, Weapon
from rules.games.universe.gear.state import Robot
from rules.games.universe.options import Rules
from rules.games.universe.sheet import PURSE, UniverseSheet, UniverseTale

WRIST_CONTROLLER = 5000
_GUN, _WRIST = "gun-", "wrist-controller"
_GROUPS = ("Hardware", "Software", "Arms")


def ratings(chassis: Chassis, wear: int = 0) -> str:
    return (
        f"Strength {chassis.strength}, Dexterity {chassis.dexterity}, Agility {chassis.agility}, "
        f"{armor_in_words(chassis.projectile - wear, chassis.beam - wear)}"
    )


def owned(sheet: UniverseSheet, row: str) -> Robot:
    if row not in sheet.kit.robots:
        raise RuleError("That robot is no longer on the sheet.")
    return sheet.kit.robots[row]


def _parts(rules: Rules, chassis: Chassis | None = None, *, priced: bool = False) -> list[Option]:
    """What the `chassis` could not take even alone is barred."""

    def misfit(system: System) -> str:
        if system.price is None:
            return "Federal law forbids it."
        if chassis and system.civ > chassis.civ:
            return f"It needs a Civ Level {system.civ} robot."
        if chassis and (system.hardware > chassis.hardware or system.software > chassis.software):
            return "It is too big for this chassis."
        return ""

    def option(system: System, gun: Weapon | None = None) -> Option:
        price = (system.price or 0) + (gun.price if gun else 0)
        needs = (f"Needs {rules.name(System, slug)}." for slug in system.needs)
        hint = [
            *[f"{PURSE.show(price)}."] * priced,
            f"Hardware {system.hardware}, software {system.software}.",
            f"{figures(gun)}." if gun else system.description,
            *needs,
        ]
        armed = gun or system.arms or system.slug in ("weapon-target", "close-attack")
        group = "Arms" if armed else "Hardware" if system.hardware else "Software"
        value, name = (_GUN + gun.slug, gun.name) if gun else (system.slug, system.name)
        return Option(value, name, " ".join(hint), group=group, barred=misfit(system))

    systems = rules.all(System)
    options = [option(each) for each in systems if not each.mounts]
    options += [option(each, rules.get(Weapon, slug)) for each in systems for slug in each.mounts]
    wrist = f"{PURSE.show(WRIST_CONTROLLER)} extra. A handset and a headset come free."
    options.sort(key=lambda each: (_GROUPS.index(each.group), bool(each.barred)))
    return [*options, Option(_WRIST, "Wrist controller", wrist, group="Controllers")]


def _with(robot: Robot, picked: list[str]) -> Robot:
    guns = [each.removeprefix(_GUN) for each in picked if each.startswith(_GUN)]
    systems = [each for each in picked if each != _WRIST and not each.startswith(_GUN)]
    fittings = {"systems": dict.fromkeys(systems, 1), "weapons": dict(Counter(guns))}
    return robot.model_copy(update=fittings | {"wrist_controller": _WRIST in picked})


def _picked(robot: Robot) -> list[str]:
    guns = (_GUN + slug for slug in robot.weapons)
    return [*robot.systems, *guns, *[_WRIST] * robot.wrist_controller]


def _fit(rules: Rules, robot: Robot, price: Callable[[Robot], int], *, new: bool) -> Steps[Robot]:
    chassis = rules.get(Chassis, robot.chassis)
    has = _picked(robot)

    def account(picked: list[str]) -> Ledger:
        plan = _with(robot, [*has, *picked])
        facts = [
            Fact("Hardware", f"{robots.hardware(rules, plan)} of {chassis.hardware}"),
            Fact("Software", f"{robots.software(rules, plan)} of {chassis.software}"),
            Fact("List price", PURSE.show(price(plan))),
        ]
        return Ledger(facts, robots.problems(rules, plan))

    parts = [each for each in _parts(rules, chassis, priced=not new) if each.value not in has]
    text = "The chassis’s price covers whatever systems fit in it." * new
    asked = Pick("systems", "Which systems?", parts, 0, len(parts), text=text, account=account)
    return _with(robot, [*has, *(yield from asked)])


def build_robot(tale: UniverseTale) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    models = [
        Option(
            each.slug,
            each.name,
            f"{PURSE.show(each.price)}. Hardware {each.hardware}, software {each.software}. "
            f"{ratings(each)}.",
            group=f"Civ Level {each.civ}",
        )
        for each in rules.all(Chassis)
    ]
    chassis = rules.get(Chassis, (yield from Choose("chassis", "Which chassis?", models)))

    def listed(plan: Robot) -> int:
        return chassis.price + WRIST_CONTROLLER * plan.wrist_controller

    robot = yield from _fit(rules, Robot(chassis=chassis.slug), listed, new=True)
    laws = (chassis.legality, *(weapon.legality for weapon, _ in robots.arms(rules, robot)))
    strictest = max(laws, key=get_args(Legality).index)
    goods = chassis.model_copy(update={"price": listed(robot), "legality": strictest})

    def account(values: Values) -> Ledger:
        if values["how"] == "given":
            return Ledger([Fact("Price", "Nothing")])
        quote = prices.quote(rules, goods, values)
        facts = [
            Fact("Price here", PURSE.show(quote.price)),
            Fact("Purse", PURSE.show(sheet.money)),
        ]
        poor = values["how"] == "bought" and quote.price > sheet.money
        trouble = quote.barred or "That is more than the purse holds." * poor
        return Ledger(facts, [trouble] if trouble else [])

    ways = [
        Option("bought", "Bought at the usual price"),
        Option("haggled", "Bought at a rolled price"),
        Option("given", "Given, lent or found"),
    ]
    fields: list[Field] = [
        Text("name", "Its name", 60, default=chassis.name, required=True),
        Choice("how", "It is", ways, default="bought"),
        *prices.PLACE,
        *(replace(term, group="For a rolled price", folded=True) for term in shop.TERMS),
    ]
    asked = yield from Build("order", "The order", fields, account=account)
    robot.name = asked["name"]
    if asked["how"] == "haggled":
        price = yield from shop.actual_price(tale, goods, asked)
        if not (yield from shop.close_deal(tale, robot.name, price)):
            return
    elif asked["how"] == "bought":
        price = prices.quote(rules, goods, asked).price
        kit.pay(sheet, price, robot.name)
        tale.tell(f"Bought {robot.name} for {PURSE.show(price)}. Delivery takes a week.")
    else:
        tale.tell(f"{robot.name} joins {sheet.name or 'its owner'}.")
    robots.adopt(sheet, robot)


def refit_robot(tale: UniverseTale) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    old = owned(sheet, tale.argument)

    def price(plan: Robot) -> int:
        wrist = plan.wrist_controller and not old.wrist_controller
        return robots.worth(rules, plan, old) + WRIST_CONTROLLER * wrist

    kept = _picked(old)
    if fitted := [replace(each, barred="") for each in _parts(rules) if each.value in kept]:
        out = yield from Pick("out", "Take anything out?", fitted, 0, len(fitted))
        kept = [each for each in kept if each not in out]
    robot = yield from _fit(rules, _with(old, kept), price, new=False)
    if cost := price(robot):
        pays = Flag("pay", f"Pay {PURSE.show(cost)}", default=True, help="Untick it for spares.")
        if (yield from Build("pay", "The bill", [pays]))["pay"]:
            kit.pay(sheet, cost, "The refit")
    sheet.kit.robots[tale.argument] = robot
    tale.tell(f"{robot.name} is refitted, at half an hour for each point changed.")


def part_with_robot(tale: UniverseTale) -> Steps[None]:
    robot = owned(tale.sheet, tale.argument)
    yield from Build("sure", f"Part with {robot.name}?", [], text="It leaves the sheet.")
    del tale.sheet.kit.robots[tale.argument]
    tale.tell(f"{robot.name} is gone.")
