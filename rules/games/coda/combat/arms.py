"""What a character fights with. Gear counts when it bears the name of a weapon or an armor."""

from math import ceil
from typing import TypeVar

from rules.engine.entries import Entry
from rules.engine.errors import RuleError
from rules.engine.fields import signed
from rules.engine.sheet import add_row
from rules.games.coda import skills, vitals
from rules.games.coda.combat import wear
from rules.games.coda.combat.kinds import Armor, Foe, Load, Shield, Stride, Weapon
from rules.games.coda.naming import skill_name, tag
from rules.games.coda.options import Rules
from rules.games.coda.sheet import CodaSheet, Held, Possession

E = TypeVar("E", bound=Entry)

UNARMED = "unarmed"
NATURAL_SKILL = "Unarmed Combat: Natural Weapons"
RANGES = ("Point Blank", "Short", "Medium", "Long", "Extended")


def _serviceable(sheet: CodaSheet) -> list[Possession]:
    return [item for item in sheet.gear.values() if item.quantity and not wear.spent(item)]


def carried(rules: Rules, sheet: CodaSheet, kind: type[E]) -> list[E]:
    named = {tag(entry.name): entry for entry in rules.all(kind)}
    names = dict.fromkeys(tag(item.name) for item in _serviceable(sheet))
    return [named[name] for name in names if name in named]


def stride(rules: Rules, sheet: CodaSheet) -> Stride:
    return rules.find(Stride, sheet.size) or rules.get(Stride, "medium")


def walk(rules: Rules, sheet: CodaSheet) -> float:
    load = rules.find(Load, sheet.condition.load)
    return stride(rules, sheet).walk * (load.pace if load else 1)


def _bare_hands(rules: Rules, sheet: CodaSheet) -> Weapon:
    fists = rules.get(Weapon, UNARMED)
    if name := sheet.condition.natural:
        body = stride(rules, sheet)
        own = {"name": name, "skill": NATURAL_SKILL, "dice": body.dice, "bonus": body.bonus}
        return fists.model_copy(update=own)
    styles = [each for each in sheet.skills.values() if each.skill == "unarmed-combat"]
    if best := max(styles, key=lambda each: each.ranks, default=None):
        return fists.model_copy(update={"skill": f"Unarmed Combat: {best.branch}"})
    return fists


def weapons(rules: Rules, sheet: CodaSheet) -> list[Weapon]:
    """In the order of the gear, with the body's own last."""
    held = [each for each in carried(rules, sheet, Weapon) if each.slug != UNARMED]
    return [*held, _bare_hands(rules, sheet)]


def weapon(rules: Rules, sheet: CodaSheet, slug: str) -> Weapon:
    for each in weapons(rules, sheet):
        if each.slug == slug:
            return each
    raise RuleError(f"{sheet.name or 'This character'} does not carry that weapon.")


def damage_in_words(sheet: CodaSheet, arm: Weapon) -> str:
    if arm.settings:
        return "by setting"
    bonus = arm.bonus + arm.muscle * sheet.modifier("strength")
    return f"{arm.dice}d6{signed(bonus) if bonus else ''}"


def worn(rules: Rules, sheet: CodaSheet) -> Armor | None:
    return max(carried(rules, sheet, Armor), key=lambda each: each.rating, default=None)


def armor_rating(rules: Rules, sheet: CodaSheet) -> int:
    armor = worn(rules, sheet)
    return sheet.condition.hide + (armor.rating if armor else 0)


def absorb(rules: Rules, sheet: CodaSheet, points: int) -> int:
    """How much of a blow the armor stops. Armor with a TDA loses as much of it."""
    held = min(points, armor_rating(rules, sheet))
    if armor := worn(rules, sheet):
        item = next(each for each in _serviceable(sheet) if tag(each.name) == tag(armor.name))
        if state := wear.read(item, wear.TDA):
            wear.write(item, wear.TDA, state[0] - min(points, armor.rating), state[1])
    return held


def shield_bonus(rules: Rules, sheet: CodaSheet, *, ranged: bool = False) -> int:
    shields = carried(rules, sheet, Shield)
    return max((each.bonus for each in shields if ranged or not each.missiles_only), default=0)


def range_band(sheet: CodaSheet, arm: Weapon, yards: float) -> int:
    """0 is Point Blank, 4 is Extended, and it goes on from there."""
    thrown = arm.muscle * sheet.modifier("strength")
    limits = [limit + thrown for limit in arm.ranges[:4]]
    for band, limit in enumerate(limits):
        if yards <= limit:
            return band
    if len(arm.ranges) < len(RANGES):
        raise RuleError(f"{arm.name} reaches no further than {limits[-1]} yards.")
    return 3 + ceil((yards - limits[-1]) / arm.ranges[4])


def sheet_of(rules: Rules, foe: Foe) -> CodaSheet:
    sheet = CodaSheet(name=foe.name, story=foe.description, size=foe.size)
    sheet.scores |= {each.attribute: each.score for each in foe.scores}
    sheet.raised = {each.figure: each.amount for each in foe.raised}
    sheet.raised["courage"] = foe.courage - vitals.STARTING_COURAGE
    for knack in foe.skills:
        skills.learn(sheet, skill_name(knack.skill), knack.ranks)
    for slug in foe.edges:
        add_row(sheet.edges, Held(slug=slug))
    for name in foe.gear:
        add_row(sheet.gear, Possession(name=name))
    body = sheet.condition
    body.natural, body.hide, body.extra_actions = foe.natural, foe.hide, foe.extra_actions
    return sheet
