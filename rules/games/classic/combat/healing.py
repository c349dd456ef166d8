"""Getting better: rest, waking, and the days that close wounds."""

from functools import partial

from rules.engine.checks import Modifier
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Flag, Number
from rules.engine.prompts import Build, Roll, Steps, Throw
from rules.engine.time import counted
from rules.games.classic.combat import wounds
from rules.games.classic.combat.rolls import characteristic_throw, has_trait, unattended
from rules.games.classic.rules import ClassicTale, Rules
from rules.games.classic.sheet import MENTAL, PHYSICAL, ClassicSheet, characteristic_dm

MOST_DAYS = 365
HOURS_A_DAY = 24


def hours_of_rest(rules: Rules, sheet: ClassicSheet) -> int:
    endurance = sheet.current("endurance")
    if has_trait(rules, sheet, "fast-metabolism"):
        endurance //= 2
    return max((8 if rules.options.fantasy_rules else 3) - characteristic_dm(endurance), 1)


def obstacle(rules: Rules, sheet: ClassicSheet) -> str:
    """Why no wound of this character's can heal now, or nothing."""
    if wounds.dead(rules, sheet):
        return "The dead do not heal."
    if wounds.mortally_wounded(rules, sheet):
        return "A mortal wound needs a healer within the hour."
    if sheet.condition.deprived:
        return "Nothing heals without food and water."
    if rules.options.fantasy_rules and sheet.condition.ailments:
        return "Nothing heals until the sickness has been thrown off."
    return ""


def heal_naturally(
    rules: Rules, sheet: ClassicSheet, days: int, dice: Dice, *, resting: bool = True
) -> list[str]:
    """Let days pass for a sheet, and say what came of them: nothing, for someone who is well."""
    return unattended(rules, sheet, partial(pass_days, days=days, resting=resting), dice)


def pass_days(tale: ClassicTale, days: int, *, resting: bool) -> Steps[None]:
    rules, sheet, condition = tale.rules, tale.sheet, tale.sheet.condition
    if days < 1 or wounds.dead(rules, sheet):
        return
    if reason := obstacle(rules, sheet):
        tale.tell(reason)
        return
    if condition.fatigue:
        condition.fatigue = 0
        tale.tell("Is no longer fatigued.")
    if wounds.unconscious(rules, sheet):
        _come_round(rules, sheet)
    yield from knit(tale, days, resting=resting)


def knit(tale: ClassicTale, days: int, *, resting: bool) -> Steps[None]:
    """The healing alone of so many days, which a spell may give in a moment."""
    rules, sheet = tale.rules, tale.sheet
    before = sum(sheet.damage.values())
    for slug in MENTAL:
        sheet.damage[slug] = max(sheet.damage[slug] - days, 0)
    if has_trait(rules, sheet, "regeneration"):
        yield from _point_by_point(tale, min(days * HOURS_A_DAY, MOST_DAYS), resting=resting)
    elif not rules.options.fantasy_rules:
        yield from _point_by_point(tale, min(days, MOST_DAYS), resting=resting)
    elif resting and wounds.healable(rules, sheet):
        _all_at_once(tale, days)
    if healed := before - sum(sheet.damage.values()):
        change = f"{'Regains' if healed > 0 else 'Loses'} {counted(abs(healed), 'point')}"
        tale.tell(f"{change}, and is {wounds.state_of(rules, sheet).lower()}.")
    elif wounds.healable(rules, sheet) and not rules.options.fantasy_rules:
        tale.tell("The wounds are no better.")


def _point_by_point(tale: ClassicTale, spells: int, *, resting: bool) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    for spell in range(spells):
        if wounds.dead(rules, sheet) or not wounds.healable(rules, sheet):
            return
        points = sheet.dm("endurance")
        if wounds.seriously_wounded(rules, sheet):
            points = points if resting else min(points, 0)
        else:
            points += (yield from Roll(f"heal/{spell}", "Healing", "1d6")) if resting else 1
        if has_trait(rules, sheet, "fast-healing"):
            points += yield from Roll(f"heal/{spell}/fast", "Fast healing", "1d6")
        if points >= 0:
            wounds.mend(rules, sheet, points)
        else:
            wounds.allocate(sheet, -points)


def _all_at_once(tale: ClassicTale, days: int) -> None:
    rules, sheet, condition = tale.rules, tale.sheet, tale.sheet.condition
    if wounds.seriously_wounded(rules, sheet):
        if not condition.recovery_days:
            tale.tell("A serious wound will not close without a healer's care.")
            return
        condition.recovery_days = max(condition.recovery_days - days, 0)
        if condition.recovery_days:
            tale.tell(f"Needs {counted(condition.recovery_days, 'more day')} of rest.")
            return
    wounds.mend(rules, sheet, sum(sheet.damage.values()))


def rest(tale: ClassicTale) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    if reason := obstacle(rules, sheet):
        raise RuleError(reason)
    fields = [
        Number("days", "Days", 1, MOST_DAYS, default=sheet.condition.recovery_days or 1),
        Flag("active", "Up and about, not resting"),
    ]
    text = (
        "A day's rest heals minor wounds. Serious ones need a healer first."
        if rules.options.fantasy_rules
        else "A day heals 1D6 + Endurance DM at rest, or 1 + the DM when active. The seriously "
        "wounded get the DM alone, and worsen if it is negative."
    )
    told = yield from Build("days", "Let the days pass", fields, text=text)
    tale.tell(f"{counted(told['days'], 'day')} {'of activity' if told['active'] else 'of rest'}.")
    yield from pass_days(tale, told["days"], resting=not told["active"])


def sleep(tale: ClassicTale) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    if not sheet.condition.fatigue:
        raise RuleError("You are not fatigued.")
    if sheet.condition.deprived and rules.options.fantasy_rules:
        raise RuleError("This fatigue will not lift without food and water.")
    needed = counted(hours_of_rest(rules, sheet), "hour")
    sheet.condition.fatigue = 0
    tale.tell(f"Rests for {needed}, and is no longer fatigued.")
    yield from ()


def _come_round(rules: Rules, sheet: ClassicSheet) -> None:
    condition = sheet.condition
    if rules.options.fantasy_rules and wounds.zeros(sheet) >= 2:
        condition.grave = True
        raise_to_one(rules, sheet)
    condition.unconscious, condition.failed_wakings = False, 0
    condition.roused = wounds.zeros(sheet) >= 2


def raise_to_one(rules: Rules, sheet: ClassicSheet) -> None:
    for slug in PHYSICAL:
        if not sheet.current(slug) and slug in wounds.healable(rules, sheet):
            sheet.damage[slug] = sheet.scores[slug] - 1


def wake(tale: ClassicTale) -> Steps[None]:
    rules, sheet, condition = tale.rules, tale.sheet, tale.sheet.condition
    if wounds.state_of(rules, sheet) != "Unconscious":
        raise RuleError("Only someone who is merely unconscious can come round.")
    if wounds.irradiated(rules, sheet) > sheet.scores["endurance"]:
        raise RuleError("There is no waking until the level of radiation falls.")
    if not (rules.options.fantasy_rules and wounds.zeros(sheet) >= 2):
        earlier = Modifier("Earlier tries", condition.failed_wakings)
        check = characteristic_throw(rules, sheet, "endurance", earlier)
        result = yield from Throw("wake", "Come round", check, text="You may try once a minute.")
        if not result.outcome.success:
            condition.failed_wakings += 1
            tale.tell("Stays unconscious for another minute.")
            return
    _come_round(rules, sheet)
    tale.tell("Comes round.")
