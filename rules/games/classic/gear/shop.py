from collections.abc import Sequence

from rules.engine.errors import RuleError
from rules.engine.fields import Field, Number, Values
from rules.engine.money import Shop, Ware
from rules.games.classic.gear.kit import add_article, counted_name, require_cash
from rules.games.classic.gear.state import HIGHEST_LEVEL
from rules.games.classic.gear.stock import Article, stock
from rules.games.classic.gear.wording import sales_hint
from rules.games.classic.options import ClassicOptions
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import ClassicSheet

MOST_AT_ONCE = 1000


def wares_at(rules: Rules, tech_level: int, law_level: int) -> list[Ware]:
    """The setting's catalogues, shelf by shelf."""
    shelves: dict[str, list[Ware]] = {}
    for article in stock(rules).offered:
        if article.price is not None:
            ware = _ware(rules, article, article.price, tech_level, law_level)
            shelves.setdefault(ware.shelf, []).append(ware)
    return [ware for shelf in shelves.values() for ware in shelf]


def _ware(rules: Rules, article: Article, price: int, tech_level: int, law_level: int) -> Ware:
    goods, shop = article.entry, stock(rules)
    modern = rules.options.has_science_fiction
    barred = modern and not article.made_at(tech_level)
    illegal = modern and not article.legal_at(law_level)
    return Ware(
        article.key,
        counted_name(shop.label(article), goods.bundle),
        price,
        shop.shelf(article),
        sales_hint(rules, article),
        entry=(goods.kind, goods.slug),
        barred=f"Needs tech level {article.tech_level}, and this place has {tech_level}."
        if barred
        else "",
        warning=f"Illegal from law level {goods.illegal_at}." if illegal else "",
    )


class ClassicShop(Shop[ClassicOptions, ClassicSheet]):
    def place(self, rules: Rules, sheet: ClassicSheet) -> Sequence[Field]:
        options = rules.options
        if not options.has_science_fiction:
            return ()
        return (
            Number("tech_level", "Tech level", 0, HIGHEST_LEVEL, default=options.shop_tech_level),
            Number("law_level", "Law level", 0, HIGHEST_LEVEL, default=options.shop_law_level),
        )

    def wares(self, rules: Rules, sheet: ClassicSheet, place: Values) -> Sequence[Ware]:
        return wares_at(
            rules,
            place.get("tech_level", rules.options.shop_tech_level),
            place.get("law_level", rules.options.shop_law_level),
        )

    def buy(self, rules: Rules, sheet: ClassicSheet, ware: Ware, quantity: int) -> None:
        article = stock(rules).by_key.get(ware.key)
        if article is None:
            raise RuleError(f"{ware.name} is no longer for sale.")
        if ware.barred:
            raise RuleError(f"{ware.name}: {ware.barred}")
        if not 1 <= quantity <= MOST_AT_ONCE:
            raise RuleError(f"Buy from 1 to {MOST_AT_ONCE:,} at a time.")
        cost = ware.price * quantity
        require_cash(sheet, cost, counted_name(article.name, quantity * article.entry.bundle))
        add_article(sheet, article, quantity)
        sheet.cash -= cost
