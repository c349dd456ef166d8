"""Earning experience, spending it, and training (OMNIROLE, 4.7 and 8.21)."""

from collections.abc import Sequence
from itertools import count

from rules.engine.checks import Result
from rules.engine.errors import RuleError
from rules.engine.experience import Experience
from rules.engine.fields import Choice, Field, Number, Option, Values
from rules.engine.prompts import Build, Choose, Ledger, Steps
from rules.engine.sheet import Fact
from rules.engine.time import counted
from rules.games.omnirole.creation.ledger import OUTLAYS
from rules.games.omnirole.creation.skills import MOST_LEVEL
from rules.games.omnirole.options import OmniOptions, Rules
from rules.games.omnirole.outlay import Improvement
from rules.games.omnirole.sheet import OmniProcedure, OmniSheet, OmniTale

MOST_EXPERIENCE = 99_999
STUDY_PER_POINT = 600
OWN_SKILLS = "Your skills"
DONE = "done"

_HOURS_A_POINT = {
    30: "With a teacher who knows Didactics",
    40: "With any other teacher",
    60: "Alone, with books or equipment",
    300: "At work",
    25: "Intensively, with a master of twice the usual levels",
    20: "Intensively, with a master of four times the usual levels",
    15: "Intensively, with a master of eight times the usual levels",
}


def improvements(rules: Rules, sheet: OmniSheet) -> dict[str, Improvement]:
    """Everything that could be bought next, in groups, with one's own skills first."""
    offered = [each for outlay in OUTLAYS for each in outlay.improvements(rules, sheet)]
    groups = list(dict.fromkeys([OWN_SKILLS, *(each.group for each in offered)]))
    return {each.key: each for each in sorted(offered, key=lambda each: groups.index(each.group))}


def _for_sale(sheet: OmniSheet, step: Improvement) -> Option:
    bound = sheet.skill_experience.get(step.key, 0)
    price = counted(step.points, "point") + f", with {bound} of its own" * bool(bound)
    barred = step.barred
    if step.skill and sheet.raised.get(step.key):
        barred = "It has risen once since the last adventure."
    elif step.points > sheet.experience + bound:
        barred = barred or f"It costs {step.points}, and you have {sheet.experience + bound}."
    hint = f"{price}. {step.hint}".strip()
    return Option(step.key, step.label, hint, group=step.group, barred=barred)


def _put(amounts: dict[str, int], key: str, amount: int) -> None:
    amounts.pop(key, None)
    if amount:
        amounts[key] = amount


def _advance(tale: OmniTale) -> Steps[None]:
    sheet, bought = tale.sheet, False
    tale.begin("Advancement")
    for number in count(1):
        steps = improvements(tale.rules, sheet)
        options = [_for_sale(sheet, step) for step in steps.values()]
        if all(option.barred for option in options):
            if bought:
                return
            raise RuleError("This character has too little experience to buy anything yet.")
        choice = yield from Choose(
            f"purchase-{number}",
            f"{counted(sheet.experience, 'point')} of general experience",
            [Option(DONE, "Done", "Keep the rest.", group=OWN_SKILLS), *options],
            text="A skill spends its own experience first, and rises once an adventure. "
            "Attributes cost double.",
            favoured=[DONE],
        )
        if choice == DONE:
            return
        step, bound = steps[choice], sheet.skill_experience.get(choice, 0)
        _put(sheet.skill_experience, choice, max(bound - step.points, 0))
        sheet.experience -= max(step.points - bound, 0)
        step.apply(sheet)
        if step.skill:
            sheet.raised[choice] = True
        tale.tell(f"{step.label}, for {counted(step.points, 'point')}.")
        bought = True


def _studied(rules: Rules, sheet: OmniSheet, key: str, values: Values) -> list[str]:
    """Raise a skill as far as the study pays for, and give the levels reached."""
    study = sheet.study.get(key, 0) + values["hours"] * STUDY_PER_POINT // int(values["method"])
    reached = []
    for _ in range(MOST_LEVEL):
        step = improvements(rules, sheet).get(key)
        if step is None or step.barred or step.points * STUDY_PER_POINT > study:
            break
        study -= step.points * STUDY_PER_POINT
        step.apply(sheet)
        reached.append(step.label)
    _put(sheet.study, key, study)
    return reached


