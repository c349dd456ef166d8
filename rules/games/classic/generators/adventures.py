"""Outlines to fill in, each part with a prompt and perhaps some rolled ideas."""

from collections.abc import Sequence

from rules.engine.fields import Field, Flag, Text, Values
from rules.engine.generators import Generated, Generator, Scribe, entry_choice
from rules.engine.tables import RandomTable
from rules.games.classic.generators.kinds import Outline
from rules.games.classic.rules import Rules


def _fields(rules: Rules) -> Sequence[Field]:
    return [
        Text("name", "Title", 80),
        entry_choice("outline", "Shape", rules.all(Outline)),
        Flag("sparks", "Roll some ideas to start from", default=True),
    ]


def _adventure(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    outline = rules.get(Outline, asked["outline"])
    for part in outline.parts:
        scribe.heading = part.heading
        scribe.note("To write", secret=part.prompt)
        for table in part.sparks if asked["sparks"] else ():
            scribe.draw(rules, table, rules.name(RandomTable, table), secret=True)
    return scribe.result(asked["name"] or outline.name)


GENERATORS = (
    Generator(
        "adventure",
        "An adventure outline",
        "EPIC or five acts, to keep in the journal and fill in.",
        _adventure,
        topic="Adventures",
        fields=_fields,
        reference=Outline,
    ),
)
