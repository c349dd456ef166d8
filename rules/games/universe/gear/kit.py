"""A character's possessions: getting them, wearing them, and what they lend to a skill."""

from rules.engine.errors import RuleError
from rules.engine.goods import Belongings, Lot
from rules.engine.sheet import add_row
from rules.engine.time import HOUR
from rules.games.universe.gear import robots
from rules.games.universe.gear.catalogue import article, at_hand
from rules.games.universe.gear.kinds import Attire, Equipment, Vehicle
from rules.games.universe.gear.state import DAMAGES, MOST_OF_ONE, MOST_ROWS, Item, Place, works
from rules.games.universe.options import Rules, UniverseOptions
from rules.games.universe.sheet import PURSE, UniverseSheet
from rules.games.universe.trials import Aid

HEAVIEST_CARRIED = 15


def worn(rules: Rules, sheet: UniverseSheet) -> list[tuple[Item, Attire]]:
    pieces = at_hand(rules, sheet, Attire)
    return [(it, attire) for it, attire in pieces if it.place == "worn" and it.damage != "total"]


def in_force_field(rules: Rules, sheet: UniverseSheet) -> bool:
    return any(attire.field for _, attire in worn(rules, sheet))


def has(rules: Rules, sheet: UniverseSheet, slug: str) -> bool:
    """Whether a working piece of this equipment is at hand."""
    return any(e.slug == slug and works(it.damage) for it, e in at_hand(rules, sheet, Equipment))


def _first_place(rules: Rules, sheet: UniverseSheet, name: str) -> Place:
    goods = article(rules, name)
    if isinstance(goods, Attire):
        # A suit that would slow its owner, or a field that would root them, waits to be put on.
        hampers = goods.field or goods.encumbrance - suit_level(sheet) > 1
        clash = any(other.suit or other is goods for _, other in worn(rules, sheet))
        return "stowed" if hampers or clash else "worn"
    bulky = isinstance(goods, Vehicle) or (goods and goods.weight > HEAVIEST_CARRIED)
    return "stowed" if bulky else "carried"


def suit_level(sheet: UniverseSheet) -> int:
    return max(sheet.level("eva"), sheet.level("body-armor"))


def add(rules: Rules, sheet: UniverseSheet, item: Item) -> None:
    """Like things share a row, unless they are worn."""
    items, item.place = sheet.kit.items, _first_place(rules, sheet, item.name)
    if item.place == "worn" and item.quantity > 1:
        add(rules, sheet, item.model_copy(update={"quantity": 1}))
        item.quantity, item.place = item.quantity - 1, "stowed"
    for held in items.values():
        if held.place != "worn" and held == item.model_copy(update={"quantity": held.quantity}):
            if held.quantity + item.quantity > MOST_OF_ONE:
                raise RuleError(f"A character owns at most {MOST_OF_ONE:,} of one thing.")
            held.quantity += item.quantity
            return
    if len(items) >= MOST_ROWS:
        raise RuleError(f"A character owns at most {MOST_ROWS} different things.")
    add_row(items, item)


def give(rules: Rules, sheet: UniverseSheet, name: str, quantity: int = 1) -> str:
    """`name` may be a slug. Returns the name as the sheet has it."""
    goods = article(rules, name)
    item = Item(name=goods.name if goods else name, quantity=quantity)
    add(rules, sheet, item)
    return item.name


def pay(sheet: UniverseSheet, price: int, what: str) -> None:
    if price > sheet.money:
        raise RuleError(
            f"{what} costs {PURSE.show(price)}, and the purse holds {PURSE.show(sheet.money)}."
        )
    sheet.money -= price


def tools(rules: Rules, sheet: UniverseSheet) -> list[Equipment]:
    """Stowed equipment counts: a laboratory is used where it stands."""
    working = (it for it in sheet.kit.items.values() if it.quantity and works(it.damage))
    return [goods for it in working if isinstance(goods := article(rules, it.name), Equipment)]


def aids(rules: Rules, sheet: UniverseSheet, skill: str) -> list[Aid]:
    """Equipment and robots that serve a skill, best first."""
    found = [
        Aid(tool.name, tool.levels * (skill in tool.serves), round((tool.hours or 0) * HOUR))
        for tool in tools(rules, sheet)
        if skill in (*tool.serves, *tool.extends)
    ]
    found += [
        Aid(robot.name, system.levels)
        for robot in robots.working(sheet)
        for system in robots.abilities(rules, robot)
        if system.levels and skill in system.serves
    ]
    return sorted(found, key=lambda aid: -aid.levels)


class Possessions(Belongings[UniverseOptions, UniverseSheet]):
    def rows(self, sheet: UniverseSheet) -> list[tuple[str, Lot]]:
        spares_first = sorted(sheet.kit.items.items(), key=lambda row: row[1].place != "stowed")
        return [
            (row, Lot(it.name, it.quantity, it.note, {"damage": it.damage, "wear": it.wear}))
            for row, it in spares_first
        ]

    def label(self, lot: Lot) -> str:
        state = [words for damage, words in DAMAGES.items() if damage == lot.details.get("damage")]
        told = super().label(lot)
        return f"{told}, {state[0].lower()}" if state and lot.details["damage"] else told

    def remove(self, sheet: UniverseSheet, row: str, lot: Lot) -> None:
        sheet.kit.items[row].quantity -= lot.quantity
        if not sheet.kit.items[row].quantity:
            del sheet.kit.items[row]

    def give(self, rules: Rules, sheet: UniverseSheet, lot: Lot) -> None:
        own = {"name": lot.name, "quantity": lot.quantity, "note": lot.note}
        add(rules, sheet, Item.model_validate({**lot.details, **own}))
