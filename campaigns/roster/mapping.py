"""The relationship map's geometry: two columns, so that it grows downwards and fits a phone."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from statistics import fmean
from textwrap import shorten

from campaigns.models import Seat
from campaigns.roster.ties import Tie

WIDTH = 340
ROW = 46
LEFT = 42
RIGHT = 176
SOURCE_ROOM = 76
SHORT_NAME = 13
MOST_TIES = 120


@dataclass(frozen=True)
class Node:
    name: str
    seat: Seat | None
    y: int
    caption: str = ""

    @property
    def short(self) -> str:
        """What fits beneath a circle."""
        return shorten(self.name, SHORT_NAME, placeholder="…").strip("…") or self.name[:SHORT_NAME]


@dataclass(frozen=True)
class Edge:
    path: str
    mood: str
    weight: int
    tie: Tie


@dataclass(frozen=True)
class Map:
    height: int
    sources: list[Node]
    targets: list[Node]
    edges: list[Edge]
    left_out: int
    width: int = WIDTH
    left: int = LEFT
    right: int = RIGHT


def _person(tie: Tie) -> Hashable:
    """Two unlinked rows of one name are taken for one person."""
    return tie.target or tie.name.casefold()


def _spread(count: int, height: int) -> list[int]:
    return [round(height * (index + 0.5) / count) for index in range(count)]


def _caption(ties: Sequence[Tie]) -> str:
    return " / ".join(dict.fromkeys(tie.standing for tie in ties))


def _edge(tie: Tie, start: int, end: int) -> Edge:
    rank, middle = tie.connection.rank, (LEFT + RIGHT) // 2
    mood = "friend" if rank > 0 else "foe" if rank < 0 else "neutral"
    path = f"M{LEFT} {start}C{middle} {start} {middle} {end} {RIGHT} {end}"
    return Edge(path, mood, max(1, min(abs(rank), 4)), tie)


def draw(ties: Sequence[Tie]) -> Map:
    """Each person stands level with those who know them, which keeps crossings few."""
    drawn = ties[:MOST_TIES]
    sources = list(dict.fromkeys(tie.source for tie in drawn))
    people: dict[Hashable, list[Tie]] = {}
    for tie in drawn:
        people.setdefault(_person(tie), []).append(tie)

    def level(person: Hashable) -> tuple[float, int]:
        theirs = people[person]
        return fmean(sources.index(tie.source) for tie in theirs), -theirs[0].connection.rank

    height = max(len(people) * ROW, len(sources) * SOURCE_ROOM)
    starts = dict(zip(sources, _spread(len(sources), height), strict=True))
    ends = dict(zip(sorted(people, key=level), _spread(len(people), height), strict=True))
    return Map(
        height,
        [Node(seat.character.name, seat, y) for seat, y in starts.items()],
        [
            Node(people[p][0].name, people[p][0].target, y, _caption(people[p]))
            for p, y in ends.items()
        ],
        [_edge(tie, starts[tie.source], ends[_person(tie)]) for tie in drawn],
        len(ties) - len(drawn),
    )
