"""A card's words, read off its HTML, so that no feature has to word its own kinds."""

from abc import ABC, abstractmethod
from html.parser import HTMLParser

VOID = {"br", "hr", "img", "input", "wbr"}


class Words(HTMLParser, ABC):
    """Gathers `text`. Each open element is remembered as whether it is silent, and its end mark."""

    def __init__(self) -> None:
        super().__init__()
        self.text = ""
        self.within: list[tuple[bool, str]] = []

    @abstractmethod
    def silences(self, tag: str, classes: set[str]) -> bool:
        """Whether all that is inside this element goes unsaid."""

    @abstractmethod
    def marks(self, tag: str, classes: set[str]) -> tuple[str, str]:
        """What is said before this element, and after it."""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        classes = set((dict(attrs).get("class") or "").split())
        before, after = self.marks(tag, classes)
        self.say(before)
        if tag not in VOID:
            self.within.append((self._silent or self.silences(tag, classes), after))

    def handle_endtag(self, tag: str) -> None:
        if tag not in VOID and self.within:
            self.say(self.within.pop()[1])

    def handle_data(self, data: str) -> None:
        self.say(data)

    def say(self, words: str) -> None:
        if not self._silent:
            self.text += words

    @property
    def _silent(self) -> bool:
        return bool(self.within) and self.within[-1][0]
