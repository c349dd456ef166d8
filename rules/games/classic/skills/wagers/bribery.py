"""Bribing an official."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from rules.engine.checks import Check, Modifier, Odds, Outcome, Result, Subject
from rules.engine.dice import Dice, Die
from rules.engine.fields import Amount, Choice, Field, Flag, Option, Values, signed
from rules.engine.sheet import Fact
from rules.games.classic import tasks
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import CREDIT, PURSE, ClassicSheet, credits_text
from rules.games.classic.skills.kinds import Offense
from rules.games.classic.skills.wagers.wager import (
    PLACES,
    Wager,
    cash_of,
    ordinary_fields,
    require_cash,
)
from rules.games.classic.throws import Task

PIPS = range(1, 7)


@dataclass(frozen=True)
class Bribe:
    """An offer against a minimum that is known, or else is `per_pip` times a die rolled first."""

    task: Task
    offer: int
    minimum: int | None
    per_pip: int

    @property
    def throw(self) -> str:
        unknown = f"1D6 × {PURSE.show(self.per_pip)} for the minimum bribe, then "
        return ("" if self.minimum else unknown) + self.task.throw

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        return (self._against(self.minimum) if self.minimum else self.task).modifiers

    def odds(self) -> Odds:
        minimums = [self.minimum] if self.minimum else [pip * self.per_pip for pip in PIPS]
        chances: dict[Outcome, Fraction] = {}
        # The dearest official comes first, which keeps the outcomes in order from worst to best.
        for minimum in reversed(minimums):
            for outcome, chance in self._against(minimum).odds().chances.items():
                chances[outcome] = chances.get(outcome, 0) + chance / len(minimums)
        return Odds(chances)

    def roll(self, dice: Dice) -> Result:
        first = [] if self.minimum else [Die(6, dice.roll(6), kept=False)]
        minimum = self.minimum or first[0].face * self.per_pip
        result = self._against(minimum).roll(dice)
        short = ", so the offer was too small" if self.offer < minimum else ""
        fact = Fact("Minimum bribe", PURSE.show(minimum) + short)
        return replace(result, dice=(*first, *result.dice), facts=(*result.facts, fact))

    def _against(self, minimum: int) -> Task:
        multiples = self.offer // minimum
        if not multiples:
            return replace(self.task, fails_up_to=12)
        if multiples == 1:
            return self.task
        generous = Modifier(f"{multiples:,} times the minimum", multiples - 1)
        return replace(self.task, modifiers=(*self.task.modifiers, generous))


class BriberyChapter(Wager):
    kinds = (Offense,)
    rolls = frozenset({"bribe"})
    offered = Option("bribe:official", "Offer a bribe", group="With money")

    def skill(self, rules: Rules) -> str | None:
        return next((offense.skill for offense in rules.all(Offense)), None)

    def situation(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        offenses = rules.all(Offense)
        options = [
            Option(o.slug, f"{o.name} ({signed(o.dm)}, 1D6 × {credits_text(o.bribe)})")
            for o in offenses
        ]
        enough = min(max(PIPS) * offenses[0].bribe * CREDIT, cash_of(subject))
        return [
            Choice.among("offense", "Offense", options),
            Amount(
                "offer",
                "Offer",
                PLACES,
                default=enough,
                help="Less than the minimum fails. Each further multiple of it gives DM+1.",
            ),
            Amount("minimum", "Minimum bribe", PLACES, help="Leave 0 to roll it.", folded=True),
            Flag("second", "This is the second offer", folded=True),
            *ordinary_fields(rules, subject),
        ]

    def check(self, rules: Rules, subject: Subject, situation: Values) -> Check:
        offense = rules.get(Offense, situation["offense"])
        require_cash(subject, situation["offer"])
        task = tasks.check(rules, subject, situation, [Modifier(offense.name, offense.dm)])
        return Bribe(task, situation["offer"], situation["minimum"] or None, offense.bribe * CREDIT)

    def settle(
        self,
        rules: Rules,
        sheet: ClassicSheet,
        subject: Subject,
        situation: Values,
        result: Result,
        dice: Dice,
    ) -> list[str]:
        offer = situation["offer"]
        if result.outcome.success:
            sheet.cash -= offer
            return [f"The bribe of {PURSE.show(offer)} is taken."]
        if situation["second"]:
            return ["Refused again: pass a Social Standing check at the law level, or be charged."]
        doubled = f" of {PURSE.show(2 * offer)}" if offer else ""
        return [f"Refused. One more offer{doubled} may be made, against the same minimum."]
