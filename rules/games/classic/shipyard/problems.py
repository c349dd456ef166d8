"""The design rules that a vessel breaks, each with a way to mend it."""

from collections.abc import Iterator

from rules.engine.shipyard import Problem
from rules.games.classic.rules import Rules
from rules.games.classic.shipyard import kinds, stages
from rules.games.classic.shipyard.design import Design
from rules.games.classic.shipyard.engineering import Engineering
from rules.games.classic.shipyard.ledger import hardpoints_used
from rules.games.classic.shipyard.units import counted
from rules.games.classic.shipyard.vessel import Vessel

BIS_RATING = 5
MARINES_PER_THOUSAND_TONS = 30

Dated = kinds.Part | kinds.Armour | kinds.HullOption | kinds.ShipAmmunition


def problems_of(rules: Rules, vessel: Vessel) -> list[Problem]:
    by_stage = {
        stages.HULL: _hull(rules, vessel),
        stages.DRIVES: [*_drives(rules, vessel.engineering), *_fuel(vessel)],
        stages.CONTROLS: [*_controls(rules, vessel), *_software(rules, vessel)],
        stages.CREW: _crew(rules, vessel),
        stages.FITTINGS: _fittings(vessel),
        stages.ARMS: [*_arms(rules, vessel), *_small_arms(vessel)],
    }
    return [
        Problem(stage, text) for stage, texts in by_stage.items() for text in dict.fromkeys(texts)
    ]


def suited(rules: Rules, hull: kinds.Hull) -> list[kinds.Drive]:
    """The drives that have a rating in a hull, weakest first."""
    return [drive for drive in rules.all(kinds.Drive) if drive.rating(hull.tons)]


def _too_advanced(design: Design, *parts: Dated) -> Iterator[str]:
    for part in parts:
        yield from _needs_tech_level(design, part.name, part.tech_level)


def _needs_tech_level(design: Design, name: str, tech_level: int) -> Iterator[str]:
    if tech_level > design.tech_level:
        yield f"{name} needs TL {tech_level}, and this design is TL {design.tech_level}."


def _hull(rules: Rules, vessel: Vessel) -> Iterator[str]:
    design = vessel.design
    if vessel.cargo < 0:
        yield f"The hull is overfull by {counted(-vessel.cargo, 'ton')}."
    if design.armour:
        armour = rules.get(kinds.Armour, design.armour)
        yield from _too_advanced(design, armour)
        if armour.protection * (design.layers - 1) >= vessel.armour:
            yield (
                f"{armour.name} stops at {counted(vessel.armour, 'point')} on this vessel, "
                "so the last layer adds nothing."
            )
    options = [rules.get(kinds.HullOption, row.option) for row in design.coatings]
    yield from _too_advanced(design, *options)
    yield from (
        f"{each.name} can be added only once." for each in options if options.count(each) > 1
    )


def _drives(rules: Rules, engineering: Engineering) -> Iterator[str]:
    hull, plant = engineering.hull, engineering.power_plant
    jump, manoeuvre = engineering.jump_drive, engineering.manoeuvre_drive
    if jump is None and manoeuvre is None:
        yield "A vessel with no star drive needs a manoeuvre drive."
    if manoeuvre and not engineering.thrust:
        yield _unrated(rules, f"Manoeuvre drive {manoeuvre.code}", hull)
    if jump and engineering.star_drive.travel == "hyperspace":
        if jump.portal < hull.tons:
            yield (
                f"Hyperspace drive {jump.code} opens a portal for {jump.portal:,} tons, "
                f"and this hull is {hull.tons:,}."
            )
        if manoeuvre is None:
            yield "A ship needs a manoeuvre drive to cross hyperspace."
    elif jump and not engineering.jump:
        yield _unrated(rules, f"{engineering.star_drive.name} {jump.code}", hull)
    largest = max(filter(None, (jump, manoeuvre)), key=lambda d: d.plant.tons, default=None)
    if plant is None:
        yield "Every vessel needs a power plant."
    elif largest and plant.plant.tons < largest.plant.tons:
        code = largest.code
        yield f"Power plant {plant.code} cannot feed drive {code}. Fit plant {code} or better."


def _unrated(rules: Rules, name: str, hull: kinds.Hull) -> str:
    fitting = suited(rules, hull)
    advice = f" Choose from {fitting[0].code} to {fitting[-1].code}." if fitting else ""
    return f"{name} has no rating in a hull of {hull.tons:,} tons.{advice}"


