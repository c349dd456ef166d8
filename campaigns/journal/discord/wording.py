"""A card as a Discord message: its words only, with nothing in them that Discord would act on."""

import re
from collections.abc import Iterable
from html.parser import HTMLParser

MESSAGE_LIMIT = 2000

_ACTIVE = re.compile(r"[\\*_~`|<>#\-+\[\]()@:]|(?<=[0-9])\.(?= )")
_BLOCKS = {"div", "h3", "h4", "header", "li", "p", "tr"}
_CONTROLS = {"button", "details", "form", "svg"}
_UNSAID = {"when", "unseen", "button"}
_ASIDES = {"badge", "fact", "muted"}
_VOID = {"br", "hr", "img", "input", "wbr"}


class _Words(HTMLParser):
    """Any kind of card reads well this way, so no feature has to word its own."""

    def __init__(self) -> None:
        super().__init__()
        self.text = ""
        self._open: list[tuple[bool, str]] = []

    @property
    def _silent(self) -> bool:
        return bool(self._open) and self._open[-1][0]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _VOID:
            return
        classes = set((dict(attrs).get("class") or "").split())
        silent = self._silent or tag in _CONTROLS or bool(classes & _UNSAID)
        before, after = ("\n", "\n") if tag in _BLOCKS else (" ", " ")
        if "die" in classes:
            before, after = (" (", ") ") if "dropped" in classes else (" [", "] ")
        elif "total" in classes:
            before = " → "
        elif self._open and (tag == "li" or (tag == "span" and classes & _ASIDES)):
            before, after = " · ", " "
        self._open.append((silent, after))
        self.handle_data(before)

    def handle_endtag(self, tag: str) -> None:
        if self._open and tag not in _VOID:
            self.handle_data(self._open[-1][1])
            self._open.pop()

    def handle_data(self, data: str) -> None:
        if not self._silent:
            self.text += data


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
