from collections.abc import Sequence

from rules.engine.fields import Amount, Choice, Field, Flag, Number, Option, Text, signed
from rules.engine.shipyard import Figure, Line, Plan, Rack, Shipyard, Stage, Survey, Template
from rules.engine.time import counted
from rules.engine.wording import times
from rules.games.universe.options import Rules, UniverseOptions
from rules.games.universe.sheet import MILS_IN_A_TRAN
from rules.games.universe.ships import travel
from rules.games.universe.ships.design import (
    BUYER,
    CRAFT,
    HULL,
    PODS,
    Fitted,
    Ship,
    problems,
    read_plan,
)
from rules.games.universe.ships.kinds import KINDS, MOST_PODS, Acceleration, Hull, Pod
from rules.games.universe.worlds.tables import choice_of

_OWN: tuple[Field, ...] = (
    Number("berths", "Pods it can carry", 0, MOST_PODS, default=4),
    Number("velocity", "Velocity Rating", 1, 3, default=1),
    Number("maneuver", "Maneuver Rating", 1, 9, default=4),
    Number("energy", "Energy Units held", 0, 2000, default=60),
    Number("burn", "Units to a Block", 1, 100, default=6),
    Number("crew", "Crew required", 1, 100, default=3),
    Number("passengers", "People housed", 0, 500, default=12),
    Amount("hold", "Cargo, in tons", 1, default=30),
    Number("burster", "Burster class", 0, 2, default=1),
    Number("armor", "Armor class", 0, 2),
    Number("field", "Force field class", 0, 2),
    Number("target", "Target program", -9, 0),
    Number("performance", "Performance Modifier", -50, 50),
    Number("civ", "Civ Level", 6, 8, default=7),
    Choice(
        "availability",
        "Availability",
        [Option(word, word.capitalize()) for word in ("open", "restricted", "military")],
        default="open",
    ),
    Flag("streamlined", "Streamlined, to land"),
)
_PURPOSE = Text("purpose", "What it is for", 500, long=True)
_COUNT = Number("count", "How many", 1, MOST_PODS, default=1)
_ARMOR = Choice(
    "armor",
    "Armor",
    [Option("0", "As built"), Option("1", "Class 1: 50 Trans"), Option("2", "Class 2: 400 Trans")],
    default="0",
)
_PAIRED = Flag("paired_tanks", "Two energy pods share a mount, as in the second edition")
_BUYING = (
    Number("yard", "Civ Level of the yard", 6, 8, default=8),
    Choice(
        "buyer",
        "The buyer",
        [
            Option("open", "Anyone with the money"),
            Option("restricted", "Holds a permit"),
            Option("military", "An armed service"),
        ],
        default="open",
    ),
)
_TRADER = {
    "hull": "corco-gamma",
    "pods": [{"pod": pod} for pod in ("standard-jump", "energy", "standard-cargo")],
}


def trans(price: int) -> str:
    return f"{price:,} Trans"


def _tons(cargo: float) -> str:
    return f"{cargo:,g} ton{'s' * (cargo != 1)}"


def _pod_name(each: Fitted) -> str:
    bought = each.armor and each.pod.armor is None
    return times(each.pod.name + (f" (armor {each.armor})" if bought else ""), each.count)


def _range(rules: Rules, ship: Ship) -> str:
    blocks = ship.energy // ship.hull.burn
    paces = (pace for pace in rules.all(Acceleration) if pace.velocity <= ship.hull.velocity)
    return "; ".join(
        f"{(blocks * pace.block / pace.hours) ** 2:,.1f} AU at {pace.name}" for pace in paces
    )


def _figures(rules: Rules, ship: Ship) -> list[Figure]:
    hull = ship.hull
    engines = [engine.name for engine in ship.engines(rules) if ship.moves(engine)]
    target = min(part.target for part, _ in ship.parts)
    spare = max(ship.beds - ship.crew, 0)
    figures = {
        "Jump": ", ".join(engines) or "No engine, so it cannot leave its system",
        "Landing": "Streamlined" if hull.streamlined else "Not streamlined",
        "Energy": f"{ship.energy:,} Units, {hull.burn} to a Block",
        "Refueling": f"{ship.energy * travel.ENERGY_PRICE / MILS_IN_A_TRAN:,.1f} Trans",
        "Range": _range(rules, ship),
        "Cargo with no passengers": _tons(round(ship.cargo + spare / 10, 1)),
        "Velocity and maneuver": f"{hull.velocity} and {hull.maneuver}",
        "Performance": signed(hull.performance),
        "Hull classes": f"Burster {hull.burster}, armor {hull.armor}, force field {hull.field}",
        "Targeting": signed(target) if target else "None",
        **{each.pod.name: each.pod.arms for each in ship.pods if each.pod.arms},
        "Civ Level": str(max(part.civ for part in ship.everything)),
        "Availability": ship.availability.capitalize(),
    }
    return [Figure(*pair) for pair in figures.items()]


