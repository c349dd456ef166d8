"""Catalogues, the shop, what a character carries, and robots."""
