"""The pages to read: a campaign's companies, one company, and the ledger."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Prefetch, QuerySet
from django.http import HttpResponse
from django.views.decorators.http import require_safe

from campaigns.company import boons, hiring, sight, treasury
from campaigns.company.models import Boon, Company, Fellow, Hireling, Leg, Transfer
from campaigns.company.points import points_of
from campaigns.company.views.money import may_give
from campaigns.frame import frame
from campaigns.models import Member
from campaigns.permissions import for_members
from marchen.web.pages import Request, page
from rules.engine.fellowship import Fellowship
from rules.engine.hirelings import Hirelings, HirelingSort, Recruiting
from rules.rulebooks import rulebook_of

LINES_A_PAGE = 50
LATEST_LINES = 5
SHELVES = {
    Boon.Sort.PATRON: ("Patrons", "Nobody of note has taken an interest yet."),
    Boon.Sort.SONG: ("Songs", "No deed has been set to a tune yet."),
    Boon.Sort.SANCTUARY: ("Sanctuaries", "No door stands open to the company yet."),
    Boon.Sort.HOLDING: ("Holdings", "No house, land or trade yet."),
}


@require_safe
@for_members
def companies(request: Request, member: Member) -> HttpResponse:
    """The member's own company, or else the first."""
    every, own = list(sight.companies(member)), sight.own_company_ids(member)
    shown = next((each for each in every if each.pk in own), every[0] if every else None)
    return _company_page(request, member, shown, every)


@require_safe
@for_members
def company(request: Request, member: Member, company_id: int) -> HttpResponse:
    shown = sight.company_for(member, company_id)
    return _company_page(request, member, shown, list(sight.companies(member)))


def _company_page(
    request: Request, member: Member, shown: Company | None, every: list[Company]
) -> HttpResponse:
    context = frame(
        member,
        "companies",
        company=shown,
        companies=every,
        may_give=may_give(member),
        disbanded=member.campaign.companies.exclude(removed=None) if member.is_referee else (),
        **(_company(member, shown) if shown else {}),
    )
    return page(request, "company/company.html", context)


def _company(member: Member, shown: Company) -> dict[str, Any]:
    campaign = member.campaign
    purse, belongings = treasury.purse_of(campaign), treasury.belongings_of(campaign)
    members, won = list(sight.fellows(member, shown)), list(sight.boons(member, shown))
    kept = [boon for boon in won if not boon.removed]
    points = points_of(shown, sum(not fellow.seat.is_npc for fellow in members))
    lines = _transfers(member).filter(legs__company=shown)[:LATEST_LINES]
    has_say = sight.has_say(member, shown)
    return {
        "has_say": has_say,
        "has_focus": campaign.game.feature(Fellowship) is not None,
        "members": [
            {
                "fellow": fellow,
                "focus": _focus(fellow, members, kept),
                "mine": sight.plays(member, fellow.seat),
            }
            for fellow in members
        ],
        "points": points,
        "purse": purse.show(shown.purse),
        "stores": [belongings.label(lot) for lot in shown.lots],
        "shelves": [
            (sort, *SHELVES[sort], [(b, purse.show(b.worth)) for b in kept if b.sort == sort])
            for sort in boons.sorts_in(campaign)
        ],
        "deleted": [boon for boon in won if boon.removed and has_say],
        "lines": _lines(member, lines),
        "payroll": _payroll(member, shown, members) if campaign.game.feature(Hirelings) else None,
    }


def _focus(fellow: Fellow, members: list[Fellow], kept: list[Boon]) -> Fellow | Boon | None:
    """Looked up among those on the page, so that one who is hidden or gone does not show."""
    found: list[Fellow | Boon] = [each for each in members if each.seat_id == fellow.focus_id]
    found += [each for each in kept if each.pk == fellow.focus_patron_id]
    return found[0] if found else None


def _payroll(member: Member, shown: Company, members: list[Fellow]) -> dict[str, Any]:
    campaign = member.campaign
    rules, purse = rulebook_of(campaign.ruleset), treasury.purse_of(campaign)
    feature, everyone = hiring.hirelings_in(campaign), list(sight.hirelings(member, shown))
    present = [each for each in everyone if each.standing != Hireling.Standing.GONE]
    serving = [each for each in present if each.standing == Hireling.Standing.SERVING]
    retained = Counter(each.employer_id for each in present if each.retained)
    return {
        "rows": [_hireling(member, each) for each in present],
        "gone": [each for each in everyone if each.standing == Hireling.Standing.GONE],
        "monthly": purse.show(sum(each.wage for each in serving)) if serving else "",
        "sorts": rules.all(HirelingSort),
        "searches": campaign.game.feature(Recruiting) is not None,
        "limits": [
            (seat, retained[seat.pk], feature.retainer_limit(rules, seat.character.sheet()))
            for seat in (fellow.seat for fellow in members)
            if not seat.is_npc
        ],
    }


def _hireling(member: Member, hireling: Hireling) -> dict[str, Any]:
    campaign = member.campaign
    feature, purse = hiring.hirelings_in(campaign), treasury.purse_of(campaign)
    service, mine = hiring.service_of(hireling), sight.plays(member, hireling.employer)
    return {
        "hireling": hireling,
        "mine": mine,
        "wage": purse.show(hireling.wage),
        "owed": purse.show(hireling.owed),
        "morale": feature.morale(rulebook_of(campaign.ruleset), service),
        "trials": [
            trial
            for trial in feature.trials
            if trial.applies(service) and (member.is_referee if trial.referee_only else mine)
        ],
    }


def _transfers(member: Member) -> QuerySet[Transfer]:
    legs = Prefetch("legs", Leg.objects.select_related("seat__character"))
    return member.campaign.transfers.select_related("author").prefetch_related(legs)


def _lines(member: Member, transfers: Iterable[Transfer]) -> list[dict[str, Any]]:
    own = sight.own_company_ids(member)
    return [
        {
            "transfer": transfer,
            "legs": [_leg(member, leg) for leg in transfer.legs.all()],
            "may_undo": sight.may_undo(member, transfer, own),
        }
        for transfer in transfers
    ]


def _leg(member: Member, leg: Leg) -> tuple[str, str, str]:
    unseen = leg.seat and leg.seat.hidden and not member.is_referee
    goods = [lot.of(abs(lot.quantity)) for lot in leg.lots]
    what = treasury.worded(treasury.purse_of(member.campaign), abs(leg.money), goods)
    return "Someone" if unseen else leg.name, "+" if leg.is_gain else "−", what


@require_safe
@for_members
def ledger(request: Request, member: Member) -> HttpResponse:
    leaf = Paginator(_transfers(member), LINES_A_PAGE).get_page(request.GET.get("page"))
    context = frame(member, "companies", page=leaf, lines=_lines(member, leaf))
    return page(request, "company/ledger.html", context)
