"""Who may use each route. Every module here lists its feature's routes in `ROUTES`."""

from collections.abc import Callable
from dataclasses import dataclass, field

REFEREE = frozenset({"referee"})
PLAYER = frozenset({"player"})
PLAYERS = frozenset({"referee", "player", "other"})
MEMBERS = PLAYERS | {"spectator"}
SIGNED_IN = MEMBERS | {"stranger", "host"}
ANYONE = SIGNED_IN | {"anonymous"}


@dataclass(frozen=True)
class Route:
    """`arguments` arranges what the route needs at a `Table`, and gives its URL's arguments.

    It is sent as a GET, or with `post` as a POST of that form. `post` and `query` may be functions
    of the table. Those who are `allowed` must succeed; all others must be refused and write
    nothing. The stranger referees another campaign.
    """

    name: str
    allowed: frozenset
    arguments: Callable = lambda table: [table.campaign.pk]
    post: dict | Callable | None = None
    query: dict | Callable = field(default_factory=dict)
    game: str = "aspects"


def nothing(table):
    return []
