"""Turns typed text into an `Expression`, by recursive descent.

roll    = sum [target {"DM" ("+" | "-") product}] [comment]
sum     = product {["DM"] ("+" | "-") product}
product = term {("*" | "x" | "/") term}
term    = "-" term | (dice | number | "(" sum ")") ["[" label "]"]
target  = ">=" number | number "+"
"""

import re
import string
from functools import lru_cache

from rules.engine.dice import Dice
from rules.engine.notation.bounds import bounds
from rules.engine.notation.comments import read_comment, read_words, unexpected
from rules.engine.notation.expression import Expression
from rules.engine.notation.limits import MAX_DICE, MAX_LENGTH, MAX_NESTING, MAX_NUMBER
from rules.engine.notation.pools import read_pool
from rules.engine.notation.syntax import (
    Brackets,
    Labelled,
    Negation,
    Node,
    NotationError,
    Operation,
    Pool,
    describe,
)

# One character for one, so that an index into the plain text is an index into the typed text.
_PLAIN = str.maketrans(
    string.ascii_uppercase + "×÷−–\t\n\r\u00a0\u2009\u202f",
    string.ascii_lowercase + "*/--      ",
)
_SYMBOLS = {"+": "+", "-": "−", "*": "×", "x": "×", "/": "÷"}

_TERM = re.compile(
    r" *(?:(?P<dice>(?=[0-9]|d[0-9%])(?P<count>[0-9]*)d(?!m)(?P<sides>[0-9]+|%|))"
    r"|(?P<number>[0-9]+)|(?P<minus>-)|(?P<bracket>\())?"
)
_ADD = re.compile(r" *(?:dm *)?([-+])")
_DM = re.compile(r" *dm *([-+])")
# An x multiplies unless it begins a word, as in `2d6 xenology` or `2d6 x-ray`.
_MULTIPLY = re.compile(r" *([*/]|x(?= |$|-?(?:[0-9(]|d[0-9%])))")
_TARGET = re.compile(r" *(?:>=|≥) *(-?[0-9]+)| +([0-9]+)\+(?! *[0-9])")
_UNFINISHED_TARGET = re.compile(r" *(?:>=|≥) *")
_LABEL = re.compile(r" *\[([^\[\]]*)(\])?")
_CLOSE = re.compile(r" *(\))?")


def parse(text: str) -> Expression:
    return parse_from(text, 0)


def parse_from(text: str, start: int) -> Expression:
    """Read the roll that begins at index `start`. Errors count from the start of `text`."""
    if len(text) - start > MAX_LENGTH:
        advice = f"the limit is {MAX_LENGTH} characters"
        raise NotationError("The roll grows too long", start + MAX_LENGTH, advice)
    return _Parser(text, start).expression()


def roll(text: str, dice: Dice) -> int:
    """The total of a roll that is made again and again, such as a table's `2D6+1`."""
    return _parse_once(text).roll(dice).total


_parse_once = lru_cache(maxsize=1024)(parse)


def plain(text: str) -> str:
    """The text in lower case, with one spelling for each operator and for white space."""
    return text.translate(_PLAIN)


class _Parser:
    def __init__(self, typed: str, start: int) -> None:
        self._typed = typed
        self._text = plain(typed)
        self._at = start
        self._dice = 0

    def expression(self) -> Expression:
        root = self._sum(0)
        target, label = None, ""
        if self._at < len(self._text):
            target = self._target()
            root = self._add_to(root, _DM, 0)
            label = read_comment(self._typed, self._text, self._at)
        bounds(root)
        reading = describe(root)
        if target is not None:
            reading += f", needing {target}+".replace("-", "−")
        return Expression(root, reading, label, target)

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self._text, self._at)
        if found:
            self._at = found.end()
        return found

    def _sum(self, depth: int) -> Node:
        return self._add_to(self._product(depth), _ADD, depth)

    def _add_to(self, node: Node, signs: re.Pattern[str], depth: int) -> Node:
        while sign := self._take(signs):
            node = Operation(node, _SYMBOLS[sign[1]], self._product(depth), sign.start(1))
        return node

    def _product(self, depth: int) -> Node:
        node = self._term(depth)
        while sign := self._take(_MULTIPLY):
            node = Operation(node, _SYMBOLS[sign[1]], self._term(depth), sign.start(1))
        return node

    def _term(self, depth: int) -> Node:
        token = self._take(_TERM)
        if not token or not token.lastgroup:
            raise self._expected("a number or dice, such as 2d6")
        if token.lastgroup == "dice":
            return self._labelled(self._pool(token))
        if token.lastgroup == "number":
            return self._labelled(_number(token, "number"))
        if depth == MAX_NESTING:
            advice = f"the limit is {MAX_NESTING} levels"
            raise NotationError("Brackets and signs nest too deep", self._at - 1, advice)
        if token.lastgroup == "minus":
            return Negation(self._term(depth + 1))
        return self._labelled(self._brackets(depth + 1))

    def _pool(self, token: re.Match[str]) -> Node:
        pool, self._at = read_pool(self._text, token)
        self._dice += pool.number if isinstance(pool, Pool) else 2
        if self._dice > MAX_DICE:
            advice = f"the limit is {MAX_DICE:,} in one roll"
            raise NotationError("There are too many dice", token.start("dice"), advice)
        return pool

    def _brackets(self, depth: int) -> Node:
        opened = self._at - 1
        inner = self._sum(depth)
        close = self._take(_CLOSE)
        if close and close[1]:
            return Brackets(inner)
        if self._at == len(self._text):
            raise NotationError("A bracket is never closed", opened, "add a )")
        raise self._expected("an operator or )")

    def _labelled(self, node: Node) -> Node:
        label = self._take(_LABEL)
        if not label:
            return node
        if not label[2]:
            raise NotationError("A label is never closed", label.start(1) - 1, "add a ]")
        words = read_words(self._typed, *label.span(1))
        return Labelled(node, words) if words else node

    def _target(self) -> int | None:
        if target := self._take(_TARGET):
            return _number(target, 1 if target[1] else 2)
        if self._take(_UNFINISHED_TARGET):
            raise self._expected("a target number, as in 2d6>=8")
        return None

    def _expected(self, wanted: str) -> NotationError:
        if self._at == len(self._text):
            return NotationError("Something is missing", self._at, f"type {wanted}")
        return unexpected(self._typed, self._at, f"type {wanted}")


def _number(found: re.Match[str], group: int | str) -> int:
    number = int(found[group])
    if abs(number) > MAX_NUMBER:
        advice = f"the limit is {MAX_NUMBER:,}"
        raise NotationError("A number is too big", found.start(group), advice)
    return number
