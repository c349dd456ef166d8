"""What only a referee does with time."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaigns.calendar import annals, clock, committing, periods, undoing
from campaigns.calendar.models import WHY_LIMIT, Period
from campaigns.calendar.passages import LAST_YEAR, downtime_of, seconds_of
from campaigns.calendar.views.forms import ask, back
from campaigns.frame import frame
from campaigns.log import posting
from campaigns.log.audience import cards_for
from campaigns.models import Member
from campaigns.permissions import for_referees
from marchen.web.pages import Request, page, whole_number
from rules.engine.dice import RandomDice
from rules.engine.errors import RuleError
from rules.engine.fields import Answer, Choice, Number, Option, Text, read_answer
from rules.engine.time import DAY, HOUR, counted, span
from rules.rulebooks import rulebook_of


def period_for(member: Member, period_id: int) -> Period:
    return get_object_or_404(member.campaign.periods, pk=period_id)


@for_referees
def advance(request: Request, member: Member) -> HttpResponse:
    campaign = member.campaign
    units = {u.slug: u for u in downtime_of(campaign).units(rulebook_of(campaign.ruleset))}
    usual = min(units.values(), key=lambda unit: abs(unit.seconds - DAY))
    fields = [
        Number("count", "How many", 1, 999, default=1),
        Choice("unit", "Of", [Option(u.slug, u.name) for u in units.values()], default=usual.slug),
        Text("why", "What passes (optional)", WHY_LIMIT - 60),
    ]

    def act(typed: Answer) -> None:
        values = read_answer(fields, typed)
        unit, count = units[values["unit"]], values["count"]
        length = (
            span(unit.seconds * count) if unit.seconds < DAY else counted(count, unit.name.lower())
        )
        why = f"{values['why'] or 'Time passes'}: {length}"
        key = posting.submission_key(member, typed)
        clock.advance(campaign, unit.seconds * count, member.user, why, key=key)

    text = "Heroes age, heal and pay their way as the game's rules say. You can undo it."
    return ask(request, member, fields, act, title="Let time pass", text=text, verb="Let it pass")


@for_referees
def set_date(request: Request, member: Member) -> HttpResponse:
    almanac, seconds = downtime_of(member.campaign).almanac, seconds_of(member.campaign)
    fields = [
        Number("year", "Year", 1, LAST_YEAR, default=almanac.year_of(seconds)),
        Number("day", "Day of the year", 1, almanac.days, default=almanac.day_of(seconds)),
        Number("hour", "Hour", 0, 23, default=int(seconds % DAY // HOUR)),
    ]

    def act(typed: Answer) -> None:
        clock.set_date(member.campaign, almanac.moment(**read_answer(fields, typed)), member.user)

    text = "Only the calendar changes: nobody ages, and nothing falls due."
    return ask(request, member, fields, act, title="Set the date", text=text, verb="Set it")


@require_POST
@for_referees
def accept(request: Request, member: Member, number: int) -> HttpResponse:
    clock.accept(member.campaign, get_object_or_404(cards_for(member), number=number), member.user)
    return back(request, member, f"It is now {clock.now(member.campaign)}.")


@for_referees
def begin(request: Request, member: Member) -> HttpResponse:
    campaign = member.campaign
    setting = periods.setting_fields(campaign, campaign.periods.first())
    return ask(
        request,
        member,
        [periods.length_field(campaign), *setting],
        lambda typed: periods.begin(member, typed),
        title="Open downtime",
        text="Each player chooses an activity. Nothing changes until you commit it.",
        verb="Open it",
    )


@for_referees
def move(request: Request, member: Member, period_id: int) -> HttpResponse:
    period = period_for(member, period_id)
    return ask(
        request,
        member,
        periods.setting_fields(member.campaign, period),
        lambda typed: periods.move(period, typed),
        title="Change the place",
        verb="Save",
    )


@require_POST
@for_referees
def call_off(request: Request, member: Member, period_id: int) -> HttpResponse:
    periods.call_off(period_for(member, period_id), member)
    return back(request, member)


@for_referees
def commit(request: Request, member: Member, period_id: int) -> HttpResponse:
    period, refusal = period_for(member, period_id), None
    if request.method == "POST":
        try:
            committing.commit(period, member, whole_number(request.POST.get("version"), -1))
        except RuleError as error:
            refusal = error
        else:
            return back(request, member)
    data = committing.preview(period, member)
    context = frame(member, "time", period=period, data=data, error=refusal)
    return page(request, "calendar/preview.html", context, refused=refusal is not None)


@require_POST
@for_referees
def undo(request: Request, member: Member, passage_id: int) -> HttpResponse:
    undoing.undo(get_object_or_404(member.campaign.passages, pk=passage_id), member)
    return back(request, member, "Undone.")


@for_referees
def annual(request: Request, member: Member, company_id: int, year: int) -> HttpResponse:
    campaign = member.campaign
    events, band = annals.events_of(campaign), annals.band_of(campaign, company_id)
    sheets = [seat.character.sheet() for seat in band.seats]
    return ask(
        request,
        member,
        [annals.choice_field(campaign, band)],
        lambda typed: annals.hold_event(
            member, band.key, year, typed.get("event", ""), RandomDice()
        ),
        title=f"{band.name}, year {year}",
        text="The year’s event. The heroes’ spirit sways the roll, and their sheets change at "
        "once. You can undo it.",
        check=events.check(rulebook_of(campaign.ruleset), sheets),
        verb="Let it befall",
    )
