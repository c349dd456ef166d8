"""The rules engine: pure functions of a rulebook, a sheet and a dice source. No Django."""
