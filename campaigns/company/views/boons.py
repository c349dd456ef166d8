from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.company import boons, sight
from campaigns.company.models import NAME_LIMIT, NOTES_LIMIT, Boon, Company
from campaigns.company.views.asking import (
    ask,
    holding,
    money_field,
    npc_options,
    seat_chosen,
    seat_options,
)
from campaigns.models import Member
from campaigns.permissions import for_players
from marchen.web.pages import Request, done
from rules.engine.fields import Choice, Field, Option, Text, Values

NOTES = {
    "patron": "What they offer, and what they ask",
    "song": "What it tells, or how it goes",
    "sanctuary": "Who makes the company welcome",
    "holding": "What it is, and how it fares",
}


def _fields(member: Member, company: Company, sort: str, boon: Boon | None = None) -> list[Field]:
    name = Text("name", "Name", NAME_LIMIT, required=sort != Boon.Sort.PATRON)
    notes = Text("notes", NOTES[sort], NOTES_LIMIT, long=True)
    if sort == Boon.Sort.PATRON:
        npcs = [Option("", "Nobody listed"), *npc_options(member)]
        return [name, Choice("seat", "Or one of the NPCs", npcs), notes]
    if sort == Boon.Sort.HOLDING:
        owners = dict.fromkeys([*company.heroes(), *([boon.seat] if boon and boon.seat else [])])
        options = [Option("", "The whole company"), *seat_options(owners)]
        return [
            name,
            Choice("seat", "Held by", options),
            money_field(member, "worth", "Worth"),
            notes,
        ]
    return [name, notes]


def _with_seat(member: Member, values: Values) -> Values:
    return values | {"seat": seat_chosen(member, values["seat"]) if values.get("seat") else None}


@for_players
@holding
def add(request: Request, member: Member, company_id: int, sort: str) -> HttpResponse:
    company = sight.own_company(member, company_id)
    if sort not in boons.sorts_in(member.campaign):
        raise Http404

    def submit(values: Values, key: str) -> None:
        boons.add(company, member.user, sort, key=key, **_with_seat(member, values))

    back = company.get_absolute_url()
    if "founding" in request.GET:
        back = reverse("company-patrons", args=[member.campaign_id, company.pk])
    fields = _fields(member, company, sort)
    return ask(request, member, f"A new {sort}", fields, submit, back, button="Add")


def _boon_for(member: Member, company_id: int, boon_id: int) -> Boon:
    company = sight.own_company(member, company_id)
    return get_object_or_404(sight.boons(member, company), pk=boon_id)


@for_players
@holding
def edit(request: Request, member: Member, company_id: int, boon_id: int) -> HttpResponse:
    boon = _boon_for(member, company_id, boon_id)

    def submit(values: Values, key: str) -> None:
        boons.change(boon, **_with_seat(member, values))

    return ask(
        request,
        member,
        str(boon),
        _fields(member, boon.company, boon.sort, boon),
        submit,
        boon.company.get_absolute_url(),
        values=vars(boon) | {"seat": boon.seat.character_id if boon.seat else ""},
        delete=reverse("company-boon-delete", args=[member.campaign_id, company_id, boon_id]),
    )


@require_POST
@for_players
@holding
def delete(request: Request, member: Member, company_id: int, boon_id: int) -> HttpResponse:
    boon = _boon_for(member, company_id, boon_id)
    boons.remove(boon, member.user)
    return done(request, boon.company.get_absolute_url(), "It waits under “Deleted”.")


@require_POST
@for_players
@holding
def restore(request: Request, member: Member, company_id: int, boon_id: int) -> HttpResponse:
    boon = _boon_for(member, company_id, boon_id)
    boons.restore(boon, member.user)
    return done(request, boon.company.get_absolute_url())
