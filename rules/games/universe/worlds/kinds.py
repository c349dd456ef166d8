"""The tables that star systems, worlds and encounters are rolled on."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.engine.entries import Band, Covers, Entry, Ref, Row
from rules.games.universe.kinds import EnvironSlug, GravitySlug

StarClassSlug = Annotated[str, Ref("star-class")]
Colour = Literal["green", "amber", "red"]
Rarity = Literal["common", "rare", "unique"]
Meeting = Literal["spacecraft", "federation", "npc", "creature", "accident"]
Group = Literal["islands", "coasts", "lakes", "inland", "dry"]

ORBITS = 12
LARGEST = 9
HIGHEST_LAW = 5
HIGHEST_CIV = 8
FURTHEST = 30
"""Light years from Sol, along any axis."""

ByDie = Annotated[tuple[Annotated[int, Field(ge=0, le=100)], ...], Field(max_length=10)]
Syllables = Annotated[tuple[Annotated[str, Field(max_length=20)], ...], Field(min_length=1)]
Percent = Annotated[int, Field(ge=1, le=100)]
Orbital = Annotated[int, Field(ge=1, le=ORBITS)]
Coordinate = Annotated[int, Field(ge=-FURTHEST, le=FURTHEST)]
Civ = Annotated[int, Field(ge=1, le=HIGHEST_CIV)]
Count = Annotated[int, Field(ge=0, le=200)]


class Step(Band):
    value: int = Field(ge=-1000, le=1000, title="Result")


class StarClass(Entry):
    kind = "star-class"
    plural = "Spectral classes"

    early: tuple[int, ...] = Field(title="A planet on 2d10, subclasses 0–4")
    late: tuple[int, ...] = Field(title="A planet on 2d10, subclasses 5–9")
    jump: int = Field(ge=0, le=1000, title="Jump point in AU, less the planet's orbit")
    share: int = Field(ge=1, le=100, title="Share of rolled stars (our figure)")


class Orbit(Entry):
    kind = "orbit"
    plural = "Orbits"

    number: Orbital = Field(title="Position")
    au: float = Field(gt=0, le=1000, title="Distance in AU")
    size: int = Field(ge=-9, le=9, title="Planet size modifier")
    biosphere: tuple[StarClassSlug, ...] = Field((), title="In the biosphere of")
    neutral: tuple[StarClassSlug, ...] = Field((), title="In the neutral zone of")


class Companion(Row):
    name: str = Field(min_length=1, max_length=40, title="Star")
    x: Coordinate = Field(title="X")
    y: Coordinate = Field(title="Y")
    z: Coordinate = Field(title="Z")
    first: Orbital = Field(title="First orbit rolled")
    last: Orbital = Field(title="Last orbit rolled")


class Binaries(Entry):
    kind = "binary-stars"
    plural = "Binary and trinary stars"

    stars: tuple[Companion, ...] = Field(title="Stars")


class StarNames(Entry):
    kind = "star-names"
    plural = "Names for stars"

    beginnings: Syllables = Field(title="Beginnings")
    endings: Syllables = Field(title="Endings")


class Cells(Row):
    cells: str = Field(pattern=r"^([0-9A]:)?[ETHO][rp]( ([0-9A]:)?[ETHO][rp])*$", title="Columns")


class BodyTable(Entry):
    kind = "body-table"
    plural = "Planet and moon tables"

    rows: tuple[Cells, ...] = Field(min_length=10, max_length=10, title="Rows 1 to 10")


class WorldTable(Entry):
    kind = "world-table"
    plural = "World tables"

    rows: Annotated[tuple[Step, ...], Covers()] = Field(title="Rows")


class Ring(Row):
    environs: int = Field(ge=1, le=20, title="Environs")
    warmer: int = Field(ge=-200, le=200, title="Added to the mean, °F")


class Spread(Row):
    water: Percent = Field(title="Water, %")
    environs: tuple[Count, ...] = Field(title="Environs of each mix, wettest first")


class WorldSize(Entry):
    kind = "world-size"
    plural = "World sizes"

    size: int = Field(ge=0, le=LARGEST, title="Size")
    g: float = Field(ge=0, le=10, title="Gravity in G")
    gravity: GravitySlug = Field(title="Gravity type")
    movement: int = Field(ge=-10, le=10, title="Movement modifier (ours, but for size 4)")
    moons: ByDie = Field((), title="Moons on d10")
    mild: ByDie = Field((), title="Water on d10, at 50–75°F")
    harsh: ByDie = Field((), title="Water on d10, at 0–25°F or 100–125°F")
    rings: tuple[Ring, ...] = Field(
        min_length=1, max_length=10, title="Rings, north to south (ours, but for size 4)"
    )
    spreads: tuple[Spread, ...] = Field((), title="Land and water")

    @property
    def warmth(self) -> list[int]:
        """What each environ adds to the mean temperature."""
        return [ring.warmer for ring in self.rings for _ in range(ring.environs)]

    @model_validator(mode="after")
    def _adds_up(self) -> Self:
        if any(len(column) not in (0, 10) for column in (self.moons, self.mild, self.harsh)):
            raise ValueError("A column for a d10 has ten figures, or none.")
        for spread in self.spreads:
            if sum(spread.environs) != len(self.warmth):
                raise ValueError(f"The {spread.water}% row must total {len(self.warmth)} environs.")
        if missing := {*self.mild, *self.harsh} - {0, *(each.water for each in self.spreads)}:
            raise ValueError(f"Land and water needs a row for {min(missing)}%.")
        return self


class Atmosphere(Entry):
    kind = "atmosphere"
    plural = "Atmospheres"

    development: int = Field(ge=-20, le=20, title="Development modifier")
    airless: bool = Field(False, title="A vacuum")


class Air(Band):
    atmosphere: Annotated[str, Ref("atmosphere")] = Field(title="Atmosphere")


class WorldType(Entry):
    kind = "world-type"
    plural = "World types"

    atmospheres: Annotated[tuple[Air, ...], Covers()] = Field(title="Atmosphere, on d10 + size")
    temperatures: Annotated[tuple[Step, ...], Covers()] = Field(title="Mean °F, on d10")
    days: Annotated[tuple[Step, ...], Covers("d10")] = Field(title="Day in hours (0: no rotation)")
    resources: int = Field(ge=0, le=100, title="Added to resource rolls")


class WaterMix(Entry):
    """Their order is that of a world size's rows of land and water."""

    kind = "water-mix"
    plural = "Land and water mixes"

    group: Group | None = Field(None, title="Environ chart (blank for open water)")
    most: int = Field(ge=0, title="Most people")
    most_if_bare: int | None = Field(None, ge=0, title="Most people where nothing grows")


