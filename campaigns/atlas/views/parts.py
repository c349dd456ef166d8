"""The planets and moons of a star system."""

from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.atlas import deeds, whereabouts
from campaigns.atlas.finding import Sight, world_for
from campaigns.atlas.models import World
from campaigns.atlas.views.forms import edit
from campaigns.frame import frame
from campaigns.models import Member
from campaigns.permissions import for_members, for_referees
from marchen.web.pages import Request, done, page
from rules.engine.dice import RandomDice
from rules.engine.errors import RuleError
from rules.engine.systems import StarSystems


def _address(world: World, key: str) -> str:
    if not key:
        return world.get_absolute_url()
    return reverse("world-part", args=[world.campaign_id, world.pk, key])


def contents(member: Member, sight: Sight, world: World, key: str = "") -> dict[str, Any]:
    """What the page of a system, or of one of its parts, adds to that of a plain world."""
    protocol, rules = sight.protocol, sight.rules
    if not isinstance(protocol, StarSystems):
        return {"parts": None}
    value, company = sight.value(world), whereabouts.here(member.campaign)
    parts = protocol.parts(rules, value)
    shown = next((part for part in parts if part.key == key), None)
    if key and shown is None:
        raise Http404
    offered = protocol.deeds(rules, value, key) if member.is_referee else []
    passage = []
    if company and company.chart_id == world.chart_id:
        passage = protocol.passage(rules, sight.value(company), value, key)
    return {
        "parts": parts,
        "part": shown,
        "deeds": [deed for deed in offered if deed.listed],
        "address": _address(world, key),
        "passage": passage,
    }


@require_safe
@for_members
def part(request: Request, member: Member, world_id: int, key: str) -> HttpResponse:
    protocol, sight = deeds.systems_of(member.campaign), Sight.of(member)
    found = world_for(member, world_id)
    context = frame(member, "atlas", world=found, **contents(member, sight, found, key))
    value = sight.value(found)
    context["readings"] = protocol.explain_part(sight.rules, value, key)
    context["registers"] = protocol.registers(sight.rules, value, key, member.is_referee)
    return page(request, "atlas/part.html", context)


@for_referees
def do(request: Request, member: Member, world_id: int, slug: str, key: str = "") -> HttpResponse:
    found = world_for(member, world_id)
    deed, url = deeds.deed_called(member.campaign, found, key, slug), _address(found, key)
    if request.method != "POST":
        form = deeds.form_for(deed, {})
        return (
            edit(request, member, form, deed.label, url, deed.intro)
            if deed.fields
            else redirect(url)
        )
    form = deeds.perform(member, found, key, slug, request.POST.dict(), RandomDice())
    if deed.fields:
        return edit(request, member, form, deed.label, url, deed.intro)
    if form.errors:
        raise RuleError(form.errors[0])
    sight, now = Sight.of(member), world_for(member, world_id)
    left = deeds.systems_of(member.campaign).parts(sight.rules, now.value)
    remains = any(part.key == key for part in left)
    return done(request, url if remains else now.get_absolute_url(), deed.news)
