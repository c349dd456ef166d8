"""What the table adds to a check: the questions, and what each answer comes to."""

from collections.abc import Iterator

from rules.engine.checks import Modifier, Subject, nonzero
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Flag, Number, Option, Values, signed
from rules.engine.time import counted, span
from rules.games.aspects.degrees import degree_of_sigma, show_sigma
from rules.games.aspects.kinds import (
    MOST_SIGMA,
    MOST_TECH_LEVEL,
    DiceChain,
    DiceMechanic,
    Difficulty,
    LawLevel,
    TimeFrame,
)
from rules.games.aspects.options import Rules
from rules.games.aspects.rolling import Edge, Handful, dice_name

MOST_MODIFIER = 100
_PER_EXTRA_ACTION = -2

_EDGES = (
    Option("", "Neither"),
    Option("advantage", "Advantage", "Roll twice and keep the higher total."),
    Option("disadvantage", "Disadvantage", "Roll twice and keep the lower total."),
    Option("both", "Both", "They cancel, however many there are of each."),
)
_HASTE = (
    Option("2", "Two time frames faster (−2)"),
    Option("1", "One time frame faster (−1)"),
    Option("0", "The usual pace"),
    Option("-1", "One time frame slower (+1)"),
    Option("-2", "Two time frames slower (+2)"),
)


def campaign_dice(rules: Rules) -> DiceMechanic:
    return rules.get(DiceMechanic, rules.options.dice)


def situation_fields(rules: Rules, subject: Subject) -> list[Field]:
    return [
        _difficulty_field(rules),
        Number("helpful", "Helpful circumstances", 0, 10, help="+1 each."),
        Number("hampering", "Hampering circumstances", 0, 10, help="−1 each."),
        Choice("advantage", "Advantage", _EDGES),
        *_task_fields(rules, subject),
        *_time_fields(rules),
        _sigma_field("aid", "A helper's σ", "A helper needs level 2. Gives from −2 to +2."),
        _sigma_field("chain", "The last link's σ", "In a task chain it is added as it stands."),
        *_dice_fields(rules),
    ]


def _difficulty_field(rules: Rules) -> Choice:
    dice = rules.options.dice
    difficulties = rules.all(Difficulty)
    options = [
        Option(each.slug, f"{each.name} ({signed(each.modifier_on(dice))})", each.description)
        for each in difficulties
    ]
    mildest = sorted(difficulties, key=lambda each: abs(each.modifier_on(dice)))
    return Choice("difficulty", "Difficulty", options, default=mildest[0].slug if mildest else "")


def _task_fields(rules: Rules, subject: Subject) -> Iterator[Field]:
    group = "The task"
    laws = [
        Option(law.slug, f"{law.name}: {rules.name(Difficulty, law.difficulty)}")
        for law in rules.all(LawLevel)
    ]
    yield Number(
        "modifier", "Other modifier", -MOST_MODIFIER, MOST_MODIFIER, group=group, folded=True
    )
    yield Number(
        "extra_actions",
        "Extra actions",
        0,
        10,
        help="−2 for each other thing done at the same time.",
        group=group,
        folded=True,
    )
    yield Number(
        "tech_level",
        "Tech level of the task",
        0,
        MOST_TECH_LEVEL,
        default=None,
        optional=True,
        help=f"−1 for each level above or below TL {_learned_at(rules, subject)}.",
        group=group,
        folded=True,
    )
    yield Choice(
        "law_level",
        "Law level",
        [Option("", "The law has no say"), *laws],
        help="A law level takes the place of the difficulty.",
        group=group,
        folded=True,
    )


def _time_fields(rules: Rules) -> Iterator[Field]:
    frames = [Option(each.slug, f"{each.name} ({span(each.seconds)})") for each in _frames(rules)]
    untimed = Option("", "Not timed")
    yield Choice("time_frame", "Time frame", [untimed, *frames], group="Time", folded=True)
    yield Choice("haste", "Haste", _HASTE, default="0", group="Time", folded=True)


def _sigma_field(name: str, label: str, help_text: str) -> Number:
    return Number(
        name,
        label,
        -MOST_SIGMA,
        MOST_SIGMA,
        default=None,
        optional=True,
        help=help_text,
        group="Working together",
        folded=True,
    )


