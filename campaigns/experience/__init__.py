"""Experience that the referee awards from the log."""
