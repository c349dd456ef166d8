from django.dispatch import Signal

sheets_wanted = Signal()
"""Sent with `ruleset` and `most` before a house rule is accepted. A receiver returns sheets that
are in play, which must still be drawn under the new rules."""

house_rules_changed = Signal()
"""Sent with `ruleset`, `author` and `news`, inside the transaction that changed them."""
