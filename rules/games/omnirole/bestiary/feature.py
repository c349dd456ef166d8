from rules.engine.feature import Feature
from rules.engine.generators import Generators
from rules.games.omnirole.bestiary.catalogue import CREATURES

FEATURES: tuple[Feature, ...] = (Generators(CREATURES),)
