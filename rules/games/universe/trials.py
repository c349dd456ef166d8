"""From what is attempted to its chance: base + characteristic + level squared."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

from rules.engine.checks import Modifier, Subject, nonzero
from rules.engine.fields import Field, Number, Values
from rules.games.universe.kinds import Characteristic, Skill
from rules.games.universe.options import Rules
from rules.games.universe.sheet import UniverseSheet

MOST_MODIFIER = 500

MODIFIER = Number(
    "modifier", "Modifier", -MOST_MODIFIER, MOST_MODIFIER, help="Added to the chance."
)
EARLIER = Number(
    "earlier",
    "Earlier failures",
    0,
    MOST_MODIFIER,
    help="The points by which others have already failed at this, added together.",
    folded=True,
)


@dataclass(frozen=True)
class Trial:
    """An attempt with a skill, which may be blank. `level` and `characteristic` replace the
    sheet's level and the one that the skill adds; a blank characteristic adds none.

    `modifiers` count whether or not the character is skilled. `facts` pass into the subject's,
    except `secret`, which marks a check for the referee's eyes. Equipment whose name holds
    `not_with` is of no use, as a laboratory is to a survey.
    """

    key: str
    title: str
    skill: str = ""
    base: int = 0
    _: KW_ONLY
    level: int | None = None
    characteristic: str | None = None
    modifiers: tuple[Modifier, ...] = ()
    facts: Mapping[str, int | str] = field(default_factory=dict)
    not_with: str = ""


@dataclass(frozen=True, slots=True)
class Aid:
    """Equipment at hand for a trial: the levels that it lends, and how long it takes."""

    name: str
    levels: int = 0
    seconds: int = 0


def subject_of(
    rules: Rules,
    sheet: UniverseSheet,
    trial: Trial,
    standing: Iterable[Modifier] = (),
    aids: Sequence[Aid] = (),
) -> Subject:
    """The level is left among the facts, because the situation may change it before squaring."""
    skill = rules.find(Skill, trial.skill)
    level = sheet.usable(trial.skill, trial.level)
    adds = skill and skill.adds if trial.characteristic is None else trial.characteristic
    facts: dict[str, int | str] = {"skill": trial.skill, "level": level}
    if adds:
        facts |= {"adds": rules.name(Characteristic, adds), "rating": sheet.current(adds)}
    if trial.not_with:
        aids = [aid for aid in aids if trial.not_with not in aid.name]
    if aids:
        aid = max(aids, key=lambda each: (each.levels, -each.seconds))
        facts |= {"aid": aid.name, "aid_levels": aid.levels, "aid_seconds": aid.seconds}
    base = [Modifier("Base chance", trial.base)] if trial.base else []
    modifiers = (*base, *trial.modifiers, *standing)
    facts |= trial.facts
    return Subject(trial.key, trial.title, modifiers, facts, bool(facts.pop("secret", 0)))


def number(subject: Subject, fact: str) -> int:
    return int(subject.facts.get(fact, 0))


def equipment_field(subject: Subject) -> Field:
    """It starts at what the character's best equipment lends."""
    aid = subject.facts.get("aid")
    return Number(
        "equipment",
        "Levels from equipment",
        0,
        9,
        default=number(subject, "aid_levels"),
        help=f"At hand: {aid}." if aid else "Added to the skill's level before it is squared.",
        folded=not aid,
    )


def working_level(subject: Subject, situation: Values, harder: int = 0) -> int:
    """With equipment, and then less `harder` levels, though never below 1. 0 is unskilled."""
    level = number(subject, "level")
    return max(level + int(situation.get("equipment", 0)) - harder, 1) if level else 0


def expertise(rules: Rules, subject: Subject, level: int) -> list[Modifier]:
    """The characteristic and the level's square. The unskilled have neither."""
    if not level:
        return []
    name = subject.facts.get("named") or rules.name(Skill, str(subject.facts["skill"]))
    square = Modifier(f"{name} {level}²", level**2)
    if "adds" not in subject.facts:
        return [square]
    return [Modifier(str(subject.facts["adds"]), number(subject, "rating")), square]


def circumstances(situation: Values) -> list[Modifier]:
    found = (
        Modifier("Earlier failures", -situation.get("earlier", 0)),
        Modifier("Modifier", situation.get("modifier", 0)),
    )
    return nonzero(found)


def chance_of(
    rules: Rules, subject: Subject, situation: Values, *extra: Modifier, harder: int = 0
) -> tuple[Modifier, ...]:
    """Every part of the usual chance."""
    skilled = expertise(rules, subject, working_level(subject, situation, harder))
    others = nonzero(extra)
    return (*subject.modifiers, *skilled, *others, *circumstances(situation))
