from rules.engine.feature import Feature
from rules.games.classic.combat.heroics import GroupPoints
from rules.games.classic.company.hiring import ClassicHirelings, ClassicRecruiting
from rules.games.classic.company.kit import KitBelongings

FEATURES: list[Feature] = [KitBelongings(), ClassicHirelings(), ClassicRecruiting(), GroupPoints()]
