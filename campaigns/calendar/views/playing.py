"""What a hero does with their time."""

from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_safe
from django_htmx.http import retarget, trigger_client_event

from campaigns.calendar import choosing
from campaigns.calendar.models import Period
from campaigns.calendar.moments import roll_moment
from campaigns.calendar.passages import downtime_of
from campaigns.checks.views import seat_to_play, show_result
from campaigns.company.treasury import money_of
from campaigns.extensions import check_defaults
from campaigns.frame import frame
from campaigns.log import posting, talk
from campaigns.log.cards import fold
from campaigns.models import Member, Seat
from campaigns.permissions import for_players
from characters import revisions
from characters.checks.attempts import Attempt
from characters.checks.views import check_form, is_roll
from marchen.web.forms import Controls
from marchen.web.pages import Request, go, page
from rules.engine.dice import RandomDice
from rules.engine.downtime import Moment
from rules.engine.errors import RuleError
from rules.engine.fields import chosen


def _hero_in(member: Member, period_id: int, character_id: int) -> tuple[Period, Seat]:
    period = get_object_or_404(member.campaign.periods, pk=period_id)
    seat = seat_to_play(member, character_id)
    if seat.is_npc or seat.character.archived:
        raise Http404
    if period.status != Period.Status.OPEN:
        raise RuleError(f"That {period.name.lower()} is over.")
    return period, seat


@require_safe
@for_players
def activities(request: Request, member: Member, period_id: int, character_id: int) -> HttpResponse:
    period, seat = _hero_in(member, period_id, character_id)
    prospect = choosing.Prospect(period, seat)
    prospect.require_unrolled()
    options, purse = prospect.activities(), member.campaign.game.purse
    context = frame(
        member,
        "time",
        period=period,
        character=seat.character,
        current=prospect.pursuit and prospect.pursuit.activity,
        money=purse and purse.show(money_of(member.campaign, seat)),
        open_options=[option for option in options if not option.barred],
        barred_options=[option for option in options if option.barred],
    )
    return page(request, "calendar/activities.html", context)


@for_players
def activity(
    request: Request, member: Member, period_id: int, character_id: int, slug: str
) -> HttpResponse:
    """A POST without `choose` asks only for the odds."""
    period, seat = _hero_in(member, period_id, character_id)
    typed, refusal = request.POST.dict(), None
    context = frame(member, "time", period=period, character=seat.character)
    if "choose" in typed:
        try:
            pursuit = choosing.choose(member, period, seat, slug, typed, RandomDice())
        except RuleError as error:
            refusal = error
        else:
            if not (cards := fold([roll.card for roll in pursuit.rolls.select_related("card")])):
                return go(request, reverse("time", args=[member.campaign_id]))
            rolled = page(request, "calendar/rolled.html", context | {"cards": cards})
            return trigger_client_event(rolled, "saved")
    prospect = choosing.Prospect(period, seat)
    kept = (
        prospect.pursuit.answers if prospect.pursuit and prospect.pursuit.activity == slug else {}
    )
    context |= {
        "activity": prospect.activity(slug),
        "controls": Controls.of(prospect.questions(slug), values=kept, typed=typed, error=refusal),
        "attempts": prospect.attempts(prospect.draft(slug, typed)),
    }
    if request.htmx and request.method == "POST" and not refusal:
        return retarget(page(request, "calendar/activity.html", context, part="odds"), "#time-odds")
    return page(request, "calendar/activity.html", context, refused=refusal is not None)


def _moments(member: Member, seat: Seat) -> dict[str, Moment]:
    found = downtime_of(member.campaign).moments(seat.character.rules, seat.character.sheet())
    return {each.slug: each for each in found}


@require_safe
@for_players
def moments(request: Request, member: Member, character_id: int) -> HttpResponse:
    seat = seat_to_play(member, character_id)
    context = frame(member, "time", character=seat.character, moments=_moments(member, seat))
    return page(request, "calendar/moments.html", context)


@for_players
def moment(request: Request, member: Member, character_id: int, slug: str) -> HttpResponse:
    seat, typed = seat_to_play(member, character_id), request.POST.dict()
    if (action := _moments(member, seat).get(slug)) is None:
        raise Http404
    subject = chosen(action.subjects, request.GET.get("subject", ""), action.name).value
    context = frame(
        member,
        "time",
        character=seat.character,
        audiences=talk.audiences(member),
        audience=typed.get("audience", "referee" if seat.hidden else "everyone"),
        table_dice=member.campaign.allows_table_dice or member.is_referee,
        faces=typed.get("faces", ""),
    )

    def attempt() -> Attempt:
        suggested = {**check_defaults(member), **action.situation}
        made = Attempt(seat.character, subject, typed, suggested=suggested)
        return choosing.titled(made, action.name)

    if is_roll(request):
        key = posting.submission_key(member, typed)
        try:
            with transaction.atomic():
                revisions.lock(seat.character)
                entry = posting.already_posted(member.campaign, key) or roll_moment(
                    member,
                    action,
                    attempt(),
                    RandomDice(),
                    talk.audience_named(member, context["audience"]),
                    faces=talk.table_dice(member, typed),
                    key=key,
                )
            return show_result(request, member, entry)
        except RuleError as error:
            context["error"] = str(error)
    return check_form(request, "checks/check.html", context | {"attempt": attempt()})
