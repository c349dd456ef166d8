"""Combat, harm and healing."""
