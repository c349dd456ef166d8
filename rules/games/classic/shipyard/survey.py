"""A design as the shipyard's pages show it."""

from collections.abc import Iterator
from decimal import Decimal

from rules.engine.fields import signed
from rules.engine.shipyard import Figure, Line, Survey
from rules.games.classic.rules import Rules
from rules.games.classic.shipyard import stages
from rules.games.classic.shipyard.description import passengers, performance
from rules.games.classic.shipyard.design import Design
from rules.games.classic.shipyard.kinds import Printed
from rules.games.classic.shipyard.ledger import computer_name, hardpoints_used
from rules.games.classic.shipyard.problems import problems_of, suited
from rules.games.classic.shipyard.units import counted, exact, megacredits, number
from rules.games.classic.shipyard.vessel import Vessel, as_printed, by_the_rules, common_vessel

PRINTED_PRECISION = 500
"""The book prints prices to the nearest thousand credits."""


def survey(rules: Rules, design: Design) -> Survey:
    built = vessel = by_the_rules(rules, design)
    problems, differences = problems_of(rules, built), []
    if common := common_vessel(rules, design):
        vessel = as_printed(built, common.printed)
        broken = (problem.text for problem in problems)
        differences = [*_differences(built, common.printed), *broken, *common.remarks]
        problems = []
    lines = [
        Line(item.label, _tons(item.tons), megacredits(item.price) if item.price else "")
        for item in built.items
    ]
    summary = [counted(vessel.tons, "ton"), *performance(vessel), megacredits(vessel.price)]
    return Survey(
        summary=" · ".join([f"TL {design.tech_level}", *summary]),
        purpose=design.purpose,
        headline=[
            Figure("Cargo", f"{number(vessel.cargo)} t"),
            Figure("Price", megacredits(vessel.price)),
            Figure("Crew", f"{vessel.crew_size:,}"),
            Figure("Fuel", f"{number(vessel.fuel)} t"),
            Figure("Build", f"{vessel.weeks_to_build} wk"),
        ],
        figures=_figures(rules, vessel),
        notes=_notes(rules, vessel),
        room="Tons",
        ledger=[*lines[:-1], Line("Left for cargo", number(built.cargo), ""), lines[-1]],
        total=Line("By the design rules", number(built.tons), megacredits(built.price)),
        problems=problems,
        differences=differences,
    )


def _tons(tons: Decimal) -> str:
    return number(tons) if tons else ""


def _figures(rules: Rules, vessel: Vessel) -> list[Figure]:
    design = vessel.design
    yard = "A class A starport" if design.jump_drive else "A class A or B starport"
    plans = "" if design.standard else ", after a month for the plans"
    return [
        Figure("Performance", ", ".join(performance(vessel)) or "It cannot move"),
        Figure("Toughness", _toughness(vessel)),
        Figure("Crew", ", ".join(map(str, vessel.crew))),
        Figure("Passengers", ", ".join(passengers(rules, vessel)) or "None"),
        Figure("Built at", f"{yard}, in {vessel.weeks_to_build} weeks{plans}"),
    ]


def _toughness(vessel: Vessel) -> str:
    return f"Hull {vessel.hull}, Structure {vessel.structure}, armour {vessel.armour}"


def _notes(rules: Rules, vessel: Vessel) -> dict[str, str]:
    design, drives = vessel.design, suited(rules, vessel.engineering.hull)
    moves = ", ".join([*performance(vessel), f"{counted(vessel.fuel, 'ton')} of fuel"])
    fitting = f". Drives {drives[0].code} to {drives[-1].code} suit this hull" if drives else ""
    carried = len(design.components) + len(design.hangars) + bool(design.custom_hangar)
    standing = "standard" if design.standard else "new"
    rooms = counted(vessel.passenger_staterooms, "stateroom")
    return {
        stages.PURPOSE: f"TL {design.tech_level}, a {standing} design",
        stages.HULL: f"{counted(vessel.tons, 'ton')}: {_toughness(vessel)}",
        stages.DRIVES: moves + fitting,
        stages.CONTROLS: f"{computer_name(rules, design)}, rating {vessel.computer.rating}; "
        f"sensors DM {signed(vessel.sensors.dm)}",
        stages.CREW: f"A crew of {vessel.crew_size:,}, and {rooms} to spare",
        stages.FITTINGS: counted(carried, "item") if carried else "None",
        stages.ARMS: f"{hardpoints_used(design)} of {counted(vessel.hardpoints, 'hardpoint')} used",
    }


def _differences(built: Vessel, printed: Printed) -> Iterator[str]:
    if abs(built.price - printed.price) > PRINTED_PRECISION:
        ours, theirs = megacredits(built.price), megacredits(printed.price)
        yield f"Price: {theirs} as printed, and {ours} by the design rules."
    kept = [
        ("Tons of cargo", exact(printed.cargo), built.cargo),
        ("Tons of fuel", exact(printed.fuel), built.fuel),
        ("Jump", Decimal(printed.jump), Decimal(built.jump)),
        ("Thrust", Decimal(printed.thrust), Decimal(built.thrust)),
        ("Armour", Decimal(printed.armour), Decimal(built.armour)),
    ]
    for label, book, ruled in kept:
        if book != ruled:
            yield f"{label}: {number(book)} as printed, and {number(ruled)} by the design rules."
    corrected = [
        ("Hull and Structure", printed.hull, built.hull),
        ("Crew", printed.crew, built.crew_size),
        ("Weeks to build", printed.weeks, built.weeks_to_build),
    ]
    for label, slip, right in corrected:
        if slip != right:
            yield f"{label}: printed as {slip}, and corrected to {right}."
