"""The games. Each is imported when first asked for, so a start waits only for those in use."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module

from rules.engine.game import AnyGame

_MODULES: dict[str, str] = {}


@cache
def _imported(module: str) -> AnyGame:
    game: AnyGame = import_module(module).GAME
    return game


class _Games(Mapping[str, AnyGame]):
    def __getitem__(self, slug: str) -> AnyGame:
        return _imported(_MODULES[slug])

    def __contains__(self, slug: object) -> bool:
        return slug in _MODULES

    def __iter__(self) -> Iterator[str]:
        return iter(_MODULES)

    def __len__(self) -> int:
        return len(_MODULES)


GAMES: Mapping[str, AnyGame] = _Games()
"""By slug, in the order in which they are offered."""


def register(slug: str, module: str) -> None:
    """`module` holds the game as `GAME`."""
    _MODULES[slug] = module


register("aspects", "rules.games.aspects")
register("classic", "rules.games.classic.game")
register("coda", "rules.games.coda.game")
register("omnirole", "rules.games.omnirole.game")
register("universe", "rules.games.universe.game")
