"""Actors of the Twodsix system for Foundry VTT, in its old and new layouts."""

from rules.formats.classic.twodsix.actors import add_actor, is_actor

__all__ = ["add_actor", "is_actor"]
