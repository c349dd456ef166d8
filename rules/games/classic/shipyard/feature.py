from rules.engine.feature import Feature
from rules.games.classic.shipyard.yard import ClassicShipyard

FEATURES: list[Feature] = [ClassicShipyard()]
