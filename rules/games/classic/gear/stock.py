"""Everything that can be owned, by the name it goes under on a sheet."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache

from rules.engine.entries import slugify
from rules.engine.rulebook import per_rulebook
from rules.games.classic.gear.kinds import GOODS, Goods, Model, Weapon
from rules.games.classic.gear.state import Catalogue, Item
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import CREDIT

SILVER_PRICE = 10
GRAMS_PER_ITEM = 2000
"""A light load is Strength in items or twice Strength in kilograms, so the two convert."""

_plain = lru_cache(maxsize=4096)(slugify)


def coppers(credits: float) -> int:
    return round(credits * CREDIT)


@dataclass(frozen=True)
class Article:
    """Goods in one of their models. `price` is in coppers, for a bundle."""

    key: str
    name: str
    entry: Goods
    price: int | None
    tech_level: int | None
    kilograms: float | None
    note: str = ""

    @cached_property
    def grams(self) -> Fraction:
        """The burden of a single piece."""
        if self.kilograms is None:
            return Fraction((self.entry.items or 0) * GRAMS_PER_ITEM, self.entry.bundle)
        return Fraction(round(self.kilograms * 1000), self.entry.bundle)

    def made_at(self, tech_level: int) -> bool:
        return (self.tech_level or 0) <= tech_level

    def legal_at(self, law_level: int) -> bool:
        return self.entry.illegal_at is None or law_level < self.entry.illegal_at


def _price(version: Goods | Model) -> int | None:
    return None if version.price is None else coppers(version.price)


def _articles(goods: Goods) -> Iterator[Article]:
    key = f"{goods.kind}:{goods.slug}"
    plain = Article(key, goods.name, goods, _price(goods), goods.tech_level, goods.kilograms)
    yield plain
    for model in goods.models:
        yield Article(
            f"{key}:{_plain(model.name)}",
            model.name,
            goods,
            _price(model),
            goods.tech_level if model.tech_level is None else model.tech_level,
            goods.kilograms if model.kilograms is None else model.kilograms,
            model.note,
        )
    if isinstance(goods, Weapon) and goods.silverable and plain.price is not None:
        yield replace(
            plain,
            key=f"{key}:silver",
            name=f"Silver {goods.name}",
            price=plain.price * SILVER_PRICE,
            note="Silver, which some monsters fear.",
        )


def _spellings(article: Article) -> set[str]:
    """Its name, "Short Sword" for "Sword, Short", and its slug, which outlasts a renaming."""
    names = {_plain(article.name), _plain(" ".join(reversed(article.name.split(", "))))}
    return names | {article.entry.slug} if article.name == article.entry.name else names


class Stock:
    """`offered` is what the setting's catalogues list. Keys and names also find what they do not,
    hidden entries included, because a sheet may already hold it."""

    def __init__(self, rules: Rules) -> None:
        options = rules.options
        self.home: Catalogue = "low-tech" if options.fantasy_rules else "science-fiction"
        self.mixed = options.has_fantasy and options.has_science_fiction
        every = {(e.kind, e.slug): e for e in rules if isinstance(e, Goods)}
        articles = {key: list(_articles(goods)) for key, goods in every.items()}
        self.by_key = {article.key: article for found in articles.values() for article in found}
        self.offered = [
            article
            for kind in GOODS
            for goods in rules.all(kind)
            if self.mixed or goods.catalogue == self.home
            for article in articles[goods.kind, goods.slug]
        ]
        self._named: dict[str, dict[str, Article]] = {}
        for article in (*self.by_key.values(), *self.offered):
            for spelling in _spellings(article):
                self._named.setdefault(spelling, {})[article.entry.catalogue] = article

    def find(self, item: Item) -> Article | None:
        found = self._named.get(_plain(item.name), {})
        return found.get(item.catalogue) or found.get(self.home) or next(iter(found.values()), None)

    def of(self, goods: Goods) -> Article:
        return self.by_key[f"{goods.kind}:{goods.slug}"]

    def label(self, article: Article) -> str:
        """Its name, marked where both catalogues are open and both use it."""
        shared = self.mixed and len(self._named[_plain(article.name)]) > 1
        marked = shared and article.entry.catalogue != self.home
        return f"{article.name} (low tech)" if marked else article.name

    def shelf(self, article: Article) -> str:
        goods = article.entry
        marked = self.mixed and goods.catalogue != self.home
        return f"{goods.shelf} (low tech)" if marked else goods.shelf


stock = per_rulebook(Stock)
