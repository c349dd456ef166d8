from typing import Literal

from pydantic import Field

from rules.engine.entries import Entry
from rules.games.coda.combat.kinds import Knack, Raise
from rules.games.coda.kinds import Adjustment


class RacePrice(Entry):
    kind = "race-price"
    plural = "Prices of racial gifts"

    picks: int


class Form(Entry):
    kind = "creature-form"
    plural = "Creature forms"

    skills: tuple[Knack, ...] = ()
    bars: tuple[str, ...] = Field(default=(), title="Cannot have")


class Role(Entry):
    kind = "creature-role"
    plural = "Creature roles"

    adjustments: tuple[Adjustment, ...] = Field(default=(), title="Attribute modifiers")
    raised: tuple[Raise, ...] = Field(default=(), title="Reaction modifiers")
    skills: tuple[Knack, ...] = ()
    abilities: tuple[str, ...] = Field(default=(), title="Common abilities")


class CreatureAbility(Entry):
    kind = "creature-ability"
    plural = "Creature abilities"

    picks: int | None = Field(default=None, title="Picks (blank if they vary)")


class CreatureAction(Entry):
    kind = "creature-action"
    plural = "Creature actions"

    stance: Literal["aggressive", "neutral", "defensive"]
    actions: str = Field(default="1", max_length=40)


KINDS = (RacePrice, Form, Role, CreatureAbility, CreatureAction)
