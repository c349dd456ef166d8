"""A table of NPCs, a row for each, under a header that may stand below a title."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice

from rules.engine.entries import slugify
from rules.engine.game import AnyGame
from rules.engine.quick import QuickSheets
from rules.formats import lists
from rules.formats.columns import COMMON, Columns, Header, meanings
from rules.formats.dialects import Dialect, dialect_of, dialects
from rules.formats.findings import Reading, RulesFor, check_count
from rules.formats.grids import DELIMITERS, Row, csv_rows
from rules.formats.sectors import Problem
from rules.formats.sketch import spelling
from rules.formats.text import quoted
from rules.games.registry import GAMES

HEADER_WITHIN = 50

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
        name: (top, [row for row in rows if row.line > top.line])
        for name, rows in sheets.items()
        if (top := header_of(rows))
    }
    if not tables:
        return None
    check_count(sum(len(rows) for _, rows in tables.values()))
    reading = Reading("a roster")
    for name, (top, rows) in tables.items():
        part = Reading(reading.format)
        header = Header(top, game or _likeliest(top, rows, rules_for), rules_for)
        _judge(header, part)
        _read_rows(header, rows, part)
        where = f"Sheet {quoted(name)}: " * (len(tables) > 1)
        reading.characters += part.characters
        reading.problems += [Problem(each.line, where + each.message) for each in part.problems]
    return reading


def _likeliest(header: Row, rows: Sequence[Row], rules_for: RulesFor) -> AnyGame:
    """A tie goes to a game with formats of its own, whose players are likelier to have files."""
    headings = meanings(header)
    if profiles := _profiles_in(headings):
        return profiles[0].game
    cells = (dict(zip(headings, row.cells, strict=False)) for row in rows[:HEADER_WITHIN])
    pieces = (p for cell in cells for p in lists.skill_pieces(str(cell.get("skills", ""))[:4000]))
    skills = {spelling(parts[0]) for parts in map(lists.name_and_level, pieces) if parts}

    def fit(game: AnyGame) -> tuple[tuple[int, float], int, bool]:
        quick = game.feature(QuickSheets)
        known = {spelling(skill.label) for skill in quick.skills(rules_for(game))} if quick else ()
        scores = Columns.of(game, rules_for).share_of_scores(headings)
        return scores, len(skills.intersection(known)), dialect_of(game) in dialects()

    return max(GAMES.values(), key=fit)


def _profiles_in(headings: Sequence[str]) -> list[Dialect]:
    return [each for each in dialects() if each.profile and slugify(each.profile) in headings]


def _judge(header: Header, reading: Reading) -> None:
    line, game = header.row.line, header.game
    for index in header.repeated:
        heading = quoted(header.row.cells[index])
        reading.report(line, f"The column {heading} repeats another, so it goes to the notes.")
    profiles = {each.game.slug: each.profile for each in _profiles_in(header.headings)}
    has_profile = profiles.pop(game.slug, None)
    for foreign in profiles.values():
        reading.report(line, f"{game.name} has no {foreign}, so that column goes to the notes.")
    named = [header.columns.fields.get(heading) for heading in header.headings]
    lacking = [score.label for score in header.columns.needed if score not in named]
    if lacking and not has_profile:
        message = f"There is no column for {', '.join(lacking)}. Ordinary scores stand in."
        reading.report(line, message)


def _read_rows(header: Header, rows: Sequence[Row], reading: Reading) -> None:
    reader = dialect_of(header.game).row
    for row in rows:
        cells = {h: row.cells[i] for i, h in header.used.items() if i < len(row.cells)}
        name, filled = str(cells.get("name", "")), [c for c in row.cells if c != ""]
        if meanings(row) == header.headings or not "".join(map(str, filled)).strip("-=: "):
            continue
        alone = len(filled) == 1 < len(header.headings)
        if _SUMS.fullmatch(name) or (alone and (not name or _REMARK.match(name[:400]))):
            reading.report(row.line, f"{quoted(filled[0])} is not a character, and is left out.")
        else:
            reader(header, row.line, name).read(row).finish(reading)
