"""OMNIROLE: point-buy characters and an open-ended d100, for any setting."""
