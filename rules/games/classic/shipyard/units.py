"""Exact tons and credits, and how they are written."""

from decimal import Decimal

MILLION = 1_000_000


def exact(tons: float) -> Decimal:
    """Tons from an entry, as written there: 1.2 is exactly twelve tenths."""
    return Decimal(str(tons))


def percent(amount: int, share: int) -> int:
    """A share of a price, to the nearest credit, halves up."""
    return (amount * share + 50) // 100


def number(value: Decimal | int) -> str:
    return f"{Decimal(value).normalize():,f}".replace("-", "−")


def counted(count: Decimal | int, one: str, several: str = "") -> str:
    return f"{number(count)} {one if count == 1 else several or one + 's'}"


def megacredits(price: int) -> str:
    sign = "−" if price < 0 else ""
    return f"{sign}MCr{number(Decimal(abs(price)) / MILLION)}"
