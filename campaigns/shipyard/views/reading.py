from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.company import sight
from campaigns.frame import frame
from campaigns.models import Member
from campaigns.permissions import for_members, for_players
from campaigns.shipyard import blueprints
from campaigns.shipyard.models import Blueprint, blueprints_for
from campaigns.shipyard.yard import Yard
from marchen.web.pages import Request, go
from rules.engine.shipyard import Plan
from rules.engine.voyages import Voyages


def own_blueprint(member: Member, blueprint_id: int) -> Blueprint:
    blueprint = get_object_or_404(blueprints_for(member), pk=blueprint_id)
    if not blueprint.may_change(member):
        raise PermissionDenied("Only its designer or a referee can change a design.")
    return blueprint


@for_members
def shipyard(request: Request, member: Member) -> HttpResponse:
    yard = Yard.of(member.campaign)
    saved = list(blueprints_for(member).select_related("author"))
    templates = yard.shipyard.templates(yard.rules)
    shelves: dict[str, list[Any]] = {}
    for each in templates:
        if each.shelf:
            shelves.setdefault(each.shelf, []).append((each, yard.appraise(each.plan)))
    context = frame(
        member,
        "shipyard",
        bare=[each for each in templates if not each.shelf],
        shelves=list(shelves.items()),
        designs=[(each, yard.appraise(each.plan)) for each in saved if not each.removed],
        deleted=[each for each in saved if each.removed and each.may_change(member)],
    )
    return render(request, "shipyard/shipyard.html", context)


def _may_buy(member: Member) -> bool:
    """Ships are bought for a company, in a game that can run one."""
    if not member.plays or member.campaign.game.feature(Voyages) is None:
        return False
    return any(sight.has_say(member, company) for company in sight.companies(member))


def _vessel(request: Request, member: Member, name: str, plan: Plan, **more: Any) -> HttpResponse:
    yard = Yard.of(member.campaign)
    appraisal = yard.appraise(plan)
    text = yard.shipyard.describe(yard.rules, name, plan) if appraisal.survey else ""
    context = frame(member, "shipyard", name=name, appraisal=appraisal, description=text, **more)
    context["may_buy"] = _may_buy(member)
    return render(request, "shipyard/vessel.html", context)


@for_members
def template(request: Request, member: Member, key: str) -> HttpResponse:
    found = Yard.of(member.campaign).template(key)
    return _vessel(request, member, found.name, found.plan, template=found)


@for_members
def blueprint(request: Request, member: Member, blueprint_id: int) -> HttpResponse:
    found = get_object_or_404(blueprints_for(member), pk=blueprint_id)
    may_change = found.may_change(member)
    return _vessel(request, member, found.name, found.plan, blueprint=found, may_change=may_change)


@require_POST
@for_players
def delete(request: Request, member: Member, blueprint_id: int) -> HttpResponse:
    found = own_blueprint(member, blueprint_id)
    blueprints.delete(member, found)
    messages.success(request, f"{found} is under Deleted, where it can be restored.")
    return go(request, reverse("shipyard", args=[member.campaign_id]))


@require_POST
@for_players
def restore(request: Request, member: Member, blueprint_id: int) -> HttpResponse:
    found = own_blueprint(member, blueprint_id)
    blueprints.restore(member, found)
    return go(request, found.get_absolute_url())
