"""Damage to characteristics, and the state that it leaves a character in."""

from rules.engine.checks import Modifier
from rules.engine.prompts import Roll, Steps, Throw
from rules.engine.time import counted
from rules.engine.wording import first_of
from rules.games.classic.combat.kinds import RadiationLevel
from rules.games.classic.combat.rolls import characteristic_throw
from rules.games.classic.rules import ClassicTale, Rules
from rules.games.classic.sheet import PHYSICAL, ClassicSheet
from rules.games.classic.skills.kinds import Characteristic

FATIGUE_DM = -2
UNHURT = "Unhurt"


def zeros(sheet: ClassicSheet) -> int:
    return sum(not sheet.current(slug) for slug in PHYSICAL) if wounded(sheet) else 0


def wounded(sheet: ClassicSheet) -> bool:
    return any(sheet.damage[slug] for slug in PHYSICAL)


def seriously_wounded(rules: Rules, sheet: ClassicSheet) -> bool:
    if rules.options.fantasy_rules:
        return zeros(sheet) >= 2 or (sheet.condition.grave and wounded(sheet))
    return all(sheet.damage[slug] for slug in PHYSICAL)


def dead(rules: Rules, sheet: ClassicSheet) -> bool:
    return sheet.condition.dead or (zeros(sheet) == 3 and not rules.options.fantasy_rules)


def mortally_wounded(rules: Rules, sheet: ClassicSheet) -> bool:
    return zeros(sheet) == 3 and not dead(rules, sheet)


def radiation_level(rules: Rules, sheet: ClassicSheet) -> RadiationLevel | None:
    reached = (level for level in rules.all(RadiationLevel) if level.rads <= sheet.condition.rads)
    return max(reached, key=lambda level: level.rads, default=None)


def irradiated(rules: Rules, sheet: ClassicSheet) -> int:
    """The Endurance that radiation holds down, which no healing restores."""
    level = radiation_level(rules, sheet)
    return level.endurance if level else 0


def unconscious(rules: Rules, sheet: ClassicSheet) -> bool:
    condition = sheet.condition
    overcome = irradiated(rules, sheet) > sheet.scores["endurance"]
    return condition.unconscious or overcome or (zeros(sheet) >= 2 and not condition.roused)


def down(rules: Rules, sheet: ClassicSheet) -> bool:
    return dead(rules, sheet) or zeros(sheet) == 3 or unconscious(rules, sheet)


def state_of(rules: Rules, sheet: ClassicSheet) -> str:
    states = {
        "Dead": dead(rules, sheet),
        "Mortally wounded": mortally_wounded(rules, sheet),
        "Unconscious": unconscious(rules, sheet),
        "Seriously wounded": seriously_wounded(rules, sheet),
        "Wounded": wounded(sheet),
    }
    return first_of(states) or UNHURT


def fatigue_dm(rules: Rules, sheet: ClassicSheet) -> int:
    return FATIGUE_DM * min(sheet.condition.fatigue, 2 if rules.options.fantasy_rules else 1)


def standing_modifiers(rules: Rules, sheet: ClassicSheet, skill: str | None) -> list[Modifier]:
    condition, fantasy = sheet.condition, rules.options.fantasy_rules
    modifiers = [Modifier("Fatigued", fatigue_dm(rules, sheet))] if condition.fatigue else []
    if fantasy and seriously_wounded(rules, sheet):
        modifiers += [Modifier("Seriously wounded", -2)] if skill else []
    elif fantasy and zeros(sheet):
        modifiers.append(Modifier("A characteristic at zero", -1))
    if skill and condition.weather:
        modifiers.append(Modifier("Foul weather", condition.weather))
    return modifiers


def drain(sheet: ClassicSheet, characteristic: str, points: int) -> int:
    """Lower one characteristic as far as it goes, and give the points left over."""
    taken = min(points, sheet.current(characteristic))
    sheet.damage[characteristic] += taken
    return points - taken


def allocate(sheet: ClassicSheet, points: int, first: str | None = None) -> None:
    guard = sheet.condition.guard
    if guard == "evenly" and wounded(sheet) and not first:
        for _ in range(min(points, sum(map(sheet.current, PHYSICAL)))):
            drain(sheet, max(PHYSICAL, key=sheet.current), 1)
        return
    others = sorted(("strength", "dexterity"), key=lambda s: (s != guard, -sheet.current(s)))
    for slug in (first or "endurance", "endurance", *others):
        points = drain(sheet, slug, points)


