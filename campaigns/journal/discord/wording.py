"""A card as a Discord message: its words only, with nothing in them that Discord would act on."""

import re
from collections.abc import Iterable

from campaigns.log.words import VOID, Words

MESSAGE_LIMIT = 2000

_ACTIVE = re.compile(r"[\\*_~`|<>#\-+\[\]()@:]|(?<=[0-9])\.(?= )")
_BLOCKS = {"div", "h3", "h4", "header", "li", "p", "tr"}
_CONTROLS = {"button", "details", "form", "svg"}
_UNSAID = {"when", "unseen", "button"}
_ASIDES = {"badge", "fact", "muted"}


class _Words(Words):
    def silences(self, tag: str, classes: set[str]) -> bool:
        return tag in _CONTROLS or bool(classes & _UNSAID)

    def marks(self, tag: str, classes: set[str]) -> tuple[str, str]:
        if tag in VOID or self.silences(tag, classes):
            return "", ""
        around = "\n" if tag in _BLOCKS else " "
        if "die" in classes:
            return (" (", ") ") if "dropped" in classes else (" [", "] ")
        if "total" in classes:
            return " → ", around
        if self.within and (tag == "li" or (tag == "span" and classes & _ASIDES)):
            return " · ", " "
        return around, around


def escaped(text: str) -> str:
    return _ACTIVE.sub(r"\\\g<0>", text)


def length(text: str) -> int:
    """In UTF-16 units, the stricter of the two ways to count."""
    return len(text.encode("utf-16-le")) // 2


def _cut(text: str) -> str:
    if length(text) <= MESSAGE_LIMIT:
        return text
    units = text.encode("utf-16-le")[: 2 * (MESSAGE_LIMIT - 1)]
    return units.decode("utf-16-le", "ignore").rstrip("\\") + "…"


def message_for(html: str) -> str:
    """The card's first line, which names who speaks, is set in bold."""
    words = _Words()
    words.feed(re.sub(r">\s*\n\s*<", "> <", html))
    tidied = (" ".join(line.split()).strip("· ") for line in words.text.splitlines())
    lines = [escaped(line) for line in tidied if line]
    return _cut("\n".join([f"**{lines[0]}**", *lines[1:]])) if lines else ""


def packed(messages: Iterable[str]) -> list[str]:
    """As few messages as will hold these, in order."""
    parcels: list[str] = []
    for message in filter(None, messages):
        if parcels and length(joined := f"{parcels[-1]}\n\n{message}") <= MESSAGE_LIMIT:
            parcels[-1] = joined
        else:
            parcels.append(message)
    return parcels
