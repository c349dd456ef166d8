"""Gear and robots on the sheet."""

from collections.abc import Mapping, Sequence

from rules.engine.errors import RuleError
from rules.engine.feature import Feature
from rules.engine.fields import Amount, Choice, Field, Number, Option, Text
from rules.engine.procedure import Procedure
from rules.engine.prompts import Choose, Steps
from rules.engine.sheet import Action, Editor, Fact, Facts, Line, Listing, Rows, Section
from rules.engine.wording import joined, times
from rules.games.universe.gear import kit, load, outfit, repair, robots, shop, workshop
from rules.games.universe.gear.catalogue import article, figures, on_offer
from rules.games.universe.gear.chapter import robot_skills
from rules.games.universe.gear.kinds import KINDS, Attire, Chassis, Vehicle, Weapon
from rules.games.universe.gear.state import (
    DAMAGES,
    MOST_OF_ONE,
    MOST_ROWS,
    Hardware,
    Item,
    Place,
    Robot,
    works,
)
from rules.games.universe.options import Rules
from rules.games.universe.sheet import PURSE, UniverseSheet, UniverseTale

GEAR, ROBOTS = "gear", "robots"
_PLACES: dict[Place, str] = {"worn": "Worn", "carried": "Carried", "stowed": "Stowed"}


def _move_item(tale: UniverseTale) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    item = sheet.kit.items.get(tale.argument)
    if item is None:
        raise RuleError("That is no longer on the sheet.")
    goods = article(rules, item.name)
    places = [p for p in _PLACES if p != item.place and (p != "worn" or isinstance(goods, Attire))]
    chosen = yield from Choose(
        "place", f"{item.name} is now", [Option(p, _PLACES[p]) for p in places]
    )
    if isinstance(goods, Attire) and chosen == "worn":
        repair.single_out(sheet, item)
        for other, attire in kit.worn(rules, sheet):
            if attire.suit and goods.suit:
                other.place = "stowed"
    item.place = next(place for place in places if place == chosen)
    tale.tell(f"{item.name} is {chosen}.")


def _upkeep(thing: Hardware, address: str, *, armored: bool) -> list[Action]:
    if thing.damage == "total":
        return []
    hit = [Action("Damage", "damage-gear", address)] * armored
    return hit + [Action("Repair", "repair", address)] * bool(thing.damage or thing.wear)


def _hint(thing: Hardware, *parts: str) -> str:
    told = (DAMAGES[thing.damage] if thing.damage else "", *parts, thing.note)
    return joined(*told)


def _item_line(rules: Rules, row: str, item: Item) -> Line:
    goods = article(rules, item.name)
    actions = _upkeep(item, f"item:{row}", armored=isinstance(goods, Vehicle))
    if isinstance(goods, Attire):
        actions.insert(
            0, Action("Take off" if item.place == "worn" else "Put on", "move-item", row)
        )
    elif goods and goods.weight:
        actions.insert(0, Action("Carry" if item.place == "stowed" else "Stow", "move-item", row))
    verb = ""
    if isinstance(goods, Weapon) and goods.ranges and works(item.damage) and item.place != "stowed":
        verb = "Throw" if goods.thrown else "Fire"
    return Line(
        times(item.name, item.quantity),
        verb,
        _hint(item, figures(goods, item.wear) if goods else ""),
        roll=f"fire:{goods.slug}" if goods and verb else "",
        entry=(goods.kind, goods.slug) if goods else None,
        actions=actions,
    )


def _gear(rules: Rules, sheet: UniverseSheet) -> Section:
    gravity = sheet.kit.gravity / 100
    carried = load.load(rules, sheet, gravity)
    facts = [
        Fact("Money", PURSE.show(sheet.money)),
        Fact("Load", f"{carried.kilograms:g} kg, {carried.burden.lower()}"),
    ]
    if carried.free is not None:
        free, most, lift = (f"{carried.free * n:.0f} kg" for n in (1, load.HINDERED, load.LIFTED))
        facts.append(Fact(f"At {gravity:g}G", f"{free} freely, {most} hindered, {lift} lifted"))
    listings = [
        Listing(lines, title)
        for place, title in _PLACES.items()
        if (
            lines := [
                _item_line(rules, row, item)
                for row, item in sheet.kit.items.items()
                if item.place == place
            ]
        )
    ]
    suits = sum(attire.suit for _, attire in kit.worn(rules, sheet))
    return Section(
        GEAR,
        "Gear",
        [Facts(facts), *(listings or [Listing([], empty="Nothing yet. The shop has plenty.")])],
        actions=[Action("Haggle", "haggle"), Action("Build a robot", "build-robot")],
        advice=["Only one suit can be worn at a time."] * (suits > 1),
    )