def _dice_fields(rules: Rules) -> Iterator[Field]:
    group = "The dice"
    count = campaign_dice(rules).count
    links = [
        Option(str(step), dice_name(count, sides) + (f" ({signed(step)})" if step else ""))
        for step, sides in _chain(rules).items()
    ]
    if len(links) > 1:
        yield Choice("dice_chain", "Dice chain", links, default="0", group=group, folded=True)
    yield Flag(
        "exploding", "Exploding dice", default=rules.options.exploding, group=group, folded=True
    )
    yield Flag(
        "passive",
        "Passive check",
        help="No dice: they count as one less than the success number.",
        group=group,
        folded=True,
    )


def _chain(rules: Rules) -> dict[int, int]:
    """The size of die at each number of steps from the campaign's own."""
    own = campaign_dice(rules).sides
    for chain in rules.all(DiceChain):
        if own in chain.sides:
            return dict(enumerate(chain.sides, -chain.sides.index(own)))
    return {0: own}


def _frames(rules: Rules) -> list[TimeFrame]:
    return sorted(rules.all(TimeFrame), key=lambda frame: frame.seconds)


def _learned_at(rules: Rules, subject: Subject) -> int:
    return int(subject.facts.get("tech_level", rules.options.tech_level))


def handful(rules: Rules, situation: Values) -> Handful:
    mechanic = campaign_dice(rules)
    sides = _chain(rules).get(int(situation.get("dice_chain", 0)))
    if sides is None:
        raise RuleError(f"The dice chain does not reach that far from {mechanic.name}.")
    asked = situation.get("advantage")
    edge: Edge = asked if asked in ("advantage", "disadvantage") else None
    return Handful(mechanic.count, sides, situation.get("exploding", rules.options.exploding), edge)


def difficulty_modifiers(rules: Rules, situation: Values) -> list[Modifier]:
    slug, cause = situation.get("difficulty"), ""
    if situation.get("law_level"):
        law = rules.get(LawLevel, situation["law_level"])
        slug, cause = law.difficulty, f" ({law.name})"
    if not slug:
        return []
    difficulty = rules.get(Difficulty, slug)
    value = difficulty.modifier_on(rules.options.dice)
    return [Modifier(difficulty.name + cause, value)] if value else []


def situation_modifiers(rules: Rules, subject: Subject, situation: Values) -> list[Modifier]:
    """Everything but the difficulty, in points that have not been scaled to the dice."""
    haste = int(situation.get("haste", 0))
    extra = situation.get("extra_actions", 0)
    modifiers = [
        Modifier("Helpful circumstances", situation.get("helpful", 0)),
        Modifier("Hampering circumstances", -situation.get("hampering", 0)),
        Modifier(counted(extra, "extra action"), _PER_EXTRA_ACTION * extra),
        Modifier("Haste" if haste > 0 else "Taking time", -haste),
    ]
    if (task := situation.get("tech_level")) is not None:
        learned = _learned_at(rules, subject)
        modifiers.append(Modifier(f"TL {task} task, learned at TL {learned}", -abs(task - learned)))
    if (aid := situation.get("aid")) is not None:
        modifiers.append(Modifier(f"Aid (σ {show_sigma(aid)})", degree_of_sigma(rules, aid).aid))
    modifiers.append(Modifier("Task chain", situation.get("chain") or 0))
    modifiers.append(Modifier("Other modifier", situation.get("modifier", 0)))
    return nonzero(modifiers)


def time_frame(rules: Rules, situation: Values) -> TimeFrame | None:
    """The time frame that the task is done in, once haste has moved it."""
    if not situation.get("time_frame"):
        return None
    usual = rules.get(TimeFrame, situation["time_frame"])
    haste = int(situation.get("haste", 0))
    if not haste:
        return usual
    if haste > 0:
        beyond = [each for each in reversed(_frames(rules)) if each.seconds < usual.seconds]
    else:
        beyond = [each for each in _frames(rules) if each.seconds > usual.seconds]
    if len(beyond) < abs(haste):
        limit = "shortest" if haste > 0 else "longest"
        end = beyond[-1] if beyond else usual
        raise RuleError(f"That pace runs off the table: the {limit} time frame is the {end.name}.")
    return beyond[abs(haste) - 1]
