"""Rolling on the tables of divine wrath and cyber stress."""

from rules.engine import notation
from rules.engine.dice import Dice
from rules.engine.entries import band_for
from rules.games.omnirole.combat import vitals
from rules.games.omnirole.options import Rules
from rules.games.omnirole.powers.kinds import BacklashTable
from rules.games.omnirole.sheet import OmniSheet


def measured(amount: int, unit: str) -> str:
    return f"{amount} {unit.removesuffix('s') if amount == 1 else unit}"


def suffer(rules: Rules, sheet: OmniSheet, slug: str, dice: Dice, modifier: int = 0) -> list[str]:
    table = rules.get(BacklashTable, slug)
    total = notation.roll(table.dice, dice) + modifier
    row = band_for(table.rows, total)
    amount = notation.roll(row.dice, dice) if row.dice else 0
    text = row.text + (f" ({measured(amount, row.unit)})" if row.dice else "")
    told = [f"{table.name}, {total}: {text}."]
    if row.bans:
        sheet.powers.ban = f"{text}."
    if row.halves_faith:
        sheet.powers.faith -= sheet.powers.faith // 2
        told.append(f"Faith falls to {sheet.powers.faith}.")
    if row.takes == "willpower":
        sheet.scores["willpower"] = max(sheet.bought("willpower") - amount, 1)
    elif row.takes:
        vitals.charge(rules, sheet, ed=amount, lf=amount * (row.takes == "lifeforce"))
    return told + (suffer(rules, sheet, row.then, dice) if row.then else [])
