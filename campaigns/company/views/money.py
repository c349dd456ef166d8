from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.company import sight, treasury, wages
from campaigns.company.models import NAME_LIMIT, WHY_LIMIT, Company, Hireling
from campaigns.company.treasury import Party
from campaigns.company.views.asking import ask, holding, money_field
from campaigns.models import Member
from campaigns.permissions import for_players
from marchen.web.pages import Request, came_from, done
from rules.engine.downtime import Downtime
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Number, Option, Text, Values
from rules.engine.goods import Lot

OUTSIDE = "outside"
QUANTITY = Number("quantity", "How many", 1, treasury.MOST_OF_ONE, default=1)
WHY = Text("why", "What for", WHY_LIMIT)


def _parties(member: Member) -> dict[str, Party]:
    """Companies, heroes, and the NPCs who travel with them."""
    at_hand = (
        Q(character__owner__isnull=False)
        | Q(fellowships__company__isnull=False, fellowships__removed=None)
        | Q(engagements__standing=Hireling.Standing.SERVING)
    )
    with_them = member.campaign.seats.filter(at_hand).values("pk")
    parties: dict[str, Party] = {f"company-{each.pk}": each for each in sight.companies(member)}
    seats = sight.seats(member).filter(pk__in=with_them)
    return parties | {f"character-{seat.character_id}": seat for seat in seats}


def _givers(member: Member, parties: dict[str, Party]) -> dict[str, Party]:
    own = sight.own_company_ids(member)
    return {
        value: party
        for value, party in parties.items()
        if member.is_referee
        or (party.pk in own if isinstance(party, Company) else sight.plays(member, party))
    }


def may_give(member: Member) -> bool:
    return member.plays and bool(_givers(member, _parties(member)))


def _group(party: Party) -> str:
    return "Companies" if isinstance(party, Company) else "People"


@for_players
@holding
def transfer(request: Request, member: Member) -> HttpResponse:
    campaign, parties = member.campaign, _parties(member)
    givers = _givers(member, parties)
    people = (value for value, party in givers.items() if not isinstance(party, Company))
    source = request.GET.get("from") or next(people, next(iter(givers), ""))
    if source not in givers:
        raise PermissionDenied("You can give only what your own hero or company has.")
    giver = givers[source]
    lots = {lot.key: lot for lot in treasury.goods_of(campaign, giver)}

    def submit(values: Values, key: str) -> None:
        goods = [lots[values["goods"]].of(values["quantity"])] if values["goods"] else []
        taker = parties.get(values["to"])
        treasury.move(
            campaign, member.user, giver, taker, values["money"], goods, values["why"], key=key
        )

    home = giver.get_absolute_url() if isinstance(giver, Company) else None
    return ask(
        request,
        member,
        f"Give from {giver}",
        _transfer_fields(member, giver, parties, lots),
        submit,
        home or reverse("companies", args=[campaign.pk]),
        values={"to": request.GET["to"]} if request.GET.get("to") in parties else None,
        button="Hand it over",
        givers=[(value, party) for value, party in givers.items() if value != source],
    )


def _transfer_fields(
    member: Member, giver: Party, parties: dict[str, Party], lots: dict[str, Lot]
) -> list[Field]:
    campaign = member.campaign
    takers = [Option(v, str(p), group=_group(p)) for v, p in parties.items() if p != giver]
    takers.append(Option(OUTSIDE, "Spent, used up or lost"))
    label = treasury.belongings_of(campaign).label
    goods = [Option("", "None"), *(Option(key, label(lot)) for key, lot in lots.items())]
    held = treasury.purse_of(campaign).show(treasury.money_of(campaign, giver))
    return [
        Choice("to", "To", takers),
        money_field(member, "money", "Money", help=f"Of {held}."),
        Choice("goods", "Goods", goods),
        QUANTITY,
        WHY,
    ]


@for_players
@holding
def receive(request: Request, member: Member, company_id: int) -> HttpResponse:
    company = sight.own_company(member, company_id)
    fields = [money_field(member, "money", "Money"), Text("goods", "Goods", NAME_LIMIT), QUANTITY]

    def submit(values: Values, key: str) -> None:
        goods = [Lot(values["goods"], values["quantity"])] if values["goods"] else []
        treasury.receive(company, member.user, values["money"], goods, values["why"], key=key)

    return ask(
        request,
        member,
        "Add treasure",
        [*fields, Text("why", "Where it came from", WHY_LIMIT)],
        submit,
        company.get_absolute_url(),
        button="Add it",
        intro=f"Whatever {company} has found, won or earned.",
    )


@for_players
@holding
def divide(request: Request, member: Member, company_id: int) -> HttpResponse:
    company = sight.own_company(member, company_id)

    def submit(values: Values, key: str) -> None:
        wages.divide(company, member.user, values["money"], key=key)

    return ask(
        request,
        member,
        "Divide the purse",
        [money_field(member, "money", "How much", default=company.purse)],
        submit,
        company.get_absolute_url(),
        button="Divide it",
        intro="The heroes take equal shares, and each retainer takes a cut of their own hero’s. "
        "Odd coins stay in the purse.",
    )


@for_players
@holding
def pay_wages(request: Request, member: Member, company_id: int) -> HttpResponse:
    company = sight.own_company(member, company_id)
    intro, usual = "The longest-serving are paid first. What cannot be paid is owed.", 1
    if member.campaign.game.feature(Downtime):
        intro += " The calendar charges each month as it ends, so months paid here are extra."
        usual = 0 if sight.hirelings(member, company).filter(owed__gt=0).exists() else 1

    def submit(values: Values, key: str) -> None:
        if wages.charge(company, member.user, values["months"], key=key) is None:
            raise RuleError("Nothing is due, or there is nothing to pay it with.")

    return ask(
        request,
        member,
        "Pay wages",
        [Number("months", "Months", 0, 120, default=usual, help="0 pays only what is owed.")],
        submit,
        company.get_absolute_url(),
        button="Pay",
        intro=intro,
    )


@require_POST
@for_players
@holding
def undo(request: Request, member: Member, transfer_id: int) -> HttpResponse:
    made = get_object_or_404(member.campaign.transfers, pk=transfer_id)
    if made.undone:
        raise RuleError("That has been undone already.")
    if not sight.may_undo(member, made, sight.own_company_ids(member)):
        raise PermissionDenied("You cannot undo that here. Ask the referee.")
    treasury.undo(made, member.user)
    return done(request, came_from(request), "Undone.")
