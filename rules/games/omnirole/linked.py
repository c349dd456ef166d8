"""Checks that are called for, and duels."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.engine.checks import Subject
from rules.engine.fields import Field, Option, Values
from rules.engine.linked import LinkedChecks
from rules.engine.ways import Goal, Hand, Opposed, Progress, Way
from rules.games.omnirole import situation as usual
from rules.games.omnirole.basics import learnt_options, open_skills, score_options
from rules.games.omnirole.options import OmniOptions, Rules
from rules.games.omnirole.sheet import OmniSheet, skill_key


@dataclass(frozen=True, kw_only=True)
class Duel(Opposed):
    name = "Duel"

    def progress(self, hands: Sequence[Hand], goal: Goal) -> Progress:
        progress = super().progress(hands, goal)
        bouts = max(len(hand.throws) for hand in hands)
        last = sorted(h.throws[-1].result.total for h in hands if 0 < len(h.throws) == bouts)
        if not progress.reason or len(last) < 2:
            return progress
        *_, second, best = last
        return replace(progress, reason=f"{best} to {second}, a span of {best - second}.")


class Duels(LinkedChecks[OmniOptions, OmniSheet]):
    def ways(self, rules: Rules) -> Sequence[Way]:
        duel = Duel(
            description="The highest total wins, even one under 100. Equals roll again.",
            measures=[("total", lambda throw: throw.result.total)],
        )
        return [Way(), duel]

    def subjects(self, rules: Rules) -> Sequence[Option]:
        skills = [Option(skill_key(s.slug), s.name, group="Skills") for s in open_skills(rules)]
        return [*skills, *score_options(rules)]

    def terms(self, rules: Rules) -> Sequence[Field]:
        difficulty = replace(usual.difficulty_field(rules), help="Only for an attribute.")
        return [difficulty, usual.TO_REACH, usual.WEAKEST, usual.MINUTES]

    def tiebreak(self, rules: Rules, sheet: OmniSheet, subject: Subject, situation: Values) -> int:
        return 0

    def specialities(self, rules: Rules, sheet: OmniSheet, key: str) -> Sequence[Option]:
        return [each for each in learnt_options(rules, sheet) if each.value.startswith(f"{key}:")]
