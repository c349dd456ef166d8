from rules.engine.errors import RuleError
from rules.engine.goods import Belongings, Lot
from rules.engine.sheet import add_row
from rules.games.classic.gear.kit import add_item
from rules.games.classic.gear.state import MOST_ROWS, Item
from rules.games.classic.gear.stock import stock
from rules.games.classic.options import ClassicOptions
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import ClassicSheet


class KitBelongings(Belongings[ClassicOptions, ClassicSheet]):
    """A row's loaded rounds are in one of its weapons, and travel with that one."""

    def rows(self, sheet: ClassicSheet) -> list[tuple[str, Lot]]:
        lots = []
        for row, item in sorted(sheet.kit.rows.items(), key=lambda pair: pair[1].place == "worn"):
            loaded = min(item.loaded, item.quantity, 1)
            lots.append((row, _lot(item.model_copy(update={"loaded": 0}), item.quantity - loaded)))
            if loaded:
                lots.append((row, _lot(item, 1)))
        return lots

    def remove(self, sheet: ClassicSheet, row: str, lot: Lot) -> None:
        item = sheet.kit.rows[row]
        item.quantity -= lot.quantity
        if "loaded" in lot.details:
            item.loaded = 0
        if not item.quantity:
            del sheet.kit.rows[row]

    def give(self, rules: Rules, sheet: ClassicSheet, lot: Lot) -> None:
        fields = {**lot.details, "name": lot.name, "note": lot.note, "quantity": lot.quantity}
        item = Item.model_validate(fields)
        if (article := stock(rules).find(item)) and not article.entry.portable:
            item.place = "stowed"
        if not item.loaded:
            add_item(sheet, item)
        elif len(sheet.kit.rows) + lot.quantity > MOST_ROWS:
            raise RuleError(f"A kit holds at most {MOST_ROWS} different things.")
        else:
            for _ in range(lot.quantity):
                add_row(sheet.kit.rows, item.model_copy(update={"quantity": 1}))

    def label(self, lot: Lot) -> str:
        loaded = lot.details.get("loaded")
        return super().label(lot) + (f", with {loaded} loaded" if loaded else "")


def _lot(item: Item, quantity: int) -> Lot:
    details = item.model_dump(exclude={"name", "quantity", "note", "place"}, exclude_defaults=True)
    return Lot(item.name, quantity, item.note, details)
