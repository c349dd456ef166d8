"""Star systems and their worlds, and travel and encounters on them."""
