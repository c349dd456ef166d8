"""Opposed, combined and extended tests."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules.engine.checks import Modifier, Outcome, Subject
from rules.engine.fields import Field, Number, Option, Values
from rules.engine.linked import LinkedChecks
from rules.engine.ways import Aided, Goal, Hand, Progress, Way
from rules.games.coda import situation, skills, trials
from rules.games.coda.basics import score_options
from rules.games.coda.naming import SkillName
from rules.games.coda.options import CodaOptions, Rules
from rules.games.coda.rolling import degree_of, outcome_of, target_of
from rules.games.coda.sheet import CodaSheet

HELPERS_EASE = 5


@dataclass(frozen=True, kw_only=True)
class OpposedTest(Way):
    slug = "opposed"
    name = "Opposed test"
    fewest = 2
    own_skills = True

    outcome: Callable[[int], Outcome]

    def progress(self, hands: Sequence[Hand], goal: Goal) -> Progress:
        if awaited := super().progress(hands, goal).awaited:
            return Progress(awaited)
        # The sort is stable, so a tie goes to whoever was named first.
        ranked = sorted((h for h in hands if h.throws), key=lambda h: -h.throws[0].result.total)
        if len(ranked) < 2:
            return Progress(
                verdict=f"{ranked[0].name} wins unopposed." if ranked else "Nobody prevails."
            )
        best, second = (hand.throws[0].result.total for hand in ranked[:2])
        degree = self.outcome(best - second).name
        return Progress(verdict=f"{ranked[0].name} wins.", reason=f"{degree}: {best} to {second}.")


@dataclass(frozen=True, kw_only=True)
class CombinedTest(Aided):
    name = "Combined test"

    def carried(self, hands: Sequence[Hand], index: int) -> list[Modifier]:
        if index < len(hands) - 1:
            return [Modifier("Only helping", HELPERS_EASE)]
        return super().carried(hands, index)


@dataclass(frozen=True, kw_only=True)
class ExtendedTest(Way):
    """Each hand is a stage, and what it gathers past its share counts for the next."""

    slug = "extended"
    name = "Extended test"
    own_skills = True
    repeats = True
    in_turn = True
    goal_fields = (
        Number("tests", "Tests in each stage", 1, 20, default=3),
        Number("failures", "Failures that can be borne", 0, 20, default=3),
    )

    def progress(self, hands: Sequence[Hand], goal: Goal) -> Progress:
        results = [throw.result for hand in hands for throw in hand.throws]
        gathered = sum(each.total for each in results if each.outcome.success)
        failures = sum(not each.outcome.success for each in results)
        shares = [
            goal["tests"] * target_of(hand.throws[0].result if hand.throws else results[0])
            for hand in (hands if results else ())
        ]
        tally = f"{gathered} of {sum(shares)}." if results else ""
        if failures < len(results) and gathered >= sum(shares):
            return Progress((), "The work is done.", True, tally)
        if failures > goal["failures"]:
            return Progress((), "The work is ruined.", False, tally)
        stage = 0
        while (
            stage < len(hands) - 1
            and _passed(hands[stage])
            and gathered >= sum(shares[: stage + 1])
        ):
            stage += 1
        if hands[stage].out:
            return Progress((), "It was left undone.", False, tally)
        return Progress([stage], f"Stage {stage + 1} of {len(hands)}.", reason=tally)


def _passed(hand: Hand) -> bool:
    return any(throw.result.outcome.success for throw in hand.throws)


class CodaLinkedChecks(LinkedChecks[CodaOptions, CodaSheet]):
    def ways(self, rules: Rules) -> Sequence[Way]:
        return [
            Way(),
            OpposedTest(
                description="The highest result wins, by its margin over the next. A tie goes to "
                "the first named.",
                outcome=lambda margin: outcome_of(rules, margin),
            ),
            CombinedTest(
                description="Helpers roll first, as if the TN were 5 lower, and each gives the "
                "leader from −2 to +3.",
                aid=lambda result: degree_of(rules, result.margin).assist,
            ),
            ExtendedTest(
                description="Each one named is a stage. Successful results add up until they "
                "reach the TNs of all the tests together."
            ),
        ]

    def subjects(self, rules: Rules) -> Sequence[Option]:
        anyone = CodaSheet()
        names = (name for s in skills.open_skills(rules, anyone) for name in skills.samples(s))
        by_skill = [Option(name.key, skills.title(rules, name), group="Skills") for name in names]
        return [*by_skill, *score_options(rules, anyone)]

    def terms(self, rules: Rules) -> Sequence[Field]:
        return [situation.difficulty_field(rules), situation.TARGET, situation.MINUTES]

    def tiebreak(self, rules: Rules, sheet: CodaSheet, subject: Subject, situation: Values) -> int:
        return 0

    def specialities(self, rules: Rules, sheet: CodaSheet, key: str) -> Sequence[Option]:
        """The called skill's specialties, and the group's skills that no call can name."""
        called = trials.named_in(rules, key)
        callable_keys = {option.value for option in self.subjects(rules)} - {key}
        return [
            Option(name.key, skills.title(rules, name))
            for name in skills.known_names(rules, sheet)
            if name.skill == called.skill
            and name.key != key
            and SkillName(name.skill, name.branch).key not in callable_keys
        ]
