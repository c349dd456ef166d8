from collections.abc import Callable
from typing import Annotated, Literal

from pydantic import Field

from rules.engine.entries import Band, Covers, DiceText, Entry, Ref, Row
from rules.engine.tables import RolledText
from rules.engine.voyages import Port
from rules.games.classic.rules import Rules

Credits = Annotated[int, Field(ge=0, le=10**8)]
Count = Annotated[int, Field(ge=1, le=10**6)]
DM = Annotated[int, Field(ge=-99, le=99)]
SkillSlug = Annotated[str, Ref("skill")]


class Degradation(Band):
    hits: int = Field(ge=0, le=10, title="Hits")


class VoyageTerms(Entry):
    kind = "voyage-terms"
    plural = "Running a ship"

    refined_fuel: Credits = Field(title="Refined fuel, a ton")
    unrefined_fuel: Credits = Field(title="Unrefined fuel, a ton")
    ferrying: Credits = Field(title="Ferrying fuel out, a ton")
    skimmed_tons: Count = Field(title="Tons skimmed in 1D6 hours")
    course_tape: Credits = Field(title="Course tape, a parsec")
    jump_hours: DiceText = Field(title="Hours in jump")
    stale_plot: DM = Field(title="Jump DM for each month of a plot’s age")
    drive_hit: DM = Field(title="Jump DM for each hit on the drive")
    unrefined_jump: DM = Field(title="Jump DM for unrefined fuel")
    inside_limit: DM = Field(title="Jump DM within a hundred diameters")
    share: Credits = Field(title="A ship share")
    instalment_divisor: Count = Field(title="A mortgage payment is the price over")
    instalments: Count = Field(title="Mortgage payments")
    stateroom_upkeep: Credits = Field(title="Life support for a stateroom, a month")
    berth_upkeep: Credits = Field(title="Life support for a low berth, a month")
    berthing: Credits = Field(title="Berthing")
    berthing_days: Count = Field(title="Days that berthing covers")
    berthing_daily: Credits = Field(title="Each further day")
    maintenance_divisor: Count = Field(title="A year’s maintenance is the price over")
    degradation: Annotated[tuple[Degradation, ...], Covers("1d6")] = Field(title="Wear, on 1D6")
    repair_supplies: Credits = Field(title="Repair supplies, a ton")
    repair_hours: Count = Field(title="Hours to fit a ton of them")
    traffic_days: Count = Field(title="Days before new traffic")
    freight: Credits = Field(title="Freight, a ton")
    mail: Credits = Field(title="Mail, a trip")
    mail_tons: Count = Field(title="Tons kept for mail")
    charter_ton: Credits = Field(title="Starship charter, a ton of hold")
    charter_stateroom: Credits = Field(title="Starship charter, a stateroom")
    charter_berth: Credits = Field(title="Starship charter, a low berth")
    charter_days: Count = Field(title="Days in a block of charter")
    charter_ton_hour: Credits = Field(title="Other charters, a ton an hour")
    charter_least_hours: Count = Field(title="Fewest hours of charter")


class CrewPosition(Entry):
    kind = "crew-position"
    plural = "Crew positions"

    salary: Credits = Field(title="Monthly salary, in credits")
    skill: SkillSlug | None = Field(None, title="Skill")


class Passage(Entry):
    kind = "passage"
    plural = "Passages"

    fare: Credits = Field(title="Fare, in credits")
    shared_fare: Credits | None = Field(None, title="Fare for each of two who share")
    per_steward_level: Count | None = Field(None, title="Served by each level of Steward")
    lodging: Literal["stateroom", "berth"] | None = Field(None, title="Booked into a")


class PortTraffic(Entry):
    kind = "port-traffic"
    plural = "Starport traffic"

    freight: DiceText = Field(title="Tons of freight")
    high: DiceText = Field(title="High passengers")
    middle: DiceText = Field(title="Middle passengers")
    low: DiceText = Field(title="Low passengers")
    fuel: Literal["refined", "unrefined", "none"] = Field(title="Best fuel")
    maintains: bool = Field(title="Maintains ships")
    repairs: bool = Field(title="Repairs ships")
    sells_tapes: bool = Field(title="Sells course tapes")
    charges: bool = Field(title="Charges for berthing")
    dealer_dm: DM = Field(title="DM to find a supplier or a buyer")
    best_broker: int = Field(ge=0, title="Best local broker")


class Distance(Row):
    km: int = Field(ge=1, le=10**12, title="Kilometres")
    example: str = Field("", max_length=80, title="Such as")


class TransitTable(Entry):
    kind = "transit-table"
    plural = "Travel within a system"

    gravity: Count = Field(title="1 G, in metres per second squared")
    jump_point: Count = Field(title="Kilometres to the jump point, for each point of size")
    least_jump_point: Count = Field(title="Kilometres to a planetoid’s jump point")
    distances: tuple[Distance, ...] = Field(min_length=1, title="Distances")


class ShipTask(Entry):
    kind = "ship-task"
    plural = "Shipboard tasks"

    topic: str = Field(max_length=60, title="Topic")
    skill: SkillSlug | None = Field(None, title="Skill")
    characteristic: Annotated[str, Ref("characteristic")] = Field(
        "intelligence", title="Characteristic"
    )
    difficulty: Annotated[str, Ref("difficulty")] = Field(title="Difficulty")
    time_frame: Annotated[str, Ref("time-frame")] | None = Field(None, title="Time frame")


class LawSituation(Entry):
    kind = "law-situation"
    plural = "Brushes with the law"

    dm: DM = Field(title="DM")
    response: Literal["check", "investigate", "combat"] = Field(title="Response")


class Crime(Entry):
    kind = "crime"
    plural = "Crimes"

    dm: DM = Field(title="DM, added to the law level")


class Sentence(Band):
    name: str = Field(min_length=1, max_length=60, title="Sentence")
    text: RolledText = Field(max_length=300, title="Terms")
    fine: DiceText | None = Field(None, title="Fine, in credits")
    alternative: bool = Field(False, title="The fine is one choice among others")


class SentencingTable(Entry):
    kind = "sentencing-table"
    plural = "Sentencing"

    sentences: Annotated[tuple[Sentence, ...], Covers()] = Field(title="Sentences")


KINDS = (
    VoyageTerms,
    CrewPosition,
    Passage,
    PortTraffic,
    TransitTable,
    ShipTask,
    LawSituation,
    Crime,
    SentencingTable,
)


def terms(rules: Rules) -> VoyageTerms:
    return rules.get(VoyageTerms, "running-a-ship")


def services(rules: Rules, port: Port) -> PortTraffic:
    """A starport of no known class offers nothing."""
    found = rules.find(PortTraffic, f"class-{port.starport.lower()}")
    return found or rules.get(PortTraffic, "class-x")


def ports_that(rules: Rules, serve: Callable[[PortTraffic], bool]) -> str:
    """Where to go for a service that this port lacks, as a sentence."""
    slugs = sorted(row.slug for row in rules.all(PortTraffic) if serve(row))
    if not slugs:
        return "No class of port has one."
    *others, last = (slug.removeprefix("class-").upper() for slug in slugs)
    return f"Make for a port of class {', '.join(others) + ' or ' if others else ''}{last}."
