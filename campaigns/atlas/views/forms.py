"""The two shapes of form that the atlas has."""

from collections.abc import Callable, Sequence

from django.http import HttpResponse

from campaigns.frame import frame
from campaigns.models import Member
from marchen.web.forms import ask_until_done
from marchen.web.pages import Request, go, page
from rules.engine.editing import SheetForm
from rules.engine.fields import Answer, Field


def ask(
    request: Request,
    member: Member,
    fields: Sequence[Field],
    act: Callable[[Answer], str],
    **words: str,
) -> HttpResponse:
    """`act` does the work, and gives the address to go to."""
    context = frame(member, "atlas", **words)
    return ask_until_done(
        request, "atlas/form.html", context, fields, lambda typed: go(request, act(typed))
    )


def edit(
    request: Request, member: Member, form: SheetForm, title: str, url: str, intro: str = ""
) -> HttpResponse:
    if request.method == "POST" and not form.errors:
        return go(request, url)
    context = frame(member, "atlas", form=form, title=title, intro=intro, button="Save")
    return page(request, "atlas/form.html", context, refused=bool(form.errors))
