"""The checks that everyone can make: attributes, skills, talents, languages, ties and enemies."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.engine.chapters import NOTHING_TO_ROLL
from rules.engine.checks import Check, Modifier, Subject
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Option, Values
from rules.engine.rulebook import per_rulebook
from rules.games.omnirole import situation as usual
from rules.games.omnirole import trials
from rules.games.omnirole.chapter import Chapter
from rules.games.omnirole.figures import PER_LEVEL, Figures
from rules.games.omnirole.kinds import Advantage, Attribute, Handicap, Skill
from rules.games.omnirole.options import Rules
from rules.games.omnirole.sheet import FLUENCIES, RATINGS, OmniSheet, skill_key
from rules.games.omnirole.trials import Trial

READING = "reading:script"
DYSLEXIA_DM = -50


def score_options(rules: Rules) -> list[Option]:
    return [
        Option(f"attribute:{slug}", rules.name(Attribute, slug), group="Attributes and senses")
        for slug in trials.CHECKED
    ]


@per_rulebook
def open_skills(rules: Rules) -> list[Skill]:
    """Those that anyone in this world may try."""
    suited = (each for each in rules.all(Skill) if each.suits(rules.options.tech_level))
    return [each for each in suited if each.attributes and not each.trained]


def unlearnt(rules: Rules, sheet: OmniSheet) -> list[Skill]:
    known = {row.skill for row in sheet.skills.values()}
    return [each for each in open_skills(rules) if each.slug not in known]


def learnt_options(rules: Rules, sheet: OmniSheet) -> Iterator[Option]:
    for row in sheet.skills.values():
        skill = rules.find(Skill, row.skill)
        if skill and skill.attributes and (row.level or not skill.trained):
            yield Option(
                row.key, trials.skill_title(rules, row.skill, row.specialty), group="Skills"
            )


def _advantage_trial(rules: Rules, sheet: OmniSheet, slug: str) -> Trial:
    entry, figures = rules.find(Advantage, slug), Figures(rules, sheet)
    level = figures.advantage(slug)
    if entry is None or not entry.attributes or not level:
        raise RuleError(NOTHING_TO_ROLL)
    best = max(entry.attributes, key=figures.score)
    modifiers = (
        Modifier(rules.name(Attribute, best), figures.base([best])),
        Modifier(f"Level {level}", PER_LEVEL * level),
    )
    return Trial(f"advantage:{slug}", entry.name, modifiers, frozenset({"skill", "mental", slug}))


class Basics(Chapter):
    rolls = frozenset({"attribute", "skill", "advantage"})

    def subjects(self, rules: Rules, sheet: OmniSheet) -> Sequence[Option]:
        figures = Figures(rules, sheet)
        return [
            *learnt_options(rules, sheet),
            *(
                Option(f"advantage:{each.slug}", each.name, group="Advantages")
                for each in rules.all(Advantage)
                if each.attributes and figures.advantage(each.slug)
            ),
            *score_options(rules),
            *(Option(skill_key(s.slug), s.name, group="Unlearnt") for s in unlearnt(rules, sheet)),
        ]

    def trial(self, rules: Rules, sheet: OmniSheet, key: str) -> Trial:
        kind, slug, specialty, *_ = [*key.split(":"), "", ""]
        if kind == "attribute":
            return trials.attribute_trial(rules, sheet, slug)
        if kind == "advantage":
            return _advantage_trial(rules, sheet, slug)
        return trials.skill_trial(rules, sheet, slug, specialty)


def _fluency(level: int) -> int:
    return 25 * level if 0 < level < 4 else 100


class Understanding(Chapter):
    """Whether this character follows what is said to them (OMNIROLE, 8.31)."""

    rolls = frozenset({"language"})

    def trial(self, rules: Rules, sheet: OmniSheet, key: str) -> Trial:
        if (known := sheet.languages.get(key.partition(":")[2])) is None:
            raise RuleError(NOTHING_TO_ROLL)
        fluency = Modifier(FLUENCIES[known.level], _fluency(known.level))
        gifted = bool(Figures(rules, sheet).advantage("language-talent"))
        return Trial(key, f"Understand {known.name}", (fluency,), bias=int(gifted))

    def situation(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        levels = [Option(str(level), name) for level, name in FLUENCIES.items()]
        return [
            Choice("speaker", "The speaker", levels, default="5"),
            *usual.fields(rules, subject),
        ]

    def check(self, rules: Rules, subject: Subject, situation: Values) -> Check:
        half = (_fluency(int(situation.get("speaker", 5))) + 1) // 2
        return usual.check(rules, subject.plus(Modifier("The speaker", half)), situation)


class Reading(Chapter):
    """Making out a difficult piece of writing (OMNIROLE, 2.11)."""

    rolls = frozenset({"reading"})

    def trial(self, rules: Rules, sheet: OmniSheet, key: str) -> Trial:
        if not sheet.alphabets:
            raise RuleError("This character cannot read.")
        trial = trials.attribute_trial(rules, sheet, "intelligence")
        if Figures(rules, sheet).handicap("dyslexia"):
            trial = replace(trial, modifiers=(Modifier("Dyslexia", DYSLEXIA_DM),))
        return trial.for_purpose(READING, "Decipher writing")


class Pursuit(Chapter):
    """Whether an enemy turns up in this adventure (OMNIROLE, 2.9)."""

    rolls = frozenset({"enemy"})

    def trial(self, rules: Rules, sheet: OmniSheet, key: str) -> Trial:
        row = sheet.handicaps.get(key.partition(":")[2])
        if not (row and (entry := rules.find(Handicap, row.slug)) and entry.appears):
            raise RuleError(NOTHING_TO_ROLL)
        title, chance = f"Turning up: {row.about or entry.name}", Modifier("Chance", row.chance)
        return Trial(key, title, (chance,), frozenset({"unhindered"}))


class Calling(Chapter):
    """Whether an ally, a contact or a patron comes through."""

    rolls = frozenset({"tie"})

    def trial(self, rules: Rules, sheet: OmniSheet, key: str) -> Trial:
        _, row, rating, *_ = [*key.split(":"), "", ""]
        tie = sheet.ties.get(row)
        if tie is None or rating not in RATINGS.get(tie.kind, ()):
            raise RuleError(NOTHING_TO_ROLL)
        value = Modifier(rating.capitalize(), getattr(tie, rating))
        return Trial(key, f"{tie.name}: {rating}", (value,), frozenset({"unhindered"}))
