"""Free magic: a sentence of words in place of a spell."""

from dataclasses import replace

from rules.engine.checks import Modifier, Subject, nonzero
from rules.engine.errors import RuleError
from rules.engine.fields import Field, Flag, Number, Values
from rules.games.omnirole import situation as usual
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.magic import arithmetic, asking, casting, values
from rules.games.omnirole.magic.grimoire import WIZARDRY
from rules.games.omnirole.magic.kinds import Word
from rules.games.omnirole.options import Rules
from rules.games.omnirole.sheet import OmniSheet
from rules.games.omnirole.trials import Trial, trial_of

WORDS = "words"
ED_A_WORD = 5
MOST_USES = 30


def known(rules: Rules, sheet: OmniSheet) -> dict[str, int]:
    speaks = rules.options.magic_system == WORDS
    return {slug: level for slug, level in sheet.magic.words.items() if level and speaks}


def trial(rules: Rules, sheet: OmniSheet) -> Trial:
    if not (levels := known(rules, sheet)):
        raise RuleError("Free magic takes at least one word.")
    figures = Figures(rules, sheet)
    wizardry = trial_of(figures, WIZARDRY).for_purpose(WORDS, "Free magic", values.MAGIC)
    facts = values.reserves(figures) | {f"word:{slug}": level for slug, level in levels.items()}
    return replace(wizardry, facts=facts)


def _levels(subject: Subject) -> dict[str, int]:
    return {key: int(level) for key, level in subject.facts.items() if key.startswith("word:")}


def fields(rules: Rules, subject: Subject) -> list[Field]:
    spoken = [
        Number(
            key,
            f"{rules.name(Word, key.partition(':')[2])} (level {level})",
            0,
            MOST_USES,
            default=int(place == 0),
            group="Times each word is said",
        )
        for place, (key, level) in enumerate(_levels(subject).items())
    ]
    return [
        *spoken,
        *asking.COMPONENTS,
        Flag("material", "With a fitting material: 40% less ED"),
        asking.tempo(),
        usual.MODIFIER,
        *usual.luck_fields(subject),
        *asking.reserves(rules),
    ]


def effort(rules: Rules, subject: Subject, situation: Values) -> casting.Effort:
    levels, mana = _levels(subject), casting.local_mana(rules, situation)
    uses = {key: int(situation.get(key, 0)) for key in levels}
    if not any(uses.values()):
        raise RuleError("Say at least one word.")

    def cost_of(count: int) -> int:
        return arithmetic.ritual_cost(
            ED_A_WORD * count,
            spoken=situation.get("spoken", False),
            gestured=situation.get("gestured", False),
            material=situation.get("material", False),
            percent=mana.cost_percent,
        )

    cost = cost_of(sum(uses.values()))
    stake = casting.staked(subject, situation, cost)
    strain = cost_of(sum(count for key, count in uses.items() if count > levels[key]))
    pace, seconds = casting.paced(situation, sum(uses.values()))
    added = (Modifier("Words", arithmetic.words_modifier(uses.values())), pace)
    return casting.Effort(
        subject.plus(*nonzero(added)),
        (),
        cost,
        replace(stake, lifeforce=stake.lifeforce + strain),
        situation.get("sacrifice", ""),
        mana,
        seconds,
        mana.dangerous,
        mana.disasters,
    )
