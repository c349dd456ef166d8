"""`marchen roll` and `marchen odds`."""

from argparse import Namespace
from collections.abc import Mapping
from dataclasses import asdict
from fractions import Fraction

from marchen.cli.games import game_named, rules_of
from marchen.cli.report import Report
from rules.engine import notation
from rules.engine.checks import Check
from rules.engine.dice import Dice, RandomDice, ScriptedDice
from rules.engine.errors import RuleError
from rules.engine.fields import signed
from rules.engine.odds import at_least


def _wanted(arguments: Namespace) -> Check | notation.Expression:
    if bool(arguments.expression) == bool(arguments.game):
        raise RuleError("Give either dice, such as 2d6+1, or --game.")
    if arguments.game:
        game = game_named(arguments.game)
        rules = rules_of(game, arguments.set)
        modifier = arguments.modifier or 0
        return game.checks.bare(rules, modifier, arguments.difficulty, arguments.target)
    flags = (arguments.modifier, arguments.difficulty, arguments.target)
    if arguments.set or any(flag is not None for flag in flags):
        raise RuleError("--set, --modifier, --difficulty and --target go with --game.")
    text = " ".join(arguments.expression)
    command = notation.read_command(text)
    return command.expression if command else notation.parse(text)


def roll(arguments: Namespace) -> Report:
    if arguments.dice is not None and arguments.seed is not None:
        raise RuleError("Give either --dice or --seed.")
    wanted = _wanted(arguments)
    scripted = None if arguments.dice is None else ScriptedDice.from_text(arguments.dice)
    dice = scripted or RandomDice(arguments.seed)
    report = (
        _free_roll(wanted, dice)
        if isinstance(wanted, notation.Expression)
        else _check(wanted, dice)
    )
    if scripted:
        scripted.finish()
    return report


def _free_roll(expression: notation.Expression, dice: Dice) -> Report:
    rolled = expression.roll(dice)
    text = f"{rolled.reading}: {rolled.working} = {rolled.total}"
    if rolled.effect is not None:
        text += f", {'success' if rolled.success else 'failure'} (Effect {signed(rolled.effect)})"
    return Report(f"{text}  # {rolled.label}" if rolled.label else text, asdict(rolled))


def _check(check: Check, dice: Dice) -> Report:
    result = check.roll(dice)
    faces = " ".join(str(die.face) if die.kept else f"({die.face})" for die in result.dice)
    lines = [
        f"{check.throw}: {faces}",
        *(f"{modifier.origin}: {signed(modifier.value)}" for modifier in result.modifiers),
        f"Total {result.total}: {result.outcome.name}",
        *(f"{fact.label}: {fact.value}" for fact in result.facts),
    ]
    outcome = {"outcome": result.outcome.slug, "success": result.outcome.success}
    return Report("\n".join(lines), asdict(result) | outcome)


def _table(chances: Mapping[str, Fraction]) -> str:
    width = max(map(len, chances))
    return "\n".join(f"{name:>{width}}  {float(p):7.2%}  {p}" for name, p in chances.items())


def odds(arguments: Namespace) -> Report:
    wanted = _wanted(arguments)
    if isinstance(wanted, notation.Expression):
        distribution = wanted.distribution()
        chances = {str(total): chance for total, chance in distribution.items()}
        data: dict[str, object] = {"distribution": {total: str(p) for total, p in chances.items()}}
        if wanted.target is not None:
            chances["Success"] = at_least(distribution, wanted.target)
            data["success"] = str(chances["Success"])
        return Report(f"{wanted.reading}\n{_table(chances)}", data)
    exact = wanted.odds()
    named = {outcome.name: chance for outcome, chance in exact.chances.items()}
    outcomes = {outcome.slug: str(chance) for outcome, chance in exact.chances.items()}
    return Report(
        f"{wanted.throw}\n{_table({**named, 'Any success': exact.success})}",
        {"success": str(exact.success), "outcomes": outcomes},
    )
