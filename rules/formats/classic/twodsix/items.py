"""An actor's skills, gear and everything else that Foundry calls an item."""

import re

from rules.engine.entries import as_words
from rules.engine.errors import RuleError
from rules.engine.sheet import add_row
from rules.formats import numbers
from rules.formats.classic.sketch import ClassicSketch
from rules.formats.classic.statblocks.creatures import damage_dice
from rules.formats.classic.twodsix.documents import Document
from rules.formats.sketch import MOST_OF_A_THING, NAME_LIMIT
from rules.formats.text import quoted
from rules.games.classic.bestiary.state import Beast, NaturalAttack
from rules.games.classic.gear.kit import add_item
from rules.games.classic.gear.state import NOTE_LIMIT, Item, Place

MOST_ITEMS = 1000

_GEAR = {
    *("weapon", "armor", "equipment", "augment", "tool"),
    *("consumable", "computer", "storage", "junk"),
}
_FIGURES = {
    "damage": "damage {}",
    "damageBonus": "damage bonus {}",
    "range": "range {}",
    "magazineSize": "magazine {}",
    "ammo": "ammunition {}",
    "rateOfFire": "rate of fire {}",
    "associatedSkillName": "skill {}",
    "armor": "armour {}",
    "secondaryArmor": "secondary armour {}",
    "radiationProtection": "radiation protection {}",
    "techLevel": "TL {}",
    "weight": "weight {}",
    "price": "Cr{}",
}
_KINDS = {"psiability": "Psionic ability"}


def add_items(sketch: ClassicSketch, actor: Document) -> None:
    items = actor.parts("items")
    if len(items) > MOST_ITEMS:
        raise RuleError(f"{quoted(actor.name)} has over {MOST_ITEMS:,} items, which is the limit.")
    for position, raw in enumerate(items, 1):
        if not isinstance(raw, dict) or not (item := Document(raw)).name:
            sketch.report(f"Item {position} has no name, and is left out.")
        elif item.type == "skills":
            _skill(sketch, item)
        elif item.type == "weapon" and sketch.sheet.beast:
            _attack(sketch, sketch.sheet.beast, item)
        elif item.type in _GEAR:
            with sketch.placing("Gear", _told(item)):
                _gear(sketch, item)
        else:
            sketch.note(_KINDS.get(item.type) or as_words(item.type), _told(item))


def _figures(item: Document) -> str:
    given = ((wording, item.words(path)) for path, wording in _FIGURES.items())
    figures = ", ".join(wording.format(value) for wording, value in given if value)
    return f"{figures[0].upper()}{figures[1:]}." if figures else ""


def _description(item: Document) -> str:
    text = item.words("description") or item.words("shortdescr")
    return "" if text == item.name else text


def _told(item: Document) -> str:
    return " ".join(filter(None, (f"{item.name}.", _figures(item), _description(item))))


def _skill(sketch: ClassicSketch, item: Document) -> None:
    level = item.value("value")
    if item.name != "Untrained" and not re.fullmatch(r"-[0-9]", numbers.tidy(level)):
        with sketch.placing("Skill", item.name if level is None else f"{item.name}-{level}"):
            if level is None:
                raise RuleError(f"The skill {quoted(item.name)} has no level.")
            sketch.add_skill(item.name, level)


def _attack(sketch: ClassicSketch, beast: Beast, item: Document) -> None:
    formula, bonus = item.words("damage") or "0", item.words("damageBonus")
    try:
        damage = damage_dice(f"{formula}+{bonus}".replace("+-", "-") if bonus else formula)
    except RuleError:
        sketch.remarks.append(
            f"The damage of {item.name} is not plain dice, so it is in the notes."
        )
        sketch.note("Attack", _told(item))
        return
    add_row(beast.attacks, NaturalAttack(name=item.name[:NAME_LIMIT], damage=damage))
    if _description(item) or item.given("range"):
        sketch.note("Attack", _told(item))


def _gear(sketch: ClassicSketch, item: Document) -> None:
    if len(item.name) > NAME_LIMIT:
        raise RuleError(f"The name {quoted(item.name)} has over {NAME_LIMIT} letters.")
    count = 1 if item.value("quantity") is None else item.value("quantity")
    quantity = numbers.whole(count, f"The number of {item.name}", 0, MOST_OF_A_THING)
    note = " ".join(filter(None, (_figures(item), _description(item))))
    if len(note) > NOTE_LIMIT:
        sketch.note("Gear", _told(item))
        note = _figures(item)[:NOTE_LIMIT]
    new = Item(name=item.name, quantity=quantity, place=_place(item), note=note)
    if not sketch.is_gear(item.name):
        weight = item.words("weight").replace(",", ".")
        if re.fullmatch(r"[0-9]{1,3}(\.[0-9]+)?", weight):
            new.grams = round(float(weight) * 1000)
    elif item.type in {"weapon", "armor"}:
        sketch.remarks.append(f"{item.name} plays by these rules. The file’s figures are its note.")
    add_item(sketch.sheet, new)


def _place(item: Document) -> Place:
    where = item.value("equipped")
    if where in ("ship", "vehicle", "base"):
        return "stowed"
    return "worn" if item.type == "armor" and where in ("equipped", True) else "carried"
