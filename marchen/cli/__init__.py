"""The `marchen` command: a thin layer over the code that the pages use."""

import json
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands
from django.db import OperationalError

from marchen.cli.parser import COMMANDS, build_parser
from marchen.startup import prepare
from rules.engine.errors import RuleError


def main(argv: Sequence[str] | None = None) -> None:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in {"-h", "--help", "--version"}):
        words.insert(0, "serve")
    try:
        if words[0] in COMMANDS or words[0].startswith("-"):
            _run(words)
        else:
            _hand_to_django(words)
    except (RuleError, ImproperlyConfigured) as error:
        _fail(str(error), 2)
    except OperationalError as error:
        _fail(f"The database cannot be used: {error}", 1)
    except BrokenPipeError:
        # Whoever was reading, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _run(words: list[str]) -> None:
    arguments = build_parser().parse_args(words)
    if report := arguments.run(arguments):
        print(json.dumps(report.data) if arguments.json else report.text, flush=True)


def _hand_to_django(words: list[str]) -> None:
    prepare(database=words[0] not in {"makemigrations", "migrate", "showmigrations", "check"})
    if words[0] not in {*get_commands(), "help", "version"}:
        raise RuleError(f"There is no command called “{words[0]}”. Try marchen --help.")
    execute_from_command_line(["marchen", *words])


def _fail(message: str, status: int) -> NoReturn:
    print(f"marchen: {' '.join(message.split())}", file=sys.stderr)
    sys.exit(status)
