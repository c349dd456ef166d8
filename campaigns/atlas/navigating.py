"""Jump range and the route finder, over the worlds that the asker knows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from campaigns.atlas.finding import named
from campaigns.atlas.models import World
from rules.engine import hexes
from rules.engine.errors import RuleError
from rules.engine.fields import Answer, Flag, Number, Text, read_answer
from rules.engine.worlds import Mark

LONGEST_JUMP = 6
JUMP = Number("jump", "Jump", 1, LONGEST_JUMP, default=2)
FIELDS = (
    Text("start", "From", 80),
    Text("end", "To", 80),
    JUMP,
    Flag("fuel", "Stop only where there is fuel", default=True),
    Flag("safe", "Keep out of red zones", default=True),
)


@dataclass(frozen=True)
class Course:
    """`reach` is the hexes one jump from the start, shown while no destination is given."""

    start: World | None = None
    jump: int = 0
    reach: Sequence[str] = ()
    stops: list[World] = field(default_factory=list)

    @property
    def legs(self) -> list[tuple[World, int]]:
        return [(to, hexes.distance(left.hex, to.hex)) for left, to in pairwise(self.stops)]

    @property
    def parsecs(self) -> int:
        return sum(length for _, length in self.legs)


def plot(worlds: Sequence[World], marks: Mapping[str, Mark], typed: Answer) -> Course:
    asked = read_answer(FIELDS, typed)
    if not asked["start"]:
        if asked["end"]:
            raise RuleError("Say which world the route starts from.")
        return Course()
    start, jump = named(worlds, asked["start"]), asked["jump"]
    if not asked["end"]:
        return Course(start, jump, reach=(start.hex, *hexes.within(start.hex, jump)))
    end, by_hex = named(worlds, asked["end"]), {world.hex: world for world in worlds}
    if end == start:
        raise RuleError("A route joins two different worlds.")
    stops = {
        place
        for place, world in by_hex.items()
        if (marks[place].fuel or not asked["fuel"])
        and not (asked["safe"] and world.value.zone == "R")
    }
    way = hexes.route(start.hex, end.hex, stops, jump)
    if way is None:
        raise RuleError(f"No route on this map takes a jump-{jump} ship from {start} to {end}.")
    return Course(start, jump, stops=[by_hex[place] for place in way])
