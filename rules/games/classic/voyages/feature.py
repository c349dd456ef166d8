from rules.engine.feature import Feature
from rules.games.classic.voyages.running import ClassicVoyages

FEATURES: list[Feature] = [ClassicVoyages()]
