"""A roster's row in Classic: a UPP, scores as single letters, careers, species and debts."""

from collections.abc import Sequence

from rules.engine.fields import Field
from rules.formats.classic.sketch import ClassicSketch
from rules.formats.grids import Cell
from rules.formats.rows import RowReader, is_blank
from rules.games.classic.ehex import DIGITS


class ClassicRow(RowReader):
    sketch: ClassicSketch
    has_upp = False

    def begin(self, line: int, name: str) -> ClassicSketch:
        return ClassicSketch(self.header.rules, line, name)

    def fill(self, cells: Sequence[Cell]) -> None:
        """The UPP comes first wherever it stands, since a score's own column overrules it."""
        headings, columns = self.header.headings, self.header.columns
        if "upp" in headings:
            if not is_blank(cell := cells[headings.index("upp")]):
                self.has_upp = self.sketch.set_upp(cell)
            elif columns.share_of_scores(headings)[0] < len(columns.scores):
                self.sketch.report("The UPP is blank, so a score that is not given stands at 7.")
        super().fill(cells)

    def score(self, field: Field, cell: Cell) -> None:
        if self.has_upp and is_blank(cell):
            return
        if len(digit := str(cell).upper()) == 1 and digit in DIGITS:
            cell = DIGITS.index(digit)
        super().score(field, cell)
        if self.has_upp and str(cell).isdigit():
            in_upp = self.standing(field)
            if str(cell).lstrip("0") != str(in_upp or ""):
                self.sketch.report(
                    f"{field.label} is {in_upp} in the UPP, but its column’s {cell} is used."
                )

    def place(self, heading: str, field: Field | None, cell: Cell) -> bool:
        if heading == "careers":
            self.sketch.add_careers(str(cell))
        elif heading == "species":
            self.sketch.set_species(str(cell))
        elif heading == "cash":
            self.sketch.set_cash(cell)
        elif heading != "upp":
            return super().place(heading, field, cell)
        return True
