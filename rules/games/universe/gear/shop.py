"""Buying: at list prices in the shop, or after the Actual Price roll."""

from collections.abc import Sequence

from rules.engine.checks import Modifier
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Flag, Number, Option, Values
from rules.engine.money import Shop, Ware
from rules.engine.prompts import Build, Choose, Ledger, Roll, Steps, Throw
from rules.engine.sheet import Fact
from rules.engine.wording import times
from rules.games.universe import experience, trials
from rules.games.universe.gear import kit, prices
from rules.games.universe.gear.catalogue import article, figures, on_offer, shelf
from rules.games.universe.gear.kinds import Goods, PriceTable
from rules.games.universe.options import Rules, UniverseOptions
from rules.games.universe.rolling import Percentile
from rules.games.universe.sheet import PURSE, UniverseSheet, UniverseTale
from rules.games.universe.trials import Trial

MOST_AT_ONCE = 1000
BARGAINING, BAD_BARGAIN = 20, 10

_SUPPLY = {"limited": 0, "abundant": -1, "absent": 1}
TERMS: tuple[Field, ...] = (
    Choice(
        "supply",
        "Its raw material",
        [Option(word, f"{word.capitalize()} here") for word in _SUPPLY],
        default="limited",
    ),
    Flag("bargain", "Bargain, with Trading", help="Failing adds 10 to the price roll."),
)


class UniverseShop(Shop[UniverseOptions, UniverseSheet]):
    def place(self, rules: Rules, sheet: UniverseSheet) -> Sequence[Field]:
        return prices.PLACE

    def wares(self, rules: Rules, sheet: UniverseSheet, place: Values) -> Sequence[Ware]:
        """On each shelf, what can be bought comes first."""
        wares = [
            Ware(
                goods.slug,
                goods.name,
                (quote := prices.quote(rules, goods, place)).price,
                shelf(goods),
                figures(goods) or goods.description,
                entry=(goods.kind, goods.slug),
                barred=quote.barred,
                warning=quote.warning,
            )
            for goods in on_offer(rules)
        ]
        shelves = list(dict.fromkeys(ware.shelf for ware in wares))
        return sorted(wares, key=lambda ware: (shelves.index(ware.shelf), bool(ware.barred)))

    def buy(self, rules: Rules, sheet: UniverseSheet, ware: Ware, quantity: int) -> None:
        if ware.barred:
            raise RuleError(f"{ware.name}: {ware.barred}")
        if not 1 <= quantity <= MOST_AT_ONCE:
            raise RuleError(f"Buy from 1 to {MOST_AT_ONCE:,} at a time.")
        kit.pay(sheet, ware.price * quantity, "That")
        kit.give(rules, sheet, ware.key, quantity)


def actual_price(tale: UniverseTale, goods: Goods, terms: Values) -> Steps[int]:
    """`terms` answers `prices.PLACE` and `TERMS`."""
    rules, sheet = tale.rules, tale.sheet
    shift = _SUPPLY[terms["supply"]] * rules.get(PriceTable, prices.TABLE).supply
    if terms["bargain"]:
        trial = Trial("bargain", "Bargain", "trading", BARGAINING, characteristic="empathy")
        chance: tuple[Modifier, ...] = trials.chance_of(
            rules, trials.subject_of(rules, sheet, trial), {}
        )
        result = yield from Throw("bargain", "Bargain", Percentile(chance))
        shift += -result.margin if result.outcome.success else BAD_BARGAIN
        for sentence in experience.earn(rules, sheet, "trading", result.total):
            tale.tell(sentence)
    roll = yield from Roll("price", "Actual Price", "1d100", modifier=shift)
    return prices.quote(rules, goods, terms, roll).price


def close_deal(tale: UniverseTale, what: str, price: int) -> Steps[bool]:
    purse = f"The purse holds {PURSE.show(tale.sheet.money)}."
    answers = [
        Option("buy", f"Pay {PURSE.show(price)}", barred=purse * (price > tale.sheet.money)),
        Option("leave", "Walk away"),
    ]
    if (yield from Choose("deal", f"{what} for {PURSE.show(price)}?", answers)) == "leave":
        tale.tell(f"{what} is offered at {PURSE.show(price)}, and left.")
        return False
    kit.pay(tale.sheet, price, what)
    tale.tell(f"Bought {what} for {PURSE.show(price)}.")
    return True


def haggle(tale: UniverseTale) -> Steps[None]:
    rules = tale.rules
    lawful_first = sorted(on_offer(rules), key=lambda goods: goods.legality != "open")
    dear = [Option(g.slug, g.name, group=shelf(g)) for g in lawful_first if prices.is_haggled(g)]
    if not dear:
        raise RuleError("These rules list nothing above 1 Tran.")

    def wanted(values: Values) -> Goods:
        goods = article(rules, values["goods"])
        if goods is None:
            raise RuleError("That is no longer for sale.")
        return goods

    def account(values: Values) -> Ledger:
        quote = prices.quote(rules, wanted(values), values)
        usual = Fact("Usual price here", PURSE.show(quote.price * values["quantity"]))
        facts = [usual, Fact("Purse", PURSE.show(tale.sheet.money))]
        return Ledger(facts, [quote.barred] if quote.barred else [])

    fields = [
        Choice.among("goods", "Goods", dear),
        Number("quantity", "How many", 1, MOST_AT_ONCE, default=1),
        *prices.PLACE,
        *TERMS,
    ]
    text = "Anything listed above 1 Tran sells for half to twice its price, as the dice say."
    asked = yield from Build("goods", "What is wanted?", fields, text=text, account=account)
    goods, quantity = wanted(asked), asked["quantity"]
    price = yield from actual_price(tale, goods, asked)
    what = times(goods.name, quantity)
    if (yield from close_deal(tale, what, price * quantity)):
        kit.give(rules, tale.sheet, goods.slug, quantity)
