"""What the table adds to a check, and the check that comes of it."""

from collections.abc import Iterator

from rules.engine.checks import Modifier, Subject, nonzero
from rules.engine.fields import Choice, Field, Flag, Number, Option, Values
from rules.engine.time import MINUTE
from rules.games.omnirole.kinds import Difficulty
from rules.games.omnirole.options import Rules
from rules.games.omnirole.prices import half_up
from rules.games.omnirole.rolling import TARGET, D100Check
from rules.games.omnirole.trials import STANDARD_MULTIPLIER

STANDARD = "standard"
MOST_MODIFIER = 1000
MOST_LUCK_AT_ONCE = 12
RETRY_PENALTY = -5
HASTE_PENALTY = -20

AMENDABLE = frozenset({"difficulty", "target", "modifier", "retries", "weakest", "tech_gap"})

MODIFIER = Number("modifier", "Modifier", -MOST_MODIFIER, MOST_MODIFIER)
TO_REACH = Number(
    "target",
    "Total to reach",
    1,
    1000,
    default=None,
    optional=True,
    help="In place of 100: a rival's result, say.",
    folded=True,
)
_RETRIES = Number("retries", "Failed tries so far", 0, 20, help="−5 each.", folded=True)
MINUTES = Number("minutes", "Base time, in minutes", 0, 100_000, folded=True)
_TECH_GAP = Number(
    "tech_gap",
    "Tech levels above yours",
    -13,
    13,
    help="For repair or design: −50 for each above, and −10 for each below.",
    folded=True,
)
WEAKEST = Number(
    "weakest",
    "Proportional duel: the weakest side's score",
    1,
    100_000,
    default=None,
    optional=True,
    help="In place of the difficulty, add 40 × your score ÷ theirs − 40.",
    folded=True,
)
_PACES = (
    Option("", "Usual"),
    Option("hasty", "Hasty: −20, half the time, twice the risk"),
    Option("cautious", "Cautious: twice the time, half the risk"),
)
_PACE = Choice("pace", "Pace", _PACES, folded=True)
_DANGEROUS = Flag("dangerous", "Dangerous: a failure risks an accident", folded=True)


def luck_fields(subject: Subject) -> list[Field]:
    left = min(int(subject.facts.get("luck", 0)), MOST_LUCK_AT_ONCE)
    hint = f"Each point is one more roll, and the best counts. {left} left."
    return [Number("luck", "Luck to spend", 0, left, help=hint)] if left else []


def difficulty_field(rules: Rules) -> Choice:
    options = [Option(d.slug, f"{d.name} (×{d.multiplier})") for d in rules.all(Difficulty)]
    usual = STANDARD if any(each.value == STANDARD for each in options) else options[0].value
    return Choice("difficulty", "Difficulty", options, default=usual)


def _focus_modifiers(subject: Subject) -> dict[str, Modifier]:
    focus = subject.facts.get("focus")
    if not focus:
        return {}
    if subject.facts.get("narrow"):
        return {
            "inside": Modifier(str(focus), 20),
            "near": Modifier(f"Akin to {focus}", 0),
            "outside": Modifier(f"Outside {focus}", -10),
        }
    return {"inside": Modifier(str(focus), 10), "outside": Modifier(f"Outside {focus}", -5)}


def fields(rules: Rules, subject: Subject) -> list[Field]:
    areas = [Option(key, each.origin) for key, each in _focus_modifiers(subject).items()]
    return [
        *([difficulty_field(rules)] if "score" in subject.facts else []),
        *([Choice("focus", "Concentration", areas, default="inside")] if areas else []),
        MODIFIER,
        *luck_fields(subject),
        TO_REACH,
        *([WEAKEST] if "score" in subject.facts else []),
        *([_TECH_GAP] if "technical" in subject.facts else []),
        _RETRIES,
        MINUTES,
        _PACE,
        _DANGEROUS,
    ]


def _scored(rules: Rules, subject: Subject, situation: Values) -> Iterator[Modifier]:
    if "score" not in subject.facts:
        return
    name, score = subject.facts.get("scored", subject.title), int(subject.facts["score"])
    if weakest := situation.get("weakest"):
        yield Modifier(f"{name} {score} against {weakest}", half_up(40 * score / weakest) - 40)
    else:
        difficulty = rules.find(Difficulty, situation.get("difficulty") or STANDARD)
        times = difficulty.multiplier if difficulty else STANDARD_MULTIPLIER
        yield Modifier(f"{name} × {times}", times * score)


def check(rules: Rules, subject: Subject, situation: Values) -> D100Check:
    """Whatever the situation leaves out is taken not to apply."""
    pace, gap = situation.get("pace", ""), situation.get("tech_gap", 0)
    added = [
        _focus_modifiers(subject).get(situation.get("focus", ""), Modifier("", 0)),
        Modifier("Trying again", RETRY_PENALTY * situation.get("retries", 0)),
        Modifier("Tech level", -50 * gap if gap > 0 else 10 * gap),
        Modifier("Haste", HASTE_PENALTY * (pace == "hasty")),
        Modifier("Modifier", situation.get("modifier", 0)),
    ]
    seconds = situation.get("minutes", 0) * MINUTE * {"hasty": 0.5, "cautious": 2}.get(pace, 1)
    return D100Check(
        (*_scored(rules, subject, situation), *subject.modifiers, *nonzero(added)),
        bias=int(subject.facts.get("bias", 0)),
        target=situation.get("target") or TARGET,
        luck=situation.get("luck", 0),
        rerolls=tuple(situation.get("rerolls", ())),
        seconds=seconds or None,
    )
