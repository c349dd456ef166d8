"""Dice notation: read it, roll it and work out its exact odds. docs/dice.md is the reference."""

from rules.engine.notation.commands import Command, looks_like_roll, read_command
from rules.engine.notation.expression import Expression, Rolled
from rules.engine.notation.parser import parse, roll
from rules.engine.notation.syntax import NotationError

__all__ = [
    "Command",
    "Expression",
    "NotationError",
    "Rolled",
    "looks_like_roll",
    "parse",
    "read_command",
    "roll",
]
