"""Spells, alchemy and staffs (OMNIROLE, chapter 6)."""
