"""The pages that belong to no one app."""

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaigns.demo import build_demo
from campaigns.models import Member
from characters.models import Character, Draft
from marchen.web.pages import Request
from rules.games.registry import GAMES
from rules.rulesets import offered_games


@require_safe
def home(request: Request) -> HttpResponse:
    user = request.user
    characters = Character.objects.filter(owner=user).select_related("ruleset", "seat__campaign")
    drafts = Draft.objects.filter(owner=user, status=Draft.Status.OPEN)
    context = {
        "memberships": Member.objects.filter(user=user).select_related("campaign__ruleset"),
        "characters": [c for c in characters if not c.archived],
        "games": offered_games,
        "archived": [c for c in characters if c.archived],
        "drafts": drafts.select_related("ruleset__campaign", "character"),
    }
    return render(request, "home.html", context)


@require_POST
def make_demo(request: Request) -> HttpResponse:
    if not request.user.is_host:
        raise PermissionDenied("Only the host can add the demo, because it makes accounts.")
    return redirect(build_demo(request.user, GAMES.get(request.POST.get("game", ""))))


@login_not_required
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return HttpResponse("The database does not answer.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
