"""Questions that the rules put to a person: in a check, a wizard, a sheet or the settings.

One set of fields serves the pages, the command line and the NPC generator, so all three are held
to the same limits.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from decimal import Decimal
from typing import Any, ClassVar, Self

from rules.engine.errors import FieldErrors, RuleError

Answer = Mapping[str, str]
"""What a person typed, by field name."""

Values = dict[str, Any]
"""An answer after its fields have read it: numbers, flags and text."""

_UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]")


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def plain_text(raw: str) -> str:
    """Text without the control characters that PostgreSQL or a page would choke on."""
    return _UNSTORABLE.sub("", raw.replace("\r\n", "\n").replace("\r", "\n")).strip()


@dataclass(frozen=True, slots=True)
class Option:
    """One thing to choose. One with a `barred` reason is shown, but cannot be taken."""

    value: str
    label: str
    hint: str = ""
    _: KW_ONLY
    group: str = ""
    barred: str = ""


@dataclass(frozen=True)
class Field(ABC):
    """A question. Those that share a `group` are drawn together; `folded` ones start hidden."""

    widget: ClassVar[str]

    name: str
    label: str
    _: KW_ONLY
    default: Any = None
    help: str = ""
    group: str = ""
    folded: bool = False

    @abstractmethod
    def read(self, raw: str) -> Any: ...

    def show(self, value: Any) -> str:
        """The value as its form control holds it."""
        return "" if value is None else str(value)

    def describe(self, value: Any) -> str:
        """The value as a person would say it."""
        return self.show(value)


@dataclass(frozen=True)
class Number(Field):
    """A whole number. An `optional` one reads a blank as None."""

    widget = "number"

    low: int
    high: int
    _: KW_ONLY
    default: int | None = 0
    optional: bool = False

    def read(self, raw: str) -> int | None:
        text = raw.strip().replace("−", "-")
        if not text and self.optional:
            return None
        if not re.fullmatch(r"[+-]?[0-9]{1,18}", text) or not self.low <= int(text) <= self.high:
            raise RuleError(
                f"{self.label} must be a whole number from {self.low:,} to {self.high:,}."
            )
        return int(text)


@dataclass(frozen=True)
class Amount(Field):
    """Money, kept exactly as a whole number of its smallest coin: 12.50 reads as 1250."""

    widget = "amount"
    MOST: ClassVar[int] = 10**12

    places: int = 0
    _: KW_ONLY
    default: int = 0

    def read(self, raw: str) -> int:
        # Commas only between thousands, so that "12,50" is refused rather than read as 1250.
        number = r"([0-9]{1,12}|[0-9]{1,3}(,[0-9]{3}){1,3})"
        fraction = rf"(\.[0-9]{{1,{self.places}}})?" if self.places else ""
        if not re.fullmatch(number + fraction, raw.strip()):
            example = f"1250.{'5':0<{self.places}}" if self.places else "1250"
            raise RuleError(f"{self.label} must be an amount like {example}, under {self.MOST:,}.")
        return int(Decimal(raw.strip().replace(",", "")).scaleb(self.places))

    def show(self, value: Any) -> str:
        return self.describe(value).replace(",", "")

    def describe(self, value: Any) -> str:
        whole, part = divmod(abs(value or 0), 10**self.places)
        sign = "−" if value and value < 0 else ""
        return f"{sign}{whole:,}.{part:0{self.places}}" if part else f"{sign}{whole:,}"


@dataclass(frozen=True)
class Choice(Field):
    """A `prescribed` default is the rules' own, which a table's starting value leaves alone."""

    widget = "choice"

    options: Sequence[Option]
    _: KW_ONLY
    default: str = ""
    prescribed: bool = False

    @classmethod
    def among(cls, name: str, label: str, options: Sequence[Option], *, help: str = "") -> Self:
        """A choice that starts at its first option."""
        return cls(name, label, options, default=options[0].value if options else "", help=help)

    def read(self, raw: str) -> str:
        return chosen(self.options, raw, self.label).value

    def describe(self, value: Any) -> str:
        return next((option.label for option in self.options if option.value == value), str(value))


@dataclass(frozen=True)
class Flag(Field):
    widget = "flag"

    _: KW_ONLY
    default: bool = False

    def read(self, raw: str) -> bool:
        word = raw.strip().lower()
        if word not in {"1", "on", "yes", "true", "", "0", "off", "no", "false"}:
            raise RuleError(f"{self.label} must be yes or no.")
        return word in {"1", "on", "yes", "true"}

    def show(self, value: Any) -> str:
        return "1" if value else "0"

    def describe(self, value: Any) -> str:
        return "yes" if value else "no"


@dataclass(frozen=True)
class Text(Field):
    """Free text. `suggestions` are offered while typing, and anything else is accepted too."""

    widget = "text"

    limit: int = 120
    _: KW_ONLY
    default: str = ""
    required: bool = False
    long: bool = False
    suggestions: Sequence[str] = ()

    def read(self, raw: str) -> str:
        text = plain_text(raw) if self.long else " ".join(plain_text(raw).split())
        if self.required and not text:
            raise RuleError(f"{self.label} cannot be blank.")
        if len(text) > self.limit:
            raise RuleError(
                f"{self.label} can hold {self.limit:,} characters, and this has {len(text):,}."
            )
        return text


def chosen(options: Sequence[Option], value: str, label: str) -> Option:
    for option in options:
        if option.value == value:
            if option.barred:
                raise RuleError(f"{option.label}: {option.barred}")
            return option
    raise RuleError(f"{label}: choose one of those offered.")


def read_answer(fields: Iterable[Field], answer: Answer) -> Values:
    """Read every field, reporting all the mistakes at once. One left out takes its default."""
    values, errors = {}, {}
    for field in fields:
        try:
            raw = answer.get(field.name)
            values[field.name] = field.read(field.show(field.default) if raw is None else raw)
        except RuleError as error:
            errors[field.name] = str(error)
    if errors:
        raise FieldErrors(errors)
    return values
