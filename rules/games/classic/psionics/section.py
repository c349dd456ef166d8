"""Psionics on the sheet, and its editor."""

from collections.abc import Sequence

from rules.engine.fields import Field, Flag, Number, signed
from rules.engine.sheet import Action, Block, Editor, Line, Listing, Section, Track
from rules.games.classic.psionics import powers
from rules.games.classic.psionics.kinds import Power, Talent
from rules.games.classic.psionics.state import Psionics
from rules.games.classic.psionics.steps import psionics_offered
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import ClassicSheet, characteristic_dm
from rules.games.classic.skills.kinds import Difficulty

MOST = 99
BUY = Action("Buy psionic gear", "buy-psionic-gear")


def sections(rules: Rules, sheet: ClassicSheet) -> Sequence[Section]:
    psionics, offered = sheet.psionics, psionics_offered(rules, sheet)
    if psionics.strength or psionics.talents:
        section = Section(
            "psionics",
            "Psionics",
            _blocks(rules, sheet),
            actions=_actions(psionics, offered),
            advice=_advice(psionics),
            in_play=bool(psionics.talents),
        )
        return [section]
    if psionics.strength is None and not offered:
        return []
    untested = psionics.strength is None
    quiet = Listing((), empty="Untested." if untested else "Tested, and has no gift.")
    actions = [Action("Be tested", "test-psionics"), BUY] if untested else [BUY]
    return [Section("psionics", "Psionics", [quiet], actions=actions, in_play=False)]


def _blocks(rules: Rules, sheet: ClassicSheet) -> list[Block]:
    psionics = sheet.psionics
    size = psionics.strength or 0
    boost = f", {psionics.boost} of them from a drug" if psionics.boost else ""
    hint = f"{psionics.points} left{boost}: DM {signed(characteristic_dm(psionics.points))}"
    talents = [_talent(rules, sheet, slug, level) for slug, level in psionics.talents.items()]
    return [
        Track("Psionic Strength spent", min(psionics.spent, size), size, "psionics.spent", hint),
        Listing(talents, "Talents", "No talents."),
    ]


def _talent(rules: Rules, sheet: ClassicSheet, slug: str, level: int) -> Line:
    return Line(
        rules.name(Talent, slug),
        str(level),
        entry=(Talent.kind, slug) if rules.find(Talent, slug) else None,
        children=[_power(rules, sheet, power) for power in powers.powers_of(rules, slug)],
    )


def _power(rules: Rules, sheet: ClassicSheet, power: Power) -> Line:
    entry = (Power.kind, power.slug)
    obstacle = powers.obstacle(rules, sheet, power)
    if power.difficulty is None:
        return Line(power.name, hint=obstacle, entry=entry)
    cost = f"{power.cost} a point" if power.enhances or power.regenerates else str(power.cost)
    cost += " + range" if powers.reaches(rules, power.talent) else ""
    hint = obstacle or rules.name(Difficulty, power.difficulty)
    roll = "" if obstacle else f"power:{power.slug}"
    return Line(power.name, f"Costs {cost}", hint, roll=roll, entry=entry)


def _actions(psionics: Psionics, offered: bool) -> list[Action]:
    actions = {
        Action("Be trained", "train-psionics"): offered
        and psionics.strength
        and not psionics.trained,
        Action("Recover", "recover-psi"): psionics.spent or psionics.boost,
        Action("Shake off the inhibitor", "shake-off-inhibitor"): psionics.inhibited,
        Action("Improve a talent", "improve-talent"): psionics.talents,
        Action("Take a psi-drug", "take-psi-drug"): psionics.talents,
        BUY: True,
    }
    return [action for action, apt in actions.items() if apt]


def _advice(psionics: Psionics) -> list[str]:
    advice = []
    if psionics.talents and not psionics.strength:
        advice.append("Talents cannot be used without Psionic Strength.")
    if psionics.spent > (psionics.strength or 0):
        advice.append("More points are spent than this character has.")
    if psionics.inhibited:
        advice.append("Under an inhibitor drug: DM−4 on psionic checks, and no points return.")
    return advice


def editor(rules: Rules, sheet: ClassicSheet) -> Editor:
    slugs = dict.fromkeys([*(talent.slug for talent in rules.all(Talent)), *sheet.psionics.talents])
    talents = [
        _optional(f"psionics.talents.{slug}", rules.name(Talent, slug), "Talent levels")
        for slug in slugs
    ]
    return Editor(
        [
            _optional("psionics.strength", "Psionic Strength"),
            Number("psionics.spent", "Points spent", 0, MOST),
            Number("psionics.boost", "Extra points from a drug", 0, MOST),
            Flag("psionics.trained", "Has had psionic training"),
            Flag("psionics.inhibited", "Under an inhibitor drug"),
            Flag("psionics.regenerated", "Has regenerated since last at full strength"),
            *talents,
        ]
    )


def _optional(path: str, label: str, group: str = "") -> Field:
    return Number(path, label, 0, MOST, default=None, optional=True, group=group)
