from rules.engine.feature import Feature
from rules.games.classic.downtime.activities import Weeks

FEATURES: list[Feature] = [Weeks()]
