"""Designing vessels: fields and rows go in, and a ledger, problems and a description come out."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules.engine.feature import Feature
from rules.engine.fields import Field

Plan = Mapping[str, Any]
"""A design as it is stored: a value for each field's name, and a list of rows for each rack's."""


@dataclass(frozen=True)
class Rack:
    """Any number of rows that share their fields, such as turrets. `noun` names one."""

    name: str
    label: str
    noun: str
    fields: Sequence[Field]
    most: int = 20


@dataclass(frozen=True)
class Stage:
    """One step of designing, such as the hull or the drives."""

    title: str
    fields: Sequence[Field] = ()
    racks: Sequence[Rack] = ()


@dataclass(frozen=True)
class Template:
    """Somewhere to start. `entry` is the kind and slug of one that is in the book.

    One with no `shelf` is a bare hull to design from.
    """

    key: str
    name: str
    shelf: str
    plan: Plan
    entry: tuple[str, str] | None = None


@dataclass(frozen=True)
class Figure:
    label: str
    value: str


@dataclass(frozen=True)
class Line:
    label: str
    room: str
    price: str


@dataclass(frozen=True)
class Problem:
    """A broken rule, and the title of the stage at which to mend it."""

    stage: str
    text: str


@dataclass(frozen=True, kw_only=True)
class Survey:
    """What a plan comes to. `headline` is the few figures that stay in sight while designing.

    `notes` sum up each stage, by its title. `room` heads the ledger's middle column, and
    `differences` say where a vessel that is kept as printed departs from the design rules.
    """

    summary: str
    purpose: str
    headline: Sequence[Figure]
    figures: Sequence[Figure]
    notes: Mapping[str, str]
    room: str
    ledger: Sequence[Line]
    total: Line
    problems: Sequence[Problem]
    differences: Sequence[str] = ()


class Shipyard(Feature, ABC):
    @abstractmethod
    def is_open(self, options: Any) -> bool:
        """Whether a campaign with these options has a use for vessels."""

    @abstractmethod
    def templates(self, rules: Any) -> Sequence[Template]: ...

    @abstractmethod
    def stages(self, rules: Any, plan: Plan) -> Sequence[Stage]:
        """The questions that suit a plan. Its values may be raw text, or missing."""

    @abstractmethod
    def settle(self, rules: Any, values: Plan) -> Plan:
        """The plan to store, from what the stages' fields have read."""

    @abstractmethod
    def proofread(self, plan: Plan) -> None:
        """Refuse a plan of the wrong shape, whatever the rules in force."""

    @abstractmethod
    def survey(self, rules: Any, plan: Plan) -> Survey:
        """A broken rule is a problem. Only a plan that cannot be read raises `RuleError`."""

    @abstractmethod
    def describe(self, rules: Any, name: str, plan: Plan) -> str:
        """The vessel in the game's own format, as plain text."""
