"""A design's hull, drives and tanks, looked up and worked out."""

from dataclasses import dataclass
from decimal import Decimal
from math import ceil

from rules.games.classic.rules import Rules
from rules.games.classic.shipyard.design import Design
from rules.games.classic.shipyard.kinds import Drive, Hull, PowerSource, StarDrive
from rules.games.classic.shipyard.units import exact

ZERO = Decimal(0)
WEEKS_IN_A_YEAR = 52


@dataclass(frozen=True)
class Engineering:
    design: Design
    hull: Hull
    jump_drive: Drive | None
    manoeuvre_drive: Drive | None
    power_plant: Drive | None
    star_drive: StarDrive
    power_source: PowerSource

    @classmethod
    def of(cls, rules: Rules, design: Design) -> "Engineering":
        jump, manoeuvre, plant = (
            rules.get(Drive, slug) if slug else None
            for slug in (design.jump_drive, design.manoeuvre_drive, design.power_plant)
        )
        star_drive = rules.get(StarDrive, design.star_drive)
        source = rules.get(PowerSource, design.power_source)
        return cls(design, rules.get(Hull, design.hull), jump, manoeuvre, plant, star_drive, source)

    @property
    def thrust(self) -> int:
        return self.manoeuvre_drive.rating(self.hull.tons) if self.manoeuvre_drive else 0

    @property
    def jump(self) -> int:
        """Parsecs in a jump, or in a week of warp. In hyperspace it is parsecs a day."""
        if self.jump_drive is None or self.jump_drive.jump is None:
            return 0
        if self.star_drive.travel == "hyperspace":
            return self.thrust if self.jump_drive.portal >= self.hull.tons else 0
        return self.jump_drive.rating(self.hull.tons)

    @property
    def jump_drive_tons(self) -> Decimal:
        machine = self.jump_drive.jump if self.jump_drive else None
        return exact(machine.tons) * self.star_drive.size if machine else ZERO

    @property
    def plant_tons(self) -> Decimal:
        plant = self.power_plant
        return exact(plant.plant.tons) * self.power_source.size if plant else ZERO

    @property
    def tons(self) -> Decimal:
        manoeuvre = exact(self.manoeuvre_drive.manoeuvre.tons) if self.manoeuvre_drive else ZERO
        return self.jump_drive_tons + manoeuvre + self.plant_tons

    @property
    def fuel_per_parsec(self) -> Decimal:
        burns = self.jump_drive is not None and self.star_drive.travel == "jump"
        return Decimal(self.hull.tons) / 10 if burns else ZERO

    @property
    def fuel_per_week(self) -> Decimal:
        return self._weekly("hydrogen")

    @property
    def fuel(self) -> Decimal:
        """The hydrogen tanks."""
        return self.fuel_per_parsec * self.design.parsecs + self.fuel_per_week * self.design.weeks

    @property
    def radioactives(self) -> Decimal:
        """A fission plant's fuel, which is loaded a year at a time."""
        return 2 * self._weekly("radioactives") * ceil(self.design.weeks / WEEKS_IN_A_YEAR)

    @property
    def plant_upkeep(self) -> int:
        """Credits a month for fuel other than hydrogen."""
        price = self.power_source.fuel_price
        if self.power_source.burns == "antimatter":
            return ceil(self.plant_tons * price)
        return ceil(2 * self._weekly("radioactives") * price / 12)

    def _weekly(self, burning: str) -> Decimal:
        plant = self.power_plant
        return exact(plant.fuel) if plant and self.power_source.burns == burning else ZERO
