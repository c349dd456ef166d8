"""A ship as a hull, its pods and the craft that it carries (31.0). Prices are in Trans."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from rules.engine.errors import RuleError, first_problem
from rules.engine.shipyard import Plan, Problem
from rules.engine.time import counted
from rules.games.universe.options import Rules
from rules.games.universe.ships.kinds import Availability, Component, Hull, JumpEngine, Pod

HULL, PODS, CRAFT, BUYER = "Hull", "Pods", "Craft carried", "Yard and buyer"

POD_ARMOR = (0, 50, 400)
_BURSTER, _ARMOR, _FIELD = (0, 100, 1000), (0, 100, 1000), (0, 200, 1000)
_PERMITS: tuple[Availability, ...] = ("open", "restricted", "military")
_NEEDS = {
    "restricted": "a permit from the federation or a free world",
    "military": "a military buyer",
}


class _Stored(BaseModel):
    model_config = ConfigDict(extra="ignore", frozen=True, defer_build=True)


class OwnHull(_Stored):
    """A hull of the referee's own. `hold` is in tenths of a ton."""

    berths: int
    velocity: int
    maneuver: int
    energy: int
    burn: int
    streamlined: bool
    burster: int
    armor: int
    field: int
    target: int
    crew: int
    passengers: int
    hold: int
    performance: int
    civ: int
    availability: Availability


class PodRow(_Stored):
    pod: str
    count: int = Field(1, ge=1)
    armor: int = Field(0, ge=0, le=2)


class CraftRow(_Stored):
    hull: str
    count: int = Field(1, ge=1)


class Design(_Stored):
    """A stored plan. One with `berths` has the fields of an `OwnHull` in place of `hull`."""

    purpose: str = ""
    hull: str = ""
    pods: tuple[PodRow, ...] = ()
    craft: tuple[CraftRow, ...] = ()
    paired_tanks: bool = False
    yard: int = 8
    buyer: Availability = "open"


