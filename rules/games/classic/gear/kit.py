"""Reading and changing what a character owns."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeVar

from rules.engine.errors import RuleError
from rules.engine.sheet import add_row
from rules.games.classic.gear.kinds import Armour, Goods
from rules.games.classic.gear.state import MOST_OF_ONE, MOST_ROWS, Item
from rules.games.classic.gear.stock import Article, stock
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import PURSE, ClassicSheet

G = TypeVar("G", bound=Goods)


@dataclass(frozen=True, slots=True)
class Held:
    """A row of the kit, with what the catalogue knows of it."""

    row: str
    item: Item
    article: Article | None

    @property
    def entry(self) -> Goods | None:
        return self.article.entry if self.article else None

    @property
    def name(self) -> str:
        return self.article.name if self.article else self.item.name

    @property
    def usable(self) -> bool:
        """What is too big to carry, like a catapult and its shot, is used where it stands."""
        fixed = self.entry is not None and not self.entry.portable
        return self.at_hand or (fixed and self.item.quantity > 0)

    @property
    def at_hand(self) -> bool:
        return self.item.place != "stowed" and self.item.quantity > 0


def holdings(rules: Rules, sheet: ClassicSheet) -> list[Held]:
    find = stock(rules).find
    return [Held(row, item, find(item)) for row, item in sheet.kit.rows.items()]


def holding(rules: Rules, sheet: ClassicSheet, row: str) -> Held:
    item = sheet.kit.rows.get(row)
    if item is None or not item.quantity:
        raise RuleError("That is no longer in the kit.")
    return Held(row, item, stock(rules).find(item))


def of_kind(rules: Rules, sheet: ClassicSheet, kind: type[G]) -> Iterator[tuple[Held, G]]:
    for held in holdings(rules, sheet):
        if isinstance(entry := held.entry, kind) and held.item.quantity:
            yield held, entry


def armour_worn(rules: Rules, sheet: ClassicSheet) -> list[Armour]:
    return [armour for held, armour in of_kind(rules, sheet, Armour) if held.item.place == "worn"]


def add_item(sheet: ClassicSheet, new: Item) -> str:
    """Add to a row of the very same things, or start one. Gives the row."""
    rows = sheet.kit.rows
    for row, item in rows.items():
        counts = {"quantity": new.quantity, "loaded": new.loaded}
        if item.name == new.name and item.model_copy(update=counts) == new:
            if item.quantity + new.quantity > MOST_OF_ONE:
                raise RuleError(f"A kit holds at most {MOST_OF_ONE:,} of one thing.")
            item.quantity += new.quantity
            return row
    if len(rows) >= MOST_ROWS:
        raise RuleError(f"A kit holds at most {MOST_ROWS} different things.")
    return add_row(rows, new)


def add_possession(sheet: ClassicSheet, name: str, quantity: int = 1) -> None:
    add_item(sheet, Item(name=name, quantity=quantity))


def add_article(sheet: ClassicSheet, article: Article, bundles: int = 1) -> str:
    goods = article.entry
    item = Item(
        name=article.name,
        quantity=bundles * goods.bundle,
        place="carried" if goods.portable else "stowed",
        catalogue=goods.catalogue,
    )
    return add_item(sheet, item)


def remove(sheet: ClassicSheet, held: Held, quantity: int) -> None:
    held.item.quantity -= quantity
    if not held.item.quantity:
        del sheet.kit.rows[held.row]


def require_cash(sheet: ClassicSheet, cost: int, what: str) -> None:
    if cost > sheet.cash:
        raise RuleError(
            f"{what} costs {PURSE.show(cost)}, and you have {PURSE.show(sheet.cash)}: "
            f"{PURSE.show(cost - sheet.cash)} short."
        )


def counted_name(name: str, quantity: int) -> str:
    return name if quantity == 1 else f"{name} (x{quantity:,})"


def possession_names(rules: Rules, sheet: ClassicSheet) -> list[str]:
    return [
        counted_name(held.name, held.item.quantity)
        for held in holdings(rules, sheet)
        if held.item.quantity
    ]