def _shifts(rules: Rules, sheet: ClassicSheet, before: dict[str, int]) -> str:
    return ", ".join(
        f"{rules.name(Characteristic, slug)} {abs(sheet.damage[slug] - was)}"
        for slug, was in before.items()
        if sheet.damage[slug] != was
    )


def hurt(tale: ClassicTale, key: str, points: int, first: str | None = None) -> Steps[None]:
    """Take damage that has passed any armour. `first` is a characteristic that must bear it."""
    rules, sheet, condition = tale.rules, tale.sheet, tale.sheet.condition
    if points <= 0:
        tale.tell("Takes no damage.")
        return
    before, zeros_before, state = dict(sheet.damage), zeros(sheet), state_of(rules, sheet)
    condition.grave = condition.grave and wounded(sheet)
    if first and first not in PHYSICAL:
        drain(sheet, first, points)
    else:
        allocate(sheet, points, first)
        condition.had_first_aid = False
    tale.tell(f"Takes {points} damage ({_shifts(rules, sheet, before) or 'nothing left to lose'}).")
    if zeros(sheet) > zeros_before:
        yield from _reel(tale, key)
    if (now := state_of(rules, sheet)) != state:
        tale.tell(f"Now {now.lower()}.")


def _reel(tale: ClassicTale, key: str) -> Steps[None]:
    rules, sheet, condition = tale.rules, tale.sheet, tale.sheet.condition
    condition.roused = False
    if rules.options.fantasy_rules and zeros(sheet) >= 2:
        condition.grave, condition.recovery_days = True, 0
    if zeros(sheet) == 3 or condition.unconscious:
        return
    if rules.options.grunts and condition.grunt:
        condition.unconscious = True
        minutes = yield from Roll(f"{key}/minutes", "Minutes unconscious", "1d6")
        tale.tell(f"Drops for {counted(minutes, 'minute')}.")
    elif rules.options.fantasy_rules and zeros(sheet) == 2:
        check = characteristic_throw(rules, sheet, "endurance")
        result = yield from Throw(f"{key}/conscious", "Stay conscious", check)
        condition.roused = result.outcome.success
        if not condition.roused:
            hours = yield from Roll(f"{key}/hours", "Hours unconscious", "1d6")
            tale.tell(f"Faints for {counted(hours, 'hour')}.")


def healable(rules: Rules, sheet: ClassicSheet) -> dict[str, int]:
    """The points that each physical characteristic can regain."""
    held = {"endurance": irradiated(rules, sheet)}
    lost = {slug: min(sheet.damage[slug], sheet.scores[slug]) for slug in PHYSICAL}
    return {s: lost[s] - held.get(s, 0) for s in PHYSICAL if lost[s] > held.get(s, 0)}


def mend(rules: Rules, sheet: ClassicSheet, points: int) -> int:
    """Give each point to the wounded characteristic that stands lowest, and say how many took."""
    healed = 0
    while healed < points and (open_wounds := healable(rules, sheet)):
        slug = min(open_wounds, key=sheet.current)
        sheet.damage[slug] = min(sheet.damage[slug], sheet.scores[slug]) - 1
        healed += 1
    settle(rules, sheet)
    return healed


def settle(rules: Rules, sheet: ClassicSheet) -> None:
    """Forget what no longer holds once wounds have closed."""
    condition = sheet.condition
    condition.roused = condition.roused and zeros(sheet) >= 2
    if not healable(rules, sheet):
        condition.grave = condition.blasted = condition.had_first_aid = False
        condition.recovery_days = 0


def tire(tale: ClassicTale) -> None:
    condition = tale.sheet.condition
    if not condition.fatigue:
        condition.fatigue = 1
        tale.tell("Is fatigued: DM−2 on every check until rested.")
    elif tale.rules.options.fantasy_rules:
        condition.fatigue = 2
        tale.tell("Is fatigued twice over: DM−4 on every check until rested.")
    else:
        condition.unconscious = True
        tale.tell("Already fatigued, falls unconscious.")
