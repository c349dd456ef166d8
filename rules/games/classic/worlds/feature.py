from rules.engine.feature import Feature
from rules.engine.generators import Generators
from rules.games.classic.worlds.atlas import ClassicWorlds
from rules.games.classic.worlds.generators import SUBSECTOR, WORLD

FEATURES: list[Feature] = [ClassicWorlds(), Generators(WORLD, SUBSECTOR)]
