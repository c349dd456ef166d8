"""Numbers as people and spreadsheets write them."""

import re
import unicodedata
from decimal import Decimal

from rules.engine.errors import RuleError
from rules.formats.text import quoted

DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))

_CURRENCY = r"(?i:cr\.?|credits?|gp|gold|[$€£])"
_MONEY = re.compile(
    rf"(?P<sign>[+-]?) ?(?P<before>[kKMG](?=(?i:cr)))?{_CURRENCY}? ?(?P<inner>-?)"
    r"(?P<digits>[0-9](?:[0-9,.' ]{0,24}[0-9])?) ?"
    rf"(?P<after>[kKMG])? ?{_CURRENCY}?"
)
_SCALES = {None: 1, "k": 10**3, "K": 10**3, "M": 10**6, "G": 10**9}
_GROUPED = re.compile(
    r"([1-9][0-9]{0,2}(?P<mark>[,.' ])[0-9]{3}(?:(?P=mark)[0-9]{3})*)((?!(?P=mark))[.,][0-9]+)?"
)
_EXPONENT = re.compile(r"[+-]?[0-9]([.,][0-9]{1,20})?[Ee][+-][0-9]{2}")
_THOUSANDS_OR_FRACTION = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")


def tidy(raw: object) -> str:
    return " ".join(unicodedata.normalize("NFKC", str(raw)).translate(DASHES).split())


def _plainly(raw: object) -> str:
    """Without an exponent, or an accountant's ways to write a minus."""
    text = re.sub(r"^\((.*)\)$|^([^-]+)-$", r"-\1\2", tidy(raw)).replace("’", "'")
    if _EXPONENT.fullmatch(text):
        return f"{Decimal(text.replace(',', '.')).normalize():f}"
    return text


def whole(raw: object, label: str, low: int, high: int) -> int:
    """7, "7", "+7" and "7.0" are all seven."""
    found = re.fullmatch(r"'?([+-]?[0-9]{1,15})(?:[.,]0{1,2})?", _plainly(raw))
    if not found or not low <= int(found[1]) <= high:
        raise RuleError(
            f"{label} is {quoted(raw)}, which is not a whole number from {low:,} to {high:,}."
        )
    return int(found[1])


def money(raw: object, label: str, places: int) -> tuple[int, str]:
    """An amount in its smallest coin, and a doubt if it could be read another way."""
    found, has_exponent = _MONEY.fullmatch(_plainly(raw)), bool(_EXPONENT.fullmatch(tidy(raw)))
    digits = found["digits"] if found else ""
    scale = _SCALES[found["before"] or found["after"]] if found else 1
    either = bool(_THOUSANDS_OR_FRACTION.fullmatch(digits))
    is_fraction = either and (scale > 1 or has_exponent or isinstance(raw, float))
    if not is_fraction and (grouped := _GROUPED.fullmatch(digits)):
        digits = grouped[1].replace(grouped["mark"], "") + (grouped[3] or "")
    if not found or not re.fullmatch(r"[0-9]+([.,][0-9]+)?", digits):
        raise RuleError(f"{label} is {quoted(raw)}, which is not an amount like 1250.")
    amount = Decimal(digits.replace(",", ".")) * scale
    if amount >= 10**12:
        raise RuleError(f"{label} is {quoted(raw)}, and must be under {10**12:,}.")
    if (coins := amount.scaleb(places)) != int(coins):
        raise RuleError(f"{label} is {quoted(raw)}, which is finer than the smallest coin.")
    in_doubt = has_exponent or (either and not is_fraction)
    doubt = f"{label} {quoted(raw)} is read as {amount:,}. Check it." if in_doubt else ""
    return int(-coins if "-" in (found["sign"], found["inner"]) else coins), doubt
