"""What a sorcerer can do without a spell, as subjects `magic:<slug>`."""

from dataclasses import dataclass, replace

from rules.engine.checks import Check, Result, Subject
from rules.engine.errors import RuleError
from rules.engine.fields import Values
from rules.games.classic import tasks
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import ClassicSheet
from rules.games.classic.skills.levels import level
from rules.games.classic.sorcery.throws import SNAKE_EYES, SORCERY


@dataclass(frozen=True)
class Knack:
    """A natural 2 fails at any knack that has something to say of `snake_eyes`."""

    name: str
    target: int
    hint: str
    snake_eyes: str = ""


TRICK = "magic:trick"
KNACKS = {
    "magic:read": Knack(
        "Read magic",
        8,
        "Ten minutes for a scroll or other short text.",
        "This text is closed to you for a year and a day.",
    ),
    "magic:sense": Knack(
        "Sense magic", 8, "Ten minutes, out to 10 m. The referee should throw in secret."
    ),
    TRICK: Knack(
        "Minor trick",
        4,
        "One round: a small flame, a thrown voice.",
        "The trick fizzles harmlessly.",
    ),
}


def knacks(rules: Rules, sheet: ClassicSheet) -> dict[str, Knack]:
    if level(rules, sheet, SORCERY) is None:
        return {}
    tricks = rules.options.prestidigitation
    return {key: knack for key, knack in KNACKS.items() if tricks or key != TRICK}


def subject(rules: Rules, sheet: ClassicSheet, key: str) -> Subject:
    if key not in knacks(rules, sheet):
        raise RuleError("There is no such check on this sheet.")
    return tasks.skill_subject(rules, sheet, key, KNACKS[key].name, SORCERY, None)


def check(rules: Rules, subject: Subject, told: Values) -> Check:
    knack = KNACKS[subject.key]
    task = tasks.check(rules, subject, {"target": knack.target} | told)
    return replace(task, fails_up_to=SNAKE_EYES) if knack.snake_eyes else task


def aftermath(subject: Subject, result: Result) -> list[str]:
    warning = KNACKS[subject.key].snake_eyes
    return [warning] if warning and tasks.natural(result) == SNAKE_EYES else []
