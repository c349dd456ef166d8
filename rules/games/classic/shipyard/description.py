"""The Universal Ship Description: the book's facts, in the book's order."""

from collections.abc import Iterable, Iterator

from rules.engine.fields import signed
from rules.engine.wording import listed, times
from rules.games.classic.rules import Rules
from rules.games.classic.shipyard import kinds
from rules.games.classic.shipyard.ledger import computer_name, turret_name
from rules.games.classic.shipyard.units import counted, megacredits
from rules.games.classic.shipyard.vessel import Vessel


def describe(rules: Rules, name: str, vessel: Vessel) -> str:
    design = vessel.design
    points = f"{vessel.hull} Hull, {vessel.structure} Structure"
    price = megacredits(vessel.price)
    terms = "after the standard discount" if design.standard else "with the architect's fee"
    sentences = [
        f"The {name} is built on {vessel.tons:,} tons of hull ({points}).",
        _sentence(" ".join(design.purpose.split())),
        *_engineering(vessel),
        *_controls(rules, vessel),
        _listing("Its quarters are", quarters(vessel)),
        *_arms(rules, vessel),
        _listing("Hangars and drones:", _hangars(rules, vessel)),
        f"The hold takes {counted(vessel.cargo, 'ton')}." if vessel.cargo > 0 else "No cargo fits.",
        *_hull(rules, vessel),
        _listing("Fittings:", _fittings(rules, vessel)),
        _listing(f"Its crew of {vessel.crew_size:,} is", map(str, vessel.crew)),
        _listing("It has room for", passengers(rules, vessel)) or "It takes no passengers.",
        f"Building one takes {vessel.weeks_to_build} weeks and {price}, {terms}.",
    ]
    return f"TL{design.tech_level} {name}\n\n{' '.join(filter(None, sentences))}"


def reach(vessel: Vessel) -> str:
    """What its star drive does, or nothing."""
    if not vessel.jump:
        return ""
    travel = vessel.engineering.star_drive.travel
    if travel == "hyperspace":
        return f"{counted(vessel.jump, 'parsec')} a day"
    return f"{travel.capitalize()}-{vessel.jump}"


def performance(vessel: Vessel) -> list[str]:
    return list(filter(None, [reach(vessel), f"{vessel.thrust}-G" if vessel.thrust else ""]))


def quarters(vessel: Vessel) -> list[str]:
    design = vessel.design
    return _counts(
        (design.staterooms, "stateroom"),
        (design.barracks, "barracks bunk"),
        (design.low_berths, "low berth"),
        (design.emergency_berths, "emergency low berth"),
    )


def passengers(rules: Rules, vessel: Vessel) -> list[str]:
    design, seats = vessel.design, vessel.design.cabin_seats
    if design.cockpit:
        seats += rules.get(kinds.Cockpit, design.cockpit).passengers
    rooms = vessel.passenger_staterooms
    cabins = [f"{counted(rooms, 'passenger')} in staterooms ({2 * rooms:,} sharing)"] * bool(rooms)
    return cabins + _counts((seats, "seated passenger"), (design.low_berths, "low passenger"))


def _counts(*counts: tuple[int, str]) -> list[str]:
    return [counted(count, noun) for count, noun in counts if count]


def _sentence(text: str) -> str:
    return f"{text}." if text[-1:].isalnum() else text


def _listing(start: str, things: Iterable[str]) -> str:
    words = listed(things)
    return f"{start} {words}." if words else ""


def _engineering(vessel: Vessel) -> Iterator[str]:
    design, engineering = vessel.design, vessel.engineering
    machines = [
        (engineering.star_drive.name, engineering.jump_drive),
        ("Manoeuvre drive", engineering.manoeuvre_drive),
        (engineering.power_source.name, engineering.power_plant),
    ]
    yield _listing("It has", (f"{name.lower()} {drive.code}" for name, drive in machines if drive))
    yield _listing("They give", performance(vessel))
    uses = [f"{counted(design.weeks, 'week')} of power"] * bool(engineering.fuel_per_week)
    if engineering.fuel_per_parsec and vessel.jump:
        uses.append(f"{counted(design.parsecs, 'parsec')} of jump")
    if vessel.fuel:
        yield _listing(f"The tanks hold {counted(vessel.fuel, 'ton')}, for", uses)
    if vessel.jump and engineering.star_drive.travel == "warp":
        yield "In warp the plant burns twice as much."
    if engineering.plant_upkeep:
        cost = megacredits(engineering.plant_upkeep)
        yield f"The plant runs on {engineering.power_source.burns}, at {cost} a month."


def _controls(rules: Rules, vessel: Vessel) -> Iterator[str]:
    design, sensors = vessel.design, vessel.sensors
    if design.cockpit:
        yield f"It is flown from a {rules.name(kinds.Cockpit, design.cockpit).lower()}."
    computer = f"The computer is a {computer_name(rules, design)}"
    programs = (f"{rules.name(kinds.Software, row.program)}/{row.level}" for row in design.software)
    yield _listing(f"{computer}, running", programs) or f"{computer}."
    yield f"Its sensors are {sensors.name} (DM {signed(sensors.dm)})."


def _arms(rules: Rules, vessel: Vessel) -> Iterator[str]:
    design = vessel.design
    points = counted(vessel.hardpoints, "hardpoint")
    yield f"It has {points}, and {counted(vessel.fire_control, 'ton')} of fire control."
    turrets = [times(turret_name(rules, row), row.count) for row in design.turrets]
    bays = [times(rules.name(kinds.ShipWeapon, row.weapon), row.count) for row in design.bays]
    yield _listing("Armament:", map(str.lower, turrets + bays)) or "It is unarmed."
    shot = (
        counted(count, rules.name(kinds.ShipAmmunition, slug).lower())
        for slug, count in vessel.ammunition.items()
    )
    yield _listing("The magazines hold", shot)
    screens = (times(rules.name(kinds.Screen, row.screen), row.count) for row in design.screens)
    yield _listing("Screens:", map(str.lower, screens))


def _hangars(rules: Rules, vessel: Vessel) -> Iterator[str]:
    for row in vessel.design.hangars:
        hangar = rules.get(kinds.Hangar, row.hangar)
        name = hangar.name if hangar.name[:2].isupper() else hangar.name.lower()
        yield times(name, row.count) + (" (with craft)" if row.stocked and hangar.craft else "")
    if tons := vessel.design.custom_hangar:
        yield f"a hangar for {counted(tons, 'ton')} of craft"


def _hull(rules: Rules, vessel: Vessel) -> Iterator[str]:
    design, plate = vessel.design, "no armour"
    if design.armour:
        plate = f"{counted(vessel.armour, 'point')} of {rules.name(kinds.Armour, design.armour)}"
    yield f"Its shape is {vessel.configuration.name.lower()}, with {plate}."
    options = (rules.name(kinds.HullOption, row.option).lower() for row in design.coatings)
    yield _listing("Hull options:", options)


def _fittings(rules: Rules, vessel: Vessel) -> Iterator[str]:
    design = vessel.design
    if vessel.has_scoops and not design.count("fuel-scoops"):
        yield "fuel scoops"
    for slug in dict.fromkeys(row.component for row in design.components):
        name = times(rules.name(kinds.Component, slug).lower(), design.count(slug))
        refines = f" ({vessel.fuel_processed:,} tons a day)" if slug == "fuel-processor" else ""
        yield name + refines
    if design.module:
        yield rules.name(kinds.Module, design.module).lower()
