"""The Universal Personality Profile, and what a spreadsheet does to one."""

import re
from dataclasses import dataclass

from rules.engine.errors import RuleError
from rules.formats.numbers import tidy
from rules.formats.text import quoted
from rules.games.classic.ehex import DIGITS

PATTERN = re.compile(rf"([{DIGITS}]{{6}})(?:-([{DIGITS}]))?")
_ADVICE = "Format the column as text and type it again."


@dataclass(frozen=True)
class Profile:
    """`doubt` says how it may differ from what its author typed."""

    scores: list[int]
    psi: int | None
    doubt: str = ""


def read(raw: object) -> Profile:
    """`raw` is a number where a workbook stored one."""
    text = tidy(raw).upper().removeprefix("=").strip("'\"")
    shown, doubt = f"The UPP {quoted(raw)}", ""
    if re.fullmatch(r"[0-9][.,][0-9]*E[+-]?[0-9]+|[0-9]+E[+-][0-9]{2,}|[0-9]{7,}", text):
        raise RuleError(
            f"{shown} looks as if a spreadsheet took it for a number, and its digits are lost. "
            f"{_ADVICE}"
        )
    if re.fullmatch(r"[0-9]{4,6}[.,]0+|[0-9]{2,3}[,. '][0-9]{3}([.,]00)?|[0-9]{4,5}", text):
        digits = re.sub(r"\D", "", re.sub(r"(?<=[0-9]{3})[.,]0{1,2}$", "", text))
        text = digits.zfill(6)
        cause = "lost a leading zero" if len(digits) < 6 else "been written as a number"
        doubt = f"{shown} seems to have {cause} in a spreadsheet, and is read as {text}."
    elif not isinstance(raw, str) and text.endswith("00"):
        doubt = f"{shown} is stored as a number, which a UPP like 7777E2 also becomes. Check it."
    if (found := PATTERN.fullmatch(text.replace(" ", ""))) is None:
        raise RuleError(f"{shown} is not six digits from 0–9 and A–Z without I and O, like 7A8B96.")
    psi = DIGITS.index(found[2]) if found[2] else None
    return Profile([DIGITS.index(digit) for digit in found[1]], psi, doubt)
