"""Checks with money on them: bribing an official, and betting against the house."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from rules.engine.checks import Check, Modifier, Odds, Outcome, Result, Subject
from rules.engine.dice import Dice, Die
from rules.engine.errors import RuleError
from rules.engine.fields import Amount, Choice, Field, Flag, Option, Values, signed
from rules.engine.sheet import Fact
from rules.games.classic import tasks
from rules.games.classic.chapter import Chapter
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import CREDIT, PURSE, ClassicSheet
from rules.games.classic.skills.chapter import skill_check
from rules.games.classic.skills.kinds import HouseGame, Offense
from rules.games.classic.throws import Task

PIPS = range(1, 7)
PLACES = PURSE.field.places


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


class Wager(Chapter, ABC):
    """Its subjects carry the character's `cash`, which is the most that can be put down."""

    offered: Option

    @abstractmethod
    def skill(self, rules: Rules) -> str | None:
        """None when the rules hide the whole table."""

    def subjects(self, rules: Rules, sheet: ClassicSheet) -> Sequence[Option]:
        return [self.offered] if self.skill(rules) else []

    def subject(self, rules: Rules, sheet: ClassicSheet, key: str) -> Subject:
        if key != self.offered.value or not (skill := self.skill(rules)):
            return super().subject(rules, sheet, key)
        subject = skill_check(rules, sheet, key, skill)
        facts = subject.facts | {"cash": sheet.cash}
        return replace(subject, title=self.offered.label, facts=facts)


class BriberyChapter(Wager):
    kinds = (Offense,)
    rolls = frozenset({"bribe"})
    offered = Option("bribe:official", "Offer a bribe", group="With money")

    def skill(self, rules: Rules) -> str | None:
        return next((offense.skill for offense in rules.all(Offense)), None)

    def situation(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        offenses = rules.all(Offense)
        options = [
            Option(o.slug, f"{o.name} ({signed(o.dm)}, 1D6 × {PURSE.show(o.bribe * CREDIT)})")
            for o in offenses
        ]
        enough = min(max(PIPS) * offenses[0].bribe * CREDIT, _cash(subject))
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
            *_ordinary_fields(rules, subject),
        ]

    def check(self, rules: Rules, subject: Subject, situation: Values) -> Check:
        offense = rules.get(Offense, situation["offense"])
        _require_cash(subject, situation["offer"])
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


class GamblingChapter(Wager):
    kinds = (HouseGame,)
    rolls = frozenset({"bet"})
    offered = Option("bet:house", "Bet against the house", group="With money")

    def skill(self, rules: Rules) -> str | None:
        return next((game.skill for game in _honest_games(rules)), None)

    def situation(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        games = _honest_games(rules)
        options = [Option(game.slug, _terms(game)) for game in games]
        usual = min(games, key=lambda game: abs(game.dm))
        stake = min((usual.maximum_bet or 0) * CREDIT, _cash(subject))
        rigged = [Flag("rigged", "The game is rigged", folded=True)] if _rigging(rules) else []
        return [
            Choice("game", "Game", options, default=usual.slug),
            Amount("bet", "Bet", PLACES, default=stake),
            *rigged,
            *_ordinary_fields(rules, subject),
        ]

    def check(self, rules: Rules, subject: Subject, situation: Values) -> Check:
        game = rules.get(HouseGame, situation["game"])
        if game.maximum_bet is not None and situation["bet"] > game.maximum_bet * CREDIT:
            raise RuleError(
                f"This game takes bets of up to {PURSE.show(game.maximum_bet * CREDIT)}."
            )
        _require_cash(subject, situation["bet"])
        odds = (_rigging(rules) if situation.get("rigged") else None) or game
        task = tasks.check(rules, subject, situation, [Modifier(odds.name, odds.dm)])
        return replace(task, fails_up_to=2)

    def settle(
        self,
        rules: Rules,
        sheet: ClassicSheet,
        subject: Subject,
        situation: Values,
        result: Result,
        dice: Dice,
    ) -> list[str]:
        game, bet = rules.get(HouseGame, situation["game"]), situation["bet"]
        if not bet:
            return []
        if not result.outcome.success:
            sheet.cash -= bet
            why = "A natural 2 always loses: the" if tasks.natural(result) == 2 else "The"
            return [f"{why} house keeps {PURSE.show(bet)}."]
        payoff = bet * (game.payoff or 0) // game.stake
        sheet.cash += payoff - bet
        return [f"The bet of {PURSE.show(bet)} comes back as {PURSE.show(payoff)}."]


WAGERS = (BriberyChapter(), GamblingChapter())


def _honest_games(rules: Rules) -> list[HouseGame]:
    return [game for game in rules.all(HouseGame) if game.payoff is not None]


def _rigging(rules: Rules) -> HouseGame | None:
    return next((game for game in rules.all(HouseGame) if game.payoff is None), None)


def _terms(game: HouseGame) -> str:
    most = "" if game.maximum_bet is None else f", up to {PURSE.show(game.maximum_bet * CREDIT)}"
    return f"{game.name} ({signed(game.dm)}, pays {game.stake}:{game.payoff}{most})"


def _ordinary_fields(rules: Rules, subject: Subject) -> list[Field]:
    """The offense or the game stands in for the difficulty."""
    wanted = {"characteristic", "modifier", "circumstances", "aid"}
    return [field for field in tasks.situation(rules, subject) if field.name in wanted]


def _cash(subject: Subject) -> int:
    return int(subject.facts["cash"])


def _require_cash(subject: Subject, amount: int) -> None:
    if amount > _cash(subject):
        raise RuleError(f"You have only {PURSE.show(_cash(subject))}.")