def hull_costs(own: OwnHull) -> list[tuple[str, int]]:
    pods = max(own.berths, 1)
    costs = [
        (f"Velocity {own.velocity}", 200 * own.velocity * pods),
        (f"Maneuver {own.maneuver}", 100 * own.maneuver * pods),
        (f"Quarters for {own.passengers}", 100 * own.passengers),
        (f"Tanks for {own.energy} Energy Units", 10 * own.energy),
        (f"Class {own.burster} burster", _BURSTER[own.burster]),
        (f"Class {own.armor} armor", _ARMOR[own.armor] * pods),
        (f"Class {own.field} force field", _FIELD[own.field] * pods),
        (f"Target program −{-own.target}", -500 * own.target),
        (f"Hold for {counted(own.hold / 10, 'ton')}", 10 * own.hold),
    ]
    costs.append(("Streamlining", sum(price for _, price in costs) // 2 * own.streamlined))
    return [(label, price) for label, price in costs if price]


def _built(own: OwnHull) -> Hull:
    return Hull.model_validate(
        own.model_dump(exclude={"berths", "hold"})
        | {"slug": "own", "name": "Custom hull", "source": "-", "description": "-"}
        | {"pods": own.berths, "cargo": own.hold / 10, "price": 0}
    )


@dataclass(frozen=True)
class Fitted:
    pod: Pod
    count: int
    armor: int

    @property
    def price(self) -> int:
        bought = POD_ARMOR[self.armor] if self.pod.armor is None else 0
        return (self.pod.price + bought) * self.count


def read_plan(plan: Plan) -> tuple[Design, OwnHull | None]:
    try:
        own = OwnHull.model_validate(plan) if "berths" in plan else None
        return Design.model_validate(plan), own
    except ValidationError as error:
        raise RuleError(first_problem(error)) from None


@dataclass(frozen=True)
class Ship:
    design: Design
    hull: Hull
    own: OwnHull | None
    pods: list[Fitted]
    craft: list[tuple[Hull, int]]

    @classmethod
    def of(cls, rules: Rules, plan: Plan) -> "Ship":
        design, own = read_plan(plan)
        try:
            hull = _built(own) if own else rules.get(Hull, design.hull)
        except ValidationError as error:
            raise RuleError(first_problem(error)) from None
        pods = [Fitted(rules.get(Pod, row.pod), row.count, row.armor) for row in design.pods]
        craft = [(rules.get(Hull, row.hull), row.count) for row in design.craft]
        return cls(design, hull, own, pods, craft)

    @property
    def parts(self) -> list[tuple[Component, int]]:
        return [(self.hull, 1), *((each.pod, each.count) for each in self.pods)]

    @property
    def hull_lines(self) -> list[tuple[str, int]]:
        return hull_costs(self.own) if self.own else [(f"{self.hull.name} hull", self.hull.price)]

    @property
    def price(self) -> int:
        return (
            sum(price for _, price in self.hull_lines)
            + sum(each.price for each in self.pods)
            + sum(hull.price * count for hull, count in self.craft)
        )

    @property
    def crew(self) -> int:
        return sum(part.crew * count for part, count in self.parts)

    @property
    def beds(self) -> int:
        return sum(part.passengers * count for part, count in self.parts)

    @property
    def cargo(self) -> float:
        return round(sum(part.cargo * count for part, count in self.parts), 1)

    @property
    def energy(self) -> int:
        return sum(part.energy * count for part, count in self.parts)

    @property
    def pairs_tanks(self) -> bool:
        return self.design.paired_tanks and not self.hull.streamlined

    @property
    def mounts_used(self) -> int:
        tanks = sum(each.count for each in self.pods if each.pod.energy and self.pairs_tanks)
        return sum(each.count for each in self.pods) - tanks // 2

    @property
    def everything(self) -> list[Component]:
        named = (*(part for part, _ in self.parts), *(hull for hull, _ in self.craft))
        return list({part.name: part for part in named}.values())

    @property
    def availability(self) -> Availability:
        return max((part.availability for part in self.everything), key=_PERMITS.index)

    def engines(self, rules: Rules) -> list[JumpEngine]:
        slugs = dict.fromkeys(part.engine for part, _ in self.parts)
        return [rules.get(JumpEngine, slug) for slug in slugs if slug]

    def moves(self, engine: JumpEngine) -> bool:
        return engine.most_pods is None or self.hull.pods <= engine.most_pods


def _unhoused(ship: Ship) -> Iterator[str]:
    bays: Counter[tuple[str, ...]] = Counter()
    for each in ship.pods:
        bays[each.pod.carries] += each.pod.bays * each.count
    for hull, count in ship.craft:
        for takes in (takes for takes in bays if hull.slug in takes):
            housed = min(bays[takes], count)
            bays[takes] -= housed
            count -= housed
        if count:
            yield f"No pod has a bay for {count} × {hull.name}."


def problems(rules: Rules, ship: Ship) -> Iterator[Problem]:
    hull, design = ship.hull, ship.design
    low, high = ceil(hull.pods * 6 / 5), max(hull.pods * 3 // 2, ceil(hull.pods * 6 / 5))
    if ship.own and hull.pods and not low <= hull.burn <= high:
        rates = str(low) if low == high else f"{low} to {high}"
        yield Problem(HULL, f"A hull for {counted(hull.pods, 'pod')} burns {rates} Units a Block.")
    if design.paired_tanks and hull.streamlined:
        yield Problem(PODS, "Energy pods cannot be paired on a streamlined hull.")
    if ship.mounts_used > hull.pods:
        takes = counted(hull.pods, "pod")
        yield Problem(PODS, f"The hull carries {takes}, and this design needs {ship.mounts_used}.")
    if ship.crew > ship.beds:
        quarters = f"quarters for {ship.beds}. Add a crew pod, or drop one that needs hands"
        yield Problem(PODS, f"It needs a crew of {ship.crew} and has {quarters}.")
    for each in ship.pods:
        if each.armor and each.pod.armor not in (None, each.armor):
            yield Problem(PODS, f"{each.pod.name}: its armor is always class {each.pod.armor}.")
    engines = ship.engines(rules)
    if not any(map(ship.moves, engines)):
        for engine in engines:
            most = f"a hull made for more than {engine.most_pods} pods"
            yield Problem(PODS, f"The {engine.name.lower()} cannot jump with {most}.")
    yield from (Problem(CRAFT, text) for text in _unhoused(ship))
    for part in ship.everything:
        if part.civ > design.yard:
            yield Problem(BUYER, f"{part.name}: Civ Level {part.civ} is beyond this yard.")
        if _PERMITS.index(part.availability) > _PERMITS.index(design.buyer):
            yield Problem(BUYER, f"{part.name}: it needs {_NEEDS[part.availability]}.")
