from rules.engine.goods import Lot, PlainBelongings
from rules.games.coda.editors import MOST_OF_ONE, MOST_ROWS
from rules.games.coda.options import CodaOptions
from rules.games.coda.sheet import CodaSheet, Possession


class Possessions(PlainBelongings[CodaOptions, CodaSheet, Possession]):
    most_rows = MOST_ROWS
    most_of_one = MOST_OF_ONE

    def gear(self, sheet: CodaSheet) -> dict[str, Possession]:
        return sheet.gear

    def empty_row(self, lot: Lot) -> Possession:
        return Possession(name=lot.name, quantity=0, notes=lot.note)
