"""What a thing costs on a given world."""

from dataclasses import dataclass

from rules.engine.entries import band_for
from rules.engine.fields import Field, Flag, Number, Values
from rules.games.universe.gear.kinds import HIGHEST_CIV, Goods, PriceTable
from rules.games.universe.options import Rules
from rules.games.universe.sheet import MILS_IN_A_TRAN

TABLE = "actual-price"
HIGHEST_LAW = 5
USUAL_CIV = 7
FAIR_ROLL = 55
"""A roll that gives the list price, and twice that for a thing one Civ Level ahead."""

PLACE: tuple[Field, ...] = (
    Number("civ_level", "Civ Level here", 1, HIGHEST_CIV, default=USUAL_CIV),
    Number("law_level", "Law Level here", 0, HIGHEST_LAW, default=3),
    Flag("urban", "In a city", default=True),
    Flag("permit", "With a weapon permit"),
    Flag("black_market", "On the black market"),
)


@dataclass(frozen=True)
class Quote:
    price: int
    barred: str = ""
    warning: str = ""


def is_haggled(goods: Goods) -> bool:
    return goods.price > MILS_IN_A_TRAN


def quote(rules: Rules, goods: Goods, place: Values, roll: int = FAIR_ROLL) -> Quote:
    """`roll` is the Actual Price roll with bargaining and supply counted in."""
    ahead, law = goods.civ - place["civ_level"], max(place["law_level"], 1)
    price, crime = goods.price, ""
    if is_haggled(goods):
        table = rules.get(PriceTable, TABLE)
        percent = band_for(table.rows, roll + table.advanced * (ahead == 1)).percent
        price = (price * percent + 50) // 100
    elif ahead == 1:
        price *= 2
    if ahead > 1:
        price *= 10
    if goods.legality == "military":
        crime = "A military weapon"
    elif goods.legality == "restricted" and not place["permit"]:
        crime = "Restricted without a permit"
    if ahead > 2:
        crime = f"Illegal {ahead} Civ Levels above this world"
    if crime and place["law_level"]:
        if not place["black_market"]:
            return Quote(price * law, barred=f"{crime}: black market only.")
        return Quote(price * law, warning=f"{crime}.")
    if ahead > 0 and not place["urban"]:
        return Quote(
            price, barred=f"Civ Level {goods.civ} goods are found only in this world’s cities."
        )
    return Quote(price, warning="Only 4 cities in 10 have it." if ahead > 1 else "")
