"""Prices in credits, against a purse that is kept in coppers."""

from rules.engine.errors import RuleError
from rules.games.classic.sheet import CREDIT, PURSE, ClassicSheet, credits_text


def shortfall(sheet: ClassicSheet, price: float) -> str:
    """Why the character cannot pay, or nothing."""
    if round(price * CREDIT) <= sheet.cash:
        return ""
    return f"It costs {credits_text(price)}, and you have {PURSE.show(sheet.cash)}."


def pay(sheet: ClassicSheet, price: float) -> None:
    if reason := shortfall(sheet, price):
        raise RuleError(reason)
    sheet.cash -= round(price * CREDIT)
