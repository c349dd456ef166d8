"""Effects on what the hero and the company own."""

from rules.engine.dice import pick
from rules.engine.downtime import Grant
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Number, Option, Text, signed
from rules.engine.sheet import add_row
from rules.games.aspects.downtime.doing import Doing, Verb
from rules.games.aspects.downtime.kinds import Effect
from rules.games.aspects.downtime.wellbeing import grant_boon
from rules.games.aspects.editors import names_of
from rules.games.aspects.hero import Hero, Possession, Standing
from rules.games.aspects.kinds import Gear, People
from rules.games.aspects.options import Rules

TREASURE_A_STANDING = 6


def _count(doing: Doing, effect: Effect) -> None:
    """A loss takes what there is. A price, which is a loss that no roll decides, must be met."""
    held, amount = getattr(doing.hero, effect.does), doing.amount(effect)
    if effect.does == "treasure" and amount < 0 and doing.stay.period and not effect.is_rolled:
        doing.pay(-amount)
    elif amount := max(amount, -max(held, 0)):
        setattr(doing.hero, effect.does, held + amount)
        doing.tell(f"{'Gained' if amount > 0 else 'Lost'} {abs(amount)} {effect.does.title()}.")


def _ask_culture(rules: Rules, hero: Hero) -> list[Field]:
    known = [*(each.name for each in hero.standing.values()), *names_of(rules.all(People))]
    names = list(dict.fromkeys(known))
    return [Text("culture", "Among which people?", suggestions=names, help="Blank for your own.")]


def _standing_with(doing: Doing) -> Standing:
    """With the people whom the player named, or else with the hero's own."""
    hero = doing.hero
    name = doing.answers.get("culture") or hero.people or "their own folk"
    for standing in hero.standing.values():
        if standing.name.casefold() == name.casefold():
            return standing
    return hero.standing[add_row(hero.standing, Standing(name=name))]


def _raise_standing(doing: Doing, amount: int) -> None:
    standing = _standing_with(doing)
    standing.value += amount
    doing.tell(f"Standing with {standing.name} is now {signed(standing.value)}.")


def _standing(doing: Doing, effect: Effect) -> None:
    _raise_standing(doing, doing.amount(effect))


def _next_standing(doing: Doing) -> int:
    return max(_standing_with(doing).value + 1, 1)


def _buy_standing(doing: Doing, effect: Effect) -> None:
    pursuits = doing.hero.pursuits
    doing.pay(max(TREASURE_A_STANDING * _next_standing(doing) - pursuits.fame, 0))
    pursuits.fame = 0
    _raise_standing(doing, 1)


def _buy_support(doing: Doing, effect: Effect) -> None:
    doing.pay(_next_standing(doing))
    people = _standing_with(doing).name
    grant_boon(doing, f"+1 Standing with {people} on the matter of {doing.words(effect)}")


def _fame(doing: Doing, effect: Effect) -> None:
    doing.hero.pursuits.fame += doing.amount(effect)
    doing.tell(f"The next rise in Standing costs {doing.hero.pursuits.fame} Treasure less.")


def _receive(doing: Doing, name: str, quantity: int) -> None:
    gear = doing.hero.gear
    if held := next((each for each in gear.values() if each.name == name), None):
        held.quantity += quantity
    else:
        add_row(gear, Possession(name=name, quantity=quantity))
    doing.tell(f"Gained {name}" + (f" ×{quantity}." if quantity > 1 else "."))


def _add_gear(doing: Doing, effect: Effect) -> None:
    _receive(doing, doing.words(effect), max(doing.amount(effect), 1))


def _ask_purchase(rules: Rules, hero: Hero) -> list[Field]:
    sold = [each for each in rules.all(Gear) if each.exists_at(rules.options.tech_level)]
    return [
        Text("ware", "What to buy", 80, required=True, suggestions=names_of(sold)),
        Number("price", "Treasure", 0, 9999, default=1, help="As the referee prices it."),
    ]


def _buy_gear(doing: Doing, effect: Effect) -> None:
    doing.pay(doing.answers.get("price", 0))
    _receive(doing, doing.answers.get("ware") or doing.words(effect), 1)


def _ask_item(rules: Rules, hero: Hero) -> list[Field]:
    items = [Option(key, each.name) for key, each in hero.gear.items()]
    if not items:
        raise RuleError("It needs a piece of gear.")
    return [Choice.among("item", "Which piece of gear?", items)]


def _item(doing: Doing) -> str:
    key = doing.answer("item", "It needs a piece of gear.")
    if key not in doing.hero.gear:
        raise RuleError("That piece of gear is no longer on the sheet.")
    return key


def _alter_gear(doing: Doing, effect: Effect) -> None:
    item = doing.hero.gear[_item(doing)]
    item.notes = "; ".join(filter(None, [item.notes, doing.words(effect)]))
    doing.tell(f"{item.name}: {doing.words(effect)}.")


def _give_up_gear(doing: Doing, effect: Effect) -> None:
    key = _item(doing)
    item = doing.hero.gear[key]
    item.quantity -= 1
    if item.quantity < 1:
        del doing.hero.gear[key]
    doing.tell(f"Gave up {item.name}.")


def _song(doing: Doing, effect: Effect) -> None:
    doing.deed.grants.append(Grant("song", doing.words(effect)))


def _sanctuary(doing: Doing, effect: Effect) -> None:
    if not doing.stay.place:
        raise RuleError("The referee has not named this place.")
    doing.deed.grants.append(Grant("sanctuary", doing.stay.place))


def _holding(doing: Doing, effect: Effect) -> None:
    doing.deed.grants.append(Grant("holding", doing.words(effect)))


def _lose_holding(doing: Doing, effect: Effect) -> None:
    if holdings := doing.stay.holdings:
        doing.deed.grants.append(Grant("holding", pick(doing.dice, holdings), lost=True))
    else:
        doing.tell("They have no holding on the company’s list to lose.")


VERBS = {
    "treasure": Verb(_count),
    "supply": Verb(_count),
    "experience": Verb(_count),
    "standing": Verb(_standing, _ask_culture),
    "home-standing": Verb(_standing),
    "buy-standing": Verb(_buy_standing),
    "buy-support": Verb(_buy_support, _ask_culture),
    "fame": Verb(_fame),
    "add-gear": Verb(_add_gear),
    "buy-gear": Verb(_buy_gear, _ask_purchase),
    "alter-gear": Verb(_alter_gear, _ask_item),
    "give-up-gear": Verb(_give_up_gear, _ask_item),
    "song": Verb(_song),
    "sanctuary": Verb(_sanctuary),
    "holding": Verb(_holding),
    "lose-holding": Verb(_lose_holding),
}
