"""A fight in the log."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from pydantic import TypeAdapter

from campaigns.log.cards import Card, CardKind
from rules.engine.checks import Result

KIND = "fight"


@dataclass(frozen=True)
class Thrown:
    """A move's check, in the shape that `checks/result.html` draws."""

    throw: str
    chance: Fraction
    result: Result
    from_table: bool = False

    @classmethod
    def load(cls, data: Any) -> "Thrown":
        return _THROWN.validate_python(data)

    def dump(self) -> Any:
        return _THROWN.dump_python(self, mode="json")


_THROWN = TypeAdapter(Thrown)


def _context(card: Card) -> Mapping[str, Any]:
    thrown = card.data.get("thrown")
    return {"rolled": Thrown.load(thrown) if thrown else None}


CARD = CardKind("Fights", _context)
