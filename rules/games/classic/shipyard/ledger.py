"""Every line of a design's bill: the tons that it takes and the credits that it costs."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from math import ceil

from rules.engine.wording import times
from rules.games.classic.rules import Rules
from rules.games.classic.shipyard import kinds
from rules.games.classic.shipyard.design import Design, Turrets
from rules.games.classic.shipyard.engineering import ZERO, Engineering
from rules.games.classic.shipyard.units import counted, exact, percent

LAYER_PERCENT = 5
BRIDGE_PER_TON = 5_000
COCKPIT_PER_20_TONS = 100_000
COMPUTER_OPTION_PERCENT = 50
HANGAR_ROOM = Decimal("1.3")
HANGAR_PER_TON = 200_000
DISCOUNT_PERCENT = 10
ARCHITECT_PERCENT = 1


@dataclass(frozen=True)
class Item:
    """A `net` item is outside both the standard discount and the architect's fee."""

    label: str
    tons: Decimal = ZERO
    price: int = 0
    net: bool = False


def items(rules: Rules, engineering: Engineering) -> list[Item]:
    design, hull = engineering.design, engineering.hull
    bill = [
        *_hull(rules, design, hull),
        *_drives(engineering),
        *_controls(rules, design, hull),
        *_rooms(rules, design),
        *_hangars(rules, design, hull),
        *_arms(rules, design, hull),
    ]
    listed = sum(item.price for item in bill if not item.net)
    if design.standard:
        return [*bill, Item("Standard design, 10% off", price=-percent(listed, DISCOUNT_PERCENT))]
    return [*bill, Item("Architect's fee, 1%", price=percent(listed, ARCHITECT_PERCENT))]


