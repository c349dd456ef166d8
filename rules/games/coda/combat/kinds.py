"""The kinds of entry behind fights and hazards. Damage is a number of d6 and a bonus."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.entries import DiceText, Entry, Ref, Row
from rules.engine.fields import signed
from rules.games.coda.kinds import AttributeSlug, EdgeSlug
from rules.games.coda.options import Era

SizeSlug = Annotated[str, Ref("size")]
SettingSlug = Annotated[str, Ref("energy-setting")]


class Harmful(Entry):
    dice: int = Field(default=0, ge=0, le=50, title="Damage, in d6")
    bonus: int = Field(default=0, title="Added to damage")

    @property
    def damage(self) -> str:
        return f"{self.dice}d6{signed(self.bonus) if self.bonus else ''}"


class Weapon(Harmful):
    """One with a `parry` bonus is used hand to hand, and one with `ranges` at a distance."""

    kind = "weapon"
    plural = "Weapons"

    skill: str
    era: Era | None = None
    size: SizeSlug = "medium"
    parry: int | None = Field(default=None, title="Parry bonus")
    ranges: tuple[Annotated[int, Field(ge=1)], ...] = Field(
        default=(), max_length=5, title="Yards: point blank, short, medium, long, each further step"
    )
    muscle: bool = Field(default=True, title="Adds the Strength modifier")
    accuracy: int = Field(default=0, title="Added to attacks")
    quick: bool = Field(default=False, title="Extra actions cost −4")
    blunt: bool = Field(default=False, title="Stuns without a called shot")
    bars: tuple[Annotated[str, Ref("maneuver")], ...] = Field(
        default=(), title="Cannot be used for"
    )
    rounds: int = Field(default=0, ge=0, title="Rounds or charges")
    spends: int = Field(default=0, ge=0, title="Spent on a shot, if not the usual")
    reload: int = Field(default=1, ge=1, le=5, title="Actions to reload")
    fading_dice: int = Field(default=0, ge=0, title="d6 lost with each range step")
    fading: int = Field(default=0, ge=0, title="Damage lost with each range step")
    settings: tuple[SettingSlug, ...] = ()
    modes: tuple[Annotated[str, Ref("fire-mode")], ...] = Field(
        default=(), title="Other ways to fire"
    )
    launches: bool = Field(default=False, title="Fires grenades")
    sights: bool = Field(default=False, title="Aiming is worth +5 past Short range")
    disarms: int = Field(default=0, title="Added to disarm")
    pierces: tuple[int, ...] = Field(default=(), max_length=3, title="AR ignored, by degree")
    rends: tuple[int, ...] = Field(
        default=(), max_length=3, title="Added against the unarmored, by degree"
    )
    both_hands: bool = Field(default=False, title="Pierces and rends only in two hands")
    ambush: int = Field(default=1, ge=1, title="Damage multiplier against the surprised")
    craft: int | None = Field(default=None, ge=1, le=5, title="Creation Difficulty")


class EnergySetting(Harmful):
    kind = "energy-setting"
    plural = "Energy settings"

    charges: int = Field(ge=1)
    kills: bool = False
    stun: int = Field(default=0, ge=0, title="Stamina TN against the stun")
    minutes: int = Field(default=0, ge=0, title="Minutes unconscious")


class FireMode(Harmful):
    """Its figures stand in for the weapon's own."""

    kind = "fire-mode"
    plural = "Ways to fire"

    spends: int = Field(default=1, ge=1, title="Rounds spent")
    ranges: tuple[Annotated[int, Field(ge=1)], ...] = Field(
        default=(), max_length=5, title="Yards, if not the weapon's"
    )
    fading_dice: int = Field(default=0, ge=0, title="d6 lost with each range step")
    fading: int = Field(default=0, ge=0, title="Damage lost with each range step")
    steady: bool = Field(default=False, title="Counts as a single shot")


class Grenade(Harmful):
    kind = "grenade"
    plural = "Grenades"

    radii: tuple[Annotated[int, Field(ge=1)], ...] = Field(
        default=(2,), min_length=1, max_length=5, title="Yards to the edge of each ring"
    )
    fading: int = Field(default=0, ge=0, title="Damage lost with each ring, besides 1d6")
    stuns: tuple[SettingSlug, ...] = Field(default=(), title="Stun in each ring")
    cloud: Literal["flash", "smoke", "tear gas"] | None = Field(default=None, title="Gives off")


class Armor(Entry):
    kind = "armor"
    plural = "Armor"

    era: Era | None = None
    rating: int = Field(ge=0, title="AR")
    swiftness: int = Field(default=0, le=0, title="Swiftness tests")
    plate: bool = Field(default=False, title="Cannot be pierced")
    against_clubs: int = Field(default=0, ge=0, title="Added AR against clubs")
    craft: int | None = Field(default=None, ge=1, le=5, title="Creation Difficulty")


class Shield(Entry):
    kind = "shield"
    plural = "Shields"

    bonus: int = Field(title="Defense and parry bonus")
    missiles_only: bool = Field(default=False, title="Only against ranged attacks")


