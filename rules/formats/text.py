"""From a file's bytes to text and JSON that are safe to work on."""

import codecs
import json
import re
import unicodedata
from typing import Any

from rules.engine.errors import RuleError

DEEPEST = 40

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufeff\u200b]")
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")


def decode(content: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252, with plain line ends and no control characters."""
    text = _decoded(content)
    start = text[:4000].rstrip("\x00")
    if start.startswith("%PDF") or len(_BINARY.findall(start)) > max(2, len(start) // 50):
        raise RuleError("This is not a text file. Save it as plain text, CSV, xlsx or JSON.")
    return unicodedata.normalize("NFC", storable(re.sub("\r{1,2}\n|\r", "\n", text)))


def _decoded(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return content.decode(encoding, "replace")
    start = content[:400]
    for offset, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        if start[offset::2].count(0) > len(start) // 3 and 0 not in start[1 - offset :: 2]:
            return content.decode(encoding, "replace")
    try:
        return content.decode("utf-8")
    except UnicodeDecodeError:
        # Line by line, since a file that has been added to by hand may hold both encodings.
        lines = content.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)
        return "".join(map(_decoded_line, lines))


def _decoded_line(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")


def storable(text: str) -> str:
    return _UNSTORABLE.sub("", _COLOUR.sub("", text))


def quoted(value: object) -> str:
    """A value from a file, short enough for a message."""
    text = " ".join(str(value)[:200].split())
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"


class BrokenJson(RuleError):
    pass


def json_at(text: str, start: int = 0) -> tuple[Any, int]:
    """The JSON value that begins at `start`, and where it ends."""
    try:
        value, end = json.JSONDecoder(strict=False).raw_decode(text, start)
    except json.JSONDecodeError as error:
        raise BrokenJson(
            f"The JSON is broken or cut short at line {error.lineno}, column {error.colno}."
        ) from None
    except RecursionError:
        raise _too_deep() from None
    except ValueError:
        raise BrokenJson("The JSON holds a number with too many digits.") from None
    return _cleaned(value, DEEPEST), end


def _too_deep() -> RuleError:
    return RuleError(f"JSON can be nested {DEEPEST} levels deep at most.")


def _cleaned(value: Any, depth: int) -> Any:
    if isinstance(value, str):
        return storable(value)
    if isinstance(value, dict | list) and not depth:
        raise _too_deep()
    if isinstance(value, dict):
        return {storable(key): _cleaned(inner, depth - 1) for key, inner in value.items()}
    return [_cleaned(inner, depth - 1) for inner in value] if isinstance(value, list) else value
