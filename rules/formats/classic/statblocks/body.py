"""The lines under a header, each told by its shape, since generators differ in their order."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from rules.engine.fields import Amount, Text
from rules.formats import lists
from rules.formats.classic.sketch import ClassicSketch
from rules.formats.numbers import tidy
from rules.games.classic.sheet import PURSE

LONGEST_LINE = 4000
DEBT = Amount("debt", "Debt", PURSE.field.places)
PENSION = Amount("service.pension", "Pension", PURSE.field.places)
HOMEWORLD = Text("service.homeworld", "Homeworld", 80)

_FUNDS = re.compile(r"(?:^|(?<=[ )]))(-?[kKM]?C[rR]\.? ?-?[0-9][0-9,.' ]{0,24}[kKM]?)$")
_TERMS = re.compile(r"[0-9] terms?\)|^[0-9]+ terms?$|^No career$", re.IGNORECASE)
_LABELLED = re.compile(r"([^\W\d][\w ]{0,24}):(?: (.*))?")
_LEVEL = re.compile(r"[^\W\d]\)? ?- ?-?[0-9]{1,2}\.?$|\)-[0-9]$")
_LOW_LEVEL = re.compile(r"\D-[0-9]\b")
_MOST_WORDS_IN_A_THING = 8


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    after_gap: bool


def is_skills(text: str) -> bool:
    found = lists.skill_pieces(text)
    return 2 * sum(bool(_LEVEL.search(piece)) for piece in found) >= max(len(found), 1)


def _unwrapped(lines: Sequence[Line]) -> Iterator[Line]:
    """A list runs on after a comma, inside brackets, or after half a skill."""
    held: Line | None = None
    for line in lines:
        if held and len(held.text) < LONGEST_LINE and _runs_on(held.text, line):
            held = replace(held, text=f"{held.text}{' ' * (held.text[-1] != '-')}{line.text}")
            continue
        if held:
            yield held
        held = line
    if held:
        yield held


def _runs_on(text: str, following: Line) -> bool:
    if following.after_gap or _LABELLED.fullmatch(following.text):
        return False
    if text.count("(") > text.count(")") and re.match(r"[^(]*\)", following.text):
        return True
    if _LOW_LEVEL.search(tidy(text)):
        is_whole = text.endswith(",") or _LEVEL.search(tidy(text))
        return not is_whole and bool(re.match(r"[^,]*-[0-9]\b|[0-9]\b", tidy(following.text)))
    return text.endswith(",")


class Body:
    def __init__(self, sketch: ClassicSketch) -> None:
        self.sketch = sketch
        self.seen: set[str] = set()
        self.labels: dict[str, Callable[[str], object]] = {
            **dict.fromkeys(("skills", "skill"), sketch.add_skills),
            **dict.fromkeys(("benefits", "equipment", "gear", "possessions"), self._gear),
            **dict.fromkeys(("traits", "species traits"), sketch.add_traits),
            **dict.fromkeys(("career", "careers"), self._service),
            **dict.fromkeys(("cash", "funds", "credits"), sketch.set_cash),
            **dict.fromkeys(("homeworld", "home world"), partial(sketch.put, HOMEWORLD)),
            "species": sketch.set_species,
            "psionics": self._psionics,
            "debt": partial(sketch.put, DEBT),
            "pension": self._pension,
        }

    def read(self, rest_of_header: str, lines: Sequence[Line]) -> None:
        """A paste that has lost its line breaks leaves the careers on the header's line."""
        if _TERMS.search(rest_of_header):
            parts = re.split(r"(?<=[0-9]) (?=[A-Z])", rest_of_header, maxsplit=1)
            lines = [*(Line(self.sketch.line, part, False) for part in parts), *lines]
        else:
            self.sketch.note("", rest_of_header)
        double_spaced = all(line.after_gap for line in lines[:2])
        for line in _unwrapped(lines):
            self.sketch.line = line.number
            if line.after_gap and not double_spaced and "skills" in self.seen:
                self.seen.add("prose")
            if len(line.text) > LONGEST_LINE:
                self.sketch.report(f"A line of over {LONGEST_LINE:,} letters is kept in the notes.")
                self.sketch.note("", line.text)
            elif not self._placed(line.text):
                self.sketch.note("", line.text)
                self.sketch.remarks.append("Text that fits no part of the sheet is in the notes.")

    def _placed(self, text: str) -> bool:
        if labelled := _LABELLED.fullmatch(text):
            label, value = labelled[1].lower(), labelled[2]
            if value and label in self.labels:
                self.labels[label](value)
                self.seen.add(label)
            elif not value and label not in self.labels:
                self.seen.add("prose")
            return label in self.labels
        if "prose" in self.seen:
            return False
        if "careers" in self.seen and _TERMS.search(text) and "skills" in self.seen:
            self.sketch.report(
                "Another character seems to start here, without a name, UPP and age above. "
                "The rest is kept in the notes."
            )
            self.seen.add("prose")
            return False
        if "careers" not in self.seen and self._is_service(text):
            self._service(text)
        elif is_skills(text) and ("skills" not in self.seen or _LOW_LEVEL.search(tidy(text))):
            self.sketch.add_skills(text)
            self.seen.add("skills")
        elif "traits" not in self.seen and self._mostly(text, self.sketch.is_trait):
            self.sketch.add_traits(text)
            self.seen.add("traits")
        elif "skills" not in self.seen and self._mostly(text, self._is_skill):
            self.sketch.add_skills(text)
            self.seen.add("skills")
        elif self._is_gear(text):
            self._gear(text)
        else:
            return False
        return True

    def _is_service(self, text: str) -> bool:
        careers = _FUNDS.sub("", tidy(text)).strip()
        has_funds = careers != tidy(text) and "skills" not in self.seen
        return has_funds or bool(_TERMS.search(careers))

    def _service(self, text: str) -> None:
        self.seen.add("careers")
        if funds := _FUNDS.search(tidy(text)):
            self.sketch.set_cash(funds[1])
            text = tidy(text)[: funds.start()].strip()
        elif "(" in text and (after := text.rpartition(")")[2].strip(", ")) and "Cr" in after:
            self.sketch.set_cash(after)
            text = text.rpartition(")")[0] + ")"
        # One generator puts the service at the head of the name instead.
        service = self.sketch.sheet.name.split()[0]
        if text[:1].isdigit() and self.sketch.is_career(service):
            text = f"{service} {text}"
        self.sketch.add_careers(text)

    def _is_skill(self, piece: str) -> bool:
        parts = lists.name_and_level(piece)
        return bool(parts and self.sketch.skill_called(parts[0]))

    @staticmethod
    def _mostly(text: str, fits: Callable[[str], bool]) -> bool:
        found = lists.pieces(text, lambda name: "-" not in name[-3:] and fits(name))
        return 2 * sum(map(fits, found)) > len(found)

    def _is_gear(self, text: str) -> bool:
        things = lists.pieces(text)
        if "gear" in self.seen:
            return self._mostly(text, self.sketch.is_gear)
        is_sentence = text[-1] in ".!?" and not any(map(self.sketch.is_gear, things))
        wordy = any(len(t.partition("(")[0].split()) > _MOST_WORDS_IN_A_THING for t in things)
        return not is_sentence and not wordy

    def _gear(self, text: str) -> None:
        self.seen.add("gear")
        if text.lower() != "none":
            self.sketch.add_gear(text)

    def _psionics(self, text: str) -> None:
        if self.sketch.sheet.psionics.strength is not None and is_skills(text):
            self.sketch.add_skills(text)
        else:
            self.sketch.note("Psionics", text)

    def _pension(self, text: str) -> None:
        self.sketch.put(PENSION, re.sub(r" ?(/ ?|per |a )(year|yr)\.?$", "", text))
