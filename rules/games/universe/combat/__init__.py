"""Action Rounds, hits and healing, creatures and reactions."""
