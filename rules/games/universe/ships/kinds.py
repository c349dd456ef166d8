from typing import Annotated, Literal

from pydantic import Field

from rules.engine.entries import Band, Covers, DiceText, Entry, Ref

Availability = Literal["open", "restricted", "military"]
EngineSlug = Annotated[str, Ref("jump-engine")]
Class = Annotated[int, Field(ge=0, le=2)]

MOST_PODS = 40


class JumpEngine(Entry):
    kind = "jump-engine"
    plural = "Jump engines"

    levels: int = Field(0, ge=0, le=9, title="Levels added to Navigation")
    jumps: int | None = Field(None, ge=1, title="Lasts for jumps")
    light_years: int | None = Field(None, ge=1, title="Lasts for light years")
    renewal: int = Field(0, ge=0, le=10**6, title="Renewal, in Trans")
    most_pods: int | None = Field(None, ge=0, title="Moves a hull made for pods up to")


class Component(Entry):
    price: int = Field(ge=0, le=10**8, title="Price, in Trans")
    availability: Availability = Field("open", title="Availability")
    civ: int = Field(ge=1, le=9, title="Civ Level")
    crew: int = Field(0, ge=0, le=1000, title="Crew required")
    passengers: int = Field(0, ge=0, le=1000, title="People housed, crew included")
    cargo: float = Field(0, ge=0, le=10_000, title="Cargo, in tons")
    energy: int = Field(0, ge=0, le=10_000, title="Energy Units held")
    engine: EngineSlug | None = Field(None, title="Jump engine")
    target: int = Field(0, ge=-9, le=0, title="Target program")


class Hull(Component):
    kind = "hull"
    plural = "Hulls"

    pods: int = Field(ge=0, le=MOST_PODS, title="Pods")
    velocity: int = Field(ge=1, le=3, title="Velocity Rating")
    maneuver: int = Field(ge=1, le=9, title="Maneuver Rating")
    burn: int = Field(ge=1, le=100, title="Energy Units in a Block")
    streamlined: bool = Field(False, title="Streamlined")
    burster: Class = Field(0, title="Burster class")
    armor: Class = Field(0, title="Armor class")
    field: Class = Field(0, title="Force field class")
    performance: int = Field(0, ge=-50, le=50, title="Performance Modifier")


class Pod(Component):
    kind = "pod"
    plural = "Pods"

    armor: Class | None = Field(None, title="Armor class (blank if it is bought)")
    arms: str = Field("", max_length=200, title="Arms")
    bays: int = Field(0, ge=0, le=20, title="Craft carried")
    carries: tuple[Annotated[str, Ref("hull")], ...] = Field((), title="Of these hulls")


class Arrival(Band):
    outcome: str = Field(min_length=1, max_length=40, title="Outcome")
    text: str = Field(min_length=1, max_length=300, title="What happens")
    backlash: int | None = Field(None, ge=-100, le=100, title="Backlash modifier (blank: no roll)")
    beyond: DiceText | None = Field(None, title="AU beyond the jump point")
    astray: DiceText | None = Field(None, title="Light years astray on each axis")
    damage: DiceText | None = Field(None, title="Equipment damage on the Hit Table")
    arrives: bool = Field(False, title="Reaches the system safely")
    jumps: bool = Field(True, title="The ship jumps")


class JumpTable(Entry):
    kind = "jump-table"
    plural = "Hyperjump tables"

    rows: Annotated[tuple[Arrival, ...], Covers()] = Field(title="By d100 less the chance")


class Acceleration(Entry):
    kind = "acceleration"
    plural = "Accelerations"

    hours: int = Field(ge=1, le=1000, title="Hours, times the square root of the AU")
    block: int = Field(ge=1, le=1000, title="Hours on one Energy Block")
    velocity: int = Field(1, ge=1, le=3, title="Least Velocity Rating")


class RouteColour(Entry):
    kind = "route"
    plural = "Commercial routes"

    wait: DiceText = Field(title="The wait")
    unit: Literal["hour", "day"] = Field(title="Counted in")
    surcharge: int = Field(0, ge=0, le=1000, title="Added to the fare, %")
    luxury: bool = Field(False, title="Luxury passage is sold")


KINDS = (Hull, Pod, JumpEngine, JumpTable, Acceleration, RouteColour)
