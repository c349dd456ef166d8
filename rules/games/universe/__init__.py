"""Universe: percentile tasks under a chance, among the stars of the 24th century."""
