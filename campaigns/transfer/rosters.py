"""The roster as CSV, in the columns that the importer of characters reads."""

from collections.abc import Mapping

from campaigns.models import Member, Seat
from campaigns.roster import finding
from campaigns.roster.models import Dossier
from rules.engine.fields import Answer
from rules.formats.writing import Cell, spreadsheet
from rules.rulebooks import AnyRulebook, rulebook_of

FIGURES = ("name", "upp", "age", "species", "cash")
FILING = ("tags", "faction", "place", "face", "secret")


def as_csv(member: Member, query: Answer) -> bytes:
    """Those that the roster's search finds. A player has their names and faces, as on the page."""
    seats = finding.search(member, query).select_related("character", "dossier")
    if not member.is_referee:
        return spreadsheet([("name", "face"), *((str(s), _dossier(s).face) for s in seats)])
    rules = rulebook_of(member.campaign.ruleset)
    rows = [_row(member, rules, seat) for seat in seats]
    named = dict.fromkeys(["name", *(column for row in rows for column in row)])
    columns = sorted(named, key=lambda column: column in {"skills", "story", *FILING})
    return spreadsheet([columns, *([row.get(column) for column in columns] for row in rows)])


def _dossier(seat: Seat) -> Dossier:
    return getattr(seat, "dossier", None) or Dossier()


def _row(referee: Member, rules: AnyRulebook, seat: Seat) -> Mapping[str, Cell]:
    game, dossier = referee.campaign.game, _dossier(seat)
    sheet = game.sheet.load(seat.character.data)
    digest = game.layout.digest(rules, sheet)
    return {
        **{name: digest[name] for name in FIGURES if name in digest},
        **digest["scores"],
        "skills": ", ".join(f"{name}-{level}" for name, level in digest["skills"].items()),
        "story": sheet.story,
        **{name: getattr(dossier, name) for name in FILING},
    }
