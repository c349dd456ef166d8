"""Where the atlas shows itself on other pages, and what they ask of it."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.dispatch import receiver

from campaigns.atlas import whereabouts
from campaigns.atlas.finding import protocol_of
from campaigns.atlas.models import World
from campaigns.extensions import FINDERS, PANELS, TABS, Finder, Found, Panel, Tab
from campaigns.models import Member
from campaigns.search.finding import MOST_OF_A_SORT, mentioning
from characters.checks.attempts import Attempt
from rules.engine.worlds import Worlds
from rules.models import Ruleset
from rules.venues import Locality, homeworlds_wanted, locality_wanted

MOST_HOMEWORLDS = 100


def _has_worlds(member: Member) -> bool:
    return member.campaign.game.feature(Worlds) is not None


def _officials(member: Member, attempt: Attempt) -> dict[str, Any] | None:
    """Offers the local law to a check that asks about it."""
    if not (_has_worlds(member) and (world := whereabouts.here(member.campaign))):
        return None
    answers = protocol_of(member.campaign).officialdom(world.value)
    asked = [c.field for c in attempt.controls.controls if c.field.name in answers]
    return {"world": world, "offers": [(field, answers[field.name]) for field in asked]}


def _find(member: Member, words: Sequence[str]) -> Iterator[Found]:
    if _has_worlds(member):
        worlds = member.campaign.worlds.seen_by(member).filter(mentioning(words, "name", "notes"))
        for world in worlds.select_related("chart").order_by("name")[: MOST_OF_A_SORT + 1]:
            yield Found(str(world), world.get_absolute_url(), world.chart.name)


FINDERS.append(Finder("Worlds", _find, 40))
TABS.append(Tab("atlas", "Atlas", 72, shows=_has_worlds))
PANELS.append(Panel("check", "atlas/officials.html", _officials))


@receiver(locality_wanted)
def name_the_locality(ruleset: Ruleset, **_: Any) -> Locality | None:
    protocol: Worlds[Any] | None = ruleset.game.feature(Worlds)
    here = World.objects.kept().filter(campaign__ruleset=ruleset, here=True)
    if protocol and (world := here.first()):
        return Locality(str(world), protocol.market(world.value))
    return None


@receiver(homeworlds_wanted)
def list_homeworlds(ruleset: Ruleset, **_: Any) -> list[dict[str, Any]]:
    """The known worlds nearest to the company."""
    protocol: Worlds[Any] | None = ruleset.game.feature(Worlds)
    if protocol is None or not protocol.homeworlds:
        return []
    known = list(World.objects.known().filter(campaign__ruleset=ruleset).defer("notes", "secret"))
    if here := next((world for world in known if world.here), None):
        known.sort(
            key=lambda world: (world.chart_id != here.chart_id, here.distance_to(world) or 0)
        )
    return [
        world.value.model_dump(mode="json", exclude_defaults=True)
        for world in known[:MOST_HOMEWORLDS]
    ]
