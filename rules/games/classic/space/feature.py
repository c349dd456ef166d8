from rules.engine.feature import Feature
from rules.engine.generators import Generators
from rules.games.classic.space.conflict import SpaceCombat
from rules.games.classic.space.encounters import GENERATOR

FEATURES: list[Feature] = [SpaceCombat(), Generators(GENERATOR)]
