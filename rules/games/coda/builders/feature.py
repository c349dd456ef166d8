from rules.engine.feature import Feature
from rules.engine.generators import Generators

FEATURES: list[Feature] = [Generators()]
