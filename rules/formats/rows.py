"""From one row of a roster to a character."""

from collections.abc import Sequence

from rules.engine.changes import read_path
from rules.engine.fields import Field
from rules.formats.columns import FILED, Header
from rules.formats.grids import Cell, Row
from rules.formats.sketch import Sketch

_NOTHING = {"", "-", "–", "—", "n/a", "none", "null"}


def is_blank(cell: Cell) -> bool:
    return str(cell).lower() in _NOTHING


class RowReader:
    """It serves any game. One with a `Dialect` extends it."""

    def __init__(self, header: Header, line: int, name: str) -> None:
        self.header = header
        self.sketch = self.begin(line, name)

    def begin(self, line: int, name: str) -> Sketch:
        return Sketch(self.header.game, self.header.rules, line, name)

    def read(self, row: Row) -> Sketch:
        if row.fault:
            self.sketch.report(row.fault)
        self.fill(self._cells(row))
        return self.sketch

    def _cells(self, row: Row) -> list[Cell]:
        """One for each heading. A list typed without quotation marks spills over the last."""
        width = len(self.header.headings)
        cells = [*row.cells[:width], *[""] * (width - len(row.cells))]
        extra = ", ".join(str(cell) for cell in row.cells[width:] if cell != "")
        if extra and self.header.headings[-1] in {"skills", "gear"}:
            cells[-1] = f"{cells[-1]}, {extra}"
        elif extra:
            self.sketch.report(
                f"The row has {len(row.cells):,} cells under {width} headings, so they may be out "
                "of place. Those left over are kept in the notes."
            )
            self.sketch.note("", extra)
        return cells

    def fill(self, cells: Sequence[Cell]) -> None:
        header, sketch = self.header, self.sketch
        for index, cell in enumerate(cells):
            heading = header.used.get(index, "")
            field = header.columns.fields.get(heading)
            if heading == "name":
                continue
            if field and field in header.columns.scores:
                self.score(field, cell)
            elif is_blank(cell):
                if heading == "age" and header.usual_age:
                    sketch.remarks.append(f"No age is given, so it stands at {header.usual_age}.")
            elif not self.place(heading, field, cell):
                sketch.note(" ".join(str(header.row.cells[index]).split()), cell)

    def standing(self, score: Field) -> object:
        return read_path(self.sketch.sheet.dump(), score.name.split(".")) or 0

    def score(self, field: Field, cell: Cell) -> None:
        if is_blank(cell):
            self.sketch.report(f"{field.label} is blank, so it stands at {self.standing(field)}.")
        else:
            self.sketch.put(field, cell)

    def place(self, heading: str, field: Field | None, cell: Cell) -> bool:
        """Whether the cell has a place on the sheet."""
        sketch, text = self.sketch, str(cell)
        if heading in FILED:
            sketch.filed[heading] = text
        elif heading == "skills":
            sketch.add_skills(text)
        elif heading == "gear":
            sketch.add_gear(text)
        elif heading == "story":
            sketch.sheet.story = text
        elif field:
            sketch.put(field, cell)
        else:
            return False
        return True
