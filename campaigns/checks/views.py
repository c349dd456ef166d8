from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from campaigns.checks import second_chances
from campaigns.checks.rolling import roll_check
from campaigns.extensions import check_defaults
from campaigns.frame import frame
from campaigns.log import posting, talk
from campaigns.log.audience import may_read, tokens_of
from campaigns.log.cards import draw
from campaigns.models import LogEntry, Member, Seat
from campaigns.permissions import for_players, rights_over
from characters import permissions, revisions
from characters.checks.attempts import Attempt, Rolled
from characters.checks.views import check_form, is_roll
from marchen.web.pages import Request, page
from marchen.web.prepared import Prepared
from rules.engine.dice import RandomDice
from rules.engine.errors import RuleError


@Prepared
def _seat(campaign_id: int, character_id: int) -> QuerySet[Seat]:
    seats = Seat.objects.select_related("character")
    return seats.filter(campaign=campaign_id, character=character_id)


def seat_to_play(member: Member, character_id: int) -> Seat:
    seat = _seat.or_404(member.campaign_id, character_id)
    seat.campaign = member.campaign
    seat.character.ruleset = member.campaign.ruleset
    if permissions.PLAY not in rights_over(seat, member):
        permissions.require(member.user, permissions.PLAY, seat.character)
    if not seat.approved:
        raise RuleError(f"{seat.character.name} can roll once a referee has approved them.")
    return seat


def show_result(
    request: Request, member: Member, entry: LogEntry, *, again: bool = True
) -> HttpResponse:
    """The card, unless it was rolled for the referee's eyes alone."""
    if not request.htmx:
        return redirect(member.campaign)
    visible = may_read(tokens_of(member.user_id, member.role), entry.readers)
    context = frame(
        member, "table", entry=entry, again=again, html=draw([entry])[0] if visible else None
    )
    if not visible and entry.kind == "check":
        context["told"] = Rolled.load(entry.data["rolled"]).result.told
    context["chances"] = second_chances.buttons(member, entry) if visible else None
    return trigger_client_event(page(request, "checks/logged.html", context), "saved")


@for_players
def check(request: Request, member: Member, character_id: int) -> HttpResponse:
    seat = seat_to_play(member, character_id)
    character = seat.character
    subject, typed = request.GET.get("subject", ""), request.POST.dict()
    usual_audience = "referee" if seat.hidden and member.is_referee else "everyone"
    context = frame(
        member,
        "table",
        character=character,
        audiences=talk.audiences(member),
        audience=typed.get("audience", usual_audience),
        table_dice=member.campaign.allows_table_dice or member.is_referee,
        faces=typed.get("faces", ""),
    )
    if is_roll(request):
        key = posting.submission_key(member, typed)
        try:
            with transaction.atomic():
                revisions.lock(character)
                entry = posting.already_posted(member.campaign, key) or roll_check(
                    member,
                    Attempt(character, subject, typed),
                    RandomDice(),
                    talk.audience_named(member, context["audience"]),
                    faces=talk.table_dice(member, typed),
                    key=key,
                )
            return show_result(request, member, entry)
        except RuleError as error:
            context["error"] = str(error)
    context["attempt"] = Attempt(character, subject, typed, suggested=check_defaults(member))
    if context["attempt"].subject.secret and "audience" not in typed:
        context["audience"] = "referee"
    return check_form(request, "checks/check.html", context)


@require_POST
@for_players
def second_chance(request: Request, member: Member, number: int) -> HttpResponse:
    entry = second_chances.take(member, number, request.POST.dict(), RandomDice())
    return show_result(request, member, entry, again=False)
