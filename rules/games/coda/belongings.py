from rules.engine.errors import RuleError
from rules.engine.goods import Belongings, Lot
from rules.engine.sheet import add_row
from rules.games.coda.editors import MOST_OF_ONE, MOST_ROWS
from rules.games.coda.options import CodaOptions, Rules
from rules.games.coda.sheet import CodaSheet, Possession


class Possessions(Belongings[CodaOptions, CodaSheet]):
    def rows(self, sheet: CodaSheet) -> list[tuple[str, Lot]]:
        return [(row, Lot(it.name, it.quantity, it.notes)) for row, it in sheet.gear.items()]

    def remove(self, sheet: CodaSheet, row: str, lot: Lot) -> None:
        sheet.gear[row].quantity -= lot.quantity
        if not sheet.gear[row].quantity:
            del sheet.gear[row]

    def give(self, rules: Rules, sheet: CodaSheet, lot: Lot) -> None:
        row = next((row for row, held in self.rows(sheet) if held.key == lot.key), None)
        if row is None and len(sheet.gear) >= MOST_ROWS:
            raise RuleError(f"A character carries at most {MOST_ROWS} different things.")
        row = row or add_row(sheet.gear, Possession(name=lot.name, quantity=0, notes=lot.note))
        sheet.gear[row].quantity += lot.quantity
        if sheet.gear[row].quantity > MOST_OF_ONE:
            raise RuleError(f"A character carries at most {MOST_OF_ONE:,} of one thing.")
