from rules.engine.feature import Feature

FEATURES: tuple[Feature, ...] = ()
