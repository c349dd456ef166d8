"""Reads what is left after a roll: a comment, or a mistake that must not pass for one."""

import re
import unicodedata

from rules.engine.notation.syntax import NotationError

_OR_COMMENT = "or start a comment with #"
_MISTAKES = {
    r"[<>=]": (
        "This comparison is not read",
        "test the total with >=8 or 8+, once (successes are not counted)",
    ),
    r"\)": ("A bracket closes that was never opened", ""),
    r"\[": ("This label is out of place", "put one [label] straight after a term"),
    r"(?:(?:k[hl]?|[dp][hl]|r[ora]?|e)[0-9]+(?:[kdpr][hlor]?[0-9]*)*|[kd][hl])\b|!": (
        "A modifier stands apart from its dice",
        f"join them as in 4d6kh3, {_OR_COMMENT}",
    ),
    r"(?:adv|dis) *$": (
        "This word does not change the roll",
        f"type 2d20kh1 for advantage or 2d20kl1 for disadvantage, {_OR_COMMENT}",
    ),
    r"dm *(?:[0-9:=]|$)": ("A DM lacks its sign", f"type DM+2 or DM-2, {_OR_COMMENT}"),
    r"[( ]*-?(?:[0-9]|d[0-9%])": (
        "An operator is missing",
        f"join the parts with + or -, write a target as 8+, {_OR_COMMENT}",
    ),
}
_MISTAKE = re.compile("|".join(f"({pattern})" for pattern in _MISTAKES))
_STRAY_SYMBOL = re.compile(r"[-+*/%^\\&|{}\]]|[.,][0-9]|x *[0-9]")
# `1d8 slashing + 1d6 fire` and `2d6 climb 8+` would otherwise lose half their meaning unnoticed.
_BURIED_ARITHMETIC = re.compile(r"(?:\+|>=|(?<= )[-*]|\bdm *-) *d?[0-9]|(?<= )[0-9]+\+(?= |$)")


def read_comment(typed: str, plain: str, end: int) -> str:
    """The comment after a roll that stops at `end`. `plain` is the parser's form of `typed`."""
    at = len(plain) - len(plain[end:].lstrip(" "))
    if at == len(plain):
        return ""
    if plain[at] == "#":
        return read_words(typed, at + 1, len(typed))
    if at == end and plain[at] not in "<>=)[":
        raise unexpected(typed, at, "put a space or # before a comment")
    if mistake := _MISTAKE.match(plain, at):
        problem, advice = list(_MISTAKES.values())[(mistake.lastindex or 1) - 1]
        raise NotationError(problem, at, advice)
    if _STRAY_SYMBOL.match(plain, at) or _is_foreign_arithmetic(plain[at]):
        raise unexpected(typed, at, f"remove it, {_OR_COMMENT}")
    if buried := _BURIED_ARITHMETIC.search(plain.partition("#")[0], at):
        advice = f"move it before the words, put the words in [brackets], {_OR_COMMENT}"
        raise NotationError("Part of the roll is inside the comment", buried.start(), advice)
    return read_words(typed, at, len(typed))


def read_words(typed: str, start: int, end: int) -> str:
    """Free text on one line, without the characters that a database cannot store."""
    for at in range(start, end):
        if unicodedata.category(typed[at]) in ("Cc", "Cs") and not typed[at].isspace():
            raise unexpected(typed, at, "remove it")
    return " ".join(typed[start:end].split())


def unexpected(typed: str, at: int, advice: str) -> NotationError:
    shown = f"“{typed[at]}”" if typed[at].isprintable() else "an invisible symbol"
    return NotationError(f"Cannot read {shown}", at, advice)


def _is_foreign_arithmetic(character: str) -> bool:
    category = unicodedata.category(character)
    return category[0] == "N" or category in ("Sm", "Pd", "Cf")
