"""The founding wizard. Its steps are the same pages that change a company later."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaigns.company import fellows, sight
from campaigns.company.models import NAME_LIMIT, NOTES_LIMIT, WHY_LIMIT, Boon, Company, Fellow
from campaigns.company.points import pool_in, spend_point
from campaigns.company.telling import refresh_sheets
from campaigns.company.views.asking import ask, holding, npc_options, seat_chosen, seat_options
from campaigns.frame import frame
from campaigns.log import posting
from campaigns.models import Member, Seat
from campaigns.permissions import for_players, for_referees
from marchen.web.pages import Request, done, go, page
from rules.engine.fields import Choice, Field, Flag, Number, Option, Text, Values

MEETING = [
    Text("name", "Name of the company", NAME_LIMIT, required=True),
    Text("meeting_place", "Where they first met", NAME_LIMIT),
    Text(
        "meeting",
        "What brought them together",
        NOTES_LIMIT,
        long=True,
        help=f"Every detail is a thread for the referee to pull. Up to {NOTES_LIMIT:,} characters.",
    ),
]
POINTS = [
    Number("extra_points", "Extra points", 0, 20, group="Company points"),
    Number("points_spent", "Points spent", -99, 99, group="Company points"),
]


def _steps(member: Member, current: str) -> dict[str, Any]:
    """Patrons come before the focus, since one of them may be it."""
    focus = ["Focus"] if fellows.fellowship_in(member.campaign) else []
    return {"steps": ["First meeting", "Patrons", *focus], "step": current}


def _free_heroes(member: Member) -> list[Seat]:
    placed = Fellow.objects.filter(company__campaign=member.campaign_id, removed=None)
    return list(member.campaign.heroes().exclude(pk__in=placed.values("seat")))


@for_players
@holding
def found(request: Request, member: Member) -> HttpResponse:
    campaign = member.campaign
    if not sight.has_companies(campaign):
        raise Http404
    free = {f"hero-{seat.character_id}": seat for seat in _free_heroes(member)}
    flags = [Flag(name, str(s), default=True, group="Who was there") for name, s in free.items()]

    def submit(values: Values, key: str) -> str:
        heroes = [seat for name, seat in free.items() if values.pop(name)]
        company = fellows.found(campaign, member.user, heroes=heroes, key=key, **values)
        if not sight.has_say(member, company):
            return company.get_absolute_url()
        return reverse("company-patrons", args=[campaign.pk, company.pk])

    return ask(
        request,
        member,
        "Found a company",
        [*MEETING, *flags],
        submit,
        reverse("companies", args=[campaign.pk]),
        button="Found it",
        advice="" if free else "No hero is free. Make one, or let one leave their company, first.",
        **_steps(member, "First meeting"),
    )


@require_safe
@for_players
def patrons(request: Request, member: Member, company_id: int) -> HttpResponse:
    company = sight.own_company(member, company_id)
    context = frame(
        member,
        "companies",
        company=company,
        patrons=sight.boons(member, company).filter(sort=Boon.Sort.PATRON, removed=None),
        **_steps(member, "Patrons"),
    )
    return page(request, "company/patrons.html", context)


@for_players
@holding
def focus(request: Request, member: Member, company_id: int) -> HttpResponse:
    company = sight.own_company(member, company_id)
    if not fellows.fellowship_in(member.campaign):
        raise Http404
    members = list(sight.fellows(member, company))
    patrons = sight.boons(member, company).filter(sort=Boon.Sort.PATRON, removed=None)
    choices: dict[str, Seat | Boon] = {f"member-{each.seat_id}": each.seat for each in members}
    choices |= {f"patron-{patron.pk}": patron for patron in patrons}
    mine = [each for each in members if not each.seat.is_npc and sight.plays(member, each.seat)]
    fields = [field for fellow in mine for field in _focus_fields(fellow, choices)]

    def submit(values: Values, key: str) -> None:
        for fellow in mine:
            # A blank leaves alone what another may have chosen while this form was open.
            if chosen := choices.get(values[f"focus-{fellow.pk}"]):
                fellows.choose_focus(fellow, chosen, values[f"bond-{fellow.pk}"])

    return ask(
        request,
        member,
        "Each hero’s focus",
        fields,
        submit,
        company.get_absolute_url(),
        intro="Whom does each hero hold dearest, or look up to most? It need not be returned. "
        "Each player chooses for their own hero, now or later.",
        **(_steps(member, "Focus") if "founding" in request.GET else {}),
    )


def _focus_fields(fellow: Fellow, choices: dict[str, Seat | Boon]) -> list[Field]:
    held = f"member-{fellow.focus_id}" if fellow.focus_id else f"patron-{fellow.focus_patron_id}"
    known = held in choices
    options = [Option("", "Not chosen yet")] * (not known) + [
        Option(value, str(who), group="Patrons" if isinstance(who, Boon) else "Members")
        for value, who in choices.items()
        if who != fellow.seat
    ]
    name = str(fellow)
    return [
        Choice(f"focus-{fellow.pk}", f"{name}’s focus", options, default=held * known, group=name),
        Text(f"bond-{fellow.pk}", "Why", WHY_LIMIT, default=fellow.bond * known, group=name),
    ]


@for_players
@holding
def edit(request: Request, member: Member, company_id: int) -> HttpResponse:
    company = sight.own_company(member, company_id)
    has_points = member.is_referee and pool_in(member.campaign)
    fields = [*MEETING, *(POINTS if has_points else ())]

    def submit(values: Values, key: str) -> None:
        Company.objects.filter(pk=company.pk).update(**values)
        refresh_sheets(member.campaign)

    return ask(
        request,
        member,
        f"Change {company}",
        fields,
        submit,
        company.get_absolute_url(),
        values=vars(company),
    )


@for_players
@holding
def join(request: Request, member: Member, company_id: int) -> HttpResponse:
    company = sight.company_for(member, company_id)
    options = seat_options((s for s in _free_heroes(member) if sight.plays(member, s)), "Heroes")
    options += npc_options(member, "Companions") if member.is_referee else []

    def submit(values: Values, key: str) -> None:
        fellows.join(company, seat_chosen(member, values["who"]), member.user, key=key)

    return ask(
        request,
        member,
        f"Join {company}",
        [Choice("who", "Who joins", options)],
        submit,
        company.get_absolute_url(),
        button="Join",
        advice="" if options else "You have no hero who is free to join.",
    )


def _own_fellow(member: Member, company: Company, character_id: int) -> Fellow:
    fellow = get_object_or_404(sight.fellows(member, company), seat__character=character_id)
    if not sight.plays(member, fellow.seat):
        raise PermissionDenied("That is another player’s hero.")
    return fellow


@require_POST
@for_players
@holding
def leave(request: Request, member: Member, company_id: int, character_id: int) -> HttpResponse:
    company = sight.company_for(member, company_id)
    fellows.leave(company, _own_fellow(member, company, character_id).seat, member.user)
    return done(request, company.get_absolute_url())


@require_POST
@for_players
@holding
def spend(request: Request, member: Member, company_id: int, character_id: int) -> HttpResponse:
    company = sight.company_for(member, company_id)
    seat, typed = _own_fellow(member, company, character_id).seat, request.POST.dict()
    key = posting.submission_key(member, typed)
    if not posting.already_posted(member.campaign, key):
        spend_point(company, seat, typed.get("use", ""), member.user, key=key)
    return done(request, seat.character.get_absolute_url())


@require_POST
@for_referees
def disband(request: Request, member: Member, company_id: int) -> HttpResponse:
    fellows.disband(sight.company_for(member, company_id), member.user)
    return go(request, reverse("companies", args=[member.campaign_id]))


@require_POST
@for_referees
def restore(request: Request, member: Member, company_id: int) -> HttpResponse:
    company = get_object_or_404(member.campaign.companies, pk=company_id)
    fellows.restore(company, member.user)
    return go(request, company.get_absolute_url())
