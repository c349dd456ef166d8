from collections.abc import Callable

from rules.engine.prompts import RollOn, Steps
from rules.games.universe.creation.kinds import Chart
from rules.games.universe.sheet import UniverseTale


def figure(value: float) -> str:
    return f"{value:g}".replace("0.5", "½").replace(".5", "½")


def roll_on(
    tale: UniverseTale,
    chart: str,
    key: str,
    title: str,
    modifier: int = 0,
    *,
    dice: str = "d10",
    column: int = 0,
    words: Callable[[float], str] = figure,
) -> Steps[float]:
    rows = tale.rules.get(Chart, chart).rows
    row = yield from RollOn(
        key, title, dice, rows, lambda row: words(row.at(column)), modifier=modifier
    )
    return row.at(column)
