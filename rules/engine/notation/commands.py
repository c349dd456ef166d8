"""Tells the rolls in a chat from the talk."""

import re
from dataclasses import dataclass
from typing import Literal

from rules.engine.errors import RuleError
from rules.engine.notation.expression import Expression
from rules.engine.notation.parser import parse_from, plain

Audience = Literal["everyone", "me-and-referee", "referee"]

_AUDIENCES: dict[str, Audience | None] = {
    "/roll": None,
    "/r": None,
    "!roll": None,
    "!r": None,
    "/publicroll": "everyone",
    "/pr": "everyone",
    "/gmroll": "me-and-referee",
    "/gr": "me-and-referee",
    "/gmr": "me-and-referee",
    "/blindroll": "referee",
    "/broll": "referee",
    "/br": "referee",
}
_SELF_ROLLS = ("/selfroll", "/sr")
_COMMAND = re.compile(r"\s*([/!][^\W\d_]+)\s*")

_DICE_WITH_SIDES = r"[0-9]*d(?:[0-9]++(?!['’]?s\b)|%)"
# `3D` is also a word, so it counts only when more notation follows it, or nothing does.
_DICE_WITHOUT_SIDES = (
    r"[0-9]+d(?: *(?:$|[+#\[)]|>=|≥|[-*/x] *(?:$|[0-9(]|d[0-9%])|dm *[-+])"
    r"| +[0-9]+\+|(?:k[hl]?|d[hl]|r[or])(?![a-z]))"
)
_ROLL = re.compile(rf"[ (]*(?:{_DICE_WITH_SIDES}|{_DICE_WITHOUT_SIDES})")


@dataclass(frozen=True, slots=True)
class Command:
    """With no `audience`, the roll goes to whichever one the player has selected."""

    expression: Expression
    audience: Audience | None


def read_command(text: str) -> Command | None:
    """The roll in a line such as `/gmroll 2d6`, or None when the line is no roll command."""
    command = _COMMAND.match(text)
    if not command:
        return None
    name = command[1].lower()
    if name in _SELF_ROLLS:
        raise RuleError("The referee sees every roll; use /gmroll to hide one from other players.")
    if name not in _AUDIENCES:
        return None
    return Command(parse_from(text, command.end()), _AUDIENCES[name])


def looks_like_roll(text: str) -> bool:
    """Whether a line starts with dice, even if the rest of it is mistyped."""
    return _ROLL.match(plain(text)) is not None
