"""Creatures, the groups whose rules they share, and the forms of a were-beast."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.engine.entries import DiceText, Entry, Ref, Row
from rules.games.omnirole.combat.state import Harm, Nature

ScoreName = Literal["ST", "DX", "HT", "RE", "IN", "CH", "AP", "LF", "ED"]
MOST = 1_000_000


class CreatureGroup(Entry):
    """A `hold` follows its paws: a hug grapples, and a pounce also fells."""

    kind = "creature-group"
    plural = "Creature groups"

    nature: Nature = Field(default="living", title="Hurt as")
    hold: Literal["hug", "pounce"] | None = None


class Score(Row):
    """LF and ED add twice the creature's HT to their `dice`, unless it has no HT."""

    score: ScoreName
    dice: DiceText
    average: int = Field(ge=0, le=MOST)
    per_order: float = Field(default=0, ge=0, le=1000)


class Strike(Row):
    """One with no `value` needs no check. With a `weapon`, damage follows a rolled ST or DX."""

    name: str = Field(min_length=1, max_length=60)
    times: int = Field(default=1, ge=1, le=20)
    value: int | None = Field(default=None, ge=0, le=1000)
    damage: DiceText
    harm: Harm = Field(default="crushing", title="Type")
    level: DiceText | None = Field(default=None, title="Skill level")
    per_order: int = Field(default=0, ge=0, le=100)
    at: int | None = Field(default=None, title="At code")
    par: int | None = Field(default=None, title="Par code")
    dodge_dm: int = Field(default=0, title="Dodge DM")
    reach: int | None = Field(default=None, ge=1, le=10_000, title="Range")
    weapon: Annotated[str, Ref("melee-weapon")] | None = None
    poisonous: bool = False
    repeats: Literal["head", "two-orders"] | None = Field(default=None, title="Once for each")
    note: str = Field(default="", max_length=300)


class Power(Row):
    """A spell or a skill that it has by nature. As an action it takes 1 AP and no ED."""

    name: str = Field(min_length=1, max_length=60)
    value: int = Field(ge=0, le=1000)
    per_order: int = Field(default=0, ge=0, le=100)
    spell: Annotated[str, Ref("spell")] | None = None
    passive: bool = Field(default=False, title="Not an action")


class Creature(Entry):
    """Whatever goes `per_order` is added once for each order of an elemental or a spirit."""

    kind = "creature"
    plural = "Creatures"

    realm: Literal["real", "fantasy"] = "fantasy"
    groups: tuple[Annotated[str, Ref("creature-group")], ...] = ()
    scores: tuple[Score, ...] = Field(
        min_length=1,
        max_length=9,
        title="Scores (rolled LF and ED add 2 × HT)",
    )
    speed: int = Field(default=5, ge=0, le=1000, title="SL")
    size: float = Field(default=1, ge=0.01, le=1000, title="Size as a target, in metres")
    movement: str = Field(default="", max_length=200)
    dodge: int = Field(default=0, ge=0, le=1000)
    dodge_level: DiceText | None = Field(default=None, title="Dodge skill level")
    dodge_per_order: int | None = Field(default=None, ge=0, le=100)
    protection: int = Field(default=0, ge=0, le=1000)
    protection_per_order: float | None = Field(default=None, ge=0, le=100)
    defence_dm: int | None = Field(default=None, ge=-500, le=500, title="Defence DM")
    attacker_dm: int | None = Field(default=None, ge=-500, le=500, title="DM to hit it")
    magic_resistance: int | None = Field(default=None, ge=0, le=100, title="Magic resistance level")
    pain_resistance: int | None = Field(default=None, ge=0, le=100)
    morale: int | None = Field(default=None, ge=0, le=1000)
    regeneration: int | None = Field(default=None, ge=0, le=1000, title="LF regained each turn")
    immune: tuple[Harm, ...] = Field(default=(), title="Unharmed by")
    attacks: tuple[Strike, ...] = Field(default=(), max_length=20)
    poison: str = Field(default="", max_length=300, title="Poison, on a failed HT check")
    powers: tuple[Power, ...] = Field(default=(), max_length=30)
    abilities: str = Field(default="", max_length=2000)

    @model_validator(mode="after")
    def _alive(self) -> Self:
        names = [each.score for each in self.scores]
        if "LF" not in names or len(set(names)) < len(names):
            raise ValueError("Give it LF, and each score only once.")
        return self

    @property
    def has_order(self) -> bool:
        return any(each.per_order for each in self.scores)


class Change(Row):
    score: Literal["ST", "DX", "HT", "RE"]
    percent: int = Field(default=100, ge=1, le=1000)
    plus: int = Field(default=0, ge=-100, le=100)


class WereForm(Entry):
    """Its true form is the best of its `animal`. Its mixed form changes a humanoid."""

    kind = "were-form"
    plural = "Were-beasts"

    animal: Annotated[str, Ref("creature")]
    changes: tuple[Change, ...] = Field(default=(), title="Mixed form")
    attacks: tuple[str, ...] = Field(default=(), title="Animal’s attacks kept in mixed form")
    speed: int = Field(default=0, ge=0, le=100, title="SL added in mixed form")
    pain_resistance: int = Field(default=0, ge=0, le=100)
    regeneration: int = Field(default=22, ge=0, le=1000, title="LF regained each turn")


class DemonGift(Entry):
    """What only a demon can buy."""

    kind = "demon-gift"
    plural = "Demons’ gifts"

    points: int = Field(ge=0, le=10_000)
    tireless: bool = Field(default=False, title="Takes away ED")


KINDS = (Creature, CreatureGroup, WereForm, DemonGift)
