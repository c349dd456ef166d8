"""A game's options: what a campaign may set differently from the book's defaults."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, Self, TypeVar, get_args, get_origin

from annotated_types import Ge, Le
from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic.fields import FieldInfo

from rules.engine.errors import RuleError, first_problem
from rules.engine.fields import Answer, Choice, Field, Flag, Number, Option, read_answer


@dataclass(frozen=True, eq=False)
class Shown:
    """Where an option stands on the settings page, and the labels of its choices."""

    group: str
    labels: Mapping[str, str] | None = None


class Options(BaseModel):
    """Subclasses hold flags, `Literal` choices and bounded numbers, each with a default, a
    title and a description."""

    # Extra keys are ignored so that options stored by any release still open.
    model_config = ConfigDict(frozen=True, extra="ignore", defer_build=True)

    @classmethod
    def fields(cls) -> list[Field]:
        return [_field(name, info) for name, info in cls.model_fields.items()]

    @classmethod
    def read(cls, answer: Answer) -> Self:
        try:
            return cls.model_validate(read_answer(cls.fields(), answer))
        except ValidationError as error:
            raise RuleError(first_problem(error)) from None

    def warnings(self) -> list[str]:
        """Combinations that are allowed but play badly."""
        return []


OptionsT = TypeVar("OptionsT", bound=Options)


def _field(name: str, info: FieldInfo) -> Field:
    marks: dict[type, Any] = {type(mark): mark for mark in info.metadata}
    shown = marks.get(Shown, Shown(""))
    label = info.title or name
    common = {"default": info.default, "help": info.description or "", "group": shown.group}
    if info.annotation is bool:
        return Flag(name, label, **common)
    if get_origin(info.annotation) is Literal:
        labels = shown.labels or {}
        options = [Option(value, labels.get(value, value)) for value in get_args(info.annotation)]
        return Choice(name, label, options, **common)
    return Number(name, label, marks[Ge].ge, marks[Le].le, **common)
