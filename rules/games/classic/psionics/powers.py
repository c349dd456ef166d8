"""Using a power from the sheet, as the subject `power:<slug>`."""

from collections.abc import Sequence
from dataclasses import replace

from rules.engine import notation
from rules.engine.checks import Modifier, Result, Subject
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Flag, Number, Option, Values
from rules.engine.time import counted
from rules.games.classic import tasks
from rules.games.classic.combat.wounds import mend
from rules.games.classic.psionics.kinds import Power, PsionicRange, RangeCost, Talent
from rules.games.classic.psionics.strength import spend, strength_modifiers
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import PHYSICAL, ClassicSheet
from rules.games.classic.skills.kinds import Characteristic
from rules.games.classic.species.traits import maximum

COST_OF_FAILURE = 1
MOST_REGENERATED = 99


def powers_of(rules: Rules, talent: str) -> list[Power]:
    return [power for power in rules.all(Power) if power.talent == talent]


def reaches(rules: Rules, talent: str) -> dict[PsionicRange, RangeCost]:
    ranges = rules.all(PsionicRange)
    return {band: cost for band in ranges for cost in band.costs if cost.talent == talent}


def obstacle(rules: Rules, sheet: ClassicSheet, power: Power) -> str:
    """Why this power cannot be attempted now, or nothing."""
    psionics = sheet.psionics
    if power.talent not in psionics.talents:
        return f"{rules.name(Talent, power.talent)} cannot be used untrained."
    if power.difficulty is None:
        return "It is always on, and needs no check."
    if not psionics.points:
        return "It needs at least 1 point of Psionic Strength."
    if power.regenerates and psionics.regenerated and psionics.spent:
        return "It cannot be used again until all Psionic Strength is recovered."
    if power.enhances and _most_points(rules, sheet, power) < 1:
        return "It needs the talent at level 1, and a score below your species' maximum."
    return ""


def _most_points(rules: Rules, sheet: ClassicSheet, power: Power) -> int:
    if not power.enhances:
        return MOST_REGENERATED
    room = maximum(rules, sheet, power.enhances) - _current(sheet, power.enhances)
    return min(sheet.psionics.talents[power.talent], room)


def _current(sheet: ClassicSheet, characteristic: str) -> int:
    return sheet.current(characteristic) if characteristic in sheet.scores else 0


def subject(rules: Rules, sheet: ClassicSheet, key: str) -> Subject:
    power = rules.get(Power, key.partition(":")[2])
    if reason := obstacle(rules, sheet, power):
        raise RuleError(f"{power.name}: {reason}")
    psionics = sheet.psionics
    talent = Modifier(rules.name(Talent, power.talent), psionics.talents[power.talent])
    most = _most_points(rules, sheet, power)
    wanted = sum(sheet.damage[slug] for slug in PHYSICAL) if power.regenerates else most
    facts: dict[str, int | str] = {
        "power": power.slug,
        "psi": psionics.points,
        "most_points": most,
        "usual_points": max(min(wanted, most, psionics.points), 1),
    }
    return Subject(key, power.name, (talent, *strength_modifiers(psionics)), facts)


def _power(rules: Rules, subject: Subject) -> Power:
    return rules.get(Power, str(subject.facts["power"]))


def situation(rules: Rules, subject: Subject) -> Sequence[Field]:
    power = _power(rules, subject)
    usual = tasks.situation(rules, subject, difficulty=power.difficulty)
    timed = [
        replace(field, default=power.timing) if _offers_timing(field, power) else field
        for field in usual
        if field.name != "law_level"
    ]
    return [*_own_fields(rules, subject, power), *timed]


def _offers_timing(field: Field, power: Power) -> bool:
    options = field.options if isinstance(field, Choice) and field.name == "time_frame" else ()
    return any(option.value == power.timing for option in options)


def _own_fields(rules: Rules, subject: Subject, power: Power) -> list[Field]:
    fields: list[Field] = []
    budget = (
        f"You have {counted(int(subject.facts['psi']), 'point')}; any cost beyond that is damage "
        f"to Endurance. A failure costs {COST_OF_FAILURE}."
    )
    options = [
        Option(
            band.slug,
            f"{band.name}, {band.distance} (costs {power.cost + cost.points})",
            cost.warning,
        )
        for band, cost in reaches(rules, power.talent).items()
    ]
    if options:
        fields.append(Choice.among("range", "Range", options, help=budget))
    if power.enhances or power.regenerates:
        most, usual = int(subject.facts["most_points"]), int(subject.facts["usual_points"])
        fields.append(Number("points", "Points", 1, most, default=usual, help=budget))
    if power.thrown:
        fields.append(Flag("thrown", "Throw it at someone"))
    return fields


def use(
    rules: Rules, sheet: ClassicSheet, subject: Subject, told: Values, result: Result, dice: Dice
) -> tuple[list[str], int]:
    """What followed, a sentence each, and the damage that it may deal."""
    psionics = sheet.psionics
    # Points may have been given back by hand, which ends the wait for Regeneration as rest does.
    psionics.regenerated = psionics.regenerated and bool(psionics.spent)
    if not result.outcome.success:
        return spend(sheet, COST_OF_FAILURE), 0
    power, points = _power(rules, subject), told.get("points", 1)
    reach = [c for b, c in reaches(rules, power.talent).items() if b.slug == told.get("range")]
    said = _bodily_effects(rules, sheet, power, points)
    if power.sustained:
        said.append(f"It lasts {counted(max(result.margin, 1), 'round')}.")
    damage = 0
    if power.damage:
        damage = notation.roll(power.damage, dice) + result.margin
        said.append(f"Damage: {damage}.")
    if power.thrown and told.get("thrown"):
        damage = notation.roll(power.thrown, dice)
        said.append(f"If the attack hits, it deals {damage} damage plus that attack's Effect.")
    said += [cost.warning for cost in reach if cost.warning]
    return said + spend(sheet, power.cost * points + sum(cost.points for cost in reach)), damage


def _bodily_effects(rules: Rules, sheet: ClassicSheet, power: Power, points: int) -> list[str]:
    if power.enhances:
        name = rules.name(Characteristic, power.enhances)
        raised = _current(sheet, power.enhances) + points
        return [f"{name} counts as {raised} for ten minutes, then drops by 1 a minute."]
    if power.regenerates:
        sheet.psionics.regenerated = True
        return [f"Healed {counted(mend(rules, sheet, points), 'point')} of damage."]
    return []
