"""Spells, the circles and shades that sort them, talismans, and the tables of what goes wrong."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.entries import Band, Covers, DiceText, Entry, Ref, Row


class Circle(Entry):
    kind = "spell-circle"
    plural = "Spell circles"

    number: int = Field(ge=1, le=20, title="Circle")
    target: int = Field(ge=2, le=30, title="Throw to cast or study")
    disposable_focus: int = Field(ge=0, title="Disposable focus (Cr)")
    rechargeable_focus: int = Field(ge=0, title="Rechargeable focus (Cr)")
    research_cost: int = Field(ge=0, title="Research (Cr)")
    research_weeks: int = Field(ge=0, title="Research (weeks)")
    library: int = Field(ge=0, title="Least library or workshop (Cr)")


class Shade(Entry):
    kind = "spell-shade"
    plural = "Shades of magic"

    corrupts: Literal["never", "when-misused", "always"] = Field(title="Corrupts")


class NamedRoll(Row):
    label: str = Field(title="For")
    dice: DiceText = Field(title="Dice")


class SpellRoll(NamedRoll):
    per_level: bool = Field(default=False, title="Per Sorcery level")
    gives: Literal["damage", "damage-if-resisted", "rest"] | None = Field(
        default=None, title="Applied in a fight as"
    )


class Resistance(Row):
    characteristic: Annotated[str, Ref("characteristic")] = Field(title="Characteristic")
    target: int = Field(title="Target")
    halves: bool = Field(default=False, title="Success halves the damage")


class Circumstance(Row):
    when: str = Field(title="When")
    value: int = Field(title="DM")


class SpellOutcome(Band):
    text: str = Field(title="Result")


class Spell(Entry):
    kind = "spell"
    plural = "Spells"

    circle: Annotated[str, Ref("spell-circle")] = Field(title="Circle")
    shade: Annotated[str, Ref("spell-shade")] = Field(title="Shade")
    range: str | None = Field(default=None, title="Range")
    duration: str | None = Field(default=None, title="Duration")
    rolls: tuple[SpellRoll, ...] = Field(default=(), title="Rolled when it works")
    resisted: Resistance | None = Field(default=None, title="Resisted by")
    circumstances: tuple[Circumstance, ...] = Field(default=(), title="DMs to cast")
    outcomes: Annotated[tuple[SpellOutcome, ...], Covers()] | None = Field(
        default=None, title="Outcome on 2D plus Effect"
    )
    retry_dm: int = Field(default=0, title="DM to the outcome per earlier failure")


class Talisman(Entry):
    kind = "talisman"
    plural = "Talismans"

    bonus: int = Field(title="DM to cast")
    circle: Annotated[str, Ref("spell-circle")] = Field(title="As hard to make as")
    cost: int = Field(ge=0, title="Cost to make (Cr)")
    days: int = Field(ge=0, title="Days to make")


class ScoreChange(Row):
    characteristic: Annotated[str, Ref("characteristic")] | None = Field(
        default=None, title="Characteristic (blank for a random one)"
    )
    change: Literal["lose", "gain", "set", "divide"] = Field(title="Change")
    amount: DiceText = Field(title="Amount")


class Misfortune(Band):
    name: str = Field(title="Result")
    effect: str = Field(title="Effect")
    rolls: tuple[NamedRoll, ...] = Field(default=(), title="Rolls")
    changes: tuple[ScoreChange, ...] = Field(default=(), title="Characteristics")
    ages: DiceText | None = Field(default=None, title="Years aged")
    corruption: DiceText | None = Field(default=None, title="Corruption")
    lasting: bool = Field(default=False, title="Noted on the sheet")
    stops_casting: bool = Field(default=False, title="Stops casting")
    forgets_spell: bool = Field(default=False, title="Loses a spell")
    mutates: bool = Field(default=False, title="Roll a mutation")
    sheds_mutation: bool = Field(default=False, title="Undoes a mutation")


Purpose = Literal["mishaps", "weaknesses", "mutations"]


class SorceryTable(Entry):
    kind = "sorcery-table"
    plural = "Sorcery tables"

    purpose: Purpose = Field(title="Rolled for")
    rows: Annotated[tuple[Misfortune, ...], Covers("d66")] = Field(title="D66")
