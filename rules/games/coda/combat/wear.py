"""The figures of a crafted item. They live in its notes, where a player can read and change them:
"TDA 125/140, AL 28" has 125 left of 140."""

import re

from rules.games.coda.sheet import Possession

TDA = "TDA"


def _pattern(figure: str) -> re.Pattern[str]:
    return re.compile(rf"\b{figure} ([0-9]{{1,5}})(?:/([0-9]{{1,5}}))?\b")


def read(item: Possession, figure: str) -> tuple[int, int] | None:
    """What is left, and the whole."""
    found = _pattern(figure).search(item.notes)
    return (int(found[1]), int(found[2] or found[1])) if found else None


def write(item: Possession, figure: str, left: int, whole: int) -> None:
    amount = str(max(left, 0)) + (f"/{whole}" if left < whole else "")
    item.notes = _pattern(figure).sub(f"{figure} {amount}", item.notes, count=1)


def spent(item: Possession) -> bool:
    figures = (read(item, figure) for figure in (TDA, "AL"))
    return any(each and not each[0] for each in figures)
