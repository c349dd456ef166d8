"""What a campaign may set differently."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.engine.fields import signed
from rules.engine.options import Options, Shown
from rules.engine.rulebook import Rulebook
from rules.games.aspects.downtime.state import DowntimeOptions
from rules.games.aspects.harm.state import HarmOptions
from rules.games.aspects.kinds import MOST_TECH_LEVEL
from rules.games.aspects.linked.state import LinkedOptions

DiceName = Literal["4d7", "3d6", "2d6", "8d4", "d10", "d20", "d100"]

_CHECKS = Shown("Checks")
_SETTING = Shown("Setting")
_SCORES = Shown("New heroes: scores")
_METHODS = Shown(
    _SCORES.group,
    {"either": "Chosen or rolled, as the player likes", "chosen": "Chosen", "rolled": "Rolled"},
)
_LIFE = Shown("New heroes: life path")
_OUTSET = Shown("New heroes: setting out")


class BookOptions(Options):
    dice: Annotated[DiceName, _CHECKS] = Field(
        default="4d7", title="Dice", description="The dice that every check is rolled with."
    )
    modifiers_on_sigma: Annotated[bool, _CHECKS] = Field(
        default=False,
        title="Add modifiers to σ",
        description="Modifiers move σ itself, within ±4. Difficulty stays on the total.",
    )
    tie_fails: Annotated[bool, _CHECKS] = Field(
        default=False,
        title="A Tie fails",
        description="A check must reach the success number; one short is not enough.",
    )
    exploding: Annotated[bool, _CHECKS] = Field(
        default=False,
        title="Exploding dice",
        description="A die that shows its top face is rolled again and added.",
    )
    untrained: Annotated[bool, _CHECKS] = Field(
        default=True,
        title="Allow untrained attempts",
        description="A hero may try a knowledge area that is not on the sheet, at −3.",
    )
    tech_level: Annotated[int, _SETTING] = Field(
        default=2,
        ge=0,
        le=MOST_TECH_LEVEL,
        title="Tech level",
        description="Where new heroes start: 1 is bronze and iron, 2 sail, 8 our own day.",
    )
    score_method: Annotated[Literal["either", "chosen", "rolled"], _METHODS] = Field(
        default="either",
        title="Scores are",
        description="How a new hero comes by aspects and characteristics.",
    )
    score_dice: Annotated[DiceName, _SCORES] = Field(
        default="4d7",
        title="Dice for rolled scores",
        description="Each rolled score is the σ of these dice.",
    )
    lowest_score: Annotated[int, _SCORES] = Field(
        default=-2,
        ge=-4,
        le=4,
        title="Lowest score",
        description="No score of a new hero is lower.",
    )
    highest_score: Annotated[int, _SCORES] = Field(
        default=3,
        ge=-4,
        le=4,
        title="Highest score",
        description="No score of a new hero is higher.",
    )
    aspect_sum: Annotated[int, _SCORES] = Field(
        default=4,
        ge=-16,
        le=16,
        title="Aspects add up to",
        description="The sum of a new hero's four aspects.",
    )
    characteristic_sum: Annotated[int, _SCORES] = Field(
        default=6,
        ge=-48,
        le=48,
        title="Characteristics add up to",
        description="The sum of a new hero's twelve characteristics.",
    )
    childhood_areas: Annotated[int, _LIFE] = Field(
        default=3,
        ge=0,
        le=12,
        title="Childhood knowledge areas",
        description="A child learns this many at level 0, plus their Mental score.",
    )
    least_childhood_areas: Annotated[int, _LIFE] = Field(
        default=2,
        ge=1,
        le=12,
        title="Fewest childhood areas",
        description="However low their Mental score, a child learns this many.",
    )
    starting_age: Annotated[int, _LIFE] = Field(
        default=14,
        ge=6,
        le=100,
        title="Childhood ends at",
        description="The age at which the life path begins.",
    )
    periods: Annotated[int, _LIFE] = Field(
        default=6,
        ge=0,
        le=12,
        title="Most periods",
        description="How many periods a hero may spend in careers.",
    )
    period_years: Annotated[int, _LIFE] = Field(
        default=2,
        ge=1,
        le=10,
        title="Years in a period",
        description="How much older each period makes a hero.",
    )
    period_competencies: Annotated[int, _LIFE] = Field(
        default=2,
        ge=0,
        le=4,
        title="Competencies in a period",
        description="How many different competencies gain a level in each period.",
    )
    highest_area: Annotated[int, _LIFE] = Field(
        default=3,
        ge=1,
        le=4,
        title="Highest knowledge area",
        description="The level at which a new hero's knowledge areas stop.",
    )
    highest_competency: Annotated[int, _LIFE] = Field(
        default=2,
        ge=1,
        le=4,
        title="Highest competency",
        description="The level at which a new hero's competencies stop.",
    )
    partings: Annotated[bool, _LIFE] = Field(
        default=True,
        title="Careers leave connections",
        description="Leaving a career calls for a Social check, which makes a friend or a foe.",
    )
    gear: Annotated[int, _OUTSET] = Field(
        default=5,
        ge=0,
        le=20,
        title="Pieces of gear",
        description="The most that a new hero may take.",
    )
    treasure: Annotated[int, _OUTSET] = Field(
        default=2,
        ge=0,
        le=100,
        title="Treasure",
        description="A new hero has this much, plus their Social score.",
    )
    least_treasure: Annotated[int, _OUTSET] = Field(
        default=0,
        ge=0,
        le=100,
        title="Least Treasure",
        description="However low their Social score, a new hero has this much.",
    )
    traits: Annotated[int, _OUTSET] = Field(
        default=2, ge=0, le=5, title="Traits", description="How many traits the wizard asks for."
    )
    goals: Annotated[int, _OUTSET] = Field(
        default=1, ge=0, le=3, title="Goals", description="How many goals the wizard asks for."
    )

    @model_validator(mode="after")
    def _sums_can_be_met(self) -> Self:
        if self.lowest_score > self.highest_score:
            raise ValueError("The lowest score cannot be above the highest.")
        sums = (("aspects", 4, self.aspect_sum), ("characteristics", 12, self.characteristic_sum))
        for name, count, wanted in sums:
            least, most = count * self.lowest_score, count * self.highest_score
            if not least <= wanted <= most:
                raise ValueError(
                    f"With those lowest and highest scores, the {count} {name} must add up to "
                    f"between {signed(least)} and {signed(most)}."
                )
        return self

    def warnings(self) -> list[str]:
        cautions = {
            "2d6 suits only low modifiers: a hero with +8 cannot fail a Difficult check.": (
                self.dice == "2d6"
            ),
            "Adding modifiers to σ suits only low modifiers: a hero with +5 can never fail.": (
                self.modifiers_on_sigma
            ),
            "On 8d4 nine rolls in ten explode, which makes every check much easier.": (
                self.exploding and self.dice == "8d4"
            ),
            "With no periods, new heroes know only what they learned as children.": (
                self.periods == 0
            ),
        }
        return [caution for caution, applies in cautions.items() if applies]


class AspectsOptions(DowntimeOptions, HarmOptions, LinkedOptions, BookOptions):
    """The settings page lists them from the last base to the first."""


Rules = Rulebook[AspectsOptions]
