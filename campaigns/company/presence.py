"""Where companies show on pages that are not their own."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.db.models import QuerySet
from django.urls import reverse

from campaigns import extensions
from campaigns.company import amending, fellows, points, sight
from campaigns.company.models import Company, Fellow
from campaigns.extensions import Errand, Panel, Tab
from campaigns.log.cards import KINDS, Card, CardKind
from campaigns.models import Campaign, LogEntry, Member
from characters.checks.attempts import Rolled
from characters.models import Character
from marchen.web.forms import Controls
from marchen.web.prepared import Prepared


def register() -> None:
    tab = Tab("companies", "Company", 30, shows=lambda member: sight.has_companies(member.campaign))
    extensions.TABS.append(tab)
    extensions.PANELS.append(Panel("sheet", "company/on_sheet.html", _on_sheet, order=20))
    extensions.PANELS.append(Panel("card", "company/amend.html", _amendment))
    extensions.ERRANDS.append(_errands)
    extensions.game_session_started.connect(_refill)
    extensions.entry_logged.connect(_earn)
    KINDS["hireling"] = CardKind("Hirelings", _card)


def _card(card: Card) -> Mapping[str, Any]:
    return {
        "rolled": Rolled.load(card.data["rolled"]),
        "as_rolled": Rolled.load(card.entry.data["rolled"]) if "amendment" in card.last else None,
    }


def _amendment(member: Member, card: Card) -> Mapping[str, Any] | None:
    if not member.is_referee or card.entry.kind != "hireling":
        return None
    if amending.hireling_of(member, card) is None:
        return {"controls": None}
    rolled = Rolled.load(card.data["rolled"])
    controls = Controls.of(amending.fields_of(member, rolled), values=rolled.situation)
    return {"card": card, "controls": controls}


def _refill(campaign: Campaign, **_: Any) -> None:
    points.refill_points(campaign)


def _earn(entry: LogEntry, **_: Any) -> None:
    points.earn_point(entry)


@Prepared
def _company_of(campaign_id: int, character_id: int) -> QuerySet[Company]:
    place = Fellow.objects.filter(seat__character=character_id, removed=None)
    companies = Company.objects.filter(campaign=campaign_id, pk__in=place.values("company"))
    return points.with_hero_counts(companies.defer("stores", "meeting"))


def _on_sheet(member: Member, character: Character) -> Mapping[str, Any] | None:
    if character.owner_id is None:
        return None
    company: Any = _company_of.first(member.campaign_id, character.pk)
    if company is None:
        return None
    company.campaign = member.campaign
    playable = member.plays and (
        member.is_referee
        or character.owner_id == member.user_id
        or character.seat.is_played_by(member)
    )
    pool = points.pool_in(member.campaign)
    uses = pool.uses(character.rules, character.sheet()) if pool and playable else ()
    return {
        "company": company,
        "character": character,
        "playable": playable,
        "points": points.points_of(company, company.hero_count),
        "uses": [use for use in uses if not use.barred],
    }


def _errands(member: Member) -> Iterator[Errand]:
    if not member.plays or not fellows.fellowship_in(member.campaign):
        return
    placed = Fellow.objects.filter(
        company__campaign=member.campaign_id, removed=None, seat__character__archived=False
    )
    in_company = placed.exclude(seat__character__owner=member.user_id).filter(seat__hidden=False)
    unfocused = placed.filter(
        seat__character__owner=member.user_id,
        focus=None,
        focus_patron=None,
        company__in=in_company.values("company"),
    )
    for company_id, name in unfocused.values_list("company", "seat__character__name"):
        url = reverse("company-focus", args=[member.campaign_id, company_id])
        yield Errand(f"Choose a focus for {name}", url)