class Cover(Entry):
    kind = "cover"
    plural = "Cover"

    hardness: int = Field(ge=0, title="Hardness")
    points: int = Field(ge=1, title="Damage that destroys it")


class Maneuver(Entry):
    """One with a `trait` is open only to those who have it, and grows with its upgrades."""

    kind = "maneuver"
    plural = "Maneuvers"

    cost: int = Field(ge=0, le=5, title="Actions")
    attack: int = Field(default=0, title="Added to the attack")
    damage: int = Field(default=0, title="Added to damage")
    ranged: bool = Field(default=False, title="Also at a distance")
    trait: Annotated[str, Ref("combat-trait")] | None = None
    skills: tuple[str, ...] = Field(default=(), title="Only with")
    target: int = Field(default=0, title="Added to the TN")
    reach: int = Field(default=0, ge=0, title="Reach, in yards, if longer")
    per_upgrade: int = Field(default=0, title="Damage added by each upgrade")
    times: float = Field(default=1, ge=0, le=10, title="Damage multiplier")
    knocks_out: int = Field(default=0, ge=0, title="Stamina TN to stay conscious")
    opening: int = Field(default=0, title="Added to the next attack, after a hit")


class CombatAction(Entry):
    kind = "combat-action"
    plural = "Combat actions"

    cost: int = Field(ge=0, le=5, title="Actions")


class Location(Entry):
    """`dice` are the extra d6 of a plain, a Superior and an Extraordinary Success, in all."""

    kind = "called-shot"
    plural = "Called shots"

    target: int = Field(title="TN")
    dice: tuple[int, ...] = Field(min_length=3, max_length=3, title="Extra d6, by degree")
    bleeding: float = Field(default=0, ge=0, title="Wound levels a round, from a Superior Success")
    worst: Literal["crippled", "dead"] | None = Field(default=None, title="Extraordinary Success")


class Fear(Entry):
    kind = "fear"
    plural = "Fear effects"

    margin: int = Field(ge=0, title="Beaten by, from")
    penalty: int = Field(le=0)
    freezes: bool = Field(default=False, title="Loses a round")
    routs: bool = Field(default=False, title="Out of the fight")


class Stride(Entry):
    """Named by the slug of its size."""

    kind = "stride"
    plural = "Movement and reach"

    walk: float = Field(gt=0, title="Yards an action")
    reach: int = Field(ge=1, title="Reach, in yards")
    dice: int = Field(ge=0, title="Natural weapon, in d6")
    bonus: int = Field(default=0, title="Added to a natural weapon")


class Load(Entry):
    kind = "load"
    plural = "Encumbrance"

    physical: int = Field(le=0, title="Physical tests")
    weariness: int = Field(ge=0, title="Added to the TN of weariness tests")
    pace: float = Field(ge=0, le=1, title="Share of the usual pace")
    bars: tuple[Annotated[str, Ref("combat-action")], ...] = Field(default=(), title="Rules out")


class Exertion(Entry):
    kind = "exertion"
    plural = "Weariness rates"

    base: int = Field(ge=1, title="Minutes to the first test")
    interval: int = Field(ge=1, title="Minutes between tests")


class Fire(Harmful):
    kind = "fire"
    plural = "Fires"

    target: int = Field(title="Swiftness TN")


class Symptom(Row):
    """With neither an `attribute` nor a `state`, the amount is damage."""

    amount: DiceText
    attribute: AttributeSlug | None = None
    state: Literal["paralysis", "death"] | None = None


class Toxin(Entry):
    kind = "toxin"
    plural = "Toxins"

    onset: str
    potency: int = Field(ge=0, title="Potency, added to TN 7")
    treatment: int = Field(ge=0, title="Treatment TN")
    stages: DiceText | None = Field(default=None, title="Stages (blank while exposed)")
    symptoms: tuple[Symptom, ...] = Field(min_length=1, title="Effects")


class Score(Row):
    attribute: AttributeSlug
    score: int = Field(ge=0)


class Knack(Row):
    skill: str
    ranks: int = Field(ge=1)


class Raise(Row):
    figure: Literal["stamina", "swiftness", "willpower", "wisdom", "health"]
    amount: int


class Foe(Entry):
    """A stat block. Its scores already include its size."""

    kind = "foe"
    plural = "Foes and creatures"

    era: Era | None = None
    size: SizeSlug = "medium"
    scores: tuple[Score, ...]
    raised: tuple[Raise, ...] = Field(default=(), title="Adjustments")
    skills: tuple[Knack, ...] = ()
    edges: tuple[EdgeSlug, ...] = ()
    courage: int = Field(default=0, ge=0)
    gear: tuple[str, ...] = ()
    natural: str = Field(default="", max_length=60, title="Natural weapon")
    hide: int = Field(default=0, ge=0, title="Natural armor")
    extra_actions: int = Field(default=0, ge=0, le=5)
    target: int = Field(default=5, ge=0, title="TN, and experience for beating it")


KINDS = (
    Weapon,
    EnergySetting,
    FireMode,
    Grenade,
    Armor,
    Shield,
    Cover,
    CombatAction,
    Maneuver,
    Location,
    Fear,
    Stride,
    Load,
    Exertion,
    Fire,
    Toxin,
    Foe,
)
