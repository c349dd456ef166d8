from typing import Literal

from pydantic import Field

from rules.engine.entries import Entry, Row
from rules.games.universe.kinds import CharacteristicSlug, SkillSlug

FormulaName = Literal[
    "usual",
    "stalking",
    "ambush",
    "conversation",
    "forecast",
    "gambling",
    "gambling-informal",
    "gambling-duel",
    "survival",
    "mind-control",
    "psionic-boost",
    "psychokinesis",
]


class Difficulty(Entry):
    """A base chance for what no task covers."""

    kind = "difficulty"
    plural = "Difficulties"

    base: int = Field(ge=-500, le=500, title="Base chance")


class Factor(Row):
    """A number that the table supplies, each point of which moves the chance."""

    label: str = Field(min_length=1, max_length=80, title="Asks for")
    each: int = Field(ge=-100, le=100, title="Chance for each point")
    least: int = Field(0, ge=-99, le=0, title="At least")
    most: int = Field(12, ge=1, le=9999, title="At most")
    usual: int = Field(0, ge=0, le=9999, title="Usually")
    squared: bool = Field(False, title="Squared first")
    skilled: bool = Field(False, title="Counts only for the skilled")


class Reading(Row):
    """What a roll means. In `text`, # stands for `each` for every `per` points of margin."""

    margin: int | None = Field(None, ge=-999, le=999, title="From a margin of")
    who: Literal["anyone", "skilled", "unskilled"] = Field("anyone", title="For")
    roll: Literal["any", "odd", "even"] = Field("any", title="On a roll that is")
    text: str = Field(min_length=1, max_length=300, title="Result")
    told: str = Field("", max_length=300, title="The player is told")
    each: int | None = Field(None, ge=1, le=1000, title="# counts 1, or this much,")
    per: int | None = Field(None, ge=1, le=100, title="for each so many points, or part")

    def fits(self, roll: int, margin: int, *, skilled: bool) -> bool:
        return (
            (self.margin is None or margin >= self.margin)
            and self.who in ("anyone", "skilled" if skilled else "unskilled")
            and self.roll in ("any", "odd" if roll % 2 else "even")
        )

    def words(self, margin: int) -> str:
        if not self.per:
            return self.text
        steps = max(-(-abs(margin) // self.per), 1)
        return self.text.replace("#", str((self.each or 1) * steps))


class Task(Entry):
    kind = "task"
    plural = "Tasks"

    skill: SkillSlug = Field(title="Skill")
    base: int = Field(ge=-500, le=500, title="Base chance")
    formula: FormulaName = Field("usual", title="Formula")
    adds: CharacteristicSlug | None = Field(None, title="Adds, even unskilled")
    paired: SkillSlug | None = Field(None, title="Uses the lower level of the skill and")
    trained: bool = Field(False, title="Only for the skilled")
    unaided: bool = Field(False, title="Equipment adds nothing")
    not_with: str = Field("", max_length=40, title="Ignores equipment whose name holds")
    anyone_aided: bool = Field(False, title="Equipment helps the unskilled")
    harder: int = Field(0, ge=0, le=9, title="Levels lost")
    harder_when: str = Field("", max_length=80, title="When (always, if blank)")
    factors: tuple[Factor, ...] = Field((), max_length=6, title="Circumstances")
    minutes: float | None = Field(None, gt=0, le=10**6, title="Minutes taken")
    fixed_time: bool = Field(False, title="Success saves no time")
    grace: int = Field(0, ge=0, le=999, title="Still succeeds when missed by")
    slower: int = Field(0, ge=0, le=100, title="Each such point adds this much time (%)")
    secret: bool = Field(False, title="The referee rolls in secret")
    readings: tuple[Reading, ...] = Field((), max_length=12, title="Results (the first that fits)")