def _fuel(vessel: Vessel) -> Iterator[str]:
    design, engineering = vessel.design, vessel.engineering
    least = 1 if vessel.small_craft else 2
    if design.weeks < least and engineering.power_source.burns != "antimatter":
        yield f"The power plant needs fuel for at least {counted(least, 'week')}."
    if engineering.fuel_per_parsec and design.parsecs < vessel.jump:
        yield (
            f"Jump-{vessel.jump} needs fuel for {counted(vessel.jump, 'parsec')}, "
            f"and the tanks hold enough for {design.parsecs}."
        )


def _controls(rules: Rules, vessel: Vessel) -> Iterator[str]:
    design = vessel.design
    if vessel.small_craft and design.cockpit is None:
        yield "A small craft needs a cockpit or a cabin."
    yield from _too_advanced(design, vessel.computer)
    yield from _needs_tech_level(
        design, f"The {vessel.sensors.name} sensor set", vessel.sensors.tech_level
    )
    needed = vessel.jump
    if vessel.engineering.star_drive.travel == "hyperspace":
        needed = min(needed, 1)
    if max(design.level("jump-control"), design.level("jump-course-tape")) < needed:
        name = rules.name(kinds.Software, "jump-control")
        yield f"The star drive needs {name} at level {needed}."


def _software(rules: Rules, vessel: Vessel) -> Iterator[str]:
    design, computer = vessel.design, vessel.computer
    for row in design.software:
        program = rules.get(kinds.Software, row.program)
        version = program.version(row.level)
        name = f"{program.name}/{version.level}"
        if version.level != row.level:
            yield f"{program.name} goes no higher than level {version.level}."
        yield from _needs_tech_level(design, name, version.tech_level)
        rating = computer.rating + BIS_RATING * (design.bis and row.program == "jump-control")
        if version.rating > rating:
            yield f"{name} needs a computer of rating {version.rating}, and this one has {rating}."
    if design.level("auto-repair") and all(row.hangar != "repair-drones" for row in design.hangars):
        yield "Auto-Repair needs repair drones, which are listed with the hangars."


def _crew(rules: Rules, vessel: Vessel) -> Iterator[str]:
    design, crew = vessel.design, vessel.crew_size
    if vessel.crew_staterooms > vessel.staterooms:
        yield (
            f"A crew of {crew:,} needs {counted(vessel.crew_staterooms, 'stateroom')}, "
            f"at two to a room, and it has {vessel.staterooms:,}."
        )
    if vessel.small_craft and design.cockpit:
        cockpit = rules.get(kinds.Cockpit, design.cockpit)
        if cockpit.crew < vessel.posted("pilot"):
            yield f"It needs seats for {vessel.posted('pilot')} pilots, and has {cockpit.crew}."
    most = vessel.tons * MARINES_PER_THOUSAND_TONS // 1000
    if vessel.tons > 1000 and vessel.posted("marine") > most:
        yield f"A ship of this size may have {most} marines at most."


def _fittings(vessel: Vessel) -> Iterator[str]:
    design, shape = vessel.design, vessel.configuration
    if design.count("fuel-scoops") and shape.scoops == "impossible":
        yield f"A {shape.name.lower()} hull cannot take fuel scoops."
    if design.count("fuel-scoops") and shape.scoops == "included":
        yield f"A {shape.name.lower()} hull has fuel scoops already. Remove the second set."
    if design.module and not design.count("module-berth"):
        yield "A module needs a module berth, which is listed with the fittings."


def _arms(rules: Rules, vessel: Vessel) -> Iterator[str]:
    design = vessel.design
    if (used := hardpoints_used(design)) > vessel.hardpoints:
        yield f"Its turrets and bays need {used} hardpoints, and the hull has {vessel.hardpoints}."
    for row in design.turrets:
        mount = rules.get(kinds.Mount, row.mount)
        if len(row.weapons) > mount.weapons:
            yield f"A {mount.name.lower()} holds only {counted(mount.weapons, 'weapon')}."
        style = [rules.get(kinds.MountStyle, row.style)] if row.style else []
        weapons = (rules.get(kinds.ShipWeapon, slug) for slug in row.weapons)
        yield from _too_advanced(design, mount, *style, *weapons)
    shot = (rules.get(kinds.ShipAmmunition, slug) for slug in vessel.ammunition)
    yield from _too_advanced(design, *vessel.bays, *vessel.screens, *shot)


def _small_arms(vessel: Vessel) -> Iterator[str]:
    if not vessel.small_craft:
        return
    for bay in vessel.bays:
        if bay.energy:
            yield f"A small craft cannot take a {bay.name.lower()}."
    plant = vessel.engineering.power_plant
    beams = sum(weapon.energy for turret in vessel.turrets for weapon in turret.weapons)
    if plant and plant.energy_weapons is not None and beams > plant.energy_weapons:
        fed = counted(plant.energy_weapons, "energy weapon")
        yield f"Power plant {plant.code} can feed {fed}, and it has {beams}."
