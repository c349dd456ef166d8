"""Hulls and pods, and travel between planets and stars."""
