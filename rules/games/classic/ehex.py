"""Pseudo-hexadecimal notation: one character for each number from 0 to 33."""

DIGITS = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"
HIGHEST = len(DIGITS) - 1


def digit(number: int) -> str:
    """Z stands for 33 or more, as it does in the table of characteristic modifiers."""
    return DIGITS[min(max(number, 0), HIGHEST)]
