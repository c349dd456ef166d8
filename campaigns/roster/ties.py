"""Connections as a member may see them: the rows on sheets, and the referee's secret ties."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from campaigns.models import Member, Seat
from campaigns.permissions import rights_over
from campaigns.roster.finding import known_to
from campaigns.roster.models import SecretTie
from rules.engine.connections import Connections
from rules.engine.sheet import Connection
from rules.rulebooks import rulebook_of

MOST_SECRET_SHOWN = 200


@dataclass(frozen=True)
class Tie:
    """`target` is the linked character, if the viewer may know of them.

    A tie is either a `row` of its source's sheet or a `secret`.
    """

    source: Seat
    target: Seat | None
    connection: Connection
    standing: str
    row: str = ""
    secret: SecretTie | None = None

    @property
    def name(self) -> str:
        return self.target.character.name if self.target else self.connection.name


def has_connections(member: Member) -> bool:
    return member.campaign.game.feature(Connections) is not None


def secret_ties(member: Member) -> QuerySet[SecretTie]:
    """Deleted ones too, and none at all for a player."""
    ties = SecretTie.objects.filter(
        source__campaign=member.campaign_id,
        source__character__archived=False,
        target__character__archived=False,
    )
    ties = ties.select_related("source__character", "target__character")
    ties = ties.defer("source__character__data", "target__character__data")
    return ties if member.is_referee else ties.none()


def _standing(member: Member, connection: Connection) -> str:
    campaign = member.campaign
    connections = campaign.game.feature(Connections) or Connections()
    return connections.describe(rulebook_of(campaign.ruleset), connection)


def _on_sheets(member: Member, sources: Sequence[Seat]) -> list[Tie]:
    rows = [
        (seat, key, Connection.model_validate(row))
        for seat in sources
        for key, row in seat.character.data.get("connections", {}).items()
    ]
    # A sheet can come from another table, so its ids count only among those known here.
    linked = known_to(member).filter(character__in={row.npc for _, _, row in rows if row.npc})
    linked = linked.select_related("character").defer("character__data")
    targets: dict[int | None, Seat] = {seat.character_id: seat for seat in linked}
    return [Tie(seat, targets.get(r.npc), r, _standing(member, r), key) for seat, key, r in rows]


def _secret(member: Member, concerning: Q) -> list[Tie]:
    ties = []
    for tie in secret_ties(member).filter(concerning, removed=None)[:MOST_SECRET_SHOWN]:
        row = Connection(rank=tie.rank, bond=tie.bond, history=tie.history)
        ties.append(Tie(tie.source, tie.target, row, _standing(member, row), secret=tie))
    return ties


def company_of(member: Member) -> list[Seat]:
    """The characters in players' hands whose sheets this member may read."""
    seats = known_to(member).exclude(character__owner=None, borrower=None)
    return [seat for seat in seats.select_related("character") if rights_over(seat, member)]


def of_company(member: Member, company: Sequence[Seat]) -> list[Tie]:
    concerning = Q(source__in=company) | Q(target__in=company)
    return _on_sheets(member, company) + _secret(member, concerning)


def around(member: Member, seat: Seat) -> list[Tie]:
    """A character's own ties, then those that others have to them."""
    others = [other for other in company_of(member) if other != seat]
    sources = [seat, *others] if rights_over(seat, member) else others
    ties = [tie for tie in _on_sheets(member, sources) if seat in (tie.source, tie.target)]
    return ties + _secret(member, Q(source=seat) | Q(target=seat))
