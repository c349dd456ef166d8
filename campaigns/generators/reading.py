"""A result as the referee reads it, as the table is shown it, and as the journal keeps it."""

import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from itertools import groupby, zip_longest
from typing import Any

from campaigns.generators.models import Result
from rules.engine.generators import Finding

MOST_DICE_SHOWN = 12
_PUBLIC = {"text", "detail", "quantity", "money"}


@dataclass(frozen=True)
class Line:
    """`rolled` is None for a finding that the referee added."""

    index: int
    finding: Finding
    rolled: Finding | None
    worth: str

    @property
    def is_public(self) -> bool:
        return bool(self.finding.text)

    @property
    def overruled(self) -> bool:
        """Whether what the table would read is no longer what the dice gave."""
        if self.rolled is None:
            return self.is_public
        return self.finding.model_dump(include=_PUBLIC) != self.rolled.model_dump(include=_PUBLIC)

    @property
    def many_dice(self) -> bool:
        return len(self.finding.dice) > MOST_DICE_SHOWN

    @property
    def is_treasure(self) -> bool:
        found = self.finding
        is_alive = found.sheet is not None or found.foe is not None
        return not is_alive and (found.money is not None or found.quantity is not None)


def lines_of(result: Result) -> list[Line]:
    purse = result.campaign.game.purse
    return [
        Line(index, found, rolled, purse.show(found.money) if purse and found.money else "")
        for index, (found, rolled) in enumerate(zip_longest(result.findings, result.as_rolled))
    ]


def treasure_in(lines: Iterable[Line]) -> list[Finding]:
    return [line.finding for line in lines if line.is_treasure and line.is_public]


def for_the_table(result: Result) -> dict[str, Any]:
    """A card's data. Dice that chose a secret would give it away, so they stay behind."""
    shown = lines_of(result)[: result.shown]
    return {
        "title": result.title,
        "overruled": any(line.overruled for line in shown),
        "lines": [
            {
                "heading": line.finding.heading,
                "label": line.finding.label,
                "words": line.finding.words,
                "worth": line.worth,
                "detail": line.finding.detail,
                "overruled": line.overruled,
                "dice": _open_dice(line),
            }
            for line in shown
            if line.is_public
        ],
    }


def _open_dice(line: Line) -> list[dict[str, Any]]:
    hidden = line.finding.secret or line.many_dice
    return [] if hidden else [asdict(die) for die in line.finding.dice]


def in_words(line: Line) -> list[str]:
    """All that it says, secrets too."""
    found = line.finding
    words = f"{found.words} ({line.worth})" if line.worth else found.words
    return [said for part in (words, found.detail, found.secret) for said in part.splitlines()]


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>#|~&])", r"\\\1", text)


def as_markdown(result: Result) -> str:
    blocks = []
    for heading, lines in groupby(lines_of(result), lambda line: line.finding.heading):
        blocks += [f"# {_escaped(heading)}"] * bool(heading)
        for line in lines:
            if said := "\n".join(map(_escaped, in_words(line))):
                label = line.finding.label
                blocks.append(f"**{_escaped(label)}:** {said}" if label else said)
    return "\n\n".join(blocks)
