"""The buttons on the kit. Each is about the row in its argument, or about no row."""

from collections.abc import Callable

from rules.engine.errors import RuleError
from rules.engine.fields import Amount, Choice, Number, Option, Values
from rules.engine.procedure import Procedure
from rules.engine.prompts import Build, Choose, Ledger, Steps
from rules.engine.sheet import Fact
from rules.engine.time import counted
from rules.games.classic.gear import ammunition
from rules.games.classic.gear.kinds import Armour, Equipment, Fitting, Lifestyle, Robot, Vehicle
from rules.games.classic.gear.kit import Held, counted_name, holding, of_kind, remove, require_cash
from rules.games.classic.gear.state import NOTE_LIMIT
from rules.games.classic.gear.stock import coppers
from rules.games.classic.rules import ClassicProcedure, ClassicTale, Rules
from rules.games.classic.sheet import CREDIT, PURSE

MOST_TAKINGS = 10**10 * CREDIT


def _held(tale: ClassicTale) -> Held:
    return holding(tale.rules, tale.sheet, tale.argument)


def _at_a_tap(title: str, act: Callable[[ClassicTale, Held], str]) -> ClassicProcedure:
    def steps(tale: ClassicTale) -> Steps[None]:
        tale.tell(act(tale, _held(tale)))
        yield from ()

    return Procedure(title, steps, "changes")


def _require_portable(held: Held) -> None:
    if held.entry and not held.entry.portable:
        raise RuleError(f"The {held.name} cannot be carried.")


def _wear(tale: ClassicTale, held: Held) -> str:
    _require_portable(held)
    shed = []
    if isinstance(held.entry, Armour):
        for other, armour in of_kind(tale.rules, tale.sheet, Armour):
            rival = other.row != held.row and armour.layers == held.entry.layers
            if rival and other.item.place == "worn":
                other.item.place = "carried"
                shed.append(other.name)
    held.item.place = "worn"
    return f"Put on {held.name}{' in place of ' if shed else ''}{' and '.join(shed)}."


def _carry(tale: ClassicTale, held: Held) -> str:
    _require_portable(held)
    verb = "Took off" if held.item.place == "worn" else "Took up"
    held.item.place = "carried"
    return f"{verb} {held.name}."


def _stow(tale: ClassicTale, held: Held) -> str:
    held.item.place = "stowed"
    return f"Stowed {held.name}."


def _reload(tale: ClassicTale, held: Held) -> str:
    rounds = ammunition.reload(tale.rules, tale.sheet, held)
    return f"Reloaded the {held.name} with {counted(rounds, 'round')}."


def _use(tale: ClassicTale, held: Held) -> str:
    remove(tale.sheet, held, 1)
    return f"{held.name}: used one, leaving {held.item.quantity or 'none'}."


def _sell(tale: ClassicTale) -> Steps[None]:
    held, sheet = _held(tale), tale.sheet
    article, owned = held.article, held.item.quantity
    bundle = article.entry.bundle if article else 1
    half = (article.price or 0) // (2 * bundle) if article else 0

    def account(sale: Values) -> Ledger:
        takings = sale["quantity"] * sale["price"]
        excess = [f"A sale can bring at most {PURSE.show(MOST_TAKINGS)}."]
        return Ledger([Fact("You get", PURSE.show(takings))], excess * (takings > MOST_TAKINGS))

    sale = yield from Build(
        "sale",
        f"Sell or drop {held.name}",
        [
            Number("quantity", "How many", 1, owned, default=min(bundle, owned)),
            Amount("price", "Price of each (Cr)", 2, default=half),
        ],
        text="Half the list price is usual. Enter 0 to drop it or give it away.",
        account=account,
    )
    quantity, takings = sale["quantity"], sale["quantity"] * sale["price"]
    if quantity == owned:
        ammunition.unload(tale.rules, sheet, held)
    remove(sheet, held, quantity)
    sheet.cash += takings
    goods = counted_name(held.name, quantity)
    tale.tell(f"Sold {goods} for {PURSE.show(takings)}." if takings else f"Parted with {goods}.")