class Terrain(Row):
    environ: EnvironSlug | None = Field(None, title="Environ (blank: repeat)")
    cold: Percent | None = Field(None, title="To 25°F")
    cool: Percent | None = Field(None, title="50°F")
    warm: Percent | None = Field(None, title="75°F")
    hot: Percent | None = Field(None, title="From 100°F")


class EnvironChart(Entry):
    kind = "environ-chart"
    plural = "Environ charts"

    rows: tuple[Terrain, ...] = Field(title="The highest d100 that gives each")

    @model_validator(mode="after")
    def _reaches_100(self) -> Self:
        for column in ("cold", "cool", "warm", "hot"):
            if not any(row.environ and getattr(row, column) == 100 for row in self.rows):
                raise ValueError("Every column needs an environ at 100.")
        return self


class Colony(Row):
    roll: int = Field(title="2d10 + Development Value")
    population: int = Field(ge=0, le=10**11, title="Population")
    law: int = Field(ge=0, le=HIGHEST_LAW, title="Law Level")
    port: float = Field(ge=0, le=5, title="Spaceport Class")
    civ_low: int = Field(ge=0, le=HIGHEST_CIV, title="Lowest Civ Level")
    civ_high: int = Field(ge=0, le=HIGHEST_CIV, title="Highest Civ Level")


