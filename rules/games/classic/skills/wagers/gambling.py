"""Betting against the house."""

from collections.abc import Sequence
from dataclasses import replace

from rules.engine.checks import Check, Modifier, Result, Subject
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Amount, Choice, Field, Flag, Option, Values, signed
from rules.games.classic import tasks
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import CREDIT, PURSE, ClassicSheet, credits_text
from rules.games.classic.skills.kinds import HouseGame
from rules.games.classic.skills.wagers.wager import (
    PLACES,
    Wager,
    cash_of,
    ordinary_fields,
    require_cash,
)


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
        stake = min((usual.maximum_bet or 0) * CREDIT, cash_of(subject))
        rigged = [Flag("rigged", "The game is rigged", folded=True)] if _rigging(rules) else []
        return [
            Choice("game", "Game", options, default=usual.slug),
            Amount("bet", "Bet", PLACES, default=stake),
            *rigged,
            *ordinary_fields(rules, subject),
        ]

    def check(self, rules: Rules, subject: Subject, situation: Values) -> Check:
        game = rules.get(HouseGame, situation["game"])
        if game.maximum_bet is not None and situation["bet"] > game.maximum_bet * CREDIT:
            raise RuleError(f"This game takes bets of up to {credits_text(game.maximum_bet)}.")
        require_cash(subject, situation["bet"])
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


def _honest_games(rules: Rules) -> list[HouseGame]:
    return [game for game in rules.all(HouseGame) if game.payoff is not None]


def _rigging(rules: Rules) -> HouseGame | None:
    return next((game for game in rules.all(HouseGame) if game.payoff is None), None)


def _terms(game: HouseGame) -> str:
    most = "" if game.maximum_bet is None else f", up to {credits_text(game.maximum_bet)}"
    return f"{game.name} ({signed(game.dm)}, pays {game.stake}:{game.payoff}{most})"
