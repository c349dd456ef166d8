"""The sheet's Condition: how the character is, and what can be done about it."""

from collections.abc import Iterator

from rules.engine.fields import Choice, Flag, Number, Option, signed
from rules.engine.sheet import Action, Editor, Line, Listing, Section
from rules.engine.time import counted
from rules.games.classic.combat import healing, heroics, medicine, repairs, wounds
from rules.games.classic.combat.kinds import CombatRule, Pathogen, RadiationLevel
from rules.games.classic.combat.state import GUARDS
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import ClassicSheet

SLUG = "condition"
MAIMINGS = {
    "lost_leg": ("Lost a leg", "Half speed, and may either move or act in a round."),
    "lost_arm": ("Lost an arm", "Nothing that takes two hands."),
    "lost_eye": ("Lost an eye", "DM−1 on ranged attacks, and whatever else needs both."),
}


def _treatments(rules: Rules, sheet: ClassicSheet) -> Iterator[Action]:
    serious = wounds.seriously_wounded(rules, sheet)
    if wounds.mortally_wounded(rules, sheet):
        yield Action("Treat", "treat-mortal-wound")
    if wounds.state_of(rules, sheet) == "Unconscious":
        yield Action("Come round", "come-round")
    if healing.obstacle(rules, sheet) or not any(sheet.damage.values()):
        return
    if not medicine.first_aid_obstacle(rules, sheet):
        yield Action("First aid", "first-aid")
    if wounds.healable(rules, sheet) and not rules.options.fantasy_rules:
        yield Action("Surgery", "surgery") if serious else Action("Medical care", "medical-care")
    elif wounds.healable(rules, sheet) and not sheet.condition.recovery_days:
        yield Action("See a healer", "see-healer")
    yield Action("Rest", "rest-and-heal")


def _wounds(rules: Rules, sheet: ClassicSheet) -> Line:
    days = sheet.condition.recovery_days
    mending = f"Whole after {counted(days, 'day')} of rest." if days else ""
    form = "fantasy" if rules.options.fantasy_rules else "science-fiction"
    return Line(
        wounds.state_of(rules, sheet),
        hint=healing.obstacle(rules, sheet) or mending,
        entry=(CombatRule.kind, f"wounds-in-{form}"),
        actions=list(_treatments(rules, sheet)),
    )


def _troubles(rules: Rules, sheet: ClassicSheet) -> Iterator[Line]:
    condition = sheet.condition
    if condition.fatigue:
        hint = f"Needs {counted(healing.hours_of_rest(rules, sheet), 'hour')} of rest."
        dm = f"DM{signed(wounds.fatigue_dm(rules, sheet))}"
        yield Line("Fatigued", dm, hint, actions=[Action("Sleep", "sleep-off-fatigue")])
    if condition.burning:
        yield Line("On fire", "2D6 a round", actions=[Action("Put it out", "put-out-fire")])
    if condition.bends:
        back = Action("Back under pressure", "repressurise")
        yield Line("The bends", hint="Stunned and unable to move.", actions=[back])
    if condition.weather:
        change = Action("Change", "change-weather")
        yield Line("Foul weather", f"DM{signed(condition.weather)}", actions=[change])
    wants = [
        f"{counted(condition.hungry_days, 'day')} without food" if condition.hungry_days else "",
        f"{counted(condition.thirsty_hours, 'hour')} dry" if condition.thirsty_hours else "",
    ]
    if any(wants):
        meal = Action("Eat and drink", "eat-and-drink")
        yield Line("Going without", hint=", ".join(filter(None, wants)), actions=[meal])
    for flag, (name, hint) in MAIMINGS.items():
        if getattr(condition, flag):
            yield Line(name, hint=hint)


def _sicknesses(rules: Rules, sheet: ClassicSheet) -> Iterator[Line]:
    for row, ailment in sheet.condition.ailments.items():
        yield Line(
            ailment.name,
            hint=f"The next throw comes {ailment.next_throw} after the last.",
            entry=(Pathogen.kind, ailment.pathogen) if ailment.pathogen else None,
            actions=[Action("Throw again", "fight-off-sickness", row)],
        )
    if sheet.condition.rads and (level := wounds.radiation_level(rules, sheet)):
        yield Line(
            f"{level.name} radiation",
            counted(sheet.condition.rads, "rad"),
            entry=(RadiationLevel.kind, level.slug),
            actions=[Action("Remove rads", "remove-rads")],
        )


def _hero_points(rules: Rules, sheet: ClassicSheet) -> Iterator[Line]:
    left, spent = heroics.points(rules, sheet), sheet.condition.hero_points_spent
    if rules.options.hero_points and (left or spent):
        actions = [Action("Spend", "spend-hero-point")] if left else []
        actions += [Action("New session", "refill-hero-points")] if spent else []
        yield Line(
            "Hero points", str(left), entry=(CombatRule.kind, "hero-points"), actions=actions
        )


def section(rules: Rules, sheet: ClassicSheet) -> Section:
    lines = [
        _wounds(rules, sheet),
        *_troubles(rules, sheet),
        *_sicknesses(rules, sheet),
        *_hero_points(rules, sheet),
        *repairs.lines(rules, sheet),
    ]
    actions = [Action("Take damage", "take-damage"), Action("Face a hazard", "face-hazard")]
    alive = not wounds.dead(rules, sheet)
    return Section(SLUG, "Condition", [Listing(lines)], actions=actions if alive else ())


def editor(rules: Rules) -> Editor:
    guards = [Option(value, label) for value, label in GUARDS.items()]
    flags = {"unconscious": "Unconscious", "dead": "Dead", "burning": "On fire"}
    flags |= {flag: name for flag, (name, _) in MAIMINGS.items()}
    flags |= {"grunt": "A grunt"} if rules.options.grunts else {}
    return Editor(
        [
            Choice("condition.guard", "Damage comes off", guards, default="stronger"),
            Number("condition.fatigue", "Times fatigued", 0, 2),
            Number("condition.rads", "Rads", 0, 9_999_999),
            *(Flag(f"condition.{flag}", label) for flag, label in flags.items()),
        ]
    )
