"""How a campaign hears of its characters. Each is sent inside the change's transaction."""

from django.dispatch import Signal

character_made = Signal()
"""Sent with `character`, for one that a person has just made."""

character_changed = Signal()
"""Sent with `character`, `author` and `news`: a sentence for the table, or nothing."""

draft_advanced = Signal()
"""Sent with `draft` and `events`: the steps and story lines that were just journalled."""
