"""Carries public cards to Discord in the background, so that no roll waits for it."""

import logging
from dataclasses import dataclass, field
from threading import Condition, Thread

from django.db import connection, transaction
from django.utils import timezone

from campaigns.journal.discord.wire import Undelivered, Wire, to_discord
from campaigns.journal.discord.wording import message_for, packed
from campaigns.journal.models import Webhook
from campaigns.live import bus
from campaigns.log.audience import EVERYONE, REFEREES
from campaigns.log.cards import draw
from campaigns.models import LogEntry

MOST_WAITING = 200
BATCH = 10

logger = logging.getLogger(__name__)


@dataclass
class _Lane:
    """The numbers of one campaign's waiting cards, and how many there was no room for."""

    waiting: list[int] = field(default_factory=list)
    dropped: int = 0


class Courier:
    """A campaign has a thread while it has cards waiting, so one slow channel holds up no other."""

    def __init__(self, wire: Wire) -> None:
        self._wire = wire
        self._lanes: dict[int, _Lane] = {}
        self._changed = Condition()

    def carry(self, campaign_id: int, number: int) -> None:
        with self._changed:
            if campaign_id not in self._lanes:
                Thread(target=self._work, args=[campaign_id], name="discord", daemon=True).start()
                self._lanes[campaign_id] = _Lane()
            lane = self._lanes[campaign_id]
            if number in lane.waiting:
                return
            if len(lane.waiting) < MOST_WAITING:
                lane.waiting.append(number)
            else:
                lane.dropped += 1

    def finish(self, patience: float) -> bool:
        """Wait for everything to be carried. Says whether it was."""
        with self._changed:
            return self._changed.wait_for(lambda: not self._lanes, patience)

    def _take(self, campaign_id: int) -> _Lane | None:
        with self._changed:
            lane = self._lanes[campaign_id]
            if not lane.waiting:
                del self._lanes[campaign_id]
                self._changed.notify_all()
                return None
            self._lanes[campaign_id] = _Lane(lane.waiting[BATCH:])
            return _Lane(lane.waiting[:BATCH], lane.dropped)

    def _work(self, campaign_id: int) -> None:
        while batch := self._take(campaign_id):
            try:
                self._deliver(campaign_id, batch)
            except Exception:
                logger.exception("Could not carry cards of campaign %s to Discord", campaign_id)
            finally:
                connection.close()

    def _deliver(self, campaign_id: int, batch: _Lane) -> None:
        # Read only now, so that a card withdrawn or redacted while it waited goes as it stands.
        public = LogEntry.objects.filter(campaign=campaign_id, readers=EVERYONE.readers)
        cards = public.filter(number__in=batch.waiting).select_related("author").order_by("place")
        for text in packed(map(message_for, draw(cards))):
            webhook = Webhook.objects.filter(campaign=campaign_id, stopped=False).first()
            if webhook is None:
                return
            connection.close()
            try:
                self._wire.send(webhook.hook, webhook.token, text)
            except Undelivered as failure:
                _report(webhook, str(failure), stopped=failure.final)
            else:
                _record(webhook, delivered=timezone.now())
        if batch.dropped and (webhook := Webhook.objects.filter(campaign=campaign_id).first()):
            _report(webhook, f"Discord fell behind, and entries were skipped: {batch.dropped}.")


@transaction.atomic
def _record(webhook: Webhook, **fields: object) -> None:
    webhook.campaign.ruleset.lock()
    Webhook.objects.filter(pk=webhook.pk, token=webhook.token).update(**fields)


def _report(webhook: Webhook, failure: str, *, stopped: bool = False) -> None:
    if not webhook.stopped:
        _record(webhook, failure=failure, failed=timezone.now(), stopped=stopped)
        bus.mark_stale(webhook.campaign_id, "errands", to=REFEREES)


COURIER = Courier(Wire(to_discord))
