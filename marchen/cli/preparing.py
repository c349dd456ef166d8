"""`marchen rules` and `marchen generate`, for referees who script their preparation."""

from argparse import Namespace
from collections.abc import Sequence
from itertools import groupby
from textwrap import indent
from typing import Any

from marchen.cli.games import game_named, one_of, rules_of
from marchen.cli.report import Report, stat_lines
from rules.engine.dice import RandomDice
from rules.engine.entries import HEADER
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Values, read_answer
from rules.engine.game import AnyGame
from rules.engine.generators import Generated, Scribe, generators_of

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
    return "\n".join([digest["name"], tagline, *stat_lines(digest)])


def generate(arguments: Namespace) -> Report:
    """`--set` names one of the game's options, or else one of the generator's own questions."""
    game = game_named(arguments.game)
    if arguments.kind in CHARACTER_KINDS:
        return _characters(game, arguments)
    options = {field.name for field in game.options.fields()}
    questions = [s for s in arguments.set if _name_in(s) not in options]
    book = rules_of(game, [s for s in arguments.set if s not in questions])
    offered = generators_of(game.features, book)
    generator = offered[one_of(arguments.kind, [*CHARACTER_KINDS, *offered], "generator")]
    asked, dice = _asked(generator.fields(book), questions), RandomDice(arguments.seed)
    results = [generator.make(book, asked, Scribe(dice)) for _ in range(arguments.count)]
    return Report(
        "\n\n".join(_told(result, game) for result in results),
        [record for result in results for record in result.records or [_plain_record(result)]],
    )


def _characters(game: AnyGame, arguments: Namespace) -> Report:
    book, dice = rules_of(game, arguments.set), RandomDice(arguments.seed)
    sheets = [game.generate(book, dice) for _ in range(arguments.count)]
    digests = [game.layout.digest(book, sheet) | {"story": sheet.story} for sheet in sheets]
    blocks = map(_stat_block, digests, (game.layout.tagline(book, sheet) for sheet in sheets))
    return Report("\n\n".join(blocks), digests)


def _name_in(setting: str) -> str:
    return setting.partition("=")[0].replace("-", "_")


def _asked(fields: Sequence[Field], settings: Sequence[str]) -> Values:
    by_name, answer = {field.name: field for field in fields}, {}
    for setting in settings:
        if "=" not in setting or not fields:
            raise RuleError(f"--set takes OPTION=VALUE for a known option, not “{setting}”.")
        field = by_name[one_of(_name_in(setting), by_name, "option")]
        value = setting.partition("=")[2]
        if isinstance(field, Choice) and value:
            known = (option.value for option in field.options if option.value)
            value = one_of(value.lower(), known, field.label.lower())
        answer[field.name] = value
    return read_answer(fields, answer)


def _told(result: Generated, game: AnyGame) -> str:
    lines = [result.title]
    for heading, findings in groupby(result.findings, lambda finding: finding.heading):
        lines += [f"{heading}:"] * bool(heading)
        for found in findings:
            worth = game.purse.show(found.money) if found.money and game.purse else ""
            first, *rest = [*filter(None, (found.words, worth, found.detail, found.secret))] or [""]
            lines.append(f"  {found.label}: {first}")
            lines += [indent(words, "    ") for words in rest]
    return "\n".join(lines)


def _plain_record(result: Generated) -> dict[str, Any]:
    findings = [f.model_dump(exclude={"sheet", "dice"}, exclude_none=True) for f in result.findings]
    return {"title": result.title, "findings": findings}