class Settlement(Entry):
    kind = "settlement"
    plural = "Settlement statuses"

    rows: tuple[Colony, ...] = Field((), title="Rows of the World Development Table")


class LawLevel(Entry):
    kind = "law-level"
    plural = "Law Levels"

    level: int = Field(ge=0, le=HIGHEST_LAW, title="Level")
    enforcers: int | None = Field(None, ge=1, le=100, title="People met are enforcers, one time in")


class CivLevel(Entry):
    kind = "civ-level"
    plural = "Civ Levels"

    level: Civ = Field(title="Level")


class Lane(Row):
    to: float = Field(ge=0, le=5, title="To class")
    green: Count = Field(title="Green, to light years")
    amber: Count = Field(title="Amber")
    red: Count = Field(title="Red")
    within: Colour | None = Field(None, title="Within a system")


class Spaceport(Entry):
    kind = "spaceport"
    plural = "Spaceport classes"

    grade: float = Field(ge=0, le=5, title="Class")
    energy: int = Field(ge=0, le=100, title="Chance that it has energy, %")
    lanes: tuple[Lane, ...] = Field((), title="Routes")


class Find(Row):
    """One resource's share of a table that all of them make up together.

    A count of 0 is one site, and a blank is rolled again.
    """

    low: int
    high: int
    earth_like: Count | None = Field(None, title="Environs if Earth-like (0: a site)")
    tolerable: Count | None = Field(None, title="If tolerable")
    hostile: Count | None = Field(None, title="If hostile")


class Product(Row):
    civ: Civ = Field(title="From Civ Level")
    goods: str = Field(min_length=1, max_length=100, title="Goods")
    iron: bool = Field(False, title="Needs iron")


class Resource(Entry):
    kind = "resource"
    plural = "Resources"

    price: str = Field(max_length=60, title="Price, refined")
    finds: tuple[Find, ...] = Field((), title="Rolled on")
    partly_found: Civ | None = Field(None, title="Half of it is found from Civ Level")
    found: Civ | None = Field(None, title="All of it is found from")
    refined: Civ | None = Field(None, title="Refined from")
    products: tuple[Product, ...] = Field((), title="Products")


class Met(Band):
    meeting: Meeting | None = Field(None, title="Encounter (blank for none)")
    rarity: Rarity | None = Field(None, title="Rarity")
    value: int | None = Field(None, ge=0, le=10, title="Creature Value")


class EncounterPlace(Entry):
    kind = "encounter-place"
    plural = "Encounter tables"

    in_space: bool = Field(False, title="In space")
    hours: int = Field(ge=4, le=240, title="Hours between rolls")
    rows: Annotated[tuple[Met, ...], Covers("d100")] = Field(title="Results")


class Happening(Entry):
    kind = "happening"
    plural = "Encounter ideas"

    meeting: Meeting = Field(title="Kind of encounter")
    rarity: Rarity | None = Field(None, title="Rarity (blank for any)")
    in_space: bool = Field(False, title="In space")
    chance: int | None = Field(None, ge=0, le=100, title="Base chance to avoid (blank: none)")


class NpcGrade(Entry):
    kind = "npc-grade"
    plural = "NPC characteristic grades"

    low: int = Field(ge=1, le=12, title="Lowest rating")
    high: int = Field(ge=1, le=12, title="Highest rating")
    mind_low: int = Field(ge=0, le=6, title="Lowest Mental Power")
    mind_high: int = Field(ge=0, le=6, title="Highest Mental Power")


KINDS = (
    StarClass,
    Orbit,
    Binaries,
    StarNames,
    BodyTable,
    WorldTable,
    WorldSize,
    WorldType,
    Atmosphere,
    WaterMix,
    EnvironChart,
    Settlement,
    LawLevel,
    CivLevel,
    Spaceport,
    Resource,
    EncounterPlace,
    Happening,
    NpcGrade,
)
