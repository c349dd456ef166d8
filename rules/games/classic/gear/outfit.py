"""What a new character may take, and the modest kit of one who is made without being asked."""

from dataclasses import dataclass
from typing import TypeVar

from rules.engine.fields import Option
from rules.engine.money import Ware
from rules.games.classic.gear.kinds import Ammunition, Armour, Equipment, Goods, Weapon
from rules.games.classic.gear.kit import counted_name, of_kind
from rules.games.classic.gear.shop import wares_at
from rules.games.classic.gear.stock import Article, per_rulebook, stock
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import CREDIT, PURSE, ClassicSheet

G = TypeVar("G", bound=Goods)

SINGLE_ROUNDS = 10
"""Rounds that are priced singly are offered by this many, since each offer is taken once."""

MODEST_PRICE = 3500 * CREDIT


@dataclass(frozen=True)
class Offer:
    article: Article
    bundles: int
    price: int
    option: Option


def _offer(rules: Rules, ware: Ware) -> Offer:
    shop = stock(rules)
    article = shop.by_key[ware.key]
    goods = article.entry
    bundles = SINGLE_ROUNDS if isinstance(goods, Ammunition) and goods.bundle == 1 else 1
    price = ware.price * bundles
    label = counted_name(shop.label(article), bundles * goods.bundle)
    hint = " · ".join(part for part in (PURSE.show(price), ware.hint, ware.warning) if part)
    return Offer(article, bundles, price, Option(ware.key, label, hint, group=ware.shelf))


class Outfitter:
    """The wares at the campaign's own tech level and law level."""

    def __init__(self, rules: Rules) -> None:
        options = rules.options
        wares = wares_at(rules, options.shop_tech_level, options.shop_law_level)
        self.offers = {ware.key: _offer(rules, ware) for ware in wares if not ware.barred}
        self._home = stock(rules).home
        self._illegal = {ware.key for ware in wares if ware.warning}
        self.arms = [(o, w) for o, w in self._plain(Weapon) if w.use in ("melee", "ranged")]
        self._rounds = {rounds.slug: offer for offer, rounds in self._plain(Ammunition)}
        self._weapons = sorted(
            self._modest(self.arms), key=lambda pair: (self._is_illegal(pair[0]), -pair[0].price)
        )
        self._armour = sorted(self._modest(self._plain(Armour)), key=lambda p: -p[1].protection)
        self._sundries = [
            (offer, equipment)
            for offer, equipment in self._modest(self._plain(Equipment))
            if (equipment.everyday or equipment.skill) and not self._is_illegal(offer)
        ]

    def _plain(self, kind: type[G]) -> list[tuple[Offer, G]]:
        """Goods of one kind, without their other models."""
        return [
            (offer, goods)
            for offer in self.offers.values()
            if isinstance(goods := offer.article.entry, kind) and offer.article.name == goods.name
        ]

    def _modest(self, pairs: list[tuple[Offer, G]]) -> list[tuple[Offer, G]]:
        return [(o, g) for o, g in pairs if o.price <= MODEST_PRICE and g.catalogue == self._home]

    def _is_illegal(self, offer: Offer) -> bool:
        return offer.article.key in self._illegal

    def fitting_weapons(self, sheet: ClassicSheet) -> list[tuple[Offer, Weapon]]:
        """Those of the character's best weapon skill, legal and dear ones first."""
        levels = [(skill_with(sheet, weapon), offer, weapon) for offer, weapon in self._weapons]
        best = max((level for level, _, _ in levels), default=-1)
        return [(offer, weapon) for level, offer, weapon in levels if level == best >= 0]

    def modest_kit(self, rules: Rules, sheet: ClassicSheet) -> list[str]:
        """A weapon they can use with its rounds, armour and a few tools, for half their cash."""
        basket = _Basket(sheet.cash // 2)
        owned = [weapon for _, weapon in of_kind(rules, sheet, Weapon)]
        for weapon in owned:
            basket.take(*self._rounds_for(weapon))
        if not any(skill_with(sheet, weapon) >= 0 for weapon in owned):
            for offer, weapon in self.fitting_weapons(sheet):
                if basket.take(offer, *self._rounds_for(weapon)):
                    break
        for offer, armour in self._armour:
            if armour.skill is None and armour.protection and basket.take(offer):
                break
        for offer, equipment in self._sundries:
            if equipment.everyday or sheet.skills.get(equipment.skill or "", 0) > 1:
                basket.take(offer)
        return basket.keys

    def _rounds_for(self, weapon: Weapon) -> list[Offer]:
        return [self._rounds[slug] for slug in weapon.ammunition[:1] if slug in self._rounds]


class _Basket:
    def __init__(self, budget: int) -> None:
        self.budget = budget
        self.keys: list[str] = []

    def take(self, *offers: Offer) -> bool:
        cost = sum(offer.price for offer in offers)
        if cost > self.budget:
            return False
        self.budget -= cost
        self.keys += [offer.article.key for offer in offers]
        return True


def skill_with(sheet: ClassicSheet, weapon: Weapon) -> int:
    """The best level among the weapon's skills, or −1 for none."""
    return max(sheet.skills.get(skill, -1) for skill in weapon.skills)


outfitter = per_rulebook(Outfitter)
