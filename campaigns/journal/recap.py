"""What a game session's log says of it, to one member."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from django.db.models import QuerySet

from campaigns.journal.throws import Throw, Tried
from campaigns.models import LogEntry

EVENS = Fraction(1, 2)


@dataclass(frozen=True)
class Highlight:
    title: str
    throw: Throw


def who_played(cards: QuerySet[LogEntry], throws: Sequence[Throw]) -> list[tuple[str, list[str]]]:
    """Everyone who spoke or rolled, with the characters that they did it as."""
    acts = cards.exclude(author=None).exclude(kind__in=("news", "tale")).order_by()
    parts = set(acts.values_list("author__name", "speaker").distinct())
    parts |= {(throw.person, throw.entry.speaker) for throw in throws if throw.entry.author}
    cast: dict[str, list[str]] = {}
    for person, speaker in sorted(parts):
        cast.setdefault(person, []).extend([speaker] if speaker else [])
    return list(cast.items())


def highlights(throws: Sequence[Throw]) -> list[Highlight]:
    """Up to four checks, each under the first heading that it earns."""
    checks = [(throw, throw.check) for throw in throws if throw.check]
    won = [pair for pair in checks if pair[1].result.outcome.success]
    lost = [pair for pair in checks if not pair[1].result.outcome.success]
    contests: dict[str, list[tuple[Throw, Tried]]] = {
        "Against the odds": sorted(
            (pair for pair in won if pair[1].chance < EVENS), key=lambda pair: pair[1].chance
        ),
        "It should have worked": sorted(
            (pair for pair in lost if pair[1].chance > EVENS), key=lambda pair: -pair[1].chance
        ),
        "The finest hour": sorted(won, key=lambda pair: -pair[1].result.margin),
        "The darkest hour": sorted(lost, key=lambda pair: pair[1].result.margin),
    }
    found: list[Highlight] = []
    for title, ranked in contests.items():
        if ranked and not any(ranked[0][0] is earlier.throw for earlier in found):
            found.append(Highlight(title, ranked[0][0]))
    return found
