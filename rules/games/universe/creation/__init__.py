"""The thirteen steps from childhood to the end of a profession."""
