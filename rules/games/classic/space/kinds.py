"""The tables of a fight in space."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.entries import Band, Covers, DiceText, Entry, Ref, Row, band_for
from rules.games.classic.rules import Rules

DifficultySlug = Annotated[str, Ref("difficulty")]
SkillSlug = Annotated[str, Ref("skill")]
SystemSlug = Annotated[str, Ref("ship-system")]


class Reach(Row):
    family: Literal["pulse-laser", "beam-laser", "particle", "meson", "fusion", "missile", "sand"]
    difficulty: DifficultySlug


class SpaceRange(Entry):
    kind = "space-range"
    plural = "Ranges in space"

    step: int = Field(ge=0, title="Bands beyond Adjacent")
    distance: str
    missile_turns: int = Field(1, ge=1, title="Turns for a missile to arrive")
    weapons: tuple[Reach, ...] = Field((), title="Difficulty by weapon")

    def difficulty(self, family: str) -> str | None:
        return next((row.difficulty for row in self.weapons if row.family == family), None)


class Station(Entry):
    kind = "battle-station"
    plural = "Battle stations"

    order: int = Field(title="Place in the ship’s turn")
    skill: SkillSlug | None = None
    posts: tuple[Annotated[str, Ref("crew-position")], ...] = Field((), title="Filled by")


class SpaceAction(Entry):
    """One with no `stations` is open to anyone aboard. An `opening` comes with initiative."""

    kind = "space-action"
    plural = "Actions in space combat"

    takes: Literal["opening", "free", "minor", "significant", "reaction", "varies"]
    group: str = Field("More", max_length=40, title="Listed under")
    stations: tuple[Annotated[str, Ref("battle-station")], ...] = ()
    skill: SkillSlug | None = None
    characteristic: Annotated[str, Ref("characteristic")] | None = None
    difficulty: DifficultySlug = "average"


class Hits(Band):
    singles: int = Field(0, ge=0, le=20)
    doubles: int = Field(0, ge=0, le=20)
    triples: int = Field(0, ge=0, le=20)


class SpaceDamage(Entry):
    kind = "space-damage"
    plural = "Damage to ships"

    rows: Annotated[tuple[Hits, ...], Covers()] = Field(title="Damage past armour")


class Location(Band):
    external: SystemSlug
    internal: SystemSlug
    small_craft: SystemSlug


class ShipLocations(Entry):
    kind = "ship-hit-locations"
    plural = "Hit locations on ships"

    rows: Annotated[tuple[Location, ...], Covers("2d6")] = Field(title="2D6")


class ShipSystem(Entry):
    kind = "ship-system"
    plural = "Ship systems under fire"

    stages: tuple[str, ...] = Field((), max_length=3, title="After one, two and three hits")
    overflow: Literal["hull", "structure"] = Field("hull", title="Further hits fall on")


class Injury(Band):
    everyone: bool = False
    dice: DiceText | None = Field(None, title="Damage, or tens of rads")


class CrewDamage(Entry):
    kind = "ship-crew-damage"
    plural = "Crew hits"

    rows: Annotated[tuple[Injury, ...], Covers("2d6")] = Field(title="2D6")


class Step(Band):
    value: int


class SpaceScale(Entry):
    """Reads one number from another. Anything past either end takes the end row."""

    kind = "space-scale"
    plural = "Scales in space combat"

    rows: Annotated[tuple[Step, ...], Covers()]


class Obstacle(Entry):
    kind = "space-obstacle"
    plural = "Obstacles in space"

    difficulty: DifficultySlug


class Sighting(Entry):
    """Ties some rolls on a table of encounters to the vessels that may stand for them."""

    kind = "space-sighting"
    plural = "Vessels met in space"

    table: Annotated[str, Ref("random-table")]
    rolls: tuple[int, ...]
    vessels: tuple[Annotated[str, Ref("common-vessel")], ...] = Field((), title="One of")
    transponder: bool = False
    crewed: bool = True
    cargo: bool = Field(False, title="Holds trade goods")


KINDS = (
    SpaceRange,
    Station,
    SpaceAction,
    SpaceDamage,
    ShipLocations,
    ShipSystem,
    CrewDamage,
    SpaceScale,
    Obstacle,
    Sighting,
)


def on_scale(rules: Rules, scale: str, number: int) -> int:
    return band_for(rules.get(SpaceScale, scale).rows, number).value


def range_at(rules: Rules, distance: float) -> SpaceRange:
    ranges = rules.all(SpaceRange) or (rules.get(SpaceRange, "adjacent"),)
    return min(ranges, key=lambda band: abs(band.step - distance))
