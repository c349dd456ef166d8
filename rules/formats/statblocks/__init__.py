"""Characters as plain text: the Universal Character Format, and its generators' variants."""

from rules.formats.statblocks.blocks import read

__all__ = ["read"]
