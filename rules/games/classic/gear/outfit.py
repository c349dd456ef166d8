"""What a new character may take, and the modest kit of one who is made without being asked."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeVar

from rules.engine.fields import Option
from rules.engine.money import Ware
from rules.engine.notation import parse
from rules.engine.rulebook import per_rulebook
from rules.engine.wording import joined
from rules.games.classic.gear.arms import aspects_of
from rules.games.classic.gear.kinds import Ammunition, Armour, Equipment, Goods, Weapon
from rules.games.classic.gear.kit import counted_name, of_kind
from rules.games.classic.gear.load import burden_of
from rules.games.classic.gear.shop import wares_at
from rules.games.classic.gear.stock import GRAMS_PER_ITEM, Article, stock
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import CREDIT, PURSE, ClassicSheet
from rules.games.classic.skills.levels import levels

G = TypeVar("G", bound=Goods)

SINGLE_ROUNDS = 10
"""Rounds that are priced singly are offered by this many, since each offer is taken once."""

MODEST_PRICE = 3500 * CREDIT


@dataclass(frozen=True)
class Offer:
    article: Article
    bundles: int
    price: int
    grams: int
    option: Option


def _offer(rules: Rules, ware: Ware) -> Offer:
    shop = stock(rules)
    article = shop.by_key[ware.key]
    goods = article.entry
    bundles = SINGLE_ROUNDS if isinstance(goods, Ammunition) and goods.bundle == 1 else 1
    price = ware.price * bundles
    label = counted_name(shop.label(article), bundles * goods.bundle)
    purpose = goods.description if isinstance(goods, Equipment) else ""
    hint = joined(PURSE.show(price), ware.hint, ware.warning, purpose)
    grams = round(article.grams * bundles * goods.bundle) if goods.portable else 0
    return Offer(article, bundles, price, grams, Option(ware.key, label, hint, group=ware.shelf))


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
            self._modest(self.arms),
            key=lambda p: (self._is_illegal(p[0]), *_awkwardness(rules, *p)),
        )
        self._weapon_skills = {skill for _, weapon in self._weapons for skill in weapon.skills}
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

    def fitting_weapons(self, known: Mapping[str, int]) -> list[tuple[Offer, Weapon]]:
        """Those of the character's best weapon skill, the legal, handy and deadly first."""
        prowess = self._prowess(known)
        best = {skill for skill in self._weapon_skills if known.get(skill) == prowess}
        return [pair for pair in self._weapons if not best.isdisjoint(pair[1].skills)]

    def _prowess(self, known: Mapping[str, int]) -> int:
        """The best level with any modest weapon, or −1 for none."""
        return max((known.get(skill, -1) for skill in self._weapon_skills), default=-1)

    def modest_kit(self, rules: Rules, sheet: ClassicSheet) -> list[str]:
        """A weapon they can use with its rounds, armour and a few tools, for half their cash and
        within a light load."""
        burden, known = burden_of(rules, sheet), levels(rules, sheet)
        room = burden.limits[0][1] - burden.carried if burden.limits else math.inf
        basket = _Basket(sheet.cash // 2, room)
        owned = [weapon for _, weapon in of_kind(rules, sheet, Weapon)]
        for weapon in owned:
            basket.take(*self._rounds_for(weapon))
        if not any(_skill_with(known, weapon) >= 0 for weapon in owned):
            for offer, weapon in self.fitting_weapons(known):
                if basket.take(offer, *self._rounds_for(weapon)):
                    break
        prowess = self._prowess(known)
        for offer, armour in self._armour:
            # The better the fighter, the clumsier the armour they put up with: plate at level 3.
            bearable = armour.skill is None and -armour.clumsiness <= max(prowess, 0) + 1
            if bearable and armour.protection and basket.take(offer):
                break
        for offer, equipment in self._sundries:
            if equipment.everyday or sheet.skills.get(equipment.skill or "", 0) > 1:
                basket.take(offer)
        return basket.keys

    def _rounds_for(self, weapon: Weapon) -> list[Offer]:
        return [self._rounds[slug] for slug in weapon.ammunition[:1] if slug in self._rounds]


class _Basket:
    def __init__(self, budget: int, grams: float | Fraction) -> None:
        self.budget = budget
        self.grams = float(grams)
        self.keys: list[str] = []

    def take(self, *offers: Offer) -> bool:
        cost = sum(offer.price for offer in offers)
        grams = sum(offer.grams for offer in offers)
        if cost > self.budget or grams > self.grams:
            return False
        self.budget -= cost
        self.grams -= grams
        self.keys += [offer.article.key for offer in offers]
        return True


def _awkwardness(rules: Rules, offer: Offer, weapon: Weapon) -> tuple[bool, int, int]:
    bulky = any(aspect.strength for aspect in aspects_of(rules, weapon))
    unwieldy = bulky or (weapon.use == "melee" and offer.grams > GRAMS_PER_ITEM)
    return unwieldy, -parse(weapon.damage or "0").bounds()[1], offer.price


def _skill_with(known: Mapping[str, int], weapon: Weapon) -> int:
    """The best level among the weapon's skills, or −1 for none."""
    return max(known.get(skill, -1) for skill in weapon.skills)


outfitter = per_rulebook(Outfitter)
