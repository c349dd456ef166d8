from rules.engine.feature import Feature

FEATURES: list[Feature] = []