def fittings_for(rules: Rules, held: Held) -> list[Fitting]:
    """The priced options that it can still take. Its note lists those it has."""
    match held.entry:
        case Vehicle(takes_options=True):
            fits = "vehicle"
        case Robot():
            fits = "robot"
        case Equipment(rating=int(), kilograms=float()):
            fits = "computer"
        case _:
            return []
    return [
        fitting
        for fitting in rules.all(Fitting)
        if fitting.fits == fits
        and (fitting.price or fitting.percent)
        and held.item.note.count(fitting.name) < fitting.most
    ]


def _fitting_price(held: Held, fitting: Fitting) -> int:
    base = (held.article.price or 0) if held.article else 0
    return (coppers(fitting.price) + base * fitting.percent // 100) * held.item.quantity


def _fit(tale: ClassicTale) -> Steps[None]:
    held, sheet = _held(tale), tale.sheet
    fittings = fittings_for(tale.rules, held)
    if not fittings:
        raise RuleError(f"There is no option to fit to the {held.name}.")
    options = []
    for fitting in fittings:
        price = _fitting_price(held, fitting)
        barred = f"You have only {PURSE.show(sheet.cash)}." if price > sheet.cash else ""
        label = f"{fitting.name}, {PURSE.show(price)}"
        options.append(Option(fitting.slug, label, fitting.description, barred=barred))
    # A lone option would be chosen unasked, and this one costs money.
    choice = yield from Choose(
        "fitting", f"Fit an option to the {held.name}", [*options, Option("-", "Nothing for now")]
    )
    if wanted := tale.rules.find(Fitting, choice):
        price = _fitting_price(held, wanted)
        note = ", ".join(part for part in (held.item.note, wanted.name) if part)
        if len(note) > NOTE_LIMIT:
            raise RuleError(f"Its note can hold {NOTE_LIMIT} characters; shorten it first.")
        require_cash(sheet, price, wanted.name)
        sheet.cash -= price
        held.item.note = note
        tale.tell(f"Fitted {wanted.name} to the {held.name} for {PURSE.show(price)}.")


def _pay_for_living(tale: ClassicTale) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    lifestyles = rules.all(Lifestyle)
    if not lifestyles:
        raise RuleError("These rules have no living costs.")
    standing = sheet.scores["social-standing"]
    usual = next((style for style in lifestyles if standing <= style.highest), lifestyles[-1])

    def cost(stay: Values) -> int:
        style = rules.get(Lifestyle, stay["lifestyle"])
        return int(stay["months"] * coppers(style.monthly) + stay["days"] * coppers(style.daily))

    def account(stay: Values) -> Ledger:
        short = cost(stay) - sheet.cash
        problems = [f"That is {PURSE.show(short)} more than you have."] if short > 0 else []
        if not stay["months"] and not stay["days"]:
            problems.append("Give a number of days or months.")
        return Ledger([Fact("Cost", PURSE.show(cost(stay)))], problems)

    stay = yield from Build(
        "stay",
        "Pay living costs",
        [
            Choice("lifestyle", "Lifestyle", list(map(_lifestyle, lifestyles)), default=usual.slug),
            Number("days", "Days at inns", 0, 3650, default=1),
            Number("months", "Months in lodgings", 0, 120),
        ],
        text=f"Social Standing {standing} suits the {usual.name.lower()} lifestyle.",
        account=account,
    )
    sheet.cash -= cost(stay)
    spans = [counted(stay[f"{unit}s"], unit) for unit in ("month", "day") if stay[f"{unit}s"]]
    style = rules.name(Lifestyle, stay["lifestyle"]).lower()
    tale.tell(f"Paid {PURSE.show(cost(stay))} for {' and '.join(spans)} of {style} living.")


def _lifestyle(style: Lifestyle) -> Option:
    daily, monthly = (PURSE.show(coppers(price)) for price in (style.daily, style.monthly))
    return Option(style.slug, f"{style.name}: {daily} a day, {monthly} a month")


PROCEDURES: dict[str, ClassicProcedure] = {
    "wear": _at_a_tap("Wear", _wear),
    "carry": _at_a_tap("Carry", _carry),
    "stow": _at_a_tap("Stow", _stow),
    "reload": _at_a_tap("Reload", _reload),
    "use-up": _at_a_tap("Use one", _use),
    "sell": Procedure("Sell or drop", _sell, "changes"),
    "fit-option": Procedure("Fit an option", _fit, "changes"),
    "living-costs": Procedure("Pay living costs", _pay_for_living, "changes"),
}
