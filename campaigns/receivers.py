"""What a campaign does when it hears from `characters` and `rules`, which do not know of it."""

from typing import Any

from django.db.models import F, QuerySet
from django.dispatch import receiver

from campaigns.frame import venue_for
from campaigns.live import bus
from campaigns.log import posting, tales
from campaigns.models import Campaign, Seat
from campaigns.permissions import member_at
from campaigns.seats import seating
from characters import signals
from characters.models import Character, Draft
from marchen.accounts.models import User
from marchen.web.prepared import Prepared
from rules.engine.errors import RuleError
from rules.engine.journal import Taken
from rules.engine.procedure import Told
from rules.models import Ruleset
from rules.signals import house_rules_changed, sheets_wanted
from rules.venues import Venue, venue_wanted


@receiver(venue_wanted)
def name_the_venue(ruleset: Ruleset, user: User, **_: Any) -> Venue | None:
    member = member_at(ruleset, user)
    return venue_for(member) if member else None


@receiver(sheets_wanted)
def lend_sheets(ruleset: Ruleset, most: int, **_: Any) -> list[Any]:
    """Heroes first, and then the newest NPCs."""
    in_play = ruleset.characters.filter(archived=False)
    by_rank = in_play.order_by(F("owner").asc(nulls_last=True), "-pk")
    return [character.sheet() for character in by_rank[:most]]


@receiver(house_rules_changed)
def tell_of_house_rules(ruleset: Ruleset, author: User, news: str, **_: Any) -> None:
    if campaign := Campaign.objects.filter(ruleset=ruleset).first():
        posting.post_news(campaign, f"House rules: {news}", author=author)
        bus.mark_stale(campaign.pk, "sheets", "company")


@receiver(signals.character_made)
def seat_new_character(character: Character, **_: Any) -> None:
    if member := member_at(character.ruleset, character.owner):
        if not member.plays:
            raise RuleError("A spectator cannot bring a hero to the table.")
        seating.seat(member, character)


@receiver(signals.character_changed)
def tell_the_table(character: Character, author: User | None, news: str, **_: Any) -> None:
    seat = Seat.objects.select_related("campaign__ruleset").filter(character=character).first()
    if seat is None:
        return
    audience = seating.audience_of(seat)
    if news:
        posting.post_news(seat.campaign, news, author=author, character=character, to=audience)
    bus.mark_stale(seat.campaign_id, f"sheet-{character.pk}", "company", to=audience)


@Prepared
def _played_by(ruleset_id: int) -> QuerySet[Campaign]:
    return Campaign.objects.filter(ruleset=ruleset_id).select_related("ruleset")


@receiver(signals.draft_advanced)
def tell_the_tale(draft: Draft, events: list[Taken | Told], **_: Any) -> None:
    if campaign := _played_by.first(draft.ruleset_id):
        tales.tell(campaign, draft, events)
