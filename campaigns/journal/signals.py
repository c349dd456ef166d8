from django.dispatch import Signal

game_session_ended = Signal()
"""Sent with `campaign`, inside the transaction that ends it."""
