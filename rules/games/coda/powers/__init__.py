"""Psionics, magic and crafting."""