def _train(tale: OmniTale) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    tale.begin("Training")
    steps = {key: step for key, step in improvements(rules, sheet).items() if step.skill}
    options = [
        Option(key, step.label, counted(step.points, "point"), group=step.group, barred=step.barred)
        for key, step in steps.items()
    ]
    key = yield from Choose("skill", "What do you study?", options)
    owed = max(steps[key].points * STUDY_PER_POINT - sheet.study.get(key, 0), 0)

    def account(values: Values) -> Ledger:
        needed = -(-owed * int(values["method"]) // STUDY_PER_POINT)
        reached = _studied(rules, sheet.copied(), key, values)
        facts = [Fact("The next level takes", counted(needed, "hour"))]
        return Ledger([*facts, Fact("You reach", reached[-1] if reached else "No new level yet")])

    methods = [Option(str(n), f"{how}: {n} hours a point") for n, how in _HOURS_A_POINT.items()]
    values = yield from Build(
        "course",
        f"Training for {steps[key].label}",
        [
            Choice("method", "How", methods, default="30"),
            Number("hours", "Hours", 1, 9999, default=8),
        ],
        text="Training costs time and no experience. A teacher must be above the level taught. "
        "Hours that buy no level yet are kept.",
        account=account,
    )
    reached = _studied(rules, sheet, key, values)
    ending = f"and reached {reached[-1]}" if reached else f"towards {steps[key].label}"
    tale.tell(f"Trained for {counted(values['hours'], 'hour')} {ending}.")


def close_adventure(sheet: OmniSheet, experience: int) -> None:
    sheet.experience = min(sheet.experience + experience, MOST_EXPERIENCE)
    sheet.luck_spent, sheet.raised = 0, {}


def _note_experience(tale: OmniTale) -> Steps[None]:
    sheet = tale.sheet
    tale.begin("Experience")
    steps = [step for step in improvements(tale.rules, sheet).values() if step.skill]
    own = [step for step in steps if step.group == OWN_SKILLS]
    others = [Option(s.key, subject_name(s), group=s.group) for s in steps if s.group != OWN_SKILLS]
    note = "Leave it at 0 if your referee awards it at the table."
    fields: list[Field] = [
        Number("general", "General experience", 0, 999, help=note),
        *(Number(s.key, subject_name(s), 0, 99, group="Skill experience") for s in own),
        Choice("other", "Skill or spell", [Option("", "None"), *others], group="One more"),
        Number("other-points", "Experience in it", 0, 99, group="One more"),
    ]
    values = yield from Build(
        "earned",
        "The adventure is over",
        fields,
        text="A skill that served well earns 1 or 2, and up to 5 for a feat. Your luck returns, "
        "and each skill may rise again.",
    )
    earned = {step.key: values[step.key] for step in own}
    if values["other"]:
        earned[values["other"]] = values["other-points"]
    for key, points in earned.items():
        _put(sheet.skill_experience, key, sheet.skill_experience.get(key, 0) + points)
    close_adventure(sheet, values["general"])
    tale.tell(f"Earned {values['general']} general and {sum(earned.values())} skill experience.")


def subject_name(step: Improvement) -> str:
    """What is raised, without the level that it would reach."""
    return step.label.rstrip("0123456789").strip()


class AdventureExperience(Experience[OmniOptions, OmniSheet]):
    explanation = (
        "An award ends the adventure: luck returns, and each skill may rise again. It is general "
        "experience. Players note a skill's own under “End an adventure” on their sheets."
    )

    def worth(self, result: Result) -> tuple[int, int]:
        return 0, 0

    def milestones(self, rules: Rules) -> Sequence[Field]:
        return [
            Number("adventure", "For the adventure", 0, 999, help="5 to 10 each, if it went well."),
            Number("riddles", "For riddles solved", 0, 999, help="5 to 20 each, by their weight."),
        ]

    def share(self, rules: Rules, milestones: Values, heroes: int) -> int:
        return int(milestones.get("adventure", 0) + milestones.get("riddles", 0))

    def award(self, sheet: OmniSheet, amount: int) -> None:
        close_adventure(sheet, amount)


PROCEDURES = {
    "advance": OmniProcedure("Spend experience", _advance, "changes"),
    "train": OmniProcedure("Train", _train, "changes"),
    "end-adventure": OmniProcedure("End an adventure", _note_experience, "changes"),
}