def hardpoints(hull: kinds.Hull) -> int:
    return max(hull.tons // 100, 1)


def hardpoints_used(design: Design) -> int:
    return sum(row.count for row in design.turrets) + sum(row.count for row in design.bays)


def computer_name(rules: Rules, design: Design) -> str:
    return rules.name(kinds.Computer, design.computer) + "/bis" * design.bis + "/fib" * design.fib


def turret_name(rules: Rules, row: Turrets) -> str:
    style = [rules.name(kinds.MountStyle, row.style)] if row.style else []
    mount = " ".join([*style, rules.name(kinds.Mount, row.mount)]).capitalize()
    arms = [
        times(rules.name(kinds.ShipWeapon, slug).lower(), row.weapons.count(slug))
        for slug in dict.fromkeys(row.weapons)
    ]
    return f"{mount} ({', '.join(arms) or 'empty'})"


def _pieces(part: kinds.Part, count: int = 1) -> Item:
    return Item(times(part.name, count), exact(part.tons) * count, part.price * count)


def _hull(rules: Rules, design: Design, hull: kinds.Hull) -> Iterator[Item]:
    shape = rules.get(kinds.Configuration, design.configuration)
    yield Item(f"{hull.name}, {shape.name.lower()}", price=percent(hull.price, shape.price_percent))
    if design.armour:
        armour = rules.get(kinds.Armour, design.armour)
        layer = max(Decimal(hull.tons * LAYER_PERCENT) / 100, Decimal(1))
        price = percent(hull.price, armour.price_percent * design.layers)
        label = f"{armour.name}, {counted(design.layers, 'layer')}"
        yield Item(label, layer * design.layers, price)
    for row in design.coatings:
        option = rules.get(kinds.HullOption, row.option)
        yield Item(option.name, price=option.price * hull.tons)


def _drives(engineering: Engineering) -> Iterator[Item]:
    if (drive := engineering.jump_drive) and drive.jump:
        label = f"{engineering.star_drive.name} {drive.code}"
        yield Item(label, engineering.jump_drive_tons, drive.jump.price)
    if drive := engineering.manoeuvre_drive:
        machine = drive.manoeuvre
        yield Item(f"Manoeuvre drive {drive.code}", exact(machine.tons), machine.price)
    if drive := engineering.power_plant:
        source = engineering.power_source
        price = drive.plant.price * source.size
        yield Item(f"{source.name} {drive.code}", engineering.plant_tons, price)
    if engineering.fuel:
        yield Item("Fuel tanks", engineering.fuel)
    if engineering.radioactives:
        yield Item("Store for radioactives", engineering.radioactives)


def _controls(rules: Rules, design: Design, hull: kinds.Hull) -> Iterator[Item]:
    if not hull.small_craft:
        yield Item("Bridge", Decimal(hull.bridge_tons), hull.tons * BRIDGE_PER_TON)
    elif design.cockpit:
        cockpit = rules.get(kinds.Cockpit, design.cockpit)
        yield Item(cockpit.name, exact(cockpit.tons), ceil(hull.tons / 20) * COCKPIT_PER_20_TONS)
    computer = rules.get(kinds.Computer, design.computer)
    price = percent(computer.price, 100 + COMPUTER_OPTION_PERCENT * (design.bis + design.fib))
    yield Item(f"Computer {computer_name(rules, design)}", exact(computer.tons), price)
    for row in design.software:
        program = rules.get(kinds.Software, row.program)
        version = program.version(row.level)
        yield Item(f"{program.name}/{version.level}", price=version.price)
    sensors = rules.get(kinds.Sensors, design.sensors)
    yield Item(f"{sensors.name} sensors", exact(sensors.tons), sensors.price)


def _rooms(rules: Rules, design: Design) -> Iterator[Item]:
    rooms = [
        ("cabin-seat", design.cabin_seats),
        ("stateroom", design.staterooms),
        ("low-berth", design.low_berths),
        ("emergency-low-berth", design.emergency_berths),
        ("barracks-bunk", design.barracks),
        *((row.component, row.count) for row in design.components),
    ]
    for slug, count in rooms:
        if count:
            yield _pieces(rules.get(kinds.Component, slug), count)
    if design.module:
        module = rules.get(kinds.Module, design.module)
        yield Item(module.name, price=module.price, net=True)


def _hangars(rules: Rules, design: Design, hull: kinds.Hull) -> Iterator[Item]:
    for row in design.hangars:
        hangar = rules.get(kinds.Hangar, row.hangar)
        if hangar.hull_percent:
            tons = Decimal(hull.tons * hangar.hull_percent * row.count) / 100
            yield Item(times(hangar.name, row.count), tons, ceil(tons * hangar.price))
        else:
            yield _pieces(hangar, row.count)
        if row.stocked and hangar.craft:
            craft = rules.get(kinds.CommonVessel, hangar.craft)
            price = craft.printed.price * row.count
            yield Item(times(craft.name, row.count), price=price, net=True)
    if design.custom_hangar:
        tons = design.custom_hangar * HANGAR_ROOM
        label = f"Hangar for {counted(design.custom_hangar, 'ton')} of craft"
        yield Item(label, tons, ceil(tons * HANGAR_PER_TON))


def _arms(rules: Rules, design: Design, hull: kinds.Hull) -> Iterator[Item]:
    for turrets in design.turrets:
        yield _turrets(rules, turrets, design.spare_fire_control)
    for bays in design.bays:
        bay = _pieces(rules.get(kinds.ShipWeapon, bays.weapon), bays.count)
        yield Item(bay.label, bay.tons + bays.count, bay.price)
    spare = hardpoints(hull) - hardpoints_used(design)
    if design.spare_fire_control and spare > 0:
        yield Item(f"Fire control for {counted(spare, 'empty hardpoint')}", Decimal(spare))
    for screens in design.screens:
        yield _pieces(rules.get(kinds.Screen, screens.screen), screens.count)
    for rounds in design.ammunition:
        shot = rules.get(kinds.ShipAmmunition, rounds.ammunition)
        tons = Decimal(ceil(rounds.count / shot.per_ton))
        yield Item(times(shot.name, rounds.count), tons, shot.price * rounds.count, net=True)


def _turrets(rules: Rules, row: Turrets, fire_control: bool) -> Item:
    """A turret's ton is its fire control. A fixed mounting has that only when all hardpoints do."""
    mount = rules.get(kinds.Mount, row.mount)
    tons, price = mount.tons, mount.price
    if row.style:
        style = rules.get(kinds.MountStyle, row.style)
        tons, price = style.tons, percent(price, style.price_percent) + style.price
    price += sum(rules.get(kinds.ShipWeapon, slug).price for slug in row.weapons)
    each = exact(max(tons, int(fire_control)))
    return Item(times(turret_name(rules, row), row.count), each * row.count, price * row.count)
