"""The people in a character's life, as every game's sheet shows and edits them."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.engine.entries import as_words
from rules.engine.feature import Feature
from rules.engine.fields import Choice, Number, Option, Text, signed
from rules.engine.sheet import Connection, Editor, Line, Listing, Rows, Section, Sheet

SECTION = "connections"
MOST_RANK = 4
MOST_CONNECTIONS = 200

NAME = Text("name", "Name", required=True)
RANK = Number(
    "rank",
    "Rank",
    -MOST_RANK,
    MOST_RANK,
    default=1,
    help="From −4, a sworn enemy, to +4, a true ally.",
)
BOND = Choice(
    "bond",
    "Bond",
    [Option("", "None"), Option("companion", "Companion"), Option("patron", "Patron")],
)
HISTORY = Text("history", "History", 300)

_UP_TO = ((-3, "Enemy"), (-1, "Rival"), (0, "Acquaintance"), (2, "Contact"))


class Connections(Feature):
    """A game whose book names the ranks overrides `relationship`."""

    def relationship(self, rules: Any, rank: int) -> str:
        """What a connection of this rank is called."""
        return next((word for highest, word in _UP_TO if rank <= highest), "Ally")

    def describe(self, rules: Any, connection: Connection) -> str:
        """Such as "Patron, Contact +2"."""
        standing = f"{self.relationship(rules, connection.rank)} {signed(connection.rank)}"
        return f"{as_words(connection.bond)}, {standing}" if connection.bond else standing

    def sections(self, rules: Any, sheet: Sheet) -> Sequence[Section]:
        people = [
            Line(each.name, self.describe(rules, each), each.history)
            for each in sheet.connections.values()
        ]
        listing = Listing(people, empty="No friends or foes yet.")
        return [Section(SECTION, "Connections", [listing], in_play=bool(people))]

    def editors(self, rules: Any, sheet: Sheet) -> Mapping[str, Editor]:
        rows = Rows("connections", "Connections", [NAME, RANK, BOND, HISTORY], MOST_CONNECTIONS)
        return {SECTION: Editor(rows=[rows])}
