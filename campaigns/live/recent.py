"""Stale notices that a page may have missed between its drawing and its first stream."""

from collections import deque
from collections.abc import Sequence
from itertools import takewhile
from time import time

from campaigns.live.bus import Stir
from campaigns.log.audience import may_read

MOST_KEPT = 2000


class Recent:
    """The last notices of all campaigns, by when this process heard them."""

    def __init__(self) -> None:
        self._heard: deque[tuple[float, Stir]] = deque()
        self._whole_since = time()

    def add(self, stir: Stir) -> None:
        self._heard.append((time(), stir))
        if len(self._heard) > MOST_KEPT:
            self._whole_since = max(self._whole_since, self._heard.popleft()[0])

    def topics(self, campaign_id: int, tokens: Sequence[str], since: float) -> list[str] | None:
        """None when it does not remember so far back."""
        if since <= self._whole_since:
            return None
        later = takewhile(lambda heard: heard[0] >= since, reversed(self._heard))
        ours = (stir for _, stir in later if stir.campaign_id == campaign_id)
        return sorted({t for stir in ours if may_read(tokens, stir.readers) for t in stir.topics})
