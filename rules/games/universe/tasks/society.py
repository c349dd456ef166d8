"""Conversation, price forecasts and gambling."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from rules.engine.checks import Check, Modifier, Odds, Result, Subject, total_of
from rules.engine.dice import Dice, Die
from rules.engine.entries import band_for
from rules.engine.fields import Field, Flag, Number, signed
from rules.engine.sheet import Fact
from rules.engine.time import counted
from rules.games.universe.gear.kinds import PriceTable
from rules.games.universe.kinds import Skill
from rules.games.universe.options import Rules
from rules.games.universe.rolling import FAILURE, SIDES, SUCCESS, tens
from rules.games.universe.sheet import PURSE, UniverseSheet
from rules.games.universe.tasks.formula import Effort, Formula, telling

MOST_BET = 1_000_000


class Conversation(Formula):
    def facts(self, rules: Rules, sheet: UniverseSheet) -> Mapping[str, int | str]:
        return {"spoken": max(sheet.level("diplomacy"), sheet.level("streetwise"))}

    def fields(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        note = "Diplomacy suits the local establishment and above, and Streetwise the rest."
        return [Flag("responds", "This skill suits their standing", default=True, help=note)]

    def expertise(self, effort: Effort) -> list[Modifier]:
        empathy, level = effort.fact("rating"), effort.level
        if not effort.skilled and not effort.fact("spoken"):
            return [Modifier("Empathy", empathy)]
        name = effort.rules.name(Skill, effort.task.skill)
        suited = Modifier(f"{name} {level}²", level**2)
        skill = suited if effort.situation["responds"] else Modifier(name, level)
        return [Modifier("Empathy, twice", 2 * empathy), skill]

    def read(self, effort: Effort, roll: int, margin: int) -> Sequence[Fact]:
        if margin >= 0:
            return [Fact("Reaction", counted(tens(margin), "friendly shift"))]
        shifts = -margin // 10
        return [Fact("Reaction", counted(shifts, "hostile shift") if shifts else "unchanged")]


class Forecast(Formula):
    """The price is always rolled, so that an amendment needs no new die."""

    def finish(self, effort: Effort, result: Result, dice: Dice) -> Result:
        face = dice.roll(SIDES)
        spoken = result.outcome.success or result.total % 2 == 1
        result = replace(result, dice=(*result.dice, Die(SIDES, face, kept=False)))
        tables = effort.rules.all(PriceTable)
        if not spoken or not tables:
            return telling(result, "No forecast could be made.")
        percent = band_for(tables[0].rows, face).percent
        return telling(result, f"It should fetch {percent}% of its list price.")


@dataclass(frozen=True)
class Gambling(Formula):
    """`watch` is the other side's Intelligence and Gambling together."""

    watch: int
    least_bet: int = 1
    most_bet: int = MOST_BET

    def fields(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        return [
            Number(
                "bet",
                "Bet, in Mils",
                self.least_bet,
                self.most_bet,
                default=10,
                help="For each point of margin.",
            ),
            Flag("cheating", "Cheat", help="Doubles your level. An even roll may be noticed."),
            Number(
                "watch",
                "Their Intelligence and Gambling",
                0,
                30,
                default=self.watch,
                help="Added together, for spotting a cheat.",
                folded=True,
            ),
        ]

    def expertise(self, effort: Effort) -> list[Modifier]:
        if not effort.skilled:
            return []
        *rating, _ = super().expertise(effort)
        return [*rating, Modifier("Gambling", effort.level * (1 + effort.given("cheating")))]

    def settle(self, effort: Effort, sheet: UniverseSheet, result: Result, dice: Dice) -> list[str]:
        won = result.margin * effort.given("bet")
        owed = max(-won - sheet.money, 0)
        sheet.money += won + owed
        said = [f"{'Won' if won > 0 else 'Lost'} {PURSE.show(abs(won))}."] if won else []
        if owed:
            said.append(f"{PURSE.show(owed)} of that cannot be paid.")
        if effort.given("cheating") and result.total % 2 == 0:
            seen = dice.roll(10) + dice.roll(10) < effort.given("watch") - effort.level
            said.append("The cheating is noticed." if seen else "The cheating goes unnoticed.")
        return said


@dataclass(frozen=True)
class _Duel:
    """Both roll and add, and the higher takes the difference. A draw counts as a success."""

    modifiers: tuple[Modifier, ...]
    throw = "Your d100 against theirs, the higher winning"

    def odds(self) -> Odds:
        edge = total_of(self.modifiers)
        wins = sum(min(max(own + edge, 0), SIDES) for own in range(1, SIDES + 1))
        chance = Fraction(wins, SIDES**2)
        return Odds({end: p for end, p in ((FAILURE, 1 - chance), (SUCCESS, chance)) if p})

    def roll(self, dice: Dice) -> Result:
        own, theirs = dice.roll(SIDES), dice.roll(SIDES)
        margin = own + total_of(self.modifiers) - theirs
        thrown = (Die(SIDES, own), Die(SIDES, theirs, kept=False))
        outcome = SUCCESS if margin >= 0 else FAILURE
        facts = (Fact("Margin", signed(margin)),)
        return Result(thrown, self.modifiers, own, outcome, margin, facts)


class GamblingDuel(Gambling):
    def fields(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        *stakes, watch = super().fields(rules, subject)
        return [*stakes, replace(watch, help="Added together.", folded=False)]

    def check(self, effort: Effort) -> Check:
        return _Duel((*self.modifiers(effort), Modifier("Their skill", -effort.given("watch"))))
