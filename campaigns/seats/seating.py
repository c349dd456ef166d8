"""Characters arriving at a table and leaving it."""

from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from campaigns.live import bus
from campaigns.log import posting
from campaigns.log.audience import EVERYONE, REFEREES, Audience, with_referees
from campaigns.models import Campaign, Member, Seat
from campaigns.permissions import rights_over
from characters import revisions
from characters.models import Character, Draft
from marchen.web.prepared import Prepared
from rules.engine.entries import Entry
from rules.engine.errors import RuleError
from rules.models import Ruleset
from rules.rulebooks import rulebook_of
from rules.rulesets import house_entries_used, private_copy, save_house_entries


def audience_of(seat: Seat) -> Audience:
    """Who hears what this character does away from the dice."""
    if seat.approved and not seat.is_npc:
        return EVERYONE
    player = seat.borrower.user if seat.borrower else seat.character.owner
    return with_referees(player.name, player.pk) if player else REFEREES


def playable_seats(member: Member) -> QuerySet[Seat]:
    """The characters that a member may speak and roll as. For a referee, that is every NPC too."""
    seats = member.campaign.in_play()
    mine = Q(character__owner=member.user_id) | Q(borrower=member)
    return seats if member.is_referee else seats.filter(mine)


@Prepared
def _played(campaign_id: int) -> QuerySet[Seat]:
    seats = Seat.objects.filter(campaign=campaign_id, character__archived=False)
    return seats.exclude(character__owner=None, borrower=None).select_related("character")


def seats_at_table(member: Member) -> list[Seat]:
    """The players' characters that this member may see, and the NPCs that players have in hand."""
    played = _played(member.campaign_id)
    for each in played:
        each.campaign = member.campaign
    return [seat for seat in played if rights_over(seat, member)]


@transaction.atomic
def seat_npc(campaign: Campaign, sheet: Any, how: str, *, hidden: bool = True) -> Seat:
    character = revisions.make_character(None, campaign.ruleset, sheet, how)
    return campaign.seats.create(character=character, hidden=hidden)


def seat(member: Member, character: Character) -> Seat:
    campaign = member.campaign
    approved = member.is_referee or not campaign.requires_approval
    new = Seat.objects.create(campaign=campaign, character=character, approved=approved)
    text = "Joins the company." if approved else "Waits for a referee's approval."
    posting.post_news(campaign, text, author=member.user, character=character, to=audience_of(new))
    bus.mark_stale(campaign.pk, "company")
    return new


@transaction.atomic
def approve(waiting: Seat) -> None:
    campaign, character = waiting.campaign, waiting.character
    campaign.ruleset.lock()
    if campaign.seats.filter(pk=waiting.pk, approved=False).update(approved=True):
        posting.post_news(campaign, "Joins the company.", character=character)
        bus.mark_stale(campaign.pk, "company", f"sheet-{character.pk}")


def _move(character: Character, ruleset: Ruleset) -> None:
    character.ruleset = ruleset
    character.set_sheet(character.sheet())
    character.save(update_fields=["ruleset", "tagline"])
    character.drafts.filter(status=Draft.Status.OPEN).update(ruleset=ruleset)


@transaction.atomic
def unseat(leaving: Seat) -> None:
    """The player keeps the character, with the options and house rules that its sheet needs."""
    campaign, character = leaving.campaign, leaving.character
    revisions.lock(character)
    if campaign.seats.filter(pk=leaving.pk).delete()[0]:
        _move(character, private_copy(campaign.ruleset, character.data))
        posting.post_news(
            campaign, "Leaves the company.", character=character, to=audience_of(leaving)
        )
        bus.mark_stale(campaign.pk, "company")


@dataclass(frozen=True)
class Move:
    """What bringing a character to a campaign would change."""

    options: list[tuple[str, str, str]]
    carried: list[Entry]
    replaced: list[Entry]
    advice: list[str]
    leaves: Campaign | None


def preview_move(character: Character, campaign: Campaign) -> Move:
    old, new = character.rules, rulebook_of(campaign.ruleset)
    settings = (
        (f, getattr(old.options, f.name), getattr(new.options, f.name))
        for f in old.options.fields()
    )
    used = house_entries_used(character.ruleset, character.data)
    sections = character.game.sections(new, character.sheet())
    return Move(
        [(f.label, f.describe(was), f.describe(now)) for f, was, now in settings if was != now],
        [entry for entry in used if new.lookup(entry.kind, entry.slug) is None],
        [entry for entry in used if new.lookup(entry.kind, entry.slug) not in (None, entry)],
        [advice for section in sections for advice in section.advice],
        Campaign.objects.filter(seats__character=character).first(),
    )


@transaction.atomic
def bring(member: Member, character: Character) -> None:
    campaign = member.campaign
    if character.game is not campaign.game:
        raise RuleError(f"{character.name} is of another game than this campaign's.")
    for ruleset in sorted([character.ruleset, campaign.ruleset], key=lambda ruleset: ruleset.pk):
        ruleset.lock()
    revisions.lock(character)
    if old := Seat.objects.filter(character=character).first():
        if old.campaign_id == campaign.pk:
            return
        unseat(old)
    # Hidden, so that they explain this sheet without being offered to the rest of the table.
    save_house_entries(campaign.ruleset, preview_move(character, campaign).carried, hidden=True)
    _move(character, campaign.ruleset)
    seat(member, character)
