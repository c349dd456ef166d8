from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaigns.frame import frame
from campaigns.models import Member, Seat
from campaigns.permissions import for_members, for_players, for_referees, rights_over
from campaigns.seats import seating
from characters.models import Character, Draft
from characters.permissions import KEEP, character_for
from marchen.web.pages import Request, done
from rules.engine.game import CREATION

MOST_ATTEMPTS_SHOWN = 100


def ways_in(member: Member) -> dict[str, object]:
    """How this member can come by a hero here: an unfinished one, or one from elsewhere."""
    ruleset = member.campaign.ruleset
    mine = Character.objects.filter(owner=member.user, archived=False)
    return {
        "drafts": ruleset.drafts.filter(
            owner=member.user, procedure_name=CREATION, status=Draft.Status.OPEN
        ).select_related("ruleset"),
        "elsewhere": mine.filter(ruleset__game_slug=ruleset.game_slug).exclude(ruleset=ruleset),
    }


@require_safe
@for_members
def heroes(request: Request, member: Member) -> HttpResponse:
    campaign = member.campaign
    seats = campaign.seats.exclude(character__owner=None).select_related("character__owner")
    attempts = campaign.ruleset.drafts.filter(procedure_name=CREATION)
    attempts = attempts.exclude(status=Draft.Status.FINISHED).select_related("owner")
    if not member.is_referee:
        attempts = attempts.filter(owner=member.user)
    context = frame(
        member,
        "heroes",
        seats=[seat for seat in seats if rights_over(seat, member)],
        attempts=attempts[:MOST_ATTEMPTS_SHOWN],
        ways_in=ways_in(member),
    )
    return render(request, "campaigns/heroes.html", context)


@for_players
def bring(request: Request, member: Member, character_id: int) -> HttpResponse:
    character = character_for(request.user, character_id, KEEP)
    if request.method == "POST" or character.game is not member.campaign.game:
        seating.bring(member, character)
        return redirect(f"{member.campaign.get_absolute_url()}?sheet={character.pk}")
    move = seating.preview_move(character, member.campaign)
    return render(
        request, "campaigns/bring.html", frame(member, "heroes", hero=character, move=move)
    )


def _seat(member: Member, character_id: int) -> Seat:
    heroes = member.campaign.seats.exclude(character__owner=None).select_related("character")
    return get_object_or_404(heroes, character=character_id)


@require_POST
@for_referees
def approve(request: Request, member: Member, character_id: int) -> HttpResponse:
    seating.approve(_seat(member, character_id))
    return done(request, reverse("heroes", args=[member.campaign_id]))


@require_POST
@for_members
def unseat(request: Request, member: Member, character_id: int) -> HttpResponse:
    seat = _seat(member, character_id)
    if not (member.is_referee or seat.character.owner_id == member.user_id):
        raise PermissionDenied("Only its player or a referee can take a hero from the table.")
    seating.unseat(seat)
    message = f"{seat.character.name} has left the table, and stays with their player."
    return done(request, reverse("heroes", args=[member.campaign_id]), message)
