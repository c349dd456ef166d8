"""A table of NPCs, a row for each, under a header that may stand below a title."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice

from rules.engine.changes import read_path
from rules.engine.errors import RuleError
from rules.engine.fields import Field
from rules.engine.game import AnyGame
from rules.engine.quick import QuickSheets
from rules.formats import lists
from rules.formats.classic import ClassicSketch
from rules.formats.columns import COMMON, FILED, Columns, meanings
from rules.formats.findings import Reading, RulesFor, check_count
from rules.formats.grids import DELIMITERS, MOST_COLUMNS, Cell, Row, csv_rows
from rules.formats.sectors import Problem
from rules.formats.sketch import Sketch, spelling
from rules.formats.text import quoted
from rules.games.classic.ehex import DIGITS
from rules.games.classic.game import GAME as CLASSIC
from rules.games.registry import GAMES

HEADER_WITHIN = 50

_NOTHING = {"", "-", "–", "—", "n/a", "none", "null"}
_SUMS = re.compile(r"(grand |sub)?(totals?|sum|average|mean|count)\b:?( ?\(?[0-9].*)?", re.I)
_REMARK = re.compile(r"#|.*:|(source|notes?|exported|generated|printed|updated)\b|(\S+ ){8}", re.I)


def header_of(rows: Sequence[Row]) -> Row | None:
    """Of the first rows with a Name, the one with most headings that we know."""
    named = [row for row in rows[:HEADER_WITHIN] if "name" in meanings(row)]
    best = max(named, key=_fit, default=None)
    if best is None or {"hex", "uwp"} <= set(meanings(best)):
        return None
    # A lone `Name:` or `"name": ""` is a line of some other kind of text.
    return None if len(best.cells) == 1 and ":" in str(best.cells[0]) else best


def _fit(row: Row) -> tuple[int, int]:
    return len(COMMON & set(meanings(row))), len(row.cells)


def delimiter_of(lines: Sequence[str]) -> str | None:
    """The one under which the text has the best header, if it has any."""
    start = lines[: 20 * HEADER_WITHIN]
    headers = {d: header_of(list(islice(csv_rows(start, d), HEADER_WITHIN))) for d in DELIMITERS}
    fits = {delimiter: _fit(header) for delimiter, header in headers.items() if header}
    return max(fits, key=fits.__getitem__, default=None)


def read(
    sheets: Mapping[str, Sequence[Row]], rules_for: RulesFor, game: AnyGame | None
) -> Reading | None:
    """None when no sheet has a header. With no `game`, the headings and skills tell it."""
    tables = {
        name: (header, [row for row in rows if row.line > header.line])
        for name, rows in sheets.items()
        if (header := header_of(rows))
    }
    if not tables:
        return None
    check_count(sum(len(rows) for _, rows in tables.values()))
    reading = Reading("a roster")
    for name, (header, rows) in tables.items():
        part = Reading(reading.format)
        table = Table(header, game or _likeliest(header, rows, rules_for), rules_for)
        table.read(rows, part)
        where = f"Sheet {quoted(name)}: " * (len(tables) > 1)
        reading.characters += part.characters
        reading.problems += [Problem(each.line, where + each.message) for each in part.problems]
    return reading


def _likeliest(header: Row, rows: Sequence[Row], rules_for: RulesFor) -> AnyGame:
    headings = meanings(header)
    if "upp" in headings:
        return CLASSIC
    cells = (dict(zip(headings, row.cells, strict=False)) for row in rows[:HEADER_WITHIN])
    pieces = (p for cell in cells for p in lists.skill_pieces(str(cell.get("skills", ""))[:4000]))
    skills = {spelling(parts[0]) for parts in map(lists.name_and_level, pieces) if parts}

    def fit(game: AnyGame) -> tuple[tuple[int, float], int, bool]:
        quick = game.feature(QuickSheets)
        known = {spelling(skill.label) for skill in quick.skills(rules_for(game))} if quick else ()
        scores = Columns.of(game, rules_for).share_of_scores(headings)
        return scores, len(skills.intersection(known)), game is CLASSIC

    return max(GAMES.values(), key=fit)


class Table:
    def __init__(self, header: Row, game: AnyGame, rules_for: RulesFor) -> None:
        if len(header.cells) > MOST_COLUMNS:
            raise RuleError(f"A roster can have {MOST_COLUMNS} columns at most.")
        self.header, self.game, self.rules = header, game, rules_for(game)
        self.columns, self.headings = Columns.of(game, rules_for), meanings(header)
        self.blank = game.sheet().dump()
        self.used: dict[int, str] = {}
        self.repeated: list[int] = []
        taken = set()
        for index, heading in enumerate(self.headings):
            field = self.columns.fields.get(heading)
            if (target := field.name if field else heading) not in taken:
                taken.add(target)
                self.used[index] = heading
            elif field or heading in COMMON:
                self.repeated.append(index)

    def read(self, rows: Sequence[Row], reading: Reading) -> None:
        self._judge_header(reading)
        for row in rows:
            cells = {h: row.cells[i] for i, h in self.used.items() if i < len(row.cells)}
            name, filled = str(cells.get("name", "")), [c for c in row.cells if c != ""]
            if meanings(row) == self.headings or not "".join(map(str, filled)).strip("-=: "):
                continue
            alone = len(filled) == 1 < len(self.headings)
            if _SUMS.fullmatch(name) or (alone and (not name or _REMARK.match(name[:400]))):
                reading.report(
                    row.line, f"{quoted(filled[0])} is not a character, and is left out."
                )
                continue
            self._character(row, name).finish(reading)

    def _judge_header(self, reading: Reading) -> None:
        line = self.header.line
        for index in self.repeated:
            heading = quoted(self.header.cells[index])
            reading.report(line, f"The column {heading} repeats another, so it goes to the notes.")
        has_upp = "upp" in self.headings
        if has_upp and self.game is not CLASSIC:
            reading.report(line, f"{self.game.name} has no UPP, so that column goes to the notes.")
        named = [self.columns.fields.get(heading) for heading in self.headings]
        lacking = [score.label for score in self.columns.needed if score not in named]
        if lacking and not (has_upp and self.game is CLASSIC):
            message = f"There is no column for {', '.join(lacking)}. Ordinary scores stand in."
            reading.report(line, message)

    def _character(self, row: Row, name: str) -> Sketch:
        sketch = (
            ClassicSketch(self.rules, row.line, name)
            if self.game is CLASSIC
            else Sketch(self.game, self.rules, row.line, name)
        )
        if row.fault:
            sketch.report(row.fault)
        cells = self._cells(sketch, row)
        has_profile = self._profile(sketch, cells)
        for index, cell in enumerate(cells):
            heading = self.used.get(index, "")
            field = self.columns.fields.get(heading)
            if heading == "name" or (heading == "upp" and isinstance(sketch, ClassicSketch)):
                continue
            if field in self.columns.scores and field:
                self._score(sketch, field, cell, has_profile)
            elif _is_blank(cell):
                if heading == "age" and (age := self.blank.get("age")):
                    sketch.remarks.append(f"No age is given, so it stands at {age}.")
            elif not _placed(sketch, heading, field, cell):
                sketch.note(" ".join(str(self.header.cells[index]).split()), cell)
        return sketch

    def _cells(self, sketch: Sketch, row: Row) -> list[Cell]:
        """One for each heading. A list typed without quotation marks spills over the last."""
        width = len(self.headings)
        cells = [*row.cells[:width], *[""] * (width - len(row.cells))]
        extra = ", ".join(str(cell) for cell in row.cells[width:] if cell != "")
        if extra and self.headings[-1] in {"skills", "gear"}:
            cells[-1] = f"{cells[-1]}, {extra}"
        elif extra:
            sketch.report(
                f"The row has {len(row.cells):,} cells under {width} headings, so they may be out "
                "of place. Those left over are kept in the notes."
            )
            sketch.note("", extra)
        return cells

    def _profile(self, sketch: Sketch, cells: Sequence[Cell]) -> bool:
        if not isinstance(sketch, ClassicSketch) or "upp" not in self.headings:
            return False
        if not _is_blank(cell := cells[self.headings.index("upp")]):
            return sketch.set_upp(cell)
        if self.columns.share_of_scores(self.headings)[0] < len(self.columns.scores):
            sketch.report("The UPP is blank, so a score that is not given stands at 7.")
        return False

    def _score(self, sketch: Sketch, field: Field, cell: Cell, has_profile: bool) -> None:
        standing = read_path(sketch.sheet.dump(), field.name.split(".")) or 0
        if _is_blank(cell):
            if not has_profile:
                sketch.report(f"{field.label} is blank, so it stands at {standing}.")
            return
        if self.game is CLASSIC and len(digit := str(cell).upper()) == 1 and digit in DIGITS:
            cell = DIGITS.index(digit)
        sketch.put(field, cell)
        if has_profile and str(cell).isdigit() and str(cell).lstrip("0") != str(standing or ""):
            sketch.report(
                f"{field.label} is {standing} in the UPP, but its column’s {cell} is used."
            )


def _is_blank(cell: Cell) -> bool:
    return str(cell).lower() in _NOTHING


def _placed(sketch: Sketch, heading: str, field: Field | None, cell: Cell) -> bool:
    text = str(cell)
    if heading in FILED:
        sketch.filed[heading] = text
    elif heading == "skills":
        sketch.add_skills(text)
    elif heading == "gear":
        sketch.add_gear(text)
    elif heading == "story":
        sketch.sheet.story = text
    elif heading == "careers" and isinstance(sketch, ClassicSketch):
        sketch.add_careers(text)
    elif heading == "species" and isinstance(sketch, ClassicSketch):
        sketch.set_species(text)
    elif heading == "cash" and isinstance(sketch, ClassicSketch):
        sketch.set_cash(cell)
    elif field:
        sketch.put(field, cell)
    else:
        return False
    return True
