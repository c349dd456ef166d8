"""Finding dealers, haggling, buying and selling."""

from dataclasses import asdict
from typing import Any

from django.db.models import QuerySet
from django.http import Http404

from campaigns.models import Campaign, Seat
from campaigns.ships import dues
from campaigns.ships.aboard import Aboard
from campaigns.ships.models import Bill, Cargo, Dealer, Goods, Offer
from rules.engine.checks import Check
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import chosen
from rules.engine.time import counted, span
from rules.engine.trade import Bargain, Broker, Good, Trade

MOST_LOTS = 200


def trade_of(campaign: Campaign) -> Trade[Any, Any]:
    trade: Trade[Any, Any] | None = campaign.game.feature(Trade)
    if trade is None:
        raise Http404
    return trade


def dealers(aboard: Aboard) -> QuerySet[Dealer]:
    """Those found on this visit."""
    return aboard.ship.dealers.filter(call=aboard.ship.call, world=aboard.world, found=True)


def offers(aboard: Aboard) -> QuerySet[Offer]:
    return Offer.objects.filter(dealer__in=dealers(aboard)).select_related("dealer")


def offer_of(aboard: Aboard, offer_id: int) -> Offer:
    if (offer := offers(aboard).filter(pk=offer_id).first()) is None:
        raise RuleError("That dealer has been left behind.")
    return offer


def nature_of(goods: Goods) -> dict[str, Any]:
    return {name: getattr(goods, name) for name in ("good", "name", "base", "illegal")}


def _nature_of_good(good: Good) -> dict[str, Any]:
    nature = asdict(good)
    nature["good"] = nature.pop("slug")
    return nature


def lots_for(aboard: Aboard, goods: Goods) -> list[Cargo]:
    return [lot for lot in aboard.cargo if nature_of(lot) == nature_of(goods)]


def on_the_table(aboard: Aboard, offer: Offer) -> int:
    """The tons that could change hands: a supplier's stock, or what is aboard for a buyer."""
    return sum(lot.tons for lot in lots_for(aboard, offer)) if offer.dealer.buys else offer.tons


def searching(aboard: Aboard, by: Seat, buys: bool, way: str, modifier: int) -> Check:
    trade, world = trade_of(aboard.campaign), aboard.require_world()
    if not aboard.port.peopled:
        raise RuleError(f"Nobody lives on {world} to trade with.")
    chosen(trade.ways(aboard.rules, aboard.port), way, "How")
    earlier = Dealer.objects.filter(
        ship__company=aboard.ship.company_id,
        world=world,
        month=aboard.almanac.months_by(aboard.now),
        buys=buys,
    )
    sheet = by.character.sheet()
    return trade.search(aboard.rules, sheet, aboard.port, way, earlier.count(), modifier)


def search(aboard: Aboard, by: Seat, buys: bool, way: str, modifier: int, dice: Dice) -> Dealer:
    """The search takes its time whether or not it finds anyone."""
    trade, check = trade_of(aboard.campaign), searching(aboard, by, buys, way, modifier)
    result = check.roll(dice)
    dealer: Dealer = aboard.ship.dealers.create(
        world=aboard.require_world(),
        call=aboard.ship.call,
        month=aboard.almanac.months_by(aboard.now),
        buys=buys,
        black=trade.is_black(way),
        found=result.outcome.success,
    )
    line = "Nobody will deal."
    if dealer.found and buys:
        _invite_bids(aboard, dealer)
        line = f"{dealer} will look at the cargo."
    elif dealer.found:
        stock = trade.stock(aboard.rules, aboard.port, dealer.black, dice)
        Offer.objects.bulk_create(
            Offer(dealer=dealer, tons=tons, **_nature_of_good(good)) for good, tons in stock
        )
        line = f"{dealer} has {counted(len(stock), 'kind')} of goods on offer."
    title = f"Find {str(dealer).lower()} on {dealer.world}"
    aboard.log(title, check, result, [line], by, timed=False)
    seconds = result.seconds or 0
    aboard.pass_time(seconds, f"{by} looks for {str(dealer).lower()}: {span(seconds)}", dice)
    return dealer


def _invite_bids(aboard: Aboard, buyer: Dealer) -> None:
    for lot in aboard.ship.cargo.filter(illegal=buyer.black):
        buyer.offers.get_or_create(**nature_of(lot), defaults={"tons": 0})


def wait_to_haggle(aboard: Aboard, offer: Offer) -> float:
    lasts = trade_of(aboard.campaign).quote_lasts(aboard.rules)
    return 0 if offer.haggled is None else max(offer.haggled + lasts - aboard.now, 0)


