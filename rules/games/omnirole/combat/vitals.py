"""Lifeforce and Endurance, and what their loss does (OMNIROLE, 5.7)."""

from math import ceil

from rules.engine.errors import RuleError
from rules.games.omnirole.combat.kinds import Location
from rules.games.omnirole.combat.state import Nature
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.options import Rules
from rules.games.omnirole.powers.body import level_of
from rules.games.omnirole.sheet import OmniSheet

PENALTIES = (0, -10, -20, -30, -50)
INITIATIVE = (0, -2, -5, -10, -10)
SPENT, DYING = 3, 4

_WOUNDS = ("Hurt", "Wounded", "Badly wounded", "Close to death", "Dying")
_FATIGUE = ("", "Tired", "Exhausted", "Spent")


def nature(sheet: OmniSheet) -> Nature:
    return sheet.combat.block.nature if sheet.combat.block else "living"


def feels(sheet: OmniSheet) -> bool:
    """What does not feel is never hindered, stunned or poisoned, and is destroyed at LF 0."""
    return nature(sheet) == "living"


def tires(sheet: OmniSheet) -> bool:
    block = sheet.combat.block
    if block is None:
        return not sheet.creature.tireless
    return block.ed > 0 and block.nature in ("living", "amoeba")


def gifted(rules: Rules, sheet: OmniSheet, slug: str) -> bool:
    """Whether race or surgery has given them this."""
    return level_of(rules, sheet, slug) > 0


def faints(rules: Rules, sheet: OmniSheet) -> bool:
    return feels(sheet) and not gifted(rules, sheet, "immunity-to-unconsciousness")


def most_lifeforce(rules: Rules, sheet: OmniSheet) -> int:
    return Figures(rules, sheet).lifeforce


def most_endurance(rules: Rules, sheet: OmniSheet) -> int:
    return Figures(rules, sheet).endurance


def lifeforce(rules: Rules, sheet: OmniSheet) -> int:
    return Figures(rules, sheet).lifeforce_left


def endurance(rules: Rules, sheet: OmniSheet) -> int:
    return _endurance(Figures(rules, sheet))


def _grade(left: int, most: int) -> int:
    if left <= 0:
        return DYING if left else SPENT
    return (4 * left < 3 * most) + (2 * left < most)


def wound_grade(figures: Figures) -> int:
    return _grade(figures.lifeforce_left, figures.lifeforce) if feels(figures.sheet) else 0


def _ceiling(figures: Figures) -> int:
    """Wounds limit ED. Rounded up, so that the limit alone costs no further grade."""
    most = figures.endurance
    return (most, ceil(most * 3 / 4), ceil(most / 2), min(most, 1), min(most, 1))[
        wound_grade(figures)
    ]


def _endurance(figures: Figures) -> int:
    return min(figures.endurance_left, _ceiling(figures))


def fatigue_grade(figures: Figures) -> int:
    return _grade(_endurance(figures), figures.endurance) if tires(figures.sheet) else 0


def _past_saving(figures: Figures) -> bool:
    return figures.lifeforce_left <= (-figures.lifeforce if feels(figures.sheet) else 0)


def is_dead(rules: Rules, sheet: OmniSheet) -> bool:
    return sheet.combat.dead or (sheet.combat.lf_lost > 0 and _past_saving(Figures(rules, sheet)))


def charge(rules: Rules, sheet: OmniSheet, ed: int = 0, lf: int = 0) -> None:
    """ED stops at 0. LF goes on down, and takes no ED with it unless `ed` says so."""
    figures, body = Figures(rules, sheet), sheet.combat
    left = _endurance(figures) - max(ed, 0)
    if lf > 0:
        body.lf_lost += lf
        body.stable = False
    if tires(sheet):
        body.ed_lost = figures.endurance - max(min(left, _ceiling(figures)), 0)


def heal(rules: Rules, sheet: OmniSheet, lf: int = 0, ed: int = 0) -> None:
    """LF is shared evenly among the injured parts, which mend at half their threshold."""
    figures, body = Figures(rules, sheet), sheet.combat
    left, lf = _endurance(figures) + max(ed, 0), max(lf, 0)
    body.lf_lost = max(body.lf_lost - lf, 0)
    if tires(sheet):
        body.ed_lost = figures.endurance - min(left, _ceiling(figures))
    if not body.lf_lost:
        body.aid = body.bleeding = 0
    share = ceil(lf / max(sum(each.lost > 0 for each in body.injuries.values()), 1))
    for slug, injury in list(body.injuries.items()) if lf else ():
        injury.lost = max(injury.lost - share, 0) if body.lf_lost else 0
        place = rules.find(Location, slug)
        if injury.level != "crippled" and 2 * injury.lost <= threshold(figures, place):
            injury.level, injury.dm = "", 0
        if not (injury.lost or injury.level):
            del body.injuries[slug]


def threshold(figures: Figures, place: Location | None) -> int:
    if place is None:
        return figures.lifeforce
    brittle = level_of(figures.rules, figures.sheet, "weak-bones") * (place.sort == "limb")
    # Thirds and sixths are stored to two places, and must not be rounded up for that.
    return max(ceil(figures.lifeforce * place.percent / 100 / (1 + brittle) - 0.08), place.least, 1)


def disabled(sheet: OmniSheet, *parts: str) -> bool:
    injuries = sheet.combat.injuries
    return any(part in injuries and injuries[part].level for part in parts)


def lame(figures: Figures) -> bool:
    """Short of a leg, by an injury or by a handicap."""
    handicapped = figures.handicap("one-leg") or figures.handicap("crippled-leg")
    return bool(handicapped) or disabled(figures.sheet, "right-leg", "left-leg")


def in_words(rules: Rules, sheet: OmniSheet) -> str:
    if is_dead(rules, sheet):
        return "Dead" if feels(sheet) else "Destroyed"
    figures = Figures(rules, sheet)
    wounds = _WOUNDS[_grade(figures.lifeforce_left, figures.lifeforce)] * (sheet.combat.lf_lost > 0)
    words = [wounds, _FATIGUE[fatigue_grade(figures)], "Unconscious" * sheet.combat.unconscious]
    return ", ".join(filter(None, words)).capitalize() or "Unhurt"


def price_of_life(rules: Rules, sheet: OmniSheet) -> int:
    """The luck that averts this death for good, or 0 if there is none to avert or too little."""
    if not (rules.options.luck and feels(sheet) and is_dead(rules, sheet)):
        return 0
    price = 1 + _past_saving(Figures(rules, sheet))
    return price if sheet.bought("luck") >= price and not sheet.combat.block else 0


def cheat_death(rules: Rules, sheet: OmniSheet) -> str:
    if not (price := price_of_life(rules, sheet)):
        raise RuleError("Luck cannot help here.")
    body = sheet.combat
    sheet.scores["luck"] = sheet.bought("luck") - price
    body.lf_lost = min(body.lf_lost, 2 * most_lifeforce(rules, sheet) - 1)
    body.dead, body.unconscious, body.stable, body.bleeding = False, True, True, 0
    return f"{sheet.name} gives up {price} luck for good, and lives."
