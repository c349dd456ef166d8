"""The one shape that the referee's small forms share."""

from collections.abc import Callable, Iterable
from typing import Any

from django.http import HttpResponse
from django.urls import reverse

from campaigns.frame import frame
from campaigns.models import Member
from marchen.web.forms import Controls
from marchen.web.pages import Request, done, page
from rules.engine.errors import RuleError
from rules.engine.fields import Answer, Field


def back(request: Request, member: Member, message: str = "") -> HttpResponse:
    return done(request, reverse("time", args=[member.campaign_id]), message)


def ask(
    request: Request,
    member: Member,
    fields: Iterable[Field],
    act: Callable[[Answer], object],
    template: str = "calendar/form.html",
    **context: Any,
) -> HttpResponse:
    typed, refusal = request.POST.dict(), None
    if request.method == "POST":
        try:
            act(typed)
        except RuleError as error:
            refusal = error
        else:
            return back(request, member)
    controls = Controls.of(fields, typed=typed, error=refusal)
    context = frame(member, "time", controls=controls, **context)
    return page(request, template, context, refused=refusal is not None)
