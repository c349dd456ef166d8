"""The tables of hits, toxins and reactions, and the creatures that a referee enters."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.entries import Band, Covers, Entry, Ref, Row
from rules.games.universe.gear.state import Damage
from rules.games.universe.kinds import SkillSlug

Physical = Literal["strength", "endurance", "dexterity", "agility"]
Composition = Literal["humanoid", "mammalian", "terran-like", "protein", "carbon", "non-carbon"]
Size = Literal["minuscule", "very-small", "small", "man-size", "large", "one-hex"]
InteractionSlug = Annotated[str, Ref("interaction")]


class Hit(Band):
    points: int = Field(ge=0, le=100, title="Points lost")
    characteristic: Physical | None = Field(None, title="From")
    one: int = Field(0, ge=0, le=20, title="Armor result, 1 shot")
    two: int = Field(0, ge=0, le=20, title="2 shots")
    few: int = Field(0, ge=0, le=20, title="3–4 shots")
    many: int = Field(0, ge=0, le=20, title="5 or more")
    damage: Literal["superficial", "light", "heavy", "partial", "total"] | None = Field(
        None, title="Damage to equipment"
    )

    def armor(self, shots: int) -> int:
        return (
            self.many if shots > 4 else self.few if shots > 2 else (self.one, self.two)[shots - 1]
        )

    @property
    def grade(self) -> Damage:
        return self.damage or ""


class HitTable(Entry):
    kind = "hit-table"
    plural = "Hit tables"

    rows: Annotated[tuple[Hit, ...], Covers()] = Field(title="Results")


class Convalescence(Band):
    days: int = Field(ge=1, le=1000, title="Days for each point")


class HealingTable(Entry):
    kind = "healing-table"
    plural = "Healing tables"

    rows: Annotated[tuple[Convalescence, ...], Covers()] = Field(title="Points lost")


class FireModifier(Entry):
    kind = "fire-modifier"
    plural = "Fire modifiers"

    value: int = Field(ge=-200, le=200, title="Added to the hit chance")


class RoundAction(Entry):
    kind = "round-action"
    plural = "Actions in a round"

    hexes: int | None = Field(None, ge=0, le=20, title="Hexes of movement (blank for a round)")
    told: bool = Field(False, title="Only announced in a fight, for the referee to judge")


class Dose(Row):
    composition: Composition = Field(title="Composition")
    effect: Literal["passing-hits", "combat-hits", "stun", "poison", "rage", "daze"] = Field(
        title="Effect"
    )
    strength: int = Field(0, ge=0, le=100, title="Strength")


class Toxin(Entry):
    kind = "toxin"
    plural = "Toxins"

    doses: tuple[Dose, ...] = Field(max_length=6, title="Effects (none on any other body)")


class Creature(Entry):
    kind = "creature"
    plural = "Creatures"

    warning: str = Field("", max_length=500, title="What is noticed before it is seen")
    combat: int = Field(ge=1, le=99, title="Combat Rating")
    agility: int = Field(ge=0, le=99, title="Agility")
    aggression: int = Field(ge=1, le=12, title="Aggression")
    initiative: int = Field(ge=0, le=99, title="Initiative Percentage")
    intelligence: int = Field(0, ge=0, le=12, title="Intelligence (0 for a beast)")
    composition: Composition = Field("terran-like", title="Composition")
    size: Size = Field("man-size", title="Size")
    projectile: int = Field(0, ge=0, le=10, title="Natural projectile armor")
    beam: int = Field(0, ge=0, le=10, title="Natural beam armor")
    venom: Annotated[str, Ref("toxin")] | None = Field(None, title="Toxin in its bite")
    number: int = Field(1, ge=1, le=20, title="Usual number")
    rarity: Literal["common", "rare", "unique"] = Field("common", title="Rarity")
    habitats: tuple[str, ...] = Field((), max_length=12, title="Terrain features (blank for any)")
    powers: str = Field("", max_length=1000, title="Powers, for the referee to apply")


class Training(Row):
    skill: SkillSlug = Field(title="Skill")
    level: int = Field(ge=1, le=9, title="Level")


class Opponent(Entry):
    kind = "opponent"
    plural = "Ready-made opponents"

    body: int = Field(ge=1, le=12, title="Each physical characteristic")
    leadership: int = Field(5, ge=1, le=12, title="Leadership")
    aggression: int = Field(5, ge=1, le=12, title="Aggression")
    mind: int = Field(2, ge=0, le=6, title="Mental Power")
    skills: tuple[Training, ...] = Field((), max_length=20, title="Skills")
    weapons: tuple[Annotated[str, Ref("weapon")], ...] = Field((), max_length=9, title="Weapons")
    attire: tuple[Annotated[str, Ref("attire")], ...] = Field((), max_length=9, title="Attire")


class Interaction(Entry):
    kind = "interaction"
    plural = "Creature interactions"


class CreatureReaction(Entry):
    """The fields after `totals` are the party's strategies."""

    kind = "creature-reaction"
    plural = "Creature reactions"

    totals: tuple[int, ...] = Field((), title="On d10 + Aggression")
    thoughtful: bool = Field(False, title="An intelligent creature communicates instead")
    attack: InteractionSlug = Field(title="The party attacks")
    maneuver: InteractionSlug = Field(title="It maneuvers")
    watch: InteractionSlug = Field(title="It watches warily")
    ignore: InteractionSlug = Field(title="It ignores the creature, or is unaware")
    flee: InteractionSlug = Field(title="It flees")
    communicate: InteractionSlug = Field(title="It communicates")


class Attitude(Band):
    word: str = Field(min_length=1, max_length=40, title="Key word")
    text: str = Field(min_length=1, max_length=300, title="Behavior")


class AttitudeTable(Entry):
    kind = "npc-reaction-table"
    plural = "NPC reaction tables"

    rows: Annotated[tuple[Attitude, ...], Covers()] = Field(title="Reaction numbers")


class Shift(Entry):
    kind = "reaction-shift"
    plural = "Reaction shifts"

    lines: int = Field(ge=-10, le=10, title="Lines friendlier (negative for hostile)")


KINDS: tuple[type[Entry], ...] = (
    HitTable,
    HealingTable,
    FireModifier,
    RoundAction,
    Toxin,
    Creature,
    Opponent,
    Interaction,
    CreatureReaction,
    AttitudeTable,
    Shift,
)
