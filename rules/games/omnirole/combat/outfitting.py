"""Choosing arms and kit. The book sets no prices, so the referee has the last word."""

from collections.abc import Iterator, Sequence

from rules.engine.entries import Entry, slugify
from rules.engine.fields import Option
from rules.engine.prompts import Ledger, Pick, Steps
from rules.engine.rulebook import per_rulebook
from rules.engine.sheet import Fact, add_row
from rules.games.omnirole.combat import gear
from rules.games.omnirole.combat.kinds import (
    Armor,
    Encumbrance,
    Firearm,
    Item,
    MeleeWeapon,
    MissileWeapon,
    Weapon,
)
from rules.games.omnirole.combat.state import Borne, Packed, Worn
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.options import Rules
from rules.games.omnirole.outlay import Outlay, Visit
from rules.games.omnirole.sheet import OmniSheet, OmniTale

MOST_AT_ONCE = 20
FITTING_LOAD = 2
"""An improvised character takes no armor that would burden them beyond this level."""


def family(entry: Entry) -> str:
    """A name without its tech level."""
    return entry.carried_as if isinstance(entry, MeleeWeapon) else entry.name.partition(", TL")[0]


@per_rulebook
def wares(rules: Rules) -> list[Weapon | Armor | Item]:
    """The newest model of everything that the campaign's world can make, once for each weapon."""
    level, found = rules.options.tech_level, dict[tuple[str, str], Weapon | Armor | Item]()
    every: list[Weapon | Armor | Item] = [e for kind in gear.WEAPON_KINDS for e in rules.all(kind)]
    for each in [*every, *rules.all(Armor), *rules.all(Item)]:
        key = (each.kind, family(each))
        was = found.get(key)
        newer = was is None or each.tech_level > was.tech_level
        if each.tech_level <= level and (newer or each.name == key[1]):
            found[key] = each
    return list(found.values())


def _level(figures: Figures, arm: Weapon) -> int:
    if isinstance(arm, Firearm):
        rows = (row for row in figures.sheet.skills.values() if row.skill == arm.skill)
        wanted = slugify(arm.specialisation)
        exact = any(slugify(row.specialty) == wanted for row in rows)
        return figures.level(arm.skill, arm.specialisation) + exact
    return figures.level(arm.skill)


def _punch(arm: Weapon) -> float:
    if isinstance(arm, MeleeWeapon):
        return arm.sides * (2 if arm.table == "T2" else 1) + arm.bonus + 3 * (arm.category == "a")
    if isinstance(arm, Firearm):
        return 100 * arm.tech_level + arm.ranges[0].penetration
    return arm.penetration if isinstance(arm, MissileWeapon) else 0


def fitting(rules: Rules, sheet: OmniSheet) -> list[Weapon | Armor]:
    """The best weapon that they can handle for each of their skills, then what armor they can bear.

    Someone with no weapon skill gets a knife or a club, and no armor.
    """
    figures, stock = Figures(rules, sheet), wares(rules)
    strength, dexterity = figures.score("strength"), figures.score("dexterity")
    arms = [each for each in stock if isinstance(each, Weapon)]
    learnt = {row.skill for row in sheet.skills.values() if row.level}

    def merit(arm: Weapon) -> tuple[float, ...]:
        short = max(arm.st - strength, 0) + max(arm.dx - dexterity, 0)
        return (_level(figures, arm) - short, -short, _punch(arm))

    def sort(arm: Weapon) -> str:
        return (
            "shield"
            if arm.skill in ("shield", "buckler")
            else "close" * isinstance(arm, MeleeWeapon)
        )

    best: dict[str, Weapon] = {}
    for arm in sorted((each for each in arms if each.skill in learnt), key=merit, reverse=True):
        best.setdefault(sort(arm), arm)
    if not best:
        plain = [each for slug in ("knife-long", "club") for each in arms if each.slug == slug]
        return [*plain[:1]]
    return [*best.values(), *_armor(figures, stock, list(best.values()))]


def _armor(figures: Figures, stock: Sequence[Entry], arms: list[Weapon]) -> Iterator[Armor]:
    """Only those trained to shield or harness wear metal. Others wear more as they fight better."""
    level, loads = figures.rules.options.tech_level, figures.rules.all(Encumbrance)
    room = max((gear.ceiling(figures, e) for e in loads if e.level <= FITTING_LOAD), default=0)
    room -= sum(each.weight for each in arms)
    harnessed = figures.level(gear.ARMOR_SKILL) > 0
    soldierly = (harnessed or figures.level("shield") > 0) and not figures.sheet.magic.magery
    if not soldierly:
        room = min(room, max(figures.level(each.skill) for each in arms) / 3)
    suits = [
        each
        for each in stock
        if isinstance(each, Armor)
        and "torso" in each.areas
        and (each.until is None or level <= each.until)
        and each.worn <= room
        and (harnessed or not each.hindrance)
        and (soldierly or not each.metal)
        and "insert" not in each.slug
    ]
    if suits:
        yield max(suits, key=lambda each: each.impact + each.ballistic)


def give(sheet: OmniSheet, entry: Entry) -> None:
    body = sheet.combat
    if isinstance(entry, Armor):
        add_row(body.armor, Worn(armor=entry.slug))
    elif isinstance(entry, Item):
        add_row(body.kit, Packed(name=entry.name, grams=round(1000 * entry.weight)))
    else:
        add_row(body.weapons, Borne(weapon=entry.slug))


def _carried(rules: Rules, sheet: OmniSheet) -> set[tuple[str, str]]:
    body = sheet.combat
    arms = (gear.weapon(rules, row.weapon) for row in body.weapons.values())
    entries = [*filter(None, arms), *(armor for _, armor in gear.suits(rules, sheet))]
    return {(e.kind, family(e)) for e in entries} | {(Item.kind, r.name) for r in body.kit.values()}


def take_up_arms(tale: OmniTale, key: str = "arms") -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    owned = _carried(rules, sheet)
    stock = {f"{e.kind}:{e.slug}": e for e in wares(rules) if (e.kind, family(e)) not in owned}

    def account(picked: list[str]) -> Ledger:
        laden = sheet.model_copy(update={"combat": sheet.combat.model_copy(deep=True)})
        for value in picked:
            give(laden, stock[value])
        load = gear.encumbrance(Figures(rules, laden))
        weight = Fact("Carried", f"{gear.weight(rules, laden):g} kg")
        return Ledger([weight, *([Fact("Load", load.name)] if load else [])])

    options = [
        Option(value, family(each), f"{each.description} {each.weight:g} kg.", group=each.plural)
        for value, each in stock.items()
    ]
    favoured = [f"{each.kind}:{each.slug}" for each in ([] if owned else fitting(rules, sheet))]
    text = "They cost no points, and the referee sets any price."
    asked = Pick(
        key, "Equipment", options, 0, MOST_AT_ONCE, text=text, favoured=favoured, account=account
    )
    if picked := [stock[value] for value in (yield from asked) if value in stock]:
        for each in picked:
            give(sheet, each)
        tale.tell(f"Equipment: {', '.join(map(family, picked))}.")


class Equipment(Outlay):
    slug = "equipment"
    title = "Equipment"
    rank = 90
    hint = "Weapons, armor and kit. They cost no points."

    def wanted(self, tale: OmniTale, allowance: int) -> bool:
        return True

    def steps(self, tale: OmniTale, visit: Visit) -> Steps[None]:
        yield from take_up_arms(tale, f"{visit.key}/arms")
