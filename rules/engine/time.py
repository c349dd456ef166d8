"""Spans of game time."""

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

_UNITS = (("day", DAY), ("hour", HOUR), ("minute", MINUTE))


def span(seconds: float) -> str:
    """A length of time in words, without rounding: "11 minutes 15 seconds"."""
    parts = []
    for unit, size in _UNITS:
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(counted(int(count), unit))
    if seconds or not parts:
        parts.append(counted(seconds, "second"))
    return " ".join(parts)


def counted(count: float, unit: str) -> str:
    number = f"{count:,}" if isinstance(count, int) else f"{count:g}"
    return f"{number} {unit}{'' if count == 1 else 's'}"
