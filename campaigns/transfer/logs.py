"""The log as Markdown and as CSV."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, islice

from django.db.models import QuerySet

from campaigns.log.cards import KINDS, Card, fold
from campaigns.log.words import Words
from campaigns.models import LogEntry
from rules.formats.writing import Cell, markdown_text, spreadsheet

BATCH = 500
COLUMNS = ("number", "time (UTC)", "kind", "person", "character", "seen by", "text")

_BLOCKS = {"p", "div", "li", "tr", "dt", "h2", "h3", "h4", "ol", "ul", "dl", "table", "br"}
_SILENT_TAGS = {"svg", "summary", "button"}
_SILENT_CLASSES = {"unseen", "button", "when", "speaker"}


class _Words(Words):
    def handle_data(self, data: str) -> None:
        # A break between two tags is the template's layout. One within text is its writer's.
        self.say(data if data.strip() else " ")

    def silences(self, tag: str, classes: set[str]) -> bool:
        return tag in _SILENT_TAGS or bool(classes & _SILENT_CLASSES)

    def marks(self, tag: str, classes: set[str]) -> tuple[str, str]:
        if "die" in classes:
            return " (", " dropped) " if "dropped" in classes else ") "
        if "total" in classes:
            return " Total ", " "
        if classes & {"badge", "fact"}:
            return " · ", " "
        return ("\n", "\n") if tag in _BLOCKS else (" ", " ")


@dataclass(frozen=True)
class Passage:
    entry: LogEntry
    seen_by: str
    lines: list[str]

    @classmethod
    def of(cls, card: Card) -> "Passage":
        header, _, body = card.html().partition("</header>")
        seen_by, person = card.data.get("seen_by", ""), str(card.entry.author)
        marks = [mark for line in _lines(header) for mark in line.split(" · ")]
        news = " · ".join(mark for mark in marks if mark not in {seen_by, person})
        return cls(card.entry, seen_by, [*_lines(body), *([f"({news})"] if news else [])])

    @property
    def person(self) -> str:
        return self.entry.author.name if self.entry.author else ""


def _lines(html: str) -> list[str]:
    words = _Words()
    words.feed(html)
    words.close()
    lines = (" ".join(line.split()).removeprefix("· ") for line in words.text.split("\n"))
    return [line for line in lines if line]


def _passages(cards: QuerySet[LogEntry]) -> Iterator[Passage]:
    # Not `cards.draw`, whose cache a whole log would flush for every table.
    entries = cards.order_by("number").iterator(BATCH)
    while batch := list(islice(entries, BATCH)):
        yield from map(Passage.of, fold(batch))


def as_csv(cards: QuerySet[LogEntry]) -> bytes:
    return spreadsheet([COLUMNS, *map(_row, _passages(cards))])


def _row(passage: Passage) -> list[Cell]:
    entry = passage.entry
    return [
        entry.number,
        f"{entry.created:%Y-%m-%d %H:%M:%S}",
        KINDS[entry.kind].label,
        passage.person,
        entry.speaker,
        passage.seen_by or "Everyone",
        "\n".join(passage.lines),
    ]


def as_markdown(title: str, cards: QuerySet[LogEntry], summary: str = "") -> str:
    parts = [f"# {markdown_text(title)}", _paragraph(summary.splitlines())]
    for day, passages in groupby(_passages(cards), lambda each: each.entry.created.date()):
        parts.append(f"## {day.day} {day:%B %Y}")
        parts += [f"{_heading(each)}  \n{_paragraph(each.lines)}" for each in passages]
    return "\n\n".join(filter(None, parts)) + "\n"


def _heading(passage: Passage) -> str:
    names = [markdown_text(name) for name in (passage.entry.speaker, passage.person) if name]
    who = [f"**{name}**" for name in names[:1]] + names[1:]
    private = [f"*{markdown_text(passage.seen_by)}*"] if passage.seen_by else []
    return " · ".join([*who, f"{passage.entry.created:%H:%M} UTC", *private])


def _paragraph(lines: Iterable[str]) -> str:
    return "  \n".join(markdown_text(line) for line in lines if line.strip())
