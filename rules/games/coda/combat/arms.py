"""What a character fights with. Gear counts when it bears the name of a weapon or an armor."""

from math import ceil
from typing import TypeVar

from rules.engine.entries import Entry
from rules.engine.errors import RuleError
from rules.engine.fields import signed
from rules.engine.sheet import add_row
from rules.games.coda import skills, vitals
from rules.games.coda.combat import wear
from rules.games.coda.combat.kinds import (
    Armor,
    FireMode,
    Foe,
    Grenade,
    Load,
    Shield,
    Stride,
    Weapon,
)
from rules.games.coda.effects import traits_of
from rules.games.coda.kinds import CombatTrait, Skill
from rules.games.coda.naming import skill_name, tag
from rules.games.coda.options import Rules
from rules.games.coda.sheet import CodaSheet, Held, Possession

E = TypeVar("E", bound=Entry)

UNARMED = "unarmed"
NATURAL_SKILL = "Unarmed Combat: Natural Weapons"
RANGES = ("Point Blank", "Short", "Medium", "Long", "Extended")
THROWN_RANGES = (5, 10, 20, 30, 5)


def _serviceable(sheet: CodaSheet) -> list[Possession]:
    return [item for item in sheet.gear.values() if item.quantity and not wear.spent(item)]


def carried(rules: Rules, sheet: CodaSheet, kind: type[E]) -> list[E]:
    named = {tag(entry.name): entry for entry in rules.all(kind)}
    names = dict.fromkeys(tag(item.name) for item in _serviceable(sheet))
    return [named[name] for name in names if name in named]


def item_of(sheet: CodaSheet, entry: Entry) -> Possession:
    """The gear that counts as something `carried`."""
    return next(each for each in _serviceable(sheet) if tag(each.name) == tag(entry.name))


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
    return [*(each for each in held if not each.launches), _bare_hands(rules, sheet)]


def lobber(rules: Rules, sheet: CodaSheet) -> Weapon:
    """What sends a grenade on its way: a launcher, or else the arm."""
    launchers = (each for each in carried(rules, sheet, Weapon) if each.launches)
    by_hand = {"skill": "Ranged Combat: Thrown (Grenade)", "ranges": THROWN_RANGES}
    return next(launchers, None) or rules.get(Weapon, UNARMED).model_copy(update=by_hand)


def grenades(rules: Rules, sheet: CodaSheet) -> list[Grenade]:
    return carried(rules, sheet, Grenade)


def in_mode(rules: Rules, arm: Weapon, slug: str) -> Weapon:
    if not (mode := rules.find(FireMode, slug)):
        return arm
    figures = mode.model_dump(include={"dice", "bonus", "spends", "fading", "fading_dice"})
    figures |= {"ranges": mode.ranges or arm.ranges, "sights": arm.sights and mode.steady}
    return arm.model_copy(update=figures)


def knack(rules: Rules, sheet: CodaSheet, slug: str, arm: Weapon | None = None) -> int:
    """The level of a combat trait, if it was taken for this weapon or for none."""
    names = {""}
    if arm and (skill := rules.find(Skill, (name := skill_name(arm.skill)).skill)):
        names |= skills.tags_of(skill, name)
    rows = sheet.held(CombatTrait).values()
    return sum(each.level for each in rows if each.slug == slug and tag(each.about) in names)


def far_shot(rules: Rules, sheet: CodaSheet, arm: Weapon) -> int:
    """The yards that the ability adds to each range."""
    name = skill_name(arm.skill)
    names = skills.tags_of(skill, name) if (skill := rules.find(Skill, name.skill)) else set()
    held = (each for trait, each in traits_of(rules, sheet) if trait.name == "Far Shot")
    return 5 * sum(each.level for each in held if tag(each.about) in names)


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


def absorb(rules: Rules, sheet: CodaSheet, points: int, change: int = 0) -> int:
    """How much of a blow the armor stops, with this `change` to its AR. Armor with a TDA loses as
    much of it."""
    held = min(points, max(armor_rating(rules, sheet) + change, 0))
    if armor := worn(rules, sheet):
        item = item_of(sheet, armor)
        if state := wear.read(item, wear.TDA):
            wear.write(item, wear.TDA, state[0] - min(held, armor.rating), state[1])
    return held


def shield_bonus(rules: Rules, sheet: CodaSheet, *, ranged: bool = False) -> int:
    shields = carried(rules, sheet, Shield)
    return max((each.bonus for each in shields if ranged or not each.missiles_only), default=0)


def range_band(rules: Rules, sheet: CodaSheet, arm: Weapon, yards: float) -> int:
    """0 is Point Blank, 4 is Extended, and it goes on from there."""
    further = arm.muscle * sheet.modifier("strength") + far_shot(rules, sheet, arm)
    limits = [limit + further for limit in arm.ranges[:4]]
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
