from rules.engine.feature import Feature
from rules.games.classic.combat.conflict import PersonalCombat

FEATURES: list[Feature] = [PersonalCombat()]
