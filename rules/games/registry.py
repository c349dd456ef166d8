from rules.engine.game import AnyGame
from rules.games import aspects
from rules.games.classic import game as classic
from rules.games.coda import game as coda
from rules.games.omnirole import game as omnirole
from rules.games.universe import game as universe

_IN_ORDER: list[AnyGame] = [
    aspects.GAME,
    classic.GAME,
    coda.GAME,
    omnirole.GAME,
    universe.GAME,
]

GAMES = {game.slug: game for game in _IN_ORDER}
