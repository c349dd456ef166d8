"""What is written about an NPC, and how they are filed."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet

from campaigns.live import bus
from campaigns.log.audience import EVERYONE, REFEREES
from campaigns.models import Campaign, Seat
from campaigns.roster.models import Dossier
from marchen.web.prepared import Prepared
from rules.engine.editing import SheetForm
from rules.engine.errors import RuleError
from rules.engine.fields import Answer, Field, Text, plain_text
from rules.engine.sheet import Editor

MOST_TAGS = 12
TAG_LIMIT = 40
WRITTEN = ("face", "secret", "tags", "faction", "place")


def tidy_tags(tags: Iterable[str]) -> str:
    """The stored form: lower case, in order, each once, with commas between."""
    words = (" ".join(word.lower().split()) for tag in tags for word in plain_text(tag).split(","))
    kept = sorted(set(filter(None, words)))
    if len(kept) > MOST_TAGS or any(len(tag) > TAG_LIMIT for tag in kept):
        raise RuleError(f"An NPC can have {MOST_TAGS} tags, of {TAG_LIMIT} characters each.")
    return ", ".join(kept)


@dataclass(frozen=True)
class Tags(Text):
    def read(self, raw: str) -> str:
        return tidy_tags([raw])


FACE = Text("face", "Public face", 2000, long=True, help="What players read once revealed.")
SECRET = Text("secret", "Secret notes", 20_000, long=True, help="For referees only.")
TAGS = Tags("tags", "Tags", help="With commas between.")
FACTION = Text("faction", "Faction", 60)
PLACE = Text("place", "Place", 60)


@dataclass(frozen=True)
class Labels:
    """The tags, factions and places in use."""

    tags: list[str]
    factions: list[str]
    places: list[str]

    @classmethod
    def of(cls, campaign: Campaign) -> "Labels":
        rows = _filings(campaign.pk)
        return cls(
            _in_order(tag for row in rows for tag in row[0].split(", ")),
            _in_order(row[1] for row in rows),
            _in_order(row[2] for row in rows),
        )

    def fields(self) -> list[Field]:
        return [
            Text(FACTION.name, FACTION.label, FACTION.limit, suggestions=self.factions),
            Text(PLACE.name, PLACE.label, PLACE.limit, suggestions=self.places),
            TAGS,
        ]


@Prepared
def _filings(campaign_id: int) -> QuerySet[Dossier, tuple[str, str, str]]:
    dossiers = Dossier.objects.filter(
        seat__campaign=campaign_id, seat__character__owner=None, seat__character__archived=False
    )
    return dossiers.values_list("tags", "faction", "place").distinct()


def _in_order(labels: Iterable[str]) -> list[str]:
    return sorted(set(filter(None, labels)), key=str.casefold)


def dossier_of(seat: Seat) -> Dossier:
    return Dossier.objects.filter(seat=seat).first() or Dossier(seat=seat)


def written_in(dossier: Dossier) -> dict[str, str]:
    return {name: getattr(dossier, name) for name in WRITTEN}


def form(dossier: Dossier, typed: Answer) -> SheetForm:
    fields = [FACE, SECRET, *Labels.of(dossier.seat.campaign).fields()]
    return SheetForm(Editor(fields), written_in(dossier), typed)


@transaction.atomic
def write(seat: Seat, typed: Answer) -> SheetForm:
    """Saves nothing if the form comes back with errors, such as another referee's change."""
    seat.campaign.ruleset.lock()
    dossier = dossier_of(seat)
    filled, data = form(dossier, typed), written_in(dossier)
    filled.write(data)
    if not filled.errors:
        is_news = data["face"] != dossier.face and not seat.hidden
        Dossier.objects.update_or_create(seat=seat, defaults=data)
        bus.mark_stale(seat.campaign_id, "roster", to=EVERYONE if is_news else REFEREES)
    return filled
