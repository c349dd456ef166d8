from rules.engine.feature import Feature
from rules.games.aspects.downtime.activities import Seasons
from rules.games.aspects.downtime.events import Years

FEATURES: list[Feature] = [Seasons(), Years()]
