"""The list of games, where the host turns one off or on."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from marchen.web.pages import Request
from rules.games.registry import GAMES
from rules.models import Ruleset
from rules.rulesets import offered_games


@require_safe
def games(request: Request) -> HttpResponse:
    offered = offered_games()
    listed = GAMES.values() if request.user.is_host else offered
    return render(request, "rules/games.html", {"games": listed, "offered": offered})


@require_POST
def switch_game(request: Request, game: str) -> HttpResponse:
    if not request.user.is_host:
        raise PermissionDenied("Only the host can turn a game on or off.")
    default = get_object_or_404(Ruleset, slug=game, slug__in=GAMES)
    default.turned_off = "off" in request.POST
    default.save(update_fields=["turned_off"])
    messages.success(request, f"{default} is {'off' if default.turned_off else 'on'}.")
    return redirect("games")
