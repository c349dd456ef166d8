from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from campaigns.frame import frame
from campaigns.log.posting import submission_key
from campaigns.models import Member
from campaigns.permissions import for_players
from campaigns.shipyard import blueprints
from campaigns.shipyard.drafting import Drawing
from campaigns.shipyard.models import Blueprint, blueprints_for
from campaigns.shipyard.views.reading import own_blueprint
from campaigns.shipyard.yard import Yard
from marchen.web.forms import Controls
from marchen.web.pages import REFUSED, Request, go, whole_number
from rules.engine.errors import RuleError
from rules.engine.fields import Answer, Values, read_answer
from rules.engine.shipyard import Plan


@for_players
def from_template(request: Request, member: Member, key: str) -> HttpResponse:
    template = Yard.of(member.campaign).template(key)
    return _designer(request, member, template.plan, {"name": template.name})


@for_players
def copy(request: Request, member: Member, blueprint_id: int) -> HttpResponse:
    found = get_object_or_404(blueprints_for(member), pk=blueprint_id)
    return _designer(request, member, found.plan, {"name": found.name, "hidden": found.hidden})


@for_players
def edit(request: Request, member: Member, blueprint_id: int) -> HttpResponse:
    found = own_blueprint(member, blueprint_id)
    label = {"name": found.name, "hidden": found.hidden}
    return _designer(request, member, found.plan, label, found)


@require_POST
@for_players
def work_out(request: Request, member: Member) -> HttpResponse:
    """The figures for a form as it stands, and a rack whose rows have changed. Nothing is saved."""
    typed = request.POST.dict()
    context = _worked_out(_redrawn(Yard.of(member.campaign), typed), typed)
    return render(request, "shipyard/live.html", frame(member, "shipyard", oob=True, **context))


def _redrawn(yard: Yard, typed: Answer) -> Drawing:
    drawing = Drawing.as_typed(yard, typed)
    drawing.add_row(typed.get("add", ""))
    drawing.drop_row(typed.get("drop", ""))
    return drawing


def _worked_out(drawing: Drawing, typed: Answer) -> dict[str, Any]:
    stages, appraisal = drawing.forms()
    changed = typed.get("add") or typed.get("drop", "").partition(".")[0]
    return {"stages": stages, "appraisal": appraisal, "changed": changed}


def _designer(
    request: Request, member: Member, plan: Plan, label: Values, blueprint: Blueprint | None = None
) -> HttpResponse:
    yard, typed, error = Yard.of(member.campaign), request.POST.dict(), None
    drawing = _redrawn(yard, typed) if request.method == "POST" else Drawing.of_plan(yard, plan)
    revision = whole_number(typed.get("revision"), blueprint.revision if blueprint else 0)
    if request.method == "POST" and not typed.keys() & {"add", "drop", "work"}:
        try:
            return go(request, _save(member, drawing, typed, blueprint).get_absolute_url())
        except RuleError as refusal:
            error = refusal
            if blueprint and isinstance(refusal, blueprints.Overtaken):
                revision = blueprint.revision
    context = frame(
        member,
        "shipyard",
        blueprint=blueprint,
        revision=revision,
        error=error,
        unfold=bool(typed),
        label=Controls.of(blueprints.label_fields(member), values=label, typed=typed),
        **_worked_out(drawing, typed),
    )
    return render(request, "shipyard/designer.html", context, status=REFUSED if error else 200)


def _save(
    member: Member, drawing: Drawing, typed: Answer, blueprint: Blueprint | None
) -> Blueprint:
    label, plan = read_answer(blueprints.label_fields(member), typed), drawing.plan()
    if blueprint is None or "copy" in typed:
        return blueprints.draw_up(member, label, plan, submission_key(member, typed))
    blueprints.revise(member, blueprint, label, plan, whole_number(typed.get("revision")))
    return blueprint
