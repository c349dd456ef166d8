"""Combat, harm and equipment."""
