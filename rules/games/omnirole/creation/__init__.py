"""Making a character by spending points."""
