"""Characters arriving at a table and leaving it."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet

from campaigns.live import bus
from campaigns.log import posting
from campaigns.log.audience import EVERYONE, Audience, with_referees
from campaigns.models import Campaign, Member, Seat
from characters import revisions
from characters.models import Character, Draft
from rules.engine.entries import Entry
from rules.engine.errors import RuleError
from rules.models import Ruleset
from rules.rulebooks import rulebook_of
from rules.rulesets import house_entries_used, private_copy, save_house_entries


def audience_of(seat: Seat) -> Audience:
    """Who hears what this character does away from the dice."""
    owner = seat.character.owner
    return EVERYONE if seat.approved or not owner else with_referees(owner.name, owner.pk)


def playable_seats(member: Member) -> QuerySet[Seat]:
    """The heroes that a member may speak and roll as."""
    heroes = member.campaign.heroes()
    return heroes if member.is_referee else heroes.filter(character__owner=member.user_id)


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
    sections = character.game.layout.sections(new, character.sheet())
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
