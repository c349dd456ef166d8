from typing import Annotated

from pydantic import Field

from rules.engine.entries import Entry, Ref, Row
from rules.games.aspects.kinds import OfItsTime

Area = Annotated[str, Ref("knowledge-area")]
AspectSlug = Annotated[str, Ref("aspect")]


class DamageTrack(Entry):
    """Its slug is its aspect's."""

    kind = "damage-track"
    plural = "Damage tracks"

    endure: str = Field(title="Taking its damage is called")
    assault: str = Field(title="Attacking it with no weapon is called")
    attacked_with: tuple[Area, ...] = Field(min_length=1, title="Attacked with")
    defended_with: tuple[Area, ...] = Field(title="Defended with")
    states: tuple[str, ...] = Field(min_length=1, title="How it looks, from light to grave")
    conditions: tuple[str, ...] = Field(min_length=1, title="Conditions, in the order gained")


class OunceAction(Entry):
    kind = "ounce-action"
    plural = "Actions in an ounce"

    cost: int = Field(ge=0, le=3, title="Cost in minor actions, of which a significant one is two")


class AspectScore(Row):
    aspect: AspectSlug = Field(title="Aspect")
    score: int = Field(ge=-4, le=4, title="Score")


class AreaLevel(Row):
    area: Area = Field(title="Knowledge area")
    level: int = Field(ge=0, le=6, title="Level")


class FoeAttack(Row):
    name: str = Field(min_length=1, max_length=60, title="Attack")
    area: Area = Field(title="Made with")
    aspect: AspectSlug = Field(default="physical", title="Against")
    damage: int = Field(ge=0, le=20, title="Added damage")


class Foe(OfItsTime):
    kind = "foe"
    plural = "Foes"

    minor: bool = Field(title="Out as soon as past a threshold")
    scores: tuple[AspectScore, ...] = Field(title="Aspects")
    levels: tuple[AreaLevel, ...] = Field(title="Knowledge areas")
    attacks: tuple[FoeAttack, ...] = Field(title="Attacks")
    armour: int = Field(default=0, ge=0, le=20, title="Armour pool")


KINDS: tuple[type[Entry], ...] = (DamageTrack, OunceAction, Foe)
