"""Markdown with `[[Name]]` links and the note's own pictures, as safe HTML."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from unicodedata import normalize

import nh3
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

_LINK = re.compile(r"\[\[([^\[\]|\n]{1,120})(?:\|([^\[\]\n]{1,120}))?\]\]")
_TAGS = "a blockquote br code em h2 h3 h4 h5 h6 hr img li ol p pre s strong ul"
_TABLE_TAGS = "table tbody td th thead tr"
_CLEANER = {
    "tags": {*_TAGS.split(), *_TABLE_TAGS.split()},
    "attributes": {"a": {"href", "title"}, "img": {"src", "alt"}, "ol": {"start"}},
    "url_schemes": {"http", "https", "mailto"},
}


def link_name(words: str) -> str:
    """A name as links match it, whatever its case and spacing."""
    return " ".join(normalize("NFC", words).casefold().split())


def _read_link(state: StateInline, silent: bool) -> bool:
    found = _LINK.match(state.src, state.pos, state.posMax)
    if not found or not found[1].strip():
        return False
    if not silent:
        token = state.push("name", "", 0)
        token.content, token.info = (found[2] or found[1]).strip(), link_name(found[1])
        token.meta["target"] = found[1].strip()
    state.pos = found.end()
    return True


def _draw_link(_: Any, tokens: Sequence[Token], index: int, __: Any, env: Any) -> str:
    token = tokens[index]
    url = env["links"].get(token.info)
    return format_html('<a href="{}">{}</a>', url, token.content) if url else escape(token.content)


def _draw_picture(_: Any, tokens: Sequence[Token], index: int, __: Any, env: Any) -> str:
    # A picture from another site would tell that site who reads the note, and when.
    token = tokens[index]
    url = env["pictures"].get(token.attrs["src"])
    if not url:
        return escape(token.content)
    return format_html('<img src="{}" alt="{}">', url, token.content)


_MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True})
_MARKDOWN.enable(["table", "strikethrough"])
_MARKDOWN.inline.ruler.before("link", "name", _read_link)
_MARKDOWN.add_render_rule("name", _draw_link)
_MARKDOWN.add_render_rule("image", _draw_picture)


@dataclass(frozen=True)
class Markup:
    tokens: list[Token]

    @classmethod
    def read(cls, text: str) -> "Markup":
        tokens = _MARKDOWN.parse(text)
        for token in tokens:
            # The note's title is the page's one top heading.
            if token.type.startswith("heading_"):
                token.tag = f"h{min(int(token.tag[1]) + 1, 6)}"
        return cls(tokens)

    def _inline(self, kind: str) -> Iterator[Token]:
        return (t for block in self.tokens for t in block.children or () if t.type == kind)

    @property
    def names(self) -> set[str]:
        return {token.info for token in self._inline("name")}

    def unlinked(self, links: Mapping[str, str]) -> list[str]:
        """The names that lead nowhere, as they were written."""
        loose = {t.info: t.meta["target"] for t in self._inline("name") if t.info not in links}
        return list(loose.values())

    @property
    def pictures(self) -> set[str]:
        return {str(token.attrs["src"]) for token in self._inline("image")}

    @property
    def words(self) -> str:
        """What a reader sees, on one line."""
        inline = (block.children for block in self.tokens if block.children)
        lines = ("".join(t.content or " " * ("break" in t.type) for t in run) for run in inline)
        code = (block.content for block in self.tokens if block.tag == "code")
        return " ".join(" ".join([*lines, *code]).split())

    def html(self, links: Mapping[str, str], pictures: Mapping[str, str]) -> SafeString:
        """A name or picture that has no address here is left as plain words."""
        env = {"links": links, "pictures": pictures}
        drawn = _MARKDOWN.renderer.render(self.tokens, _MARKDOWN.options, env)
        return mark_safe(nh3.clean(drawn, **_CLEANER))  # type: ignore[arg-type]
