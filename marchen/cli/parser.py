import re
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from importlib import metadata
from typing import Any, NoReturn

from marchen.cli import backing_up, dice, hosting, preparing, reading
from rules.engine.errors import RuleError

COMMANDS = ("serve", "demo", "backup", "restore", "roll", "odds", "rules", "generate", "read")
MOST_GENERATED = 10_000


class Parser(ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        super().__init__(allow_abbrev=False, **settings)

    def error(self, message: str) -> NoReturn:
        raise RuleError(message)


def _between(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not re.fullmatch(r"[+-]?[0-9]{1,20}", text) or not low <= int(text) <= high:
            raise ArgumentTypeError(f"must be a whole number from {low:,} to {high:,}")
        return int(text)

    return read


def _version() -> str:
    try:
        return metadata.version("marchen")
    except metadata.PackageNotFoundError:
        return "(from a checkout)"


def build_parser() -> Parser:
    parser = Parser(
        prog="marchen",
        description="Tabletop role-playing in the browser. With no command, it serves.",
        epilog="Any other word is passed to Django's manage.py, such as: changepassword NAME",
    )
    parser.add_argument("--version", action="version", version=f"marchen {_version()}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: Callable[..., Any], summary: str) -> ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary)
        added.set_defaults(run=run)
        if name != "serve":
            added.add_argument("--json", action="store_true", help="print JSON and nothing else")
        return added

    serve = command("serve", hosting.serve, "start the server")
    serve.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves your whole network")
    serve.add_argument("--port", type=_between(0, 65535), default=8000)
    serve.add_argument("--workers", type=_between(1, 64), default=1, help="needs PostgreSQL")

    demo = command("demo", hosting.demo, "add a lived-in campaign of each game")
    demo.add_argument("--game", help="only this game")

    command("backup", backing_up.backup, "save everything to a file").add_argument("file")
    command("restore", backing_up.restore, "replace everything from a backup").add_argument("file")

    roll = command("roll", dice.roll, "roll dice, or a game's check")
    odds = command("odds", dice.odds, "the exact odds of dice, or of a game's check")
    for check in (roll, odds):
        check.add_argument("expression", nargs="*", metavar="EXPR", help="such as 2d6+1")
        check.add_argument("--game", help="make this game's check instead")
        check.add_argument("--modifier", type=_between(-1000, 1000), help="all that is added")
        check.add_argument("--difficulty", metavar="SLUG")
        check.add_argument("--target", type=_between(-1000, 1000))
    roll.add_argument("--dice", metavar="3,4", help="the faces, in the order rolled")

    rules = command("rules", preparing.rules, "list a game's rules")
    rules.add_argument("game")
    rules.add_argument("kind", nargs="?")

    generate = command("generate", preparing.generate, "make characters and other things")
    generate.add_argument("game")
    generate.add_argument("kind")
    generate.add_argument("--count", type=_between(1, MOST_GENERATED), default=1)

    read = command("read", reading.read, "show what a file would import, and store nothing")
    read.add_argument("file", metavar="FILE", help="or - for standard input")
    read.add_argument("--game", help="the game of a roster whose headings do not tell it")

    for seeded in (roll, generate):
        seeded.add_argument("--seed", type=_between(-(2**63), 2**63), help="repeat a result")
    for optioned in (roll, odds, generate):
        optioned.add_argument("--set", action="append", default=[], metavar="OPTION=VALUE")
    return parser
