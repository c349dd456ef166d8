"""One try at a task for each character, and a worse chance for whoever comes next (Chapter III)."""

from collections.abc import Sequence

from rules.engine.checks import Subject
from rules.engine.retries import Caution, Failure, Penalty, Retries
from rules.games.universe.kinds import Skill
from rules.games.universe.options import Rules, UniverseOptions
from rules.games.universe.tasks.chapter import FORMULAS
from rules.games.universe.tasks.kinds import Task
from rules.games.universe.tasks.society import Gambling
from rules.games.universe.trials import EARLIER

RULE = "One try each: whoever fails may not try again in the same situation."


def is_task(rules: Rules, subject: Subject) -> bool:
    """Attacks, accidents and bets come round again by their nature."""
    roll, _, slug = subject.key.partition(":")
    if roll == "task":
        return not isinstance(FORMULAS[rules.get(Task, slug).formula], Gambling)
    if roll == "skill":
        return rules.get(Skill, slug).category != "military"
    return roll in ("repair", "robot")


def _penalty(others: Sequence[Failure]) -> Penalty | None:
    points = min(sum(-failure.result.margin for failure in others), EARLIER.high)
    if points <= 0:
        return None
    names = " and ".join(dict.fromkeys(failure.name for failure in others))
    return Penalty(f"The same task that {names} failed (−{points})", EARLIER.name, points)


class OneTry(Retries[UniverseOptions]):
    def caution(
        self, rules: Rules, subject: Subject, failures: Sequence[Failure]
    ) -> Caution | None:
        if not is_task(rules, subject):
            return None
        penalty = _penalty([failure for failure in failures if not failure.own])
        if own := next((failure for failure in failures if failure.own), None):
            text = f"{own.name} has failed at this, and may try again only in a new situation."
            return Caution(text, forbids=True, penalty=penalty)
        return Caution(RULE, penalty=penalty)
