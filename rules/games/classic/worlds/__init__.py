from rules.engine.hexes import distance
from rules.games.classic.worlds.world import World

__all__ = ["World", "distance"]
