"""Django's forms and the engine's fields, drawn alike."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.forms.renderers import TemplatesSetting
from django.http import HttpResponse

from marchen.web.pages import Request, page
from rules.engine.editing import Control
from rules.engine.errors import FieldErrors, RuleError
from rules.engine.fields import Answer, Field


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


@dataclass(frozen=True)
class Controls:
    """Fields ready to draw, with the refusal that belongs to none of them."""

    controls: list[Control]
    error: str = ""

    @classmethod
    def of(
        cls,
        fields: Iterable[Field],
        *,
        values: Mapping[str, Any] | None = None,
        typed: Answer | None = None,
        error: RuleError | None = None,
    ) -> "Controls":
        """Each shows what was `typed`, or else its stored value, or else its default."""
        errors = error.errors if isinstance(error, FieldErrors) else {}
        controls = []
        for field in fields:
            stored = field.show((values or {}).get(field.name, field.default))
            value = (typed or {}).get(field.name, stored)
            controls.append(Control(field, value, errors.get(field.name, "")))
        return cls(controls, str(error) if error and not errors else "")

    @property
    def groups(self) -> list[tuple[str, list[Control]]]:
        return _grouped(control for control in self.controls if not control.field.folded)

    @property
    def folded_groups(self) -> list[tuple[str, list[Control]]]:
        return _grouped(control for control in self.controls if control.field.folded)

    @property
    def unfold(self) -> bool:
        return any(control.error and control.field.folded for control in self.controls)


def _grouped(controls: Iterable[Control]) -> list[tuple[str, list[Control]]]:
    return [(name, list(run)) for name, run in groupby(controls, lambda c: c.field.group)]


def ask_until_done(
    request: Request,
    template: str,
    context: Mapping[str, Any],
    fields: Iterable[Field],
    act: Callable[[Answer], HttpResponse],
    values: Mapping[str, Any] | None = None,
) -> HttpResponse:
    """Draw the fields as `controls`, and hand a POST to `act`. A refusal keeps what was typed."""
    typed, error = request.POST.dict(), None
    if request.method == "POST":
        try:
            return act(typed)
        except RuleError as refusal:
            error = refusal
    controls = Controls.of(fields, values=values, typed=typed, error=error)
    return page(request, template, {**context, "controls": controls}, refused=error is not None)
