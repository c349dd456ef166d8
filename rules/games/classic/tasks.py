"""How any chapter makes a check: what the sheet brings, what the table adds, and the two together.

A subject's facts hold its `skill` and its usual `characteristic`. Where the table may choose
another characteristic, whatever depends on that choice is frozen into the facts as well, under
`with/<characteristic>/<origin>`.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from rules.engine.checks import Modifier, Result, Subject, nonzero
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Number, Option, Values, signed
from rules.games.classic import ehex
from rules.games.classic.bestiary.wording import wild_name
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import CHARACTERISTICS, ClassicSheet
from rules.games.classic.skills.kinds import (
    Characteristic,
    Degree,
    Difficulty,
    LawDifficulty,
    TimeFrame,
)
from rules.games.classic.skills.levels import skill_modifiers
from rules.games.classic.throws import OTHER_DM, TARGET, Task

NONE = "none"
EXTRA_ACTION = -2
CIRCUMSTANCES = {"hampered": -1, "ordinary": 0, "helped": 1}
PACES = {
    "much-faster": ("Two steps faster", -2),
    "faster": ("One step faster", -1),
    "usual": ("Usual pace", 0),
    "slower": ("One step slower", 1),
    "much-slower": ("Two steps slower", 2),
}
AMENDABLE = frozenset(
    {"difficulty", "characteristic", "modifier", "target", "circumstances", "extra_actions"}
    | {"aid", "law_level"}
)


def throw(rules: Rules, modifiers: Iterable[Modifier], target: int = TARGET) -> Task:
    return Task(rules, tuple(modifiers), target)


def natural(result: Result) -> int:
    """The 2D6 as they fell."""
    return sum(die.face for die in result.dice if die.kept)


def characteristic_modifier(rules: Rules, sheet: ClassicSheet, characteristic: str) -> Modifier:
    name = wild_name(sheet, characteristic) or rules.name(Characteristic, characteristic)
    return Modifier(name, sheet.dm(characteristic))


def skill_subject(
    rules: Rules,
    sheet: ClassicSheet,
    key: str,
    title: str,
    skill: str | None,
    characteristic: str | None,
) -> Subject:
    """With both a skill and a characteristic (which may be `NONE`), the table may choose another
    characteristic. With only one of them, the check is that alone."""
    facts: dict[str, int | str] = {
        "skill": skill or "",
        "characteristic": characteristic if characteristic in CHARACTERISTICS else NONE,
        "chooses": int(bool(skill and characteristic)),
    }
    subject = Subject(
        key, title, tuple(skill_modifiers(rules, sheet, skill) if skill else ()), facts
    )
    return freeze(
        subject, lambda slug: [characteristic_modifier(rules, sheet, slug)] if slug else []
    )


def skill_of(subject: Subject) -> str | None:
    return str(subject.facts.get("skill", "")) or None


def usual_characteristic(subject: Subject) -> str | None:
    usual = str(subject.facts.get("characteristic", NONE))
    return None if usual == NONE else usual


def freeze(subject: Subject, given: Callable[[str | None], Sequence[Modifier]]) -> Subject:
    """Add what is `given` with each characteristic that the check could be made with."""
    if not subject.facts.get("chooses"):
        return subject.plus(*given(usual_characteristic(subject)))
    each = {slug: given(slug) for slug in CHARACTERISTICS} | {NONE: given(None)}
    common = [m for m in each[NONE] if all(m in modifiers for modifiers in each.values())]
    facts = dict(subject.facts)
    for slug, modifiers in each.items():
        for modifier in modifiers:
            if modifier not in common:
                name = f"with/{slug}/{modifier.origin}"
                facts[name] = int(facts.get(name, 0)) + modifier.value
    return replace(subject.plus(*common), facts=facts)


def sheet_modifiers(subject: Subject, characteristic: str | None = None) -> list[Modifier]:
    """All that the sheet brings with this characteristic, or with the usual one."""
    chosen = _frozen(subject, characteristic or usual_characteristic(subject) or NONE)
    return [*subject.modifiers, *chosen]


def _frozen(subject: Subject, characteristic: str) -> list[Modifier]:
    prefix = f"with/{characteristic}/"
    return [
        Modifier(name.removeprefix(prefix), int(value))
        for name, value in subject.facts.items()
        if name.startswith(prefix)
    ]


def situation(
    rules: Rules, subject: Subject, *, difficulty: str | None = None, target: int = TARGET
) -> list[Field]:
    return [
        *_difficulty_field(rules, difficulty),
        *_characteristic_field(rules, subject),
        OTHER_DM,
        Number("target", "Target", -99, 99, default=target, folded=True),
        *_circumstance_fields(rules),
        *_time_fields(rules),
    ]


def _with_dm(value: str, label: str, dm: int) -> Option:
    return Option(value, f"{label} ({signed(dm)})")


def _difficulty_field(rules: Rules, printed: str | None) -> list[Field]:
    usual = printed or "average"
    offered = {difficulty.slug: difficulty for difficulty in rules.all(Difficulty)}
    if hidden := usual not in offered and rules.find(Difficulty, usual):
        offered[usual] = hidden
    if not offered:
        return []
    ladder = sorted(offered.values(), key=lambda difficulty: -difficulty.dm)
    default = usual if usual in offered else min(ladder, key=lambda d: abs(d.dm)).slug
    options = [_with_dm(d.slug, d.name, d.dm) for d in ladder]
    return [Choice("difficulty", "Difficulty", options, default=default, prescribed=bool(printed))]


def _characteristic_field(rules: Rules, subject: Subject) -> list[Field]:
    if not subject.facts.get("chooses"):
        return []
    options = [
        _with_dm(
            slug, rules.name(Characteristic, slug), sum(m.value for m in _frozen(subject, slug))
        )
        for slug in CHARACTERISTICS
    ]
    default = usual_characteristic(subject) or NONE
    options.append(Option(NONE, "None"))
    return [Choice("characteristic", "Characteristic", options, default=default)]


def _circumstance_fields(rules: Rules) -> list[Field]:
    circumstances = [_with_dm(word, word.capitalize(), dm) for word, dm in CIRCUMSTANCES.items()]
    aid = ", ".join(f"{degree.name.lower()} {signed(degree.aid)}" for degree in rules.all(Degree))
    return [
        Choice(
            "circumstances",
            "Circumstances",
            circumstances,
            default="ordinary",
            help="Good tools or conditions help, and poor ones hamper.",
            folded=True,
        ),
        Number(
            "extra_actions",
            "Other things done at once",
            0,
            9,
            help=f"Each gives DM{signed(EXTRA_ACTION)}.",
            folded=True,
        ),
        Number("aid", "Aid", -20, 20, help=f"Add up the helpers' checks: {aid}.", folded=True),
        Number(
            "law_level",
            "Law level",
            0,
            ehex.HIGHEST,
            default=None,
            optional=True,
            help="For dealings with officials. It takes the place of the difficulty.",
            folded=True,
        ),
    ]


def _time_fields(rules: Rules) -> list[Field]:
    frames = [Option(NONE, "Not timed"), *(Option(f.slug, f.name) for f in _time_frames(rules))]
    paces = [_with_dm(slug, label, steps) for slug, (label, steps) in PACES.items()]
    return [
        Choice("time_frame", "Time frame", frames, default=NONE, folded=True),
        Choice(
            "haste",
            "Haste",
            paces,
            default="usual",
            help="Each step moves to the next shorter or longer time frame.",
            folded=True,
        ),
    ]


def check(
    rules: Rules, subject: Subject, situation: Values, extra: Sequence[Modifier] = ()
) -> Task:
    """A chapter may leave out any of the fields of `situation`."""
    circumstances = situation.get("circumstances", "ordinary")
    pace, steps = PACES[situation.get("haste", "usual")]
    added = [
        *_difficulty(rules, situation),
        *extra,
        Modifier(circumstances.capitalize(), CIRCUMSTANCES[circumstances]),
        Modifier("Other things done at once", EXTRA_ACTION * situation.get("extra_actions", 0)),
        Modifier("Aid", situation.get("aid", 0)),
        Modifier(pace, steps),
        Modifier("Other DM", situation.get("modifier", 0)),
    ]
    brought = sheet_modifiers(subject, situation.get("characteristic"))
    return Task(
        rules,
        (*brought, *nonzero(added)),
        situation.get("target", TARGET),
        _time_frame(rules, situation.get("time_frame", NONE), steps),
    )


def _difficulty(rules: Rules, situation: Values) -> list[Modifier]:
    law = situation.get("law_level")
    if law is not None and (bands := [b for b in rules.all(LawDifficulty) if b.least_law <= law]):
        usual = rules.get(Difficulty, max(bands, key=lambda band: band.least_law).difficulty)
        return [Modifier(f"{usual.name} at law level {law}", usual.dm)]
    if not situation.get("difficulty"):
        return []
    stated = rules.get(Difficulty, situation["difficulty"])
    return [Modifier(stated.name, stated.dm)]


def _time_frames(rules: Rules) -> list[TimeFrame]:
    return sorted(rules.all(TimeFrame), key=lambda frame: frame.seconds)


def _time_frame(rules: Rules, slug: str, steps: int) -> TimeFrame | None:
    if slug == NONE:
        return None
    usual, frames = rules.get(TimeFrame, slug), _time_frames(rules)
    if not steps:
        return usual
    shorter = [frame for frame in reversed(frames) if frame.seconds < usual.seconds]
    longer = [frame for frame in frames if frame.seconds > usual.seconds]
    way = longer if steps > 0 else shorter
    if abs(steps) > len(way):
        limit = (way[-1] if way else usual).name
        raise RuleError(f"No task can be {'slower' if steps > 0 else 'faster'} than {limit}.")
    return way[abs(steps) - 1]
