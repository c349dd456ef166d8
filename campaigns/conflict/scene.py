"""A stored fight as a battle that the rules can work on, and who may see and play whom in it."""

import re
from dataclasses import asdict, fields
from typing import Any

from django.http import Http404

from campaigns.conflict.models import Combatant, Fight, running_fight
from campaigns.models import Campaign, Member, Seat
from rules.engine.conflict import AnyConflict, Condition, Conflict, Fighter, Pending, Zone
from rules.engine.conflict.battle import AnyBattle, AnyFighter, Battle
from rules.engine.errors import RuleError
from rules.rulebooks import rulebook_of

UNSEEN = "someone unseen"

_PLAIN = [
    field.name
    for field in fields(Fighter)
    if field.name not in {"key", "sheet", "state", "conditions", "player"}
]


def forms_of(campaign: Campaign) -> list[AnyConflict]:
    return [each for each in campaign.game.features if isinstance(each, Conflict)]


def conflict_of(campaign: Campaign, form: str = "") -> AnyConflict:
    """One of the game's forms of conflict, or its usual one."""
    for conflict in forms_of(campaign):
        if form in ("", conflict.form):
            return conflict
    raise Http404


def _numbered(rows: dict[str, Any]) -> list[tuple[str, Any]]:
    return sorted(rows.items(), key=lambda row: int(row[0]))


def _without_none(data: Any) -> Any:
    """A difference cannot tell None from absence, so None is never stored."""
    if isinstance(data, dict):
        return {key: _without_none(value) for key, value in data.items() if value is not None}
    return [_without_none(each) for each in data] if isinstance(data, list | tuple) else data


class Scene:
    def __init__(self, campaign: Campaign, fight: Fight) -> None:
        self.campaign, self.fight = campaign, fight
        self.conflict = conflict_of(campaign, fight.form)
        rows = fight.combatants.select_related("seat__character")
        self.combatants: dict[str, Combatant] = {row.key: row for row in rows}
        for row in rows:
            row.seat.character.ruleset = campaign.ruleset
        self.battle = self._load(fight.data)
        self._everyone = dict(self.battle.fighters)

    @classmethod
    def running(cls, campaign: Campaign) -> "Scene":
        if fight := running_fight(campaign):
            return cls(campaign, fight)
        raise RuleError("No fight is under way.")

    def _load(self, data: dict[str, Any]) -> AnyBattle:
        """A character who has left the table drops out, with whatever waited for them."""
        rules = rulebook_of(self.campaign.ruleset)
        fighters = {
            key: self._fighter(key, stored)
            for key, stored in _numbered(data["fighters"])
            if stored["craft"] or key in self.combatants
        }
        defaults = {field.name: field.default for field in self.conflict.settings(rules)}
        return Battle(
            rules,
            fighters,
            [Zone(**zone) for zone in data["zones"]],
            defaults | data["settings"],
            _without_none(data["notes"]),
            data["round"],
            data["turn"] if data["turn"] in fighters else "",
            {
                key: Pending(**_without_none(each))
                for key, each in _numbered(data["pending"])
                if each["fighter"] in fighters
            },
            step=self.fight.taken + 1,
        )

    def _fighter(self, key: str, stored: dict[str, Any]) -> AnyFighter:
        seat = self.seat(key)
        return Fighter(
            key,
            sheet=seat.character.sheet() if seat else self.campaign.game.sheet(),
            state=self.conflict.state.model_validate(stored["state"]),
            player=bool(seat and not seat.is_npc),
            conditions={s: Condition(**each) for s, each in sorted(stored["conditions"].items())},
            **{name: stored[name] for name in _PLAIN if name in stored},
        )

    def seat(self, key: str) -> Seat | None:
        return self.combatants[key].seat if key in self.combatants else None

    def plays(self, member: Member, fighter: AnyFighter) -> bool:
        if member.is_referee:
            return True
        seat = self.seat(fighter.key)
        return bool(member.plays and not fighter.hidden and seat and seat.is_played_by(member))

    def sees(self, member: Member, fighter: AnyFighter) -> bool:
        return member.is_referee or not fighter.hidden

    def fighter_for(self, member: Member, key: str) -> AnyFighter:
        """One that this member plays. Any other does not exist, as a hidden one must not."""
        fighter = self.battle.fighters.get(key)
        if fighter is None or not self.plays(member, fighter):
            raise Http404
        return fighter

    def masked(self, text: str) -> str:
        """The text as players may read it."""
        hidden = {f.name: f.hidden for f in (self._everyone | self.battle.fighters).values()}
        if not any(hidden.values()):
            return text
        # Longest first, so that a hidden "Wolf" is not found in a visible "Wolf 2".
        names = "|".join(map(re.escape, sorted(hidden, key=len, reverse=True)))
        return re.sub(rf"(?<!\w)({names})(?!\w)", lambda m: UNSEEN if hidden[m[0]] else m[0], text)

    def worded(self, member: Member, text: str) -> str:
        return text if member.is_referee else self.masked(text)


def dump(battle: AnyBattle) -> dict[str, Any]:
    fighters = {
        key: {
            **{name: getattr(fighter, name) for name in _PLAIN},
            "state": fighter.state.model_dump(mode="json"),
            "conditions": {slug: asdict(each) for slug, each in fighter.conditions.items()},
        }
        for key, fighter in battle.fighters.items()
    }
    data: dict[str, Any] = _without_none(
        {
            "fighters": fighters,
            "zones": [asdict(zone) for zone in battle.zones],
            "settings": battle.settings,
            "notes": battle.notes,
            "round": battle.round,
            "turn": battle.turn,
            "pending": {key: asdict(each) for key, each in battle.pending.items()},
        }
    )
    return data