class UniverseYard(Shipyard):
    kinds = KINDS

    def is_open(self, options: UniverseOptions) -> bool:
        return True

    def templates(self, rules: Rules) -> Sequence[Template]:
        own = {field.name: field.default for field in _OWN}
        hulls = (
            Template(
                f"hull-{hull.slug}",
                hull.name,
                "Hulls" if hull.pods else "Small craft",
                {"hull": hull.slug, "buyer": hull.availability, "purpose": hull.description[:500]},
                (hull.kind, hull.slug),
            )
            for hull in sorted(rules.all(Hull), key=lambda hull: not hull.pods)
        )
        return [
            Template("new-ship", "New ship", "", _TRADER),
            Template("new-hull", "New custom hull", "", own),
            *hulls,
        ]

    def stages(self, rules: Rules, plan: Plan) -> Sequence[Stage]:
        def priced(part: Hull | Pod) -> str:
            size = f"{counted(part.pods, 'pod')}, " if isinstance(part, Hull) else ""
            return f"{part.name}: {size}{trans(part.price)}"

        hull = choice_of(rules, Hull, "hull", "Hull", "corco-gamma", words=priced)
        pod = choice_of(rules, Pod, "pod", "Pod", "standard-cargo", words=priced)
        carried = {slug for each in rules.all(Pod) for slug in each.carries}
        small = [option for option in hull.options if option.value in carried]
        craft = Choice.among("hull", "Craft", small)
        return [
            Stage(HULL, [*(_OWN if "berths" in plan else [hull]), _PURPOSE]),
            Stage(PODS, [_PAIRED], [Rack("pods", "Pods", "pod", [pod, _COUNT, _ARMOR])]),
            Stage(CRAFT, racks=[Rack("craft", "Craft", "craft", [craft, _COUNT])]),
            Stage(BUYER, _BUYING),
        ]

    def settle(self, rules: Rules, values: Plan) -> Plan:
        return {**values, "pods": [{**row, "armor": int(row["armor"])} for row in values["pods"]]}

    def proofread(self, plan: Plan) -> None:
        read_plan(plan)

    def survey(self, rules: Rules, plan: Plan) -> Survey:
        ship = Ship.of(rules, plan)
        hull, mounts = ship.hull, f"{ship.mounts_used} of {ship.hull.pods}"
        pods = [_pod_name(each) for each in ship.pods]
        craft = [times(each.name, count) for each, count in ship.craft]
        tons = _tons(ship.cargo)
        frame = f"{hull.name}, for {counted(hull.pods, 'pod')}" if hull.pods else hull.name
        return Survey(
            summary=f"{frame}. Crew {ship.crew}, cargo {tons}, {trans(ship.price)}.",
            purpose=ship.design.purpose,
            headline=[
                Figure("Price", trans(ship.price)),
                Figure("Pods", mounts),
                Figure("Crew", str(ship.crew)),
                Figure("Passenger berths", str(max(ship.beds - ship.crew, 0))),
                Figure("Cargo", tons),
            ],
            figures=_figures(rules, ship),
            notes={
                HULL: f"{frame}, with quarters for {hull.passengers}",
                PODS: ", ".join(pods) or "None",
                CRAFT: ", ".join(craft) or "None",
                BUYER: f"Civ Level {ship.design.yard}, {ship.design.buyer} parts",
            },
            room="Crew",
            ledger=[
                *(
                    Line(label, "" if index else str(hull.crew), trans(price))
                    for index, (label, price) in enumerate(ship.hull_lines)
                ),
                *(
                    Line(name, str(each.pod.crew * each.count), trans(each.price))
                    for name, each in zip(pods, ship.pods, strict=True)
                ),
                *(
                    Line(name, "", trans(each.price * count))
                    for name, (each, count) in zip(craft, ship.craft, strict=True)
                ),
            ],
            total=Line("In all", str(ship.crew), trans(ship.price)),
            problems=list(problems(rules, ship)),
        )

    def describe(self, rules: Rules, name: str, plan: Plan) -> str:
        survey = self.survey(rules, plan)
        fitted = [Figure(stage, survey.notes[stage]) for stage in (HULL, PODS, CRAFT)]
        figures = [*fitted, *survey.headline[2:], *survey.figures, survey.headline[0]]
        said = (f"{figure.label}: {figure.value}." for figure in figures if figure.value != "None")
        return " ".join(filter(None, (f"{name}.", survey.purpose, *said)))
