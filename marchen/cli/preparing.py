"""`marchen rules` and `marchen generate`, for referees who script their preparation."""

from argparse import Namespace
from typing import Any

from marchen.cli.games import game_named, one_of, rules_of
from marchen.cli.report import Report
from rules.engine.dice import RandomDice
from rules.engine.entries import HEADER

CHARACTER_KINDS = ("character", "npc")


def rules(arguments: Namespace) -> Report:
    game = game_named(arguments.game)
    kinds = {kind.kind: kind for kind in game.kinds}
    wanted = [one_of(arguments.kind, kinds, "kind of entry")] if arguments.kind else kinds
    book = rules_of(game)
    entries = [entry for kind in wanted for entry in book.all(kinds[kind])]
    return Report(
        "\n".join(f"{e.kind}/{e.slug}  {e.name}: {e.description}" for e in entries),
        [{"kind": e.kind, **e.model_dump(include=set(HEADER)), "data": e.data()} for e in entries],
    )


def _stat_block(digest: dict[str, Any], tagline: str) -> str:
    numbers = (
        ", ".join(f"{name} {number}" for name, number in digest[part].items())
        for part in ("scores", "skills")
    )
    return "\n".join([digest["name"], tagline, *numbers])


def generate(arguments: Namespace) -> Report:
    game = game_named(arguments.game)
    one_of(arguments.kind, CHARACTER_KINDS, "generator")
    book, dice = rules_of(game, arguments.set), RandomDice(arguments.seed)
    sheets = [game.generate(book, dice) for _ in range(arguments.count)]
    digests = [game.layout.digest(book, sheet) | {"story": sheet.story} for sheet in sheets]
    blocks = map(_stat_block, digests, (game.layout.tagline(book, sheet) for sheet in sheets))
    return Report("\n\n".join(blocks), digests)
