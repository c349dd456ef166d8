"""The designer's form. A row's fields are named `rack.number.field`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from campaigns.shipyard.yard import Appraisal, Yard
from marchen.web.forms import Controls
from rules.engine.errors import FieldErrors
from rules.engine.fields import Answer, Field, read_answer
from rules.engine.shipyard import Plan, Rack, Stage


@dataclass(frozen=True)
class RackForm:
    rack: Rack
    rows: list[Controls]

    @property
    def full(self) -> bool:
        return len(self.rows) >= self.rack.most


@dataclass(frozen=True)
class StageForm:
    """`faults` are answers that cannot be read, and `problems` are broken rules."""

    title: str
    controls: Controls
    racks: list[RackForm]
    note: str
    faults: list[str]
    problems: list[str]


class Drawing:
    """A design as it is being typed: every field's text, and the rows of each rack."""

    def __init__(self, yard: Yard, stages: Sequence[Stage], texts: dict[str, Any]) -> None:
        self.yard, self.stages, self.texts = yard, stages, texts
        self.racks = {rack.name: rack for stage in stages for rack in stage.racks}

    @classmethod
    def of_plan(cls, yard: Yard, plan: Plan) -> "Drawing":
        stages = yard.shipyard.stages(yard.rules, plan)
        texts: dict[str, Any] = {}
        for stage in stages:
            texts |= _shown(stage.fields, plan)
            for rack in stage.racks:
                texts[rack.name] = [_shown(rack.fields, row) for row in plan.get(rack.name, ())]
        return cls(yard, stages, texts)

    @classmethod
    def as_typed(cls, yard: Yard, typed: Answer) -> "Drawing":
        # The racks must be known to find the rows, and the rows may change what is on offer.
        racks = [rack for stage in yard.shipyard.stages(yard.rules, typed) for rack in stage.racks]
        texts = {**typed, **{rack.name: list(_typed_rows(rack, typed)) for rack in racks}}
        return cls(yard, yard.shipyard.stages(yard.rules, texts), texts)

    def add_row(self, name: str) -> None:
        if name in self.racks and len(self.texts[name]) < self.racks[name].most:
            self.texts[name].append({})

    def drop_row(self, place: str) -> None:
        name, _, number = place.partition(".")
        if name in self.racks:
            rows = self.texts[name]
            self.texts[name] = [row for index, row in enumerate(rows) if str(index) != number]

    def answer(self) -> dict[str, str]:
        """The form as a browser would send it."""
        answer: dict[str, str] = {}
        for stage in self.stages:
            answer |= {f.name: self.texts[f.name] for f in stage.fields if f.name in self.texts}
            for rack in stage.racks:
                for number, row in enumerate(self.texts[rack.name]):
                    answer |= {f"{rack.name}.{number}.{name}": text for name, text in row.items()}
        return answer

    def plan(self) -> Plan:
        """Raises `FieldErrors` when an answer cannot be read."""
        fields = [field for stage in self.stages for field in self._fields(stage)]
        read = read_answer(fields, self.answer())
        values = {field.name: read[field.name] for stage in self.stages for field in stage.fields}
        for name, rack in self.racks.items():
            values[name] = [
                {field.name: read[f"{name}.{number}.{field.name}"] for field in rack.fields}
                for number in range(len(self.texts[name]))
            ]
        return self.yard.shipyard.settle(self.yard.rules, values)

    def forms(self) -> tuple[list[StageForm], Appraisal]:
        errors = {}
        try:
            appraisal = self.yard.appraise(self.plan())
        except FieldErrors as error:
            errors, appraisal = error.errors, Appraisal(None, str(error))
        return [self._form(stage, appraisal, errors) for stage in self.stages], appraisal

    def _rows(self, rack: Rack) -> list[list[Field]]:
        return [
            [replace(field, name=f"{rack.name}.{number}.{field.name}") for field in rack.fields]
            for number in range(len(self.texts[rack.name]))
        ]

    def _fields(self, stage: Stage) -> list[Field]:
        rows = (row for rack in stage.racks for row in self._rows(rack))
        return [*stage.fields, *(field for row in rows for field in row)]

    def _form(self, stage: Stage, appraisal: Appraisal, errors: dict[str, str]) -> StageForm:
        typed, survey = self.answer(), appraisal.survey
        racks = [
            RackForm(rack, [Controls.of(row, typed=typed) for row in self._rows(rack)])
            for rack in stage.racks
        ]
        return StageForm(
            stage.title,
            Controls.of(stage.fields, typed=typed),
            racks,
            survey.notes.get(stage.title, "") if survey else "",
            [errors[field.name] for field in self._fields(stage) if field.name in errors],
            [each.text for each in survey.problems if each.stage == stage.title] if survey else [],
        )


def _shown(fields: Sequence[Field], values: Plan) -> dict[str, str]:
    return {field.name: field.show(values.get(field.name, field.default)) for field in fields}


def _typed_rows(rack: Rack, typed: Answer) -> Iterator[dict[str, str]]:
    for number in range(rack.most):
        names = {field.name: f"{rack.name}.{number}.{field.name}" for field in rack.fields}
        if row := {name: typed[key] for name, key in names.items() if key in typed}:
            yield row
