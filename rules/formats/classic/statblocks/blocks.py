"""Where each block starts. Blank lines tell nothing, since pasting adds and drops them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rules.formats.classic import upp
from rules.formats.classic.sketch import AGE, ClassicSketch
from rules.formats.classic.statblocks import creatures
from rules.formats.classic.statblocks.body import LONGEST_LINE, Body, Line
from rules.formats.findings import Reading, RulesFor, check_count, lines_of
from rules.formats.numbers import tidy
from rules.formats.text import quoted
from rules.games.classic.game import GAME
from rules.games.classic.rules import Rules

_WITH_AGE = re.compile(
    r"(?:(?P<name>.*?),? )??(?:UPP:? )?(?P<upp>[^\s,]{4,12}|[0-9],[0-9]+E\+[0-9]+),? "
    r"Age(?:: ?| |(?=[0-9]))(?P<age>\S{1,12})(?: (?P<rest>.*))?",
    re.IGNORECASE,
)
_WITHOUT_AGE = re.compile(rf"(?P<name>.+?),? (?:UPP:? )?(?P<upp>{upp.PATTERN.pattern})")
_NO_UPP = re.compile(r"(?P<name>[^,:]+) Age:? ?(?P<age>[0-9]+)")
_NUMBERED = re.compile(r"[0-9]{1,5}[.)] ")
_GENDER = re.compile(r"(.+) \((male|female|non-?binary|neuter|[mf])(?:,? ([^()]+))?\)", re.I)
_GENDER_AND_SPECIES = re.compile(r"(.+) \((\w+) ([^()]+)\)")
_DEAD = "†"


@dataclass(frozen=True)
class Header:
    name: str
    upp: str | None = None
    age: str | None = None
    rest: str | None = None


def read(text: str, rules_for: RulesFor) -> Reading | None:
    """None when the text holds no stat block."""
    lines = _lines(text)
    starts: dict[int, Header | None] = {}
    for index, line in enumerate(lines):
        if creatures.starts_at(lines, index):
            starts[index] = None
        elif index - 1 not in starts or starts[index - 1]:
            following = lines[index + 1].text if index + 1 < len(lines) else ""
            if header := _header(line.text, following):
                starts[index] = header
    if not any(header is None or header.upp for header in starts.values()):
        return None
    check_count(len(starts))
    reading, rules = Reading("stat blocks"), rules_for(GAME)
    if min(starts):
        message = f"The text before the first stat block is left out: {quoted(lines[0].text)}."
        reading.report(lines[0].number, message)
    for start, end in zip(starts, [*list(starts)[1:], len(lines)], strict=True):
        block, header = lines[start:end], starts[start]
        sketch = _character(rules, header, block) if header else creatures.creature(rules, block)
        sketch.finish(reading)
    return reading


def _lines(text: str) -> list[Line]:
    """Without a forum's quoting, bold type, fences and rules."""
    lines, after_gap = [], False
    for number, raw in enumerate(lines_of(text), 1):
        words = " ".join(raw.replace("**", "").split()).lstrip("> ").removeprefix("• ")
        if words.strip("-=_*`~# "):
            lines.append(Line(number, words, after_gap))
        after_gap = not lines or lines[-1].number != number
    return lines


def _header(line: str, following: str) -> Header | None:
    if len(line) > LONGEST_LINE // 4:
        return None
    found = _WITH_AGE.fullmatch(line)
    if found and _is_header(found["upp"], found["age"], found["rest"]):
        return Header(found["name"] or "", found["upp"], found["age"], found["rest"])
    # Half a header counts only above a line of careers, or prose would be taken for one.
    if not re.search(r"[0-9] terms?\b|^No career", following[:LONGEST_LINE], re.IGNORECASE):
        return None
    if found := _WITHOUT_AGE.fullmatch(line):
        return Header(found["name"], found["upp"])
    found = _NO_UPP.fullmatch(line)
    return Header(found["name"], age=found["age"]) if found else None


def _is_header(profile: str, age: str, rest: str | None) -> bool:
    """A spoilt UPP or age counts too, so that its character does not run into the one before."""
    has_digit = any(letter.isdigit() for letter in profile)
    if upp.PATTERN.fullmatch(tidy(profile)):
        return has_digit or age[0].isdigit()
    return has_digit and age[0].isdigit() and not rest


def _character(rules: Rules, header: Header, block: Sequence[Line]) -> ClassicSketch:
    name, gender, species = _who(header.name.replace(_DEAD, "").strip())
    sketch = ClassicSketch(rules, block[0].number, name)
    sketch.sheet.gender, sketch.sheet.condition.dead = gender[:40], _DEAD in block[0].text
    sketch.set_species(species)
    if header.upp:
        sketch.set_upp(header.upp)
    else:
        sketch.report("There is no UPP, so every score stands at 7.")
    if header.age:
        sketch.put(AGE, header.age.replace(_DEAD, "").rstrip(".,"))
    else:
        sketch.report(f"There is no age, so it stands at {sketch.sheet.age}.")
    rest = (header.rest or "").strip(f"{_DEAD} ")
    Body(sketch).read(rest, block[1:])
    return sketch


def _who(words: str) -> tuple[str, str, str]:
    """The name, gender and species in "12. Ilse Varga (Female Human)"."""
    if numbered := _NUMBERED.match(words):
        words = words[numbered.end() :]
    found = _GENDER.fullmatch(words) or (numbered and _GENDER_AND_SPECIES.fullmatch(words))
    return (found[1], found[2], found[3] or "") if found else (words, "", "")
