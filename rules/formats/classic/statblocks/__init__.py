"""Characters as plain text: the Universal Character Format, and its generators' variants."""

from rules.formats.classic.statblocks.blocks import read

__all__ = ["read"]
