from rules.engine.feature import Feature
from rules.games.omnirole.magic.kinds import KINDS


class Magic(Feature):
    kinds = KINDS


FEATURES: tuple[Feature, ...] = (Magic(),)
