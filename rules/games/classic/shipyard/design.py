"""What a designer chooses. Every figure of a vessel follows from this and the rules in force."""

from typing import Annotated

from pydantic import Field

from rules.engine.entries import Ref, Row

Count = Annotated[int, Field(ge=1)]
Few = Annotated[int, Field(ge=1, le=50)]
Tally = Annotated[int, Field(ge=0)]
WeaponSlot = Annotated[str | None, Ref("ship-weapon")]
DriveSlot = Annotated[str | None, Ref("ship-drive")]


class Coating(Row):
    option: Annotated[str, Ref("hull-option")]


class Program(Row):
    program: Annotated[str, Ref("ship-program")]
    level: Count = 1


class Fitted(Row):
    component: Annotated[str, Ref("ship-component")]
    count: Count = 1


class Hangars(Row):
    """`stocked` adds the small craft itself to the price."""

    hangar: Annotated[str, Ref("hangar")]
    count: Count = 1
    stocked: bool = False


class Turrets(Row):
    """Several turrets that are all alike."""

    mount: Annotated[str, Ref("turret-mount")]
    count: Few = 1
    style: Annotated[str | None, Ref("turret-style")] = None
    first: WeaponSlot = None
    second: WeaponSlot = None
    third: WeaponSlot = None

    @property
    def weapons(self) -> list[str]:
        return [slug for slug in (self.first, self.second, self.third) if slug]


class Bays(Row):
    weapon: Annotated[str, Ref("ship-weapon")]
    count: Few = 1


class Screens(Row):
    screen: Annotated[str, Ref("ship-screen")]
    count: Few = 1


class Rounds(Row):
    ammunition: Annotated[str, Ref("ship-ammunition")]
    count: Count = 1


class Hands(Row):
    """Crew beyond those that the rules call for."""

    position: Annotated[str, Ref("crew-requirement")]
    count: Count = 1


class Design(Row):
    """It is stored as JSON, so a new field needs a default that keeps old designs as they were.

    `parsecs` and `weeks` size the tanks: fuel for so many parsecs of jump, and weeks of power.
    """

    purpose: str = ""
    tech_level: Tally = 9
    standard: bool = Field(False, title="Standard design")
    hull: Annotated[str, Ref("ship-hull")]
    configuration: Annotated[str, Ref("hull-configuration")] = "standard"
    armour: Annotated[str | None, Ref("ship-armour")] = None
    layers: Count = Field(1, title="Layers of armour")
    coatings: tuple[Coating, ...] = Field((), title="Hull options")
    jump_drive: DriveSlot = None
    manoeuvre_drive: DriveSlot = None
    power_plant: DriveSlot = None
    star_drive: Annotated[str, Ref("star-drive")] = "jump"
    power_source: Annotated[str, Ref("power-source")] = "fusion"
    parsecs: Tally = Field(0, title="Parsecs of jump fuel")
    weeks: Tally = Field(4, title="Weeks of power")
    cockpit: Annotated[str | None, Ref("cockpit")] = None
    cabin_seats: Tally = 0
    computer: Annotated[str, Ref("ship-computer")] = "model-1"
    bis: bool = Field(False, title="Jump specialised (bis)")
    fib: bool = Field(False, title="Hardened (fib)")
    software: tuple[Program, ...] = ()
    sensors: Annotated[str, Ref("ship-sensors")] = "standard"
    staterooms: Tally = 0
    low_berths: Tally = 0
    emergency_berths: Tally = 0
    barracks: Tally = 0
    full_crew: bool = Field(False, title="Full complement")
    hands: tuple[Hands, ...] = Field((), title="Further crew")
    components: tuple[Fitted, ...] = ()
    hangars: tuple[Hangars, ...] = ()
    custom_hangar: Tally = Field(0, title="Tons of craft in a custom hangar")
    module: Annotated[str | None, Ref("cutter-module")] = None
    spare_fire_control: bool = Field(True, title="Fire control at every hardpoint")
    turrets: tuple[Turrets, ...] = Field((), max_length=20)
    bays: tuple[Bays, ...] = Field((), max_length=20)
    screens: tuple[Screens, ...] = Field((), max_length=20)
    ammunition: tuple[Rounds, ...] = ()

    def parts(self) -> "Design":
        """The design without its words, for telling whether two are the same vessel."""
        return self.model_copy(update={"purpose": ""})

    def count(self, component: str) -> int:
        return sum(row.count for row in self.components if row.component == component)

    def level(self, program: str) -> int:
        """The level of a program aboard, or 0."""
        return max((row.level for row in self.software if row.program == program), default=0)
