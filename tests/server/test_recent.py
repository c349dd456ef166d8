from time import time

from campaigns.live.bus import Stir
from campaigns.live.recent import MOST_KEPT, Recent
from campaigns.log.audience import EVERYONE, REFEREES, tokens_of

PLAYER = tokens_of(7, "player")


def test_a_page_hears_only_of_later_notices_at_its_table_that_it_may_read():
    recent = Recent()
    recent.add(Stir(1, ("time",), EVERYONE.readers))
    drawn = time()
    recent.add(Stir(1, ("ships",), EVERYONE.readers))
    recent.add(Stir(1, ("roster",), REFEREES.readers))
    recent.add(Stir(2, ("atlas",), EVERYONE.readers))
    assert recent.topics(1, PLAYER, drawn) == ["ships"]
    assert recent.topics(1, PLAYER, time()) == []


def test_it_says_so_when_a_notice_may_have_been_forgotten():
    recent, drawn = Recent(), time()
    for _ in range(MOST_KEPT + 1):
        recent.add(Stir(2, ("atlas",), EVERYONE.readers))
    assert recent.topics(1, PLAYER, drawn) is None
