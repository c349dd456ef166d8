"""The ways into the roster: rolled up, jotted down, duplicated or copied from another table."""

import re
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

from django.db import transaction

from campaigns.live import bus
from campaigns.log.audience import REFEREES
from campaigns.models import Campaign, Seat
from campaigns.roster.dossiers import FACE, SECRET, dossier_of, tidy_tags, written_in
from campaigns.roster.models import Dossier
from campaigns.seats import seating
from characters.models import NAME_LIMIT
from rules.engine.connections import NAME
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Answer, Field, read_answer
from rules.engine.quick import QuickSheets
from rules.rulebooks import rulebook_of
from rules.rulesets import house_entries_used, save_house_entries

MOST_COPIED = 50


@transaction.atomic
def add_npc(
    campaign: Campaign,
    sheet: Any,
    how: str,
    *,
    hidden: bool = True,
    tags: Iterable[str] = (),
    secret: str = "",
    **filed: Any,
) -> Seat:
    """`how` opens the sheet's history. `filed` fills other fields of the `Dossier`."""
    seat = seating.seat_npc(campaign, sheet, how, hidden=hidden)
    Dossier.objects.create(seat=seat, tags=tidy_tags(tags), secret=SECRET.read(secret), **filed)
    if not hidden:
        bus.mark_stale(campaign.pk, "roster")
    return seat


def made_before(campaign: Campaign, key: str) -> Seat | None:
    """The NPC that a submission has made already. Call it in the transaction that would make it."""
    campaign.ruleset.lock()
    return campaign.seats.filter(dossier__key=key).first() if key else None


def roll_up(campaign: Campaign, dice: Dice, key: str = "") -> Seat:
    sheet = campaign.game.generate(rulebook_of(campaign.ruleset), dice)
    with transaction.atomic():
        bus.mark_stale(campaign.pk, "roster", to=REFEREES)
        return made_before(campaign, key) or add_npc(campaign, sheet, "Rolled up", key=key)


def _quick_sheets(campaign: Campaign) -> QuickSheets:
    if (quick := campaign.game.feature(QuickSheets)) is None:
        raise RuleError("This game has no quick NPCs. Roll one up instead.")
    return quick


def quick_fields(campaign: Campaign) -> list[Field]:
    return [NAME, *_quick_sheets(campaign).fields(rulebook_of(campaign.ruleset)), FACE]


@transaction.atomic
def jot_down(campaign: Campaign, typed: Answer, key: str = "") -> Seat:
    values = read_answer(quick_fields(campaign), typed)
    blank = campaign.game.sheet(name=values["name"])
    sheet = _quick_sheets(campaign).sheet(rulebook_of(campaign.ruleset), blank, values)
    return made_before(campaign, key) or add_npc(
        campaign, sheet, "Jotted down", face=values["face"], key=key
    )


def rename(sheet: Any, name: str) -> None:
    """The life story follows, whether it uses the whole name or the first."""
    old, new = sheet.name.split(), name.split()
    if old and new:
        names = {sheet.name: name} | ({old[0]: new[0]} if len(old) > 1 else {})
        either = "|".join(map(re.escape, names))
        sheet.story = re.sub(rf"\b({either})\b", lambda found: names[found[0]], sheet.story)
    sheet.name = name


def _copy(original: Seat, campaign: Campaign, sheet: Any, key: str) -> Seat:
    # The history does not name the original, who may still be hidden when the copy is handed over.
    written: dict[str, Any] = written_in(dossier_of(original))
    tags = [written.pop("tags")]
    seat = add_npc(campaign, sheet, "Copied", tags=tags, key=key, **written)
    seat.character.portrait = original.character.portrait.name
    seat.character.save(update_fields=["portrait"])
    return seat


@transaction.atomic
def duplicate(original: Seat, key: str = "") -> Seat:
    """A hidden twin under the next free number: Guard 2, Guard 3."""
    campaign = original.campaign
    if earlier := made_before(campaign, key):
        return earlier
    sheet = original.character.sheet()
    stem = re.sub(r" [0-9]+$", "", original.character.name)[: NAME_LIMIT - 6]
    namesakes = campaign.seats.filter(character__name__startswith=stem)
    taken = set(namesakes.values_list("character__name", flat=True))
    sheet.name = next(name for n in count(2) if (name := f"{stem} {n}") not in taken)
    return _copy(original, campaign, sheet, key)


@transaction.atomic
def copy_to(campaign: Campaign, originals: Sequence[Seat], key: str = "") -> None:
    """Hidden copies, with the house entries that they use and the campaign lacks."""
    if len(originals) > MOST_COPIED:
        raise RuleError(f"At most {MOST_COPIED} NPCs can be copied at a time.")
    if made_before(campaign, key):
        return
    campaign.ruleset.refresh_from_db()
    for original in originals:
        character, rules = original.character, rulebook_of(campaign.ruleset)
        if character.game is not campaign.game:
            raise RuleError(f"{campaign.name} plays another game.")
        used = house_entries_used(character.ruleset, character.data)
        lacking = [entry for entry in used if rules.lookup(entry.kind, entry.slug) is None]
        # Hidden, so that they explain this sheet without being offered to that table's players.
        save_house_entries(campaign.ruleset, lacking, hidden=True)
        sheet = character.sheet()
        for connection in sheet.connections.values():
            connection.npc = None
        _copy(original, campaign, sheet, key)
