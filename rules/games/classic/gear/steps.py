"""Gear in the making of a character: the Weapon benefit, and the first purchases."""

from dataclasses import replace

from rules.engine.fields import Option
from rules.engine.prompts import Choose, Ledger, Pick, Steps
from rules.engine.rulebook import per_rulebook
from rules.engine.sheet import Fact
from rules.games.classic.gear import ammunition
from rules.games.classic.gear.kinds import Armour, Weapon
from rules.games.classic.gear.kit import add_article, armour_worn, of_kind
from rules.games.classic.gear.load import lacks_skill_for
from rules.games.classic.gear.outfit import outfitter
from rules.games.classic.gear.stock import stock
from rules.games.classic.gear.wording import burden, sales_hint
from rules.games.classic.rules import ClassicTale, Rules
from rules.games.classic.sheet import PURSE
from rules.games.classic.skills.kinds import Skill
from rules.games.classic.skills.learning import gain_skill
from rules.games.classic.skills.levels import levels

MOST_PURCHASES = 40
TRAINING = "skill:"


@per_rulebook
def _arms_offered(rules: Rules) -> list[Option]:
    arms = outfitter(rules).arms
    return [replace(offer.option, hint=sales_hint(rules, offer.article)) for offer, _ in arms]


def choose_weapon(tale: ClassicTale, key: str) -> Steps[None]:
    """A gun or a blade or, for one who has already taken a weapon, a level of its skill."""
    rules, sheet = tale.rules, tale.sheet
    shop = outfitter(rules)
    skills = dict.fromkeys(s for _, weapon in of_kind(rules, sheet, Weapon) for s in weapon.skills)
    training = [
        Option(f"{TRAINING}{skill}", f"{rules.name(Skill, skill)} +1", group="Skill instead")
        for skill in skills
    ]
    arms = _arms_offered(rules)
    if not training and not arms:
        tale.tell("No weapon was to be had.")
        return
    fitting = [offer.article.key for offer, _ in shop.fitting_weapons(levels(rules, sheet))]
    choice = yield from Choose(
        key,
        "Weapon benefit",
        [*training, *arms],
        text="You leave with a weapon. Once you have one, you may take its skill instead.",
        favoured=[option.value for option in training] or fitting,
    )
    if choice.startswith(TRAINING):
        yield from gain_skill(tale, key, choice.removeprefix(TRAINING))
    elif article := stock(rules).by_key.get(choice):
        row = add_article(sheet, article)
        if isinstance(article.entry, Weapon):
            sheet.kit.rows[row].loaded = article.entry.magazine or 0
        tale.tell(f"Left with a weapon: {article.name}.")


def buy_starting_gear(tale: ClassicTale) -> Steps[None]:
    rules, sheet, cash = tale.rules, tale.sheet, tale.sheet.cash
    shop = outfitter(rules)
    affordable = [offer.option for offer in shop.offers.values() if offer.price <= cash]
    if not cash or not affordable:
        return

    def account(keys: list[str]) -> Ledger:
        offers = [shop.offers[key] for key in keys]
        spent = sum(offer.price for offer in offers)
        weight = sum(offer.grams for offer in offers)
        return Ledger(
            [
                Fact("Spent", PURSE.show(spent)),
                Fact("Cash left", PURSE.show(cash - spent)),
                Fact("To carry", burden(rules, weight)),
            ],
            [f"That is {PURSE.show(spent - cash)} more than you have."] if spent > cash else [],
        )

    keys = yield from Pick(
        "starting-gear",
        "Starting gear",
        affordable,
        0,
        MOST_PURCHASES,
        text=f"You have {PURSE.show(cash)}. Take one of anything you can afford; "
        "the shop on your sheet sells more, whenever you like.",
        favoured=shop.modest_kit(rules, sheet),
        account=account,
    )
    _purchase(tale, keys)
    _make_ready(tale)


def _purchase(tale: ClassicTale, keys: list[str]) -> None:
    offers, sheet = outfitter(tale.rules).offers, tale.sheet
    bought, cash = [], sheet.cash
    for key in keys:
        # A house rule made since the choice may have withdrawn a ware or raised its price.
        if (offer := offers.get(key)) and offer.price <= sheet.cash:
            add_article(sheet, offer.article, offer.bundles)
            sheet.cash -= offer.price
            bought.append(offer.option.label)
    if bought:
        tale.tell(f"Spent {PURSE.show(cash - sheet.cash)} on gear: {'; '.join(bought)}.")


def _make_ready(tale: ClassicTale) -> None:
    """Load the weapons, and put on the best armour that the character can use."""
    rules, sheet = tale.rules, tale.sheet
    for held, weapon in list(of_kind(rules, sheet, Weapon)):
        ammunition.top_up(rules, sheet, held, weapon)
    for held, armour in sorted(of_kind(rules, sheet, Armour), key=lambda p: -p[1].protection):
        room = armour.layers or all(worn.layers for worn in armour_worn(rules, sheet))
        if room and not lacks_skill_for(rules, sheet, armour):
            held.item.place = "worn"
