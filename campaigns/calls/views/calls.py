from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from campaigns.calls import answering, calling, panels
from campaigns.calls.standing import Standing, burning_in
from campaigns.extensions import check_defaults
from campaigns.frame import frame
from campaigns.log.cards import Card
from campaigns.models import Member
from campaigns.permissions import for_players, for_referees
from characters.checks.views import check_form, is_roll
from marchen.web.forms import Controls
from marchen.web.pages import Request, done, page
from rules.engine.dice import RandomDice
from rules.engine.errors import RuleError

ROWS_SHOWN = 3


def _call_form(form: calling.CallForm, error: RuleError | None) -> dict[str, Any]:
    rows = [Controls.of(row, typed=form.typed, error=error).controls for row in form.rows]
    used = max((n for n, row in enumerate(rows, 1) if any(c.value for c in row)), default=0)
    shown = max(used, ROWS_SHOWN if form.way.repeats else form.way.fewest)
    return {
        "form": form,
        "error": error,
        "task": Controls.of(form.task_fields, typed=form.typed),
        "terms": Controls.of(form.term_fields, typed=form.typed),
        "rows": rows[:shown],
        "more_rows": rows[shown:],
    }


@for_players
def new(request: Request, member: Member) -> HttpResponse:
    ways = calling.ways_for(member)
    way = next((way for way in ways if request.GET.get("way", way.slug) == way.slug), None)
    if way is None:
        raise PermissionDenied("That kind of check is not yours to start in this game.")
    typed = {**check_defaults(member), **request.GET.dict(), **request.POST.dict()}
    error = None
    if "call" in request.POST:
        try:
            calling.call_for(member, way, typed)
        except RuleError as refusal:
            error = refusal
        else:
            return done(request, member.campaign.get_absolute_url())
    form = calling.CallForm(member, way, calling.carried_over(typed))
    context = frame(member, "table", ways=ways, way=way, **_call_form(form, error))
    return page(request, "calls/new.html", context, refused=error is not None)


@require_safe
@for_referees
def waiting(request: Request, member: Member) -> HttpResponse:
    calls = member.campaign.calls.filter(is_open=True).select_related("card", "whole_card")
    context = frame(member, "table", calls=calls.prefetch_related("parts"))
    return page(request, "calls/waiting.html", context)


def _result(request: Request, member: Member, call_id: int) -> HttpResponse:
    standing = Standing.of(member, call_id)
    card = Card.of(standing.card_for(member))
    if not request.htmx:
        return redirect(card.url)
    context = frame(member, "table", card=card, **panels.actions(member, standing))
    return trigger_client_event(page(request, "calls/answered.html", context), "saved")


@for_players
def roll(request: Request, member: Member, call_id: int, place: int) -> HttpResponse:
    typed, subject = request.POST.dict(), request.GET.get("subject", "")
    context = frame(member, "table")
    if is_roll(request):
        try:
            answering.roll(member, call_id, place, typed, RandomDice(), subject)
            return _result(request, member, call_id)
        except RuleError as error:
            context["error"] = str(error)
    standing = Standing.of(member, call_id)
    part, call = standing.part(place), standing.call
    seat = answering.ready_seat(member, standing, part)
    blind = call.hidden and not member.is_referee
    burning = burning_in(member.campaign.game)
    context |= {
        "call": call,
        "part": part,
        "character": seat.character,
        "attempt": answering.attempt_for(standing, part, seat, typed, subject, blind=blind),
        "subjects": answering.subjects_for(standing, part, seat),
        "fuel": burning and burning.fuel(standing.rules, seat.character.sheet(), part.subject),
        "may_excuse": standing.may_excuse(member, part),
        "odds_hidden": blind,
        "note": standing.way.name + f": {call.title}" * (call.title != part.title),
        "table_dice": member.campaign.allows_table_dice or member.is_referee,
        "faces": typed.get("faces", ""),
    }
    return check_form(request, "calls/roll.html", context)


@require_POST
@for_referees
def roll_awaited(request: Request, member: Member, call_id: int) -> HttpResponse:
    answering.roll_awaited(member, call_id, request.POST.dict(), RandomDice())
    return _result(request, member, call_id)


@require_POST
@for_players
def burn(request: Request, member: Member, call_id: int, place: int) -> HttpResponse:
    answering.burn(member, call_id, place, request.POST.dict())
    return _result(request, member, call_id)


@require_POST
@for_players
def second_chance(request: Request, member: Member, call_id: int, place: int) -> HttpResponse:
    answering.second_chance(member, call_id, place, request.POST.dict(), RandomDice())
    return _result(request, member, call_id)


@require_POST
@for_players
def excuse(request: Request, member: Member, call_id: int, place: int) -> HttpResponse:
    answering.excuse(member, call_id, place)
    return done(request, member.campaign.get_absolute_url())


@require_POST
@for_players
def cancel(request: Request, member: Member, call_id: int) -> HttpResponse:
    answering.cancel(member, call_id)
    return done(request, member.campaign.get_absolute_url())


@for_referees
def amend(request: Request, member: Member, call_id: int, place: int, number: int) -> HttpResponse:
    typed, error = request.POST.dict(), None
    if request.method == "POST":
        try:
            answering.amend(member, call_id, place, number, typed)
            return _result(request, member, call_id)
        except RuleError as refusal:
            error = refusal
    part = Standing.of(member, call_id).part(place)
    rolled = answering.amendable(part, number).rolled
    fields = rolled.amendable(member.campaign.ruleset)
    controls = Controls.of(fields, values=rolled.situation, typed=typed, error=error)
    context = frame(member, "table", part=part, rolled=rolled, controls=controls)
    return page(request, "calls/amend.html", context, refused=error is not None)
