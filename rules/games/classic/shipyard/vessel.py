"""The figures that a design gives, for the shipyard, for voyages and for fights."""

from collections import Counter
from dataclasses import dataclass, replace
from decimal import Decimal
from math import ceil

from rules.games.classic.rules import Rules
from rules.games.classic.shipyard import kinds, ledger
from rules.games.classic.shipyard.crew import Post, crew_of, crew_staterooms
from rules.games.classic.shipyard.design import Design
from rules.games.classic.shipyard.engineering import Engineering
from rules.games.classic.shipyard.units import exact

TONS_PER_HULL_POINT = 50
PROCESSED_PER_TON = 20


@dataclass(frozen=True)
class Turret:
    name: str
    weapons: tuple[kinds.ShipWeapon, ...]
    style: str | None


@dataclass(frozen=True, kw_only=True)
class Vessel:
    """Prices are whole credits, and tons are exact. `cargo` is negative in an overfull hull.

    `turrets`, `bays` and `screens` have one item for each that is fitted.
    """

    design: Design
    engineering: Engineering
    items: tuple[ledger.Item, ...]
    tons: int
    price: int
    weeks_to_build: int
    jump: int
    thrust: int
    fuel: Decimal
    cargo: Decimal
    armour: int
    hull: int
    structure: int
    hardpoints: int
    configuration: kinds.Configuration
    computer: kinds.Computer
    sensors: kinds.Sensors
    crew: tuple[Post, ...]
    turrets: tuple[Turret, ...]
    bays: tuple[kinds.ShipWeapon, ...]
    screens: tuple[kinds.Screen, ...]

    @property
    def small_craft(self) -> bool:
        return self.engineering.hull.small_craft

    @property
    def crew_size(self) -> int:
        return sum(post.count for post in self.crew)

    @property
    def staterooms(self) -> int:
        return self.design.staterooms

    @property
    def crew_staterooms(self) -> int:
        marines = self.posted("marine")
        return 0 if self.small_craft else crew_staterooms(self.design, self.crew_size, marines)

    @property
    def passenger_staterooms(self) -> int:
        return max(self.staterooms - self.crew_staterooms, 0)

    @property
    def low_berths(self) -> int:
        return self.design.low_berths

    @property
    def has_scoops(self) -> bool:
        fitted = self.configuration.scoops == "optional" and self.design.count("fuel-scoops") > 0
        return fitted or self.configuration.scoops == "included"

    @property
    def fuel_processed(self) -> int:
        """Tons refined in a day."""
        return self.design.count("fuel-processor") * PROCESSED_PER_TON

    @property
    def ammunition(self) -> dict[str, int]:
        """Rounds aboard when new, by the slug of their entry."""
        rounds = Counter[str]()
        for row in self.design.ammunition:
            rounds[row.ammunition] += row.count
        return dict(rounds)

    @property
    def fire_control(self) -> int:
        """Tons of it."""
        turning = sum(turret.style != "fixed" for turret in self.turrets)
        if self.design.spare_fire_control:
            return max(self.hardpoints, len(self.turrets) + len(self.bays))
        return turning + len(self.bays)

    def posted(self, position: str) -> int:
        return sum(post.count for post in self.crew if post.position.slug == position)

    def coated(self, option: str) -> bool:
        return any(row.option == option for row in self.design.coatings)


def vessel_of(rules: Rules, design: Design) -> Vessel:
    """The vessel as it plays. An unaltered common vessel keeps its printed figures."""
    vessel = by_the_rules(rules, design)
    common = common_vessel(rules, design)
    return as_printed(vessel, common.printed) if common else vessel


def as_printed(vessel: Vessel, printed: kinds.Printed) -> Vessel:
    return replace(
        vessel,
        price=printed.price,
        cargo=exact(printed.cargo),
        fuel=exact(printed.fuel),
        jump=printed.jump,
        thrust=printed.thrust,
        armour=printed.armour,
    )


def common_vessel(rules: Rules, design: Design) -> kinds.CommonVessel | None:
    parts = design.parts()
    alike = (entry for entry in rules.all(kinds.CommonVessel) if entry.design.hull == design.hull)
    return next((entry for entry in alike if entry.design.parts() == parts), None)


def by_the_rules(rules: Rules, design: Design) -> Vessel:
    engineering = Engineering.of(rules, design)
    hull, items = engineering.hull, ledger.items(rules, engineering)
    return Vessel(
        design=design,
        engineering=engineering,
        items=tuple(items),
        tons=hull.tons,
        price=sum(item.price for item in items),
        weeks_to_build=hull.weeks,
        jump=engineering.jump,
        thrust=engineering.thrust,
        fuel=engineering.fuel,
        cargo=Decimal(hull.tons) - sum(item.tons for item in items),
        armour=_armour(rules, design, hull),
        hull=hull.tons // TONS_PER_HULL_POINT,
        structure=ceil(hull.tons / TONS_PER_HULL_POINT),
        hardpoints=ledger.hardpoints(hull),
        configuration=rules.get(kinds.Configuration, design.configuration),
        computer=rules.get(kinds.Computer, design.computer),
        sensors=rules.get(kinds.Sensors, design.sensors),
        crew=crew_of(rules, engineering),
        turrets=_turrets(rules, design),
        bays=tuple(
            rules.get(kinds.ShipWeapon, row.weapon) for row in design.bays for _ in range(row.count)
        ),
        screens=tuple(
            rules.get(kinds.Screen, row.screen) for row in design.screens for _ in range(row.count)
        ),
    )


def _armour(rules: Rules, design: Design, hull: kinds.Hull) -> int:
    if design.armour is None:
        return 0
    armour = rules.get(kinds.Armour, design.armour)
    points = min(armour.protection * design.layers, design.tech_level)
    most = armour.small_craft_most if hull.small_craft else None
    return points if most is None else min(points, most)


def _turrets(rules: Rules, design: Design) -> tuple[Turret, ...]:
    turrets: list[Turret] = []
    for row in design.turrets:
        weapons = tuple(rules.get(kinds.ShipWeapon, slug) for slug in row.weapons)
        turrets += [Turret(ledger.turret_name(rules, row), weapons, row.style)] * row.count
    return tuple(turrets)