def haggling(aboard: Aboard, offer: Offer, by: Seat | Broker, modifier: int) -> Check:
    trade = trade_of(aboard.campaign)
    if not offer.base:
        raise RuleError("The referee has yet to say what this is, and what it is worth.")
    if wait := wait_to_haggle(aboard, offer):
        raise RuleError(f"That price stands for another {span(round(wait))}.")
    if not on_the_table(aboard, offer):
        raise RuleError("There is none of that left to haggle over.")
    haggler = by if isinstance(by, Broker) else by.character.sheet()
    bargain = Bargain(offer.good, aboard.port, offer.dealer.buys, haggler, modifier)
    return trade.haggle(aboard.rules, bargain)


def haggle(
    aboard: Aboard, offer_id: int, by: Seat | Broker, tons: int, modifier: int, dice: Dice
) -> None:
    """`tons` matters only to a broker, whose commission is owed deal or no deal."""
    offer = offer_of(aboard, offer_id)
    check, selling = haggling(aboard, offer, by, modifier), offer.dealer.buys
    result = check.roll(dice)
    offer.percent = trade_of(aboard.campaign).percent(aboard.rules, selling, result)
    offer.haggled, offer.agreed = aboard.now, None
    party = "The buyer bids" if selling else "The supplier asks"
    lines = [f"{party} {aboard.show(offer.price)} a ton, {offer.percent}% of the base price."]
    if isinstance(by, Broker):
        offer.agreed = tons = min(tons, on_the_table(aboard, offer))
        commission = offer.price * tons * by.commission // 100
        dues.owe(aboard.ship, Bill.Sort.COMMISSION, commission)
        lines.append(f"The broker is owed {aboard.show(commission)} on {counted(tons, 'ton')}.")
    offer.save()
    seat = None if isinstance(by, Broker) else by
    aboard.log(f"Haggle over {offer}", check, result, lines, seat)


def most_to_deal(aboard: Aboard, offer: Offer) -> int:
    tons = on_the_table(aboard, offer)
    return tons if offer.agreed is None else min(tons, offer.agreed)


def deal(aboard: Aboard, offer_id: int, tons: int, percent: int) -> None:
    """Buy or sell at the haggled price. `percent` is the one that the trader was shown."""
    offer = offer_of(aboard, offer_id)
    if offer.percent is None:
        raise RuleError("Haggle for a price first.")
    if offer.percent != percent:
        raise RuleError("The price has changed since you looked.")
    if tons > (most := most_to_deal(aboard, offer)):
        raise RuleError(f"That price holds for {counted(most, 'ton')}.")
    what = f"{counted(tons, 'ton')} of {offer} at {aboard.show(offer.price)}"
    if offer.dealer.buys:
        unload(lots_for(aboard, offer), tons)
        aboard.enter(tons * offer.price, f"sold {what}")
    else:
        load(aboard, nature_of(offer), tons, offer.price)
        offer.tons -= tons
        aboard.enter(-tons * offer.price, f"bought {what}")
    if offer.agreed is not None:
        offer.agreed -= tons
    offer.save()


def load(aboard: Aboard, nature: dict[str, Any], tons: int, paid: int) -> None:
    aboard.require_room("hold", tons)
    lot, new = aboard.ship.cargo.get_or_create(**nature, paid=paid, defaults={"tons": 0})
    if new and len(aboard.cargo) >= MOST_LOTS:
        raise RuleError(f"A hold keeps at most {MOST_LOTS} different lots.")
    lot.tons += tons
    lot.save()
    for buyer in dealers(aboard).filter(buys=True):
        _invite_bids(aboard, buyer)


def unload(lots: list[Cargo], tons: int) -> None:
    """The oldest lots go first."""
    for lot in lots:
        taken = min(tons, lot.tons)
        lot.tons, tons = lot.tons - taken, tons - taken
        if lot.tons:
            lot.save()
        else:
            lot.delete()


def stow(aboard: Aboard, good: Good, tons: int) -> None:
    """Salvage, plunder or a gift."""
    if not good.base:
        raise RuleError("Give those goods a base price.")
    load(aboard, _nature_of_good(good), tons, 0)
    aboard.tell(f"{aboard.ship} takes aboard {counted(tons, 'ton')} of {good.name}.")


def jettison(aboard: Aboard, lot_id: int, tons: int) -> None:
    lot = next((lot for lot in aboard.cargo if lot.pk == lot_id), None)
    if lot is None or tons > lot.tons:
        raise RuleError("There is not that much of it aboard.")
    unload([lot], tons)
    aboard.tell(f"{aboard.ship} parts with {counted(tons, 'ton')} of {lot}.")


def appraise(aboard: Aboard, offer_id: int, name: str, base: int) -> None:
    offer = offer_of(aboard, offer_id)
    if offer.base or not base:
        raise RuleError("Goods are given a base price once, and it must be above nothing.")
    offer.name, offer.base = name, base
    offer.save()
    aboard.tell(f"On offer to {aboard.ship}: {name}, worth about {aboard.show(base)} a ton.")