def _robot_line(rules: Rules, sheet: UniverseSheet, row: str, robot: Robot) -> Line:
    chassis = rules.find(Chassis, robot.chassis)
    keys = {system.slug: key for key, system in robot_skills(rules, sheet, row).items()}
    parts = [
        Line(
            system.name,
            str(system.own_level or (f"+{system.levels}" if system.levels else "")),
            roll=keys.get(system.slug, ""),
            entry=(system.kind, system.slug),
        )
        for system in robots.abilities(rules, robot)
        if not system.mounts
    ]
    parts += [
        Line(weapon.name, str(level), entry=(weapon.kind, weapon.slug))
        for weapon, level in robots.arms(rules, robot)
    ]
    return Line(
        robot.name,
        chassis.name if chassis and chassis.name != robot.name else "",
        _hint(
            robot,
            workshop.ratings(chassis, robot.wear) if chassis else "",
            "Wrist controller" * robot.wrist_controller,
        ),
        entry=(chassis.kind, chassis.slug) if chassis else None,
        actions=[
            Action("Refit", "refit-robot", row),
            *_upkeep(robot, f"robot:{row}", armored=True),
            Action("Part with", "part-with-robot", row),
        ],
        children=parts,
    )


def _condition(path: str = "", group: str = "") -> list[Field]:
    states = [Option(damage, words) for damage, words in DAMAGES.items()]
    return [
        Choice(f"{path}damage", "State", states, group=group),
        Number(f"{path}wear", "Armor lost", 0, 99, group=group),
        Text(f"{path}note", "Note", 300, group=group),
    ]


class Gear(Feature):
    kinds = KINDS
    procedures = {
        "haggle": Procedure("Haggle", shop.haggle, "changes"),
        outfit.STARTING_KIT: Procedure("Buy a starting kit", outfit.buy_a_kit, "changes"),
        "move-item": Procedure("Carry or stow", _move_item, "changes"),
        "repair": Procedure("Repair", repair.repair, "changes"),
        "build-robot": Procedure("Build a robot", workshop.build_robot, "changes"),
        "refit-robot": Procedure("Refit a robot", workshop.refit_robot, "changes"),
        "part-with-robot": Procedure("Part with a robot", workshop.part_with_robot, "changes"),
    }

    def sections(self, rules: Rules, sheet: UniverseSheet) -> Sequence[Section]:
        if sheet.harm.beast or not sheet.scores:
            return ()
        lines = [_robot_line(rules, sheet, *each) for each in sheet.kit.robots.items()]
        return [_gear(rules, sheet), *[Section(ROBOTS, "Robots", [Listing(lines)])] * bool(lines)]

    def editors(self, rules: Rules, sheet: UniverseSheet) -> Mapping[str, Editor]:
        if sheet.harm.beast:
            return {}
        names = [goods.name for goods in on_offer(rules)]
        places = [Option(place, words) for place, words in _PLACES.items()]
        columns = [
            Text("name", "Item", required=True, suggestions=names),
            Number("quantity", "How many", 0, MOST_OF_ONE, default=1),
            Choice("place", "Where", places, default="carried"),
            *_condition(),
        ]
        gravity = Amount("kit.gravity", "Gravity here, in G", 2, default=100)
        editors = {
            GEAR: Editor([PURSE.field, gravity], [Rows("kit.items", "Gear", columns, MOST_ROWS)])
        }
        if sheet.kit.robots:
            editors[ROBOTS] = Editor(
                [
                    field
                    for row, robot in sheet.kit.robots.items()
                    for field in (
                        Text(f"kit.robots.{row}.name", "Name", 60, required=True, group=robot.name),
                        *_condition(f"kit.robots.{row}.", robot.name),
                    )
                ]
            )
        return editors


FEATURES: list[Feature] = [Gear(), kit.Possessions()]
