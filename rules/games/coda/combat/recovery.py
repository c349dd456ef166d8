"""Arms and healing on the sheet, away from the tracker."""

from collections.abc import Iterator

from rules.engine.errors import RuleError
from rules.engine.fields import Flag, Number, Option, Text
from rules.engine.generators import entry_choice
from rules.engine.procedure import Procedure
from rules.engine.prompts import Build, Choose, Roll, Steps
from rules.engine.sheet import Action, Editor, Fact, Facts, Line, Listing, Section
from rules.games.coda import vitals
from rules.games.coda.combat import arms, harm, hazards
from rules.games.coda.combat.chapter import DODGE, HEALING, INITIATIVE
from rules.games.coda.combat.kinds import Load
from rules.games.coda.combat.outfitting import take_up_arms
from rules.games.coda.effects import level_of
from rules.games.coda.kinds import Attribute
from rules.games.coda.naming import SkillName
from rules.games.coda.options import Rules
from rules.games.coda.sheet import CodaProcedure, CodaSheet, CodaTale

SECTION = "arms"
FIRST_REST = 30


def _first_aid(tale: CodaTale) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    if reason := harm.aid_barred(rules, sheet):
        raise RuleError(reason)
    target = harm.healing_target(rules, sheet)
    untrained = "" if sheet.ranks(SkillName("first-aid")) else "they have no First Aid."
    healers = [
        Option("self", sheet.name, "Roll here.", barred=untrained),
        Option("other", "Someone else", f"They roll First Aid against TN {target} first."),
    ]
    if (yield from Choose("healer", "Who gives First Aid?", healers)) == "self":
        total = (yield from hazards.throw(tale, "aid", "skill:first-aid", target)).total
    else:
        field = Number("total", "The healer’s result", -50, 200, default=target)
        total = (yield from Build("total", "How did it go?", [field]))["total"]
    tale.tell(harm.first_aid(rules, sheet) if total >= target else f"{sheet.name} is no better.")


def _daily_healing(rules: Rules, sheet: CodaSheet, day: int) -> int:
    if day % 2 and level_of(rules, sheet, "Slow Healing"):
        return 0
    return max(sheet.modifier("vitality"), 1) * (1 + level_of(rules, sheet, "Rapid Healing"))


def _heal(tale: CodaTale) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    if vitals.is_dead(rules, sheet):
        raise RuleError(f"{sheet.name} is past healing.")
    fields = [
        Number("days", "Days of rest", 1, 70, default=1),
        Flag("nursed", "In a healer’s care"),
    ]
    asked = yield from Build("days", "How long?", fields)
    wounds = sheet.wounds
    for day in range(1, asked["days"] + 1):
        for slug, lost in sheet.condition.lost.items():
            if lost:
                sheet.scores[slug] = sheet.scores.get(slug, 0) + 1
                sheet.condition.lost[slug] -= 1
        harm.mend(rules, sheet, _daily_healing(rules, sheet, day))
        for number in range(0 if day % 7 else 1 + asked["nursed"]):
            yield from _weekly_test(tale, f"day-{day}/{number}")
    healed = wounds - sheet.wounds
    sheet.weariness = sheet.powers.cast = sheet.powers.innate_uses = 0
    tale.tell(f"{sheet.name} rests and recovers {healed}: {harm.in_words(rules, sheet)}.")


def _weekly_test(tale: CodaTale, step: str) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    if not sheet.wounds:
        return
    result = yield from hazards.throw(tale, step, HEALING, harm.healing_target(rules, sheet))
    if result.outcome.success:
        dice, bonus = f"{1 + harm.grade(result.margin)}d6", sheet.modifier("vitality")
        points = yield from Roll(f"{step}/healed", "Healing", dice, modifier=bonus)
        harm.mend(rules, sheet, max(points, 1))


def _rest(tale: CodaTale) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    if vitals.is_exhausted(rules, sheet):
        result = yield from hazards.throw(tale, "wake", "reaction:stamina", harm.WEARINESS_TN)
        sheet.weariness = len(vitals.weariness_track(rules)) - 1 - result.outcome.success
    if not vitals.is_exhausted(rules, sheet):
        text = "Spent takes 4 hours to lift, Weary 2, Tired 1, and Winded half an hour."
        field = Number("minutes", "Minutes", 1, 1440, default=FIRST_REST)
        minutes = (yield from Build("minutes", "How long?", [field], text=text))["minutes"]
        while sheet.weariness and minutes >= (needed := FIRST_REST << (sheet.weariness - 1)):
            minutes -= needed
            sheet.weariness -= 1
    tale.tell(f"{sheet.name} is {vitals.weariness_level(rules, sheet).name}.")


PROCEDURES: dict[str, CodaProcedure] = {
    "take-up-arms": Procedure("Take up arms", take_up_arms, "changes"),
    "hazard": Procedure("Face a hazard", hazards.face_hazard, "changes"),
    "first-aid": Procedure("First Aid", _first_aid, "changes"),
    "heal": Procedure("Rest for days", _heal, "changes"),
    "rest": Procedure("Catch your breath", _rest, "changes"),
}


def _actions(rules: Rules, sheet: CodaSheet) -> Iterator[Action]:
    wanted = {
        "first-aid": not harm.aid_barred(rules, sheet),
        "heal": sheet.wounds
        or sheet.powers.cast
        or sheet.powers.innate_uses
        or any(sheet.condition.lost.values()),
        "rest": sheet.weariness,
    }
    for name, procedure in PROCEDURES.items():
        if wanted.get(name, True) and not vitals.is_dead(rules, sheet):
            yield Action(procedure.title, name)


def section(rules: Rules, sheet: CodaSheet) -> Section:
    lost = (f"{rules.name(Attribute, s)} {n}" for s, n in sheet.condition.lost.items() if n)
    load = rules.find(Load, sheet.condition.load)
    facts = [
        Fact("AR", str(arms.armor_rating(rules, sheet) or "")),
        Fact(
            "Shield", f"+{bonus}" if (bonus := arms.shield_bonus(rules, sheet, ranged=True)) else ""
        ),
        Fact("Load", load.name if load else ""),
        Fact("Lost to toxins", ", ".join(lost)),
    ]
    lines = [
        Line(
            each.name,
            arms.damage_in_words(sheet, each),
            f"Range {'/'.join(map(str, each.ranges))}" if each.ranges else "",
            roll=f"weapon:{each.slug}",
            entry=(each.kind, each.slug),
        )
        for each in arms.weapons(rules, sheet)
    ]
    lines += [Line("Initiative", roll=INITIATIVE), Line("Dodge", roll=DODGE)]
    blocks = (Listing(lines), Facts(facts))
    return Section(SECTION, "Arms and recovery", blocks, actions=list(_actions(rules, sheet)))


def editor(rules: Rules) -> Editor:
    return Editor(
        [
            entry_choice("condition.load", "Load", rules.all(Load), blank="Average burden"),
            Text("condition.natural", "Natural weapon", 60),
            Number("condition.hide", "Natural armor", 0, 99),
            Number("condition.extra_actions", "Extra actions each round", 0, 5),
            Flag("condition.tended", "These wounds have had First Aid"),
        ]
    )
