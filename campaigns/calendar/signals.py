"""How other features follow the clock. Both are sent inside the transaction that moves it."""

from django.dispatch import Signal

time_passing = Signal()
"""Sent with `passing`, before its card is posted. Setting the date does not send it."""

time_undoing = Signal()
"""Sent with `passage` and `author`, for each passage from the latest back."""
