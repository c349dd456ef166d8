"""Opposed checks, Aiding Another, and the task chains that we build from it."""

from collections.abc import Sequence
from dataclasses import replace

from rules.engine.checks import Result, Subject
from rules.engine.feature import Feature
from rules.engine.fields import Field, Option, Values
from rules.engine.linked import LinkedChecks
from rules.engine.ways import Aided, Chain, Opposed, Way
from rules.games.classic import tasks
from rules.games.classic.options import ClassicOptions
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import CHARACTERISTICS, ClassicSheet
from rules.games.classic.skills.chapter import rollable_skills
from rules.games.classic.skills.kinds import Characteristic, Degree, Skill

_TERMS = {"difficulty", "target", "law_level", "time_frame"}


class ClassicLinkedChecks(LinkedChecks[ClassicOptions, ClassicSheet]):
    withheld = {"aid": "0"}

    def ways(self, rules: Rules) -> Sequence[Way]:
        def aid(result: Result) -> int:
            degree = rules.find(Degree, result.outcome.slug)
            return degree.aid if degree else 0

        return [
            Way(),
            Opposed(
                description="The higher Effect wins; then the higher characteristic, and a new "
                "roll.",
                measures=[
                    ("Effect", lambda throw: throw.result.margin),
                    ("characteristic", lambda throw: throw.tiebreak),
                ],
            ),
            Aided(
                description="Helpers roll first, and each gives the leader a DM from −2 to +2.",
                aid=aid,
            ),
            Chain(description="One after another. Each link aids the next.", link=aid),
        ]

    def subjects(self, rules: Rules) -> Sequence[Option]:
        skills = [
            Option(f"skill:{slug}", rules.name(Skill, slug), group="Skills")
            for slug in rollable_skills(rules, ClassicSheet())
        ]
        characteristics = [
            Option(f"characteristic:{s}", rules.name(Characteristic, s), group="Characteristics")
            for s in CHARACTERISTICS
        ]
        return [*skills, *characteristics]

    def terms(self, rules: Rules) -> Sequence[Field]:
        stated = rules.options.fantasy_rules
        return [
            replace(field, folded=False) if stated and field.name == "target" else field
            for field in tasks.situation(rules, Subject("", ""))
            if field.name in _TERMS
        ]

    def tiebreak(
        self, rules: Rules, sheet: ClassicSheet, subject: Subject, situation: Values
    ) -> int:
        used = situation.get("characteristic") or tasks.usual_characteristic(subject)
        return sheet.current(used) if used in CHARACTERISTICS else 0


FEATURES: list[Feature] = [ClassicLinkedChecks()]
