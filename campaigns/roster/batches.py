"""NPCs made to order, a few in each request, so that none holds a thread or the table for long."""

from time import monotonic
from typing import Any

from django.db import transaction

from campaigns.models import Campaign
from campaigns.roster.dossiers import Labels
from campaigns.roster.models import Batch
from campaigns.roster.npcs import add_npc
from rules.engine.dice import Dice
from rules.engine.fields import Answer, Field, Number, read_answer
from rules.engine.game import CREATION
from rules.rulebooks import rulebook_of

MOST = 500
CHUNK = 10
CHUNK_SECONDS = 0.3
COUNT = Number("count", "How many", 1, MOST, default=5, help=f"Up to {MOST}.")


def order_fields(campaign: Campaign) -> list[Field]:
    creation = campaign.game.procedures[CREATION]
    return list(creation.order_fields(rulebook_of(campaign.ruleset)))


def fields(campaign: Campaign) -> list[Field]:
    return [COUNT, *order_fields(campaign), *Labels.of(campaign).fields()]


@transaction.atomic
def place(campaign: Campaign, typed: Answer, key: str = "") -> Batch:
    values = read_answer(fields(campaign), typed)
    campaign.ruleset.lock()
    if key and (earlier := campaign.batches.filter(key=key).first()):
        return earlier
    order = {field.name: values.pop(field.name) for field in order_fields(campaign)}
    wanted = values.pop(COUNT.name)
    return campaign.batches.create(order=order, wanted=wanted, filing=values, key=key)


def _chunk(batch: Batch, dice: Dice) -> list[Any]:
    campaign, deadline = batch.campaign, monotonic() + CHUNK_SECONDS
    rules, sheets = rulebook_of(campaign.ruleset), []
    for _ in range(min(CHUNK, batch.wanted - batch.made)):
        sheets.append(campaign.game.generate(rules, dice, batch.order))
        if monotonic() > deadline:
            break
    return sheets


def make_some(batch: Batch, dice: Dice) -> None:
    """Raises `RuleError` when nobody fits the order. Those made in earlier calls stay."""
    sheets = _chunk(batch, dice)
    with transaction.atomic():
        batch.campaign.ruleset.lock()
        batch.refresh_from_db(fields=["wanted", "made"])
        filing = {**batch.filing, "tags": [batch.filing["tags"]], "batch": batch}
        for sheet in sheets[: batch.wanted - batch.made]:
            add_npc(batch.campaign, sheet, "Made to order", **filing)
            batch.made += 1
        batch.save(update_fields=["made"])


@transaction.atomic
def stop(batch: Batch) -> None:
    batch.campaign.ruleset.lock()
    batch.refresh_from_db(fields=["made"])
    batch.wanted = batch.made
    batch.save(update_fields=["wanted"])
