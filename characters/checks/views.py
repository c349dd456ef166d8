from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect
from django_htmx.http import retarget, trigger_client_event

from characters import revisions
from characters.checks.attempts import Attempt
from characters.permissions import PLAY, character_for
from characters.sheets.drawing import frame
from marchen.web.pages import Request, page
from rules.engine.dice import RandomDice
from rules.engine.errors import RuleError


def is_roll(request: Request) -> bool:
    """Any other request to a check's address asks for its odds."""
    return request.method == "POST" and "roll" in request.POST


def check_form(request: Request, template: str, context: dict[str, object]) -> HttpResponse:
    """The form with its odds. While someone is changing it, only the odds are drawn again."""
    attempt = context["attempt"]
    assert isinstance(attempt, Attempt)
    refused = attempt.error is not None or "error" in context
    if request.htmx and request.method == "POST":
        return retarget(
            page(request, "checks/check.html", context, part="odds", refused=refused), "#check-odds"
        )
    return page(request, template, context, refused=refused)


def check(request: Request, character_id: int) -> HttpResponse:
    """A check away from any table: shown, and not logged."""
    character = character_for(request.user, character_id, PLAY)
    context = frame(character, request.user)
    if context["venue"]:
        return redirect(f"{context['venue'].check_url(character.pk)}?{request.GET.urlencode()}")
    key, typed = request.GET.get("subject", ""), request.POST.dict()
    context |= {"table_dice": True, "faces": typed.get("faces", "").strip()}
    with transaction.atomic():
        revisions.lock(character)
        context["attempt"] = attempt = Attempt(character, key, typed)
        if not is_roll(request):
            return check_form(request, "checks/check.html", context)
        try:
            context["rolled"] = attempt.roll(request.user, RandomDice(), context["faces"])
        except RuleError as error:
            return check_form(request, "checks/check.html", context | {"error": str(error)})
    return trigger_client_event(page(request, "checks/rolled.html", context), "saved")
