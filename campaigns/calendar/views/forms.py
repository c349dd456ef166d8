"""The one shape that the referee's small forms share."""

from collections.abc import Callable, Iterable
from typing import Any

from django.http import HttpResponse
from django.urls import reverse

from campaigns.frame import frame
from campaigns.models import Member
from marchen.web.forms import ask_until_done
from marchen.web.pages import Request, done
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
    def carry_out(typed: Answer) -> HttpResponse:
        act(typed)
        return back(request, member)

    return ask_until_done(request, template, frame(member, "time", **context), fields, carry_out)
