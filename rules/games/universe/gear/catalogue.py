"""Finding a possession's numbers by its name."""

from typing import TypeVar

from rules.engine.entries import slugify
from rules.engine.fields import signed
from rules.engine.rulebook import per_rulebook
from rules.games.universe.gear.kinds import CATALOGUES, Attire, Equipment, Goods, Vehicle, Weapon
from rules.games.universe.gear.state import Item
from rules.games.universe.options import Rules
from rules.games.universe.sheet import UniverseSheet

G = TypeVar("G", bound=Goods)


def on_offer(rules: Rules) -> list[Goods]:
    return [goods for kind in CATALOGUES for goods in rules.all(kind)]


@per_rulebook
def _index(rules: Rules) -> dict[str, Goods]:
    """Hidden entries too, since they may be owned already."""
    every = [entry for entry in rules if isinstance(entry, CATALOGUES)]
    return {each.slug: each for each in every} | {slugify(each.name): each for each in every}


def article(rules: Rules, name: str) -> Goods | None:
    return _index(rules).get(slugify(name))


def at_hand(rules: Rules, sheet: UniverseSheet, kind: type[G]) -> list[tuple[Item, G]]:
    """What is carried or worn."""
    held = (item for item in sheet.kit.items.values() if item.quantity and item.place != "stowed")
    return [(item, goods) for item in held if isinstance(goods := article(rules, item.name), kind)]


def shelf(goods: Goods) -> str:
    if isinstance(goods, Vehicle):
        return f"{goods.medium.capitalize()} vehicles"
    return goods.shelf if isinstance(goods, Equipment) else goods.plural


def figures(goods: Goods, wear: int = 0) -> str:
    """The numbers that matter in play, in a line."""
    parts = []
    if isinstance(goods, Weapon):
        if goods.blade:
            parts.append(f"close combat {goods.blade}")
        if goods.ranges:
            parts.append(f"{'stun' if goods.harm == 'stun' else 'hit'} strength {goods.strength}")
            parts += [f"rate {goods.rate}", f"to {goods.ranges[-1].high} hexes"]
    if isinstance(goods, Attire | Vehicle) and (goods.projectile or goods.beam):
        parts.append(armor_in_words(goods.projectile - wear, goods.beam - wear))
    if isinstance(goods, Attire):
        parts += [f"encumbrance {goods.encumbrance}"] * bool(goods.encumbrance)
        parts += [f"air {goods.air_hours} h"] * bool(goods.air_hours)
    if isinstance(goods, Vehicle):
        parts += [f"{goods.speed:,} km/h", f"seats {goods.passengers}"]
        parts += [f"performance {signed(goods.performance)}"] * bool(goods.performance)
    if isinstance(goods, Equipment) and goods.levels:
        parts.append(f"skill +{goods.levels}")
    parts += [f"{goods.weight:g} kg"] * bool(goods.weight)
    return ", ".join(parts).capitalize()


def armor_in_words(projectile: int, beam: int) -> str:
    return f"armor {max(projectile, 0)} projectile, {max(beam, 0)} beam"
