from rules.engine.feature import Feature
from rules.games.classic.trade.markets import ClassicTrade

FEATURES: list[Feature] = [ClassicTrade()]
