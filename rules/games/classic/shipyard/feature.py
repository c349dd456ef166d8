from rules.engine.feature import Feature
from rules.games.classic.shipyard.kinds import KINDS


class Parts(Feature):
    kinds = KINDS


FEATURES: list[Feature] = [Parts()]
