from rules.engine.game import AnyGame
from rules.games import aspects
from rules.games.classic import game as classic
from rules.games.coda import game as coda
from rules.games.omnirole import game as omnirole
from rules.games.universe import game as universe

GAMES: dict[str, AnyGame] = {}
"""In the order in which they are offered."""


def register(game: AnyGame) -> None:
    GAMES[game.slug] = game


register(aspects.GAME)
register(classic.GAME)
register(coda.GAME)
register(omnirole.GAME)
register(universe.GAME)
