"""The parts that vessels are built from. Prices are whole credits."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.entries import DiceText, Entry, Ref, Row
from rules.games.classic.shipyard.design import Count, Design, Tally

Tons = Annotated[float, Field(ge=0, le=1_000_000)]
Price = Annotated[int, Field(ge=0, le=10**12)]


class Part(Entry):
    """Something bought by the piece."""

    tech_level: Tally = 0
    tons: Tons = 0
    price: Price = Field(0, title="Price (Cr)")


class Hull(Entry):
    kind = "ship-hull"
    plural = "Ship hulls"

    tons: Count
    code: str
    price: Price = Field(title="Price (Cr)")
    weeks: Tally = Field(title="Weeks to build")
    bridge_tons: Tally = 0
    small_craft: bool = False


class Configuration(Entry):
    kind = "hull-configuration"
    plural = "Hull configurations"

    price_percent: Tally = Field(title="Hull price (%)")
    atmosphere_dm: int = Field(title="DM in an atmosphere")
    scoops: Literal["included", "optional", "impossible"] = Field(title="Fuel scoops")


class Armour(Entry):
    kind = "ship-armour"
    plural = "Ship armour"

    tech_level: Tally
    protection: Count = Field(title="Points for each layer")
    price_percent: Tally = Field(title="Price of a layer (% of hull)")
    small_craft_most: int | None = Field(None, title="Most on a small craft")


class HullOption(Entry):
    kind = "hull-option"
    plural = "Hull options"

    tech_level: Tally
    price: Price = Field(title="Price for each ton of hull (Cr)")


class Machine(Row):
    tons: Tons
    price: Price = Field(title="Price (Cr)")


class Performance(Row):
    hull: Count = Field(title="Hull (tons)")
    rating: Count


class Drive(Entry):
    """One drive code, as a jump drive, a manoeuvre drive and a power plant."""

    kind = "ship-drive"
    plural = "Ship drives"

    code: str
    small_craft: bool = False
    jump: Machine | None = Field(None, title="Jump drive")
    manoeuvre: Machine = Field(title="Manoeuvre drive")
    plant: Machine = Field(title="Power plant")
    fuel: Tons = Field(title="Tons of fuel a week")
    portal: Tally = Field(0, title="Hyperspace portal (tons)")
    energy_weapons: int | None = Field(None, title="Most energy weapons")
    performance: tuple[Performance, ...]

    def rating(self, tons: int) -> int:
        """Its jump number or thrust in a hull, or 0 where the table has a dash."""
        return next((row.rating for row in self.performance if row.hull == tons), 0)


class StarDrive(Entry):
    kind = "star-drive"
    plural = "Star drives"

    travel: Literal["jump", "warp", "teleport", "hyperspace"]
    size: Count = Field(1, title="Times a jump drive's size")


class PowerSource(Entry):
    kind = "power-source"
    plural = "Power sources"

    burns: Literal["hydrogen", "radioactives", "antimatter"]
    size: Count = Field(1, title="Times a fusion plant's size and price")
    fuel_price: Price = Field(0, title="Fuel price (Cr)")


class Cockpit(Entry):
    kind = "cockpit"
    plural = "Cockpits and cabins"

    tons: Tons
    crew: Count
    passengers: Tally = 0


class Computer(Part):
    kind = "ship-computer"
    plural = "Ship computers"

    rating: Tally


class Version(Row):
    level: Count
    tech_level: Tally
    rating: Tally
    price: Price = Field(title="Price (Cr)")


class Software(Entry):
    kind = "ship-program"
    plural = "Ship software"

    versions: tuple[Version, ...] = Field(min_length=1)

    def version(self, level: int) -> Version:
        """The version of that level, or the best there is."""
        return next((row for row in self.versions if row.level == level), self.versions[-1])


class Sensors(Part):
    kind = "ship-sensors"
    plural = "Ship sensors"

    dm: int = Field(title="DM")
    includes: tuple[str, ...] = ()


class Component(Part):
    kind = "ship-component"
    plural = "Ship components"

    quarters: bool = Field(False, title="Counted as quarters")


class Hangar(Part):
    """One with `hull_percent` takes that share of the hull, and is priced by the ton."""

    kind = "hangar"
    plural = "Hangars and drones"

    hull_percent: Tally = Field(0, title="Share of the hull (%)")
    crewed: bool = Field(False, title="Needs flight crew")
    craft: Annotated[str | None, Ref("common-vessel")] = None


class Module(Part):
    kind = "cutter-module"
    plural = "Cutter modules"


class Mount(Part):
    kind = "turret-mount"
    plural = "Turrets"

    weapons: int = Field(ge=1, le=3, title="Weapons held")


class MountStyle(Part):
    """`tons` replaces the turret's own. `price` is added after `price_percent` is taken."""

    kind = "turret-style"
    plural = "Turret styles"

    price_percent: Tally = Field(100, title="Turret price (%)")


class ShipWeapon(Part):
    kind = "ship-weapon"
    plural = "Ship weapons"

    mount: Literal["turret", "bay"]
    family: Literal["pulse-laser", "beam-laser", "particle", "meson", "fusion", "missile", "sand"]
    optimum_range: Literal["short", "medium", "long"] | None = None
    damage: DiceText | None = None
    attack_dm: int = Field(0, title="Attack DM")
    radiation: bool = Field(False, title="Radiation hit")
    salvo: Tally = Field(0, title="Rounds used in a shot")

    @property
    def energy(self) -> bool:
        return self.family not in {"missile", "sand"}


class ShipAmmunition(Entry):
    kind = "ship-ammunition"
    plural = "Missiles and sand"

    family: Literal["missile", "sand"]
    tech_level: Tally
    price: Price = Field(title="Price of one (Cr)")
    per_ton: Count = Field(title="Rounds to a ton")
    damage: DiceText | None = None
    radiation: bool = Field(False, title="Radiation hit")
    smart: bool = False


class Screen(Part):
    kind = "ship-screen"
    plural = "Ship screens"

    reduction: DiceText = Field(title="Damage stopped")


class Position(Entry):
    kind = "crew-requirement"
    plural = "Crew requirements"

    one: str = Field(title="One is called")
    several: str = Field(title="Several are called")


class Printed(Row):
    """A common vessel's figures as the book gives them."""

    price: Price = Field(title="Price (Cr)")
    cargo: Tons = Field(title="Cargo (tons)")
    fuel: Tons = Field(title="Fuel (tons)")
    jump: Tally
    thrust: Tally
    armour: Tally
    hull: Tally = Field(title="Hull points")
    crew: Tally
    weeks: Tally = Field(title="Weeks to build")


class CommonVessel(Entry):
    kind = "common-vessel"
    plural = "Common vessels"

    printed: Printed = Field(title="As printed")
    remarks: tuple[str, ...] = ()
    design: Design


KINDS = (
    CommonVessel,
    Hull,
    Configuration,
    Armour,
    HullOption,
    Drive,
    StarDrive,
    PowerSource,
    Cockpit,
    Computer,
    Software,
    Sensors,
    Position,
    Component,
    Hangar,
    Module,
    Mount,
    MountStyle,
    ShipWeapon,
    ShipAmmunition,
    Screen,
)
