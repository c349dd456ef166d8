"""The tests that everyone can make: attributes, reactions, skills and recognition."""

from collections.abc import Sequence
from dataclasses import replace

from rules.engine.checks import Check, Modifier, Subject
from rules.engine.fields import Field, Number, Option, Values
from rules.games.coda import situation as usual
from rules.games.coda import skills, trials
from rules.games.coda.chapter import Chapter
from rules.games.coda.kinds import Attribute, Reaction
from rules.games.coda.naming import SkillName
from rules.games.coda.options import Rules
from rules.games.coda.sheet import CodaSheet
from rules.games.coda.vitals import renown_modifier

RECOGNITION = "recognition"
LOCAL_TN = 5


def score_options(rules: Rules, sheet: CodaSheet) -> list[Option]:
    attributes = [each for each in rules.all(Attribute) if each.slug in sheet.scores]
    return [
        Option(f"{each.kind}:{each.slug}", each.name, group=each.plural)
        for each in (*attributes, *rules.all(Reaction))
    ]


def untrained_names(rules: Rules, sheet: CodaSheet) -> list[SkillName]:
    names = (name for s in skills.usable_untrained(rules, sheet) for name in skills.samples(s))
    return [name for name in names if not sheet.ranks(name)]


class Basics(Chapter):
    rolls = frozenset({"attribute", "reaction", "skill"})

    def subjects(self, rules: Rules, sheet: CodaSheet) -> Sequence[Option]:
        lists = {
            "Skills": list(skills.known_names(rules, sheet)),
            "Untrained": untrained_names(rules, sheet),
        }
        return score_options(rules, sheet) + [
            Option(name.key, skills.title(rules, name), group=group)
            for group, names in lists.items()
            for name in names
        ]

    def trial(self, rules: Rules, sheet: CodaSheet, key: str) -> trials.Trial:
        kind, _, slug = key.partition(":")
        if kind == "attribute":
            return trials.attribute_trial(rules, sheet, slug)
        if kind == "reaction":
            return trials.reaction_trial(rules, sheet, slug)
        return trials.skill_trial(rules, sheet, trials.named_in(rules, key))


class Recognition(Chapter):
    """Whether this character has heard of someone."""

    rolls = frozenset({RECOGNITION})

    def subjects(self, rules: Rules, sheet: CodaSheet) -> Sequence[Option]:
        return [Option(RECOGNITION, "Recognize someone", group="Attributes")]

    def trial(self, rules: Rules, sheet: CodaSheet, key: str) -> trials.Trial:
        trial = trials.attribute_trial(rules, sheet, "intellect")
        return trial.for_purpose(RECOGNITION, "Recognize someone")

    def situation(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        return [
            Number("renown", "Their Renown", 0, 999),
            *usual.circumstance_fields(rules, RECOGNITION, folded=False),
            replace(usual.TARGET, help=f"Replaces TN {LOCAL_TN}, for a neighbour.", folded=True),
            usual.MODIFIER,
        ]

    def check(self, rules: Rules, subject: Subject, situation: Values) -> Check:
        if bonus := renown_modifier(situation.get("renown", 0)):
            subject = subject.plus(Modifier("Their Renown", bonus))
        stated = situation.get("target")
        target = LOCAL_TN if stated is None else stated
        return usual.check(rules, subject, {**situation, "target": target})
