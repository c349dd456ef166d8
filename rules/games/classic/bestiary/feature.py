from rules.engine.feature import Feature
from rules.engine.generators import Generators
from rules.games.classic.generators import (
    adventures,
    creatures,
    journeys,
    people,
    research,
    treasure,
    voyages,
)
from rules.games.classic.generators.kinds import KINDS

_PARTS = (creatures, people, treasure, research, journeys, voyages, adventures)

FEATURES: list[Feature] = [
    Generators(*(generator for part in _PARTS for generator in part.GENERATORS), kinds=KINDS)
]
