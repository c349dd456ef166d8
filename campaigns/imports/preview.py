"""What an import would bring, as its page shows it."""

from dataclasses import dataclass
from typing import Any

from campaigns.models import Campaign
from campaigns.roster.dossiers import FACE, FACTION, PLACE, SECRET, TAGS
from rules.engine.errors import RuleError
from rules.engine.goods import Belongings
from rules.formats.findings import Arrival, Reading
from rules.rulesets import offered_games

FILING = {field.name: field for field in (SECRET, FACE, TAGS, FACTION, PLACE)}


@dataclass(frozen=True)
class Candidate:
    """`key` is the value of its tick box. One with a `barred` reason cannot come."""

    key: str
    arrival: Arrival
    barred: str
    filed: dict[str, str]
    remarks: list[str]

    @property
    def facts(self) -> list[tuple[str, str]]:
        character, digest = self.arrival.character, self.arrival.digest
        game, sheet = character.game, character.sheet
        belongings: Belongings[Any, Any] | None = game.feature(Belongings)
        cash = getattr(sheet, game.purse.field.name, 0) if game.purse else 0
        facts = [
            ("Scores", _listed(digest["scores"])),
            ("Skills", _listed(digest["skills"])),
            ("Money", game.purse.show(cash) if game.purse and cash else ""),
            ("Gear", ", ".join(map(str, belongings.lots(sheet))) if belongings else ""),
            ("House rules", ", ".join(entry.name for entry in character.entries)),
            *((FILING[name].label, text) for name, text in self.filed.items()),
            ("Remarks", "\n".join(self.remarks)),
            ("Story", sheet.story),
        ]
        return [(label, text) for label, text in facts if text]


def _listed(numbers: dict[str, Any]) -> str:
    return ", ".join(f"{name}\xa0{str(n).replace('-', '−')}" for name, n in numbers.items())


def candidates(reading: Reading, campaign: Campaign | None) -> list[Candidate]:
    welcome = [campaign.game] if campaign else offered_games()
    why = f"and this campaign plays {campaign.game.name}" if campaign else "which is turned off"
    found = []
    for index, arrival in enumerate(reading.characters):
        game, remarks = arrival.character.game, list(arrival.remarks)
        if campaign:
            remarks += [
                f"This campaign’s own {entry.name} is used in place of the file’s."
                for entry in arrival.character.entries
                if arrival.rules.lookup(entry.kind, entry.slug) != entry
            ]
        barred = "" if game in welcome else f"This character is of {game.name}, {why}."
        filed = _filed(arrival, remarks)
        found.append(Candidate(f"{index}-{arrival.line}", arrival, barred, filed, remarks))
    return found


def _filed(arrival: Arrival, remarks: list[str]) -> dict[str, str]:
    """What is too long for its place in the roster joins the secret notes."""
    filed, misfits = {}, []
    for name, text in arrival.filed.items():
        try:
            filed[name] = FILING[name].read(text)
        except RuleError as refusal:
            remarks.append(f"{refusal} What fits of it is kept in the secret notes.")
            misfits.append(f"{FILING[name].label}: {text}")
    if misfits:
        filed["secret"] = "\n".join([filed.get("secret", ""), *misfits]).strip()[: SECRET.limit]
    return filed
