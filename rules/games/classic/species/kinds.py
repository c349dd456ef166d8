"""Species and what they are made of: types, ecological subtypes, traits and mutations."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from rules.engine.entries import DiceText, Entry, Ref, Row
from rules.engine.notation import parse
from rules.engine.rulebook import Rulebook

HUMAN_DICE = "2d6"
HUMAN_MAXIMUM = 15
HUMAN_SPEED = 6.0

Diet = Literal["scavenger", "herbivore", "omnivore", "carnivore"]
Mode = Literal["land", "flying", "swimming", "climbing"]
CharacteristicRef = Annotated[str, Ref("characteristic")]
SkillRef = Annotated[str, Ref("skill")]
TraitRef = Annotated[str, Ref("trait")]


class SpeciesType(Entry):
    kind = "species-type"
    plural = "Species types"

    skills: tuple[SkillRef, ...] = Field(default=(), title="Skills at level 0")


class Subtype(Entry):
    kind = "subtype"
    plural = "Ecological subtypes"

    diet: Diet = Field(title="Diet")
    speed_modifier: int = Field(default=0, title="DM to a new species' speed")


class ScoreDice(Row):
    characteristic: CharacteristicRef = Field(title="Characteristic")
    dice: DiceText = Field(title="Dice")


class Speed(Row):
    mode: Mode = Field(title="Movement")
    metres: float = Field(ge=0, le=1000, title="Metres")


class SkillBonus(Row):
    skill: SkillRef = Field(title="Skill")
    value: int = Field(title="DM")


class Circumstance(Row):
    value: int = Field(title="DM")
    when: str = Field(title="Applies")


class Attack(Row):
    skill: SkillRef = Field(title="Skill")
    range: str = Field(title="Range")
    damage: DiceText = Field(title="Damage")


class Trait(Entry):
    kind = "trait"
    plural = "Species traits"

    scores: tuple[ScoreDice, ...] = Field(default=(), title="Characteristic dice")
    shift: int = Field(default=0, title="Added to one characteristic and its maximum")
    skills: tuple[SkillRef, ...] = Field(default=(), title="Skills at level 0")
    bonuses: tuple[SkillBonus, ...] = Field(default=(), title="DMs on every check of a skill")
    circumstances: tuple[Circumstance, ...] = Field(default=(), title="DMs that sometimes apply")
    armour: int = Field(default=0, ge=0, title="Natural armour")
    initiative: int = Field(default=0, title="Initiative DM")
    to_be_hit: int = Field(default=0, title="DM to attackers")
    attack: Attack | None = Field(default=None, title="Natural attack")
    speeds: tuple[Speed, ...] = Field(default=(), title="Speed, unless the species gives one")
    ignores_load: bool = Field(default=False, title="Full speed under a medium or heavy load")
    halved_on_land: CharacteristicRef | None = Field(default=None, title="Halved on land")
    life_support: float = Field(default=1, gt=0, title="Life support multiplier")
    standing: str = Field(default="", title="Name for Social Standing")
    psionics: Literal["innate", "barred"] | None = Field(default=None, title="Psionics")
    psionic_strength: int = Field(default=0, title="DM to Psionic Strength")
    excludes: tuple[Annotated[str, Ref("trait", mutual=True)], ...] = Field(
        default=(), title="Cannot be had with"
    )
    requires: tuple[TraitRef, ...] = Field(default=(), title="Needs")

    def clashes_with(self, other: "Trait") -> bool:
        return other.slug in self.excludes or self.slug in other.excludes


class SpeciesTrait(Row):
    trait: TraitRef = Field(title="Trait")
    characteristic: CharacteristicRef | None = Field(default=None, title="Characteristic")
    detail: str = Field(default="", title="Detail")


def highest_roll(dice: str) -> int:
    return parse(dice).bounds()[1]


class Species(Entry):
    """Its own `scores` and `speeds` stand in place of those that its traits would give."""

    kind = "species"
    plural = "Species"

    human: bool = Field(default=False, title="Offered in a humans-only campaign")
    type: Annotated[str, Ref("species-type")] = Field(title="Type")
    has_type_skills: bool = Field(default=True, title="Has the skills of its type")
    subtype: Annotated[str, Ref("subtype")] | None = Field(default=None, title="Evolved from")
    scores: tuple[ScoreDice, ...] = Field(default=(), title="Characteristic dice")
    traits: tuple[SpeciesTrait, ...] = Field(default=(), title="Traits")
    speeds: tuple[Speed, ...] = Field(default=(), title="Speeds")
    maturity: int = Field(default=18, ge=1, le=500, title="Age of maturity")
    aging_begins: int = Field(default=34, ge=1, le=1000, title="Age at which aging begins")
    aging_modifier: int = Field(default=0, title="DM on aging rolls")
    height: DiceText | None = Field(default=None, title="Height in centimetres")
    weight: DiceText | None = Field(default=None, title="Weight in kilograms")
    biology: str = Field(default="", title="Biology")
    names: Annotated[str, Ref("name-list")] = Field(title="Names")
    fantasy_names: Annotated[str, Ref("name-list")] | None = Field(
        default=None, title="Names in a fantasy setting"
    )

    @model_validator(mode="after")
    def _matures_before_aging(self) -> Self:
        if self.aging_begins <= self.maturity:
            raise ValueError("Aging must begin after the age of maturity.")
        return self

    def dice(self, rules: Rulebook[Any], characteristic: str) -> str:
        """What a new character rolls for it. Some dice can show 0, below the least score of 1."""
        if own := _dice_among(self.scores, characteristic):
            return own
        traits = [rules.find(Trait, held.trait) for held in self.traits]
        of_traits = tuple(score for trait in traits if trait for score in trait.scores)
        dice = _dice_among(of_traits, characteristic) or HUMAN_DICE
        shift = sum(self._shifts(rules, characteristic))
        return f"{dice}{shift:+d}" if shift else dice

    def maximum(self, rules: Rulebook[Any], characteristic: str) -> int:
        """Notable and Weak move the limit as far as they move the highest roll."""
        if not self._shifts(rules, characteristic):
            return HUMAN_MAXIMUM
        gap = highest_roll(self.dice(rules, characteristic)) - highest_roll(HUMAN_DICE)
        return max(HUMAN_MAXIMUM + gap, 1)

    def _shifts(self, rules: Rulebook[Any], characteristic: str) -> list[int]:
        named = (held.trait for held in self.traits if held.characteristic == characteristic)
        traits = (rules.find(Trait, slug) for slug in named)
        return [trait.shift for trait in traits if trait and trait.shift]


def _dice_among(scores: tuple[ScoreDice, ...], characteristic: str) -> str | None:
    return next((row.dice for row in scores if row.characteristic == characteristic), None)


class Mutation(Entry):
    """The book gives these in another game's terms, so they describe and change no roll."""

    kind = "mutation"
    plural = "Mutations"

    category: Literal["physical", "mental", "plant"] = Field(title="Category")
    drawback: bool = Field(default=False, title="Drawback")

    @property
    def group(self) -> str:
        return f"{self.category.capitalize()} {'drawback' if self.drawback else 'benefit'}"
