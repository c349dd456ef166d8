from typing import Any

from rules.engine.entries import as_words
from rules.engine.errors import RuleError
from rules.engine.goods import Belongings, Lot
from rules.engine.sheet import add_row
from rules.games.omnirole.combat.state import Borne, Packed, Worn
from rules.games.omnirole.options import OmniOptions, Rules
from rules.games.omnirole.sheet import OmniSheet

MOST_ROWS = 200
MOST_ARMS = 30
MOST_OF_ONE = 9999


def _arms(slug: str, row: Borne | Worn) -> Lot:
    """A weapon or a piece of armour, with whatever sets it apart from a plain one."""
    details = row.model_dump(exclude_defaults=True)
    return Lot(as_words(slug), 1, "", {k: int(v) if v is True else v for k, v in details.items()})


class Possessions(Belongings[OmniOptions, OmniSheet]):
    """A row is named by its list and its key: `weapons:2`."""

    def rows(self, sheet: OmniSheet) -> list[tuple[str, Lot]]:
        held = sheet.combat
        return [
            *(
                (f"weapons:{key}", _arms(it.weapon, it))
                for key, it in held.weapons.items()
                if it.weapon
            ),
            *((f"armor:{key}", _arms(it.armor, it)) for key, it in held.armor.items() if it.armor),
            *(
                (f"kit:{key}", Lot(it.name, it.number, "", {"grams": it.grams} if it.grams else {}))
                for key, it in held.kit.items()
            ),
        ]

    def remove(self, sheet: OmniSheet, row: str, lot: Lot) -> None:
        shelf, _, key = row.partition(":")
        if shelf == "kit" and sheet.combat.kit[key].number > lot.quantity:
            sheet.combat.kit[key].number -= lot.quantity
        else:
            del getattr(sheet.combat, shelf)[key]

    def give(self, rules: Rules, sheet: OmniSheet, lot: Lot) -> None:
        if "weapon" in lot.details:
            _arm(sheet.combat.weapons, Borne.model_validate(lot.details), lot.quantity)
        elif "armor" in lot.details:
            _arm(sheet.combat.armor, Worn.model_validate(lot.details), lot.quantity)
        else:
            _pack(sheet.combat.kit, lot)


def _arm(rows: dict[str, Any], piece: Borne | Worn, number: int) -> None:
    if len(rows) + number > MOST_ARMS:
        raise RuleError(
            f"A character has at most {MOST_ARMS} weapons, and as many pieces of armour."
        )
    for _ in range(number):
        add_row(rows, piece.model_copy())


def _pack(kit: dict[str, Packed], lot: Lot) -> None:
    name = f"{lot.name} ({lot.note})" if lot.note else lot.name
    grams = int(lot.details.get("grams", 0))
    held = next((it for it in kit.values() if (it.name, it.grams) == (name, grams)), None)
    if held is None:
        if len(kit) >= MOST_ROWS:
            raise RuleError(f"A character carries at most {MOST_ROWS} different things.")
        held = kit[add_row(kit, Packed(name=name, number=0, grams=grams))]
    held.number += lot.quantity
    if held.number > MOST_OF_ONE:
        raise RuleError(f"A character carries at most {MOST_OF_ONE:,} of one thing.")
