"""Changing the worlds within a star system, in the ways that its game offers."""

from typing import Any

from django.db import transaction
from django.http import Http404

from campaigns.atlas import revealing, whereabouts
from campaigns.atlas.charting import hold
from campaigns.atlas.finding import protocol_of
from campaigns.atlas.models import World
from campaigns.log import posting
from campaigns.models import Campaign, Member
from rules.engine.dice import Dice
from rules.engine.editing import SheetForm
from rules.engine.errors import RuleError
from rules.engine.fields import Answer
from rules.engine.sheet import Editor
from rules.engine.systems import Deed, StarSystems
from rules.rulebooks import rulebook_of


def systems_of(campaign: Campaign) -> StarSystems[Any]:
    protocol = protocol_of(campaign)
    if not isinstance(protocol, StarSystems):
        raise Http404
    return protocol


def deed_called(campaign: Campaign, world: World, key: str, slug: str) -> Deed[Any]:
    protocol, rules = systems_of(campaign), rulebook_of(campaign.ruleset)
    if key and all(part.key != key for part in protocol.parts(rules, world.value)):
        raise Http404
    for deed in protocol.deeds(rules, world.value, key):
        if deed.slug == slug:
            return deed
    raise RuleError("That cannot be done here now. Someone may have done it already.")


def _values(deed: Deed[Any]) -> dict[str, Any]:
    return {field.name: field.default for field in deed.fields} | deed.values


def form_for(deed: Deed[Any], typed: Answer) -> SheetForm:
    return SheetForm(Editor(deed.fields), _values(deed), typed)


@transaction.atomic
def perform(
    referee: Member, world: World, key: str, slug: str, typed: Answer, dice: Dice
) -> SheetForm:
    """Saves nothing if the form comes back with errors."""
    campaign = referee.campaign
    hold(campaign, world)
    deed = deed_called(campaign, world, key, slug)
    form, values = form_for(deed, typed), _values(deed)
    form.write(values)
    if form.errors:
        return form
    try:
        # Writing a blank number removes its key.
        changed = deed.do({field.name: values.get(field.name) for field in deed.fields}, dice)
    except RuleError as refusal:
        form.errors.append(str(refusal))
        return form
    campaign.worlds.filter(pk=world.pk).update(**World.columns_for(changed))
    if deed.reveals:
        revealing.reveal(referee, campaign.worlds.filter(pk=world.pk))
    if deed.arrives:
        whereabouts.set_here(campaign, world)
    if deed.news:
        posting.post_news(campaign, deed.news, author=referee.user)
    return form
