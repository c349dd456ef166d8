"""A game and its rules, as the command line names them."""

from collections.abc import Iterable
from typing import Any

from marchen.startup import prepare
from rules.engine.errors import RuleError
from rules.engine.fields import Choice
from rules.engine.game import AnyGame
from rules.engine.rulebook import Rulebook
from rules.games.registry import GAMES


def one_of(name: str, known: Iterable[str], what: str) -> str:
    known = list(known)
    if name not in known:
        raise RuleError(f"There is no {what} called “{name}”. Choose from: {', '.join(known)}.")
    return name


def game_named(slug: str) -> AnyGame:
    return GAMES[one_of(slug, GAMES, "game")]


def rules_of(game: AnyGame, settings: Iterable[str] = ()) -> Rulebook[Any]:
    """The game's stored rules, under options given as `name=value`."""
    fields = {field.name: field for field in game.options.fields()}
    answer = {}
    for setting in settings:
        name, equals, value = setting.partition("=")
        if not equals:
            raise RuleError(f"--set takes OPTION=VALUE, not “{setting}”.")
        field = fields[one_of(name.replace("-", "_"), fields, "option")]
        if isinstance(field, Choice):
            value = one_of(
                value.lower(), (option.value for option in field.options), f"{name} value"
            )
        answer[field.name] = value
    options = game.options.read(answer)
    prepare()
    from rules.rulebooks import rulebook_of
    from rules.rulesets import default_ruleset

    return rulebook_of(default_ruleset(game), options.model_dump())
