"""A modest first kit, which is ours: the book leaves a new character to shop."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.engine.fields import Option
from rules.engine.prompts import Choose, Steps
from rules.engine.rulebook import per_rulebook
from rules.engine.wording import listed
from rules.games.universe.gear import kit, load
from rules.games.universe.gear.catalogue import article, on_offer
from rules.games.universe.gear.kinds import Attire, Equipment, Goods, Weapon
from rules.games.universe.gear.prices import USUAL_CIV
from rules.games.universe.options import Rules
from rules.games.universe.sheet import PURSE, UniverseSheet, UniverseTale

STARTING_KIT = "starting-kit"
SIDEARM = "handguns"
SUNDRIES = ("headset-radio", "flashlight")


@dataclass(frozen=True)
class _Stock:
    """What a usual world sells lawfully, cheapest first."""

    blades: list[Weapon]
    weapons: list[Weapon]
    armor: list[Attire]
    tools: list[Equipment]
    sundries: list[Goods]


@per_rulebook
def _stock(rules: Rules) -> _Stock:
    lawful = (g for g in on_offer(rules) if g.civ <= USUAL_CIV and g.legality != "military")
    goods = sorted(lawful, key=lambda each: each.price)
    weapons = [
        each
        for each in goods
        if isinstance(each, Weapon)
        and each.harm in ("projectile", "beam", "stun")
        and not each.emplaced
    ]
    plain = [each for each in goods if each.legality == "open"]
    return _Stock(
        [each for each in weapons if each.blade and each.legality == "open"],
        weapons,
        [g for g in plain if isinstance(g, Attire) and g.projectile and not _is_awkward(g)],
        [each for each in plain if isinstance(each, Equipment) and each.serves],
        [each for each in plain if each.slug in SUNDRIES],
    )


def _is_awkward(attire: Attire) -> bool:
    return bool(attire.encumbrance or attire.field or attire.air_hours)


def _owned(rules: Rules, sheet: UniverseSheet) -> list[Goods]:
    found = (article(rules, item.name) for item in sheet.kit.items.values() if item.quantity)
    return [goods for goods in found if goods]


class _Basket:
    """It spends half of the purse at most, and leaves its bearer no slower than before."""

    def __init__(self, rules: Rules, sheet: UniverseSheet) -> None:
        carried = load.load(rules, sheet, 1)
        limit = (carried.free or 0) * (1 if carried.burden == "Unhindered" else load.HINDERED)
        self.room, self.budget = limit - carried.kilograms, sheet.money // 2
        self.owned = _owned(rules, sheet)
        self.goods: list[Goods] = []

    def take_one(self, wanted: Iterable[Goods]) -> None:
        for goods in wanted:
            if goods in self.owned or goods in self.goods:
                return
            if goods.price <= self.budget and goods.weight <= self.room:
                self.budget -= goods.price
                self.room -= goods.weight
                self.goods.append(goods)
                return


def modest_kit(rules: Rules, sheet: UniverseSheet, *, permit: bool) -> list[Goods]:
    stock, basket = _stock(rules), _Basket(rules, sheet)

    def level(weapon: Weapon) -> int:
        return max(map(sheet.level, weapon.skills))

    if not any(isinstance(each, Weapon) for each in basket.owned):
        allowed = [each for each in stock.weapons if permit or each.legality == "open"]
        trained = sorted(
            filter(level, allowed), key=lambda w: (-level(w), -(w.blade or w.strength))
        )
        sidearms = sorted((w for w in allowed if SIDEARM in w.skills), key=lambda w: w.weight)
        basket.take_one([*trained, *sidearms, *stock.blades])
        if not basket.goods:
            # Someone laden to the limit is still better off with the cheapest blade.
            return [each for each in stock.blades[:1] if each.price <= basket.budget]
    if not any(attire.projectile for _, attire in kit.worn(rules, sheet)):
        basket.take_one(stock.armor)
    for sundry in stock.sundries:
        basket.take_one([sundry])
    for skill in sorted(filter(sheet.level, sheet.skills), key=lambda slug: -sheet.level(slug)):
        if not any(isinstance(each, Equipment) and skill in each.serves for each in basket.owned):
            basket.take_one(tool for tool in stock.tools if skill in tool.serves)
    return basket.goods


def wants_a_kit(rules: Rules, sheet: UniverseSheet) -> bool:
    if sheet.kit.outfitted or not sheet.money:
        return False
    unarmed = not any(isinstance(each, Weapon) for each in _owned(rules, sheet))
    return unarmed and bool(modest_kit(rules, sheet, permit=False))


def _price(goods: list[Goods]) -> int:
    return sum(each.price for each in goods)


def _in_words(goods: list[Goods]) -> str:
    return f"{listed(each.name for each in goods)}, for {PURSE.show(_price(goods))}."


def _buy(rules: Rules, sheet: UniverseSheet, goods: list[Goods]) -> None:
    kit.pay(sheet, _price(goods), "The kit")
    for each in goods:
        kit.give(rules, sheet, each.slug)
    sheet.kit.outfitted = True


def buy_a_kit(tale: UniverseTale) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    plain, licensed = (modest_kit(rules, sheet, permit=permit) for permit in (False, True))
    options = [Option("open", "What anyone may buy", _in_words(plain))] * bool(plain)
    if licensed != plain:
        hint = f"{_in_words(licensed)} Ask the referee whether you have a permit."
        options.append(Option("permit", "With a weapon permit", hint))
    options.append(Option("none", "No kit", "The shop sells all of this, whenever you like."))
    text = f"You have {PURSE.show(sheet.money)}. A kit suits your skills, and what you can carry."
    if sum(each.weight for each in plain) > _Basket(rules, sheet).room:
        text += " You are fully laden: stow something under Gear, or it will slow you."
    choice = yield from Choose("kit", "Which kit?", options, text=text)
    goods = {"open": plain, "permit": licensed}.get(choice, [])
    _buy(rules, sheet, goods)
    tale.tell(f"Bought {_in_words(goods)}" if goods else "Bought no kit.")


def equip_npc(rules: Rules, sheet: UniverseSheet) -> None:
    _buy(rules, sheet, modest_kit(rules, sheet, permit=True))
