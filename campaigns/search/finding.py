"""One search across a campaign. Each feature adds a `Finder` for what it keeps."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import islice
from operator import or_

from django.db.models import Q

from campaigns.extensions import FINDERS, Finder, Found
from campaigns.models import Member
from campaigns.permissions import rights_over
from rules.compendium.search import offered_in, search
from rules.engine.fields import plain_text

LONGEST_QUERY = 100
MOST_WORDS = 8
MOST_OF_A_SORT = 8


@dataclass(frozen=True)
class Findings:
    title: str
    found: list[Found]
    more: bool


def mentioning(words: Sequence[str], *fields: str) -> Q:
    """Every word, each in any of the fields."""
    # A pattern, because SQLite's LIKE ignores case only in ASCII.
    patterns = map(re.escape, words)
    return Q(*(reduce(or_, (Q(**{f"{f}__iregex": p}) for f in fields)) for p in patterns))


def _heroes(member: Member, words: Sequence[str]) -> Iterator[Found]:
    seats = member.campaign.seats.filter(
        mentioning(words, "character__name", "character__tagline"),
        character__archived=False,
        character__owner__isnull=False,
    )
    for seat in seats.select_related("character").defer("character__data"):
        if rights_over(seat, member):
            hero = seat.character
            yield Found(hero.name, hero.get_absolute_url(), hero.tagline)


def _rules(member: Member, words: Sequence[str]) -> Iterator[Found]:
    ruleset = member.campaign.ruleset
    shelves = ruleset.get_absolute_url()
    for entry in search(offered_in(ruleset), " ".join(words)):
        address = f"{shelves}{entry.kind}/{entry.slug}/"
        yield Found(entry.name, address, entry.description, entry.plural)


FINDERS.extend([Finder("Heroes", _heroes, 10), Finder("Rules", _rules, 90)])


def everything(member: Member, query: str) -> Iterator[Findings]:
    if words := plain_text(query)[:LONGEST_QUERY].split()[:MOST_WORDS]:
        for finder in sorted(FINDERS, key=lambda each: each.order):
            if found := list(islice(finder.find(member, words), MOST_OF_A_SORT + 1)):
                yield Findings(finder.title, found[:MOST_OF_A_SORT], len(found) > MOST_OF_A_SORT)
