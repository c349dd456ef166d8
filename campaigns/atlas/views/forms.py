"""The two shapes of form that the atlas has."""

from collections.abc import Callable, Sequence

from django.http import HttpResponse

from campaigns.frame import frame
from campaigns.models import Member
from marchen.web.forms import Controls
from marchen.web.pages import Request, go, page
from rules.engine.editing import SheetForm
from rules.engine.errors import RuleError
from rules.engine.fields import Answer, Field


def ask(
    request: Request,
    member: Member,
    fields: Sequence[Field],
    act: Callable[[Answer], str],
    **words: str,
) -> HttpResponse:
    """`act` does the work, and gives the address to go to."""
    typed, error = request.POST.dict(), None
    if request.method == "POST":
        try:
            return go(request, act(typed))
        except RuleError as refusal:
            error = refusal
    controls = Controls.of(fields, typed=typed, error=error)
    context = frame(member, "atlas", controls=controls, **words)
    return page(request, "atlas/form.html", context, refused=error is not None)


def edit(
    request: Request, member: Member, form: SheetForm, title: str, url: str, intro: str = ""
) -> HttpResponse:
    if request.method == "POST" and not form.errors:
        return go(request, url)
    context = frame(member, "atlas", form=form, title=title, intro=intro, button="Save")
    return page(request, "atlas/form.html", context, refused=bool(form.errors))
