from rules.engine.feature import Feature
from rules.games.classic.company.hiring import ClassicHirelings, ClassicRecruiting
from rules.games.classic.company.kit import KitBelongings

FEATURES: list[Feature] = [KitBelongings(), ClassicHirelings(), ClassicRecruiting()]
