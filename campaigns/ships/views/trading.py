"""Dealers, haggling and the hold."""

from dataclasses import replace

from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.company.models import NAME_LIMIT
from campaigns.company.views.asking import money_field
from campaigns.models import Member, Seat
from campaigns.permissions import for_players, for_referees
from campaigns.ships import trading
from campaigns.ships.aboard import Aboard
from campaigns.ships.views.asking import (
    MOST_TONS,
    OTHER_DM,
    Form,
    ask,
    commanded,
    person,
    url_of,
    who,
)
from marchen.web.pages import Request, whole_number
from rules.engine.checks import Check
from rules.engine.dice import RandomDice
from rules.engine.fields import Choice, Field, Number, Option, Text, Values
from rules.engine.time import counted
from rules.engine.trade import Broker

TONS = Number("tons", "Tons", 1, MOST_TONS, default=1)


@for_players
def search(request: Request, member: Member, ship_id: int, buys: bool) -> HttpResponse:
    aboard = commanded(member, ship_id)
    ways = trading.trade_of(member.campaign).ways(aboard.rules, aboard.port)
    usual = ways[0].value

    def preview(values: Values) -> Check:
        by = person(aboard, values)
        return trading.searching(aboard, by, buys, values["way"], values["modifier"])

    def act(fresh: Aboard, values: Values) -> None:
        by = person(fresh, values)
        trading.search(fresh, by, buys, values["way"], values["modifier"], RandomDice())

    form = Form(
        title="Find a buyer" if buys else "Find a supplier",
        button="Roll",
        back=url_of(aboard, "ship-market"),
        fields=[
            Choice("way", "How", ways, default=usual),
            who(aboard, lambda seat: trading.searching(aboard, seat, buys, usual, 0)),
            OTHER_DM,
        ],
        intro="The clock moves on by the time that the search takes.",
        preview=preview,
    )
    return ask(request, member, aboard, form, act)


@for_players
def haggle(request: Request, member: Member, ship_id: int, offer_id: int) -> HttpResponse:
    aboard = commanded(member, ship_id)
    offer = get_object_or_404(trading.offers(aboard), pk=offer_id)
    local = trading.trade_of(member.campaign).brokers(aboard.rules, aboard.port)
    brokers = {f"broker-{broker.level}": broker for broker in local}
    own = who(aboard, lambda seat: trading.haggling(aboard, offer, seat, 0))
    hired = [
        Option(value, f"Broker-{b.level}, for {b.commission}%", group="Local brokers")
        for value, b in brokers.items()
    ]
    fields: list[Field] = [
        replace(own, options=[*own.options, *hired]),
        replace(
            TONS,
            label="Tons that a local broker bargains for",
            default=max(trading.on_the_table(aboard, offer), 1),
            help="The commission on them is owed even if you turn the price down.",
            folded=True,
        ),
        replace(OTHER_DM, help="Take off the other side’s Broker skill, if they have any."),
    ]

    def by(ship: Aboard, values: Values) -> Seat | Broker:
        return brokers.get(values["who"]) or person(ship, values)

    def act(fresh: Aboard, values: Values) -> None:
        tons, modifier = values["tons"], values["modifier"]
        trading.haggle(fresh, offer_id, by(fresh, values), tons, modifier, RandomDice())

    form = Form(
        title=f"Haggle over {offer}",
        button="Roll",
        back=url_of(aboard, "ship-market"),
        fields=fields,
        intro=f"The base price is {aboard.show(offer.base)} a ton. A higher total betters it.",
        preview=lambda v: trading.haggling(aboard, offer, by(aboard, v), v["modifier"]),
    )
    return ask(request, member, aboard, form, act)


@for_players
def deal(request: Request, member: Member, ship_id: int, offer_id: int) -> HttpResponse:
    aboard = commanded(member, ship_id)
    offer = get_object_or_404(trading.offers(aboard), pk=offer_id)
    most, purse, selling = (
        trading.most_to_deal(aboard, offer),
        aboard.ship.company.purse,
        offer.dealer.buys,
    )
    if not selling:
        most = min(most, aboard.room("hold").free, purse // max(offer.price, 1))

    def preview(values: Values) -> str:
        total = aboard.show(values["tons"] * offer.price)
        return (
            f"{total} for {counted(values['tons'], 'ton')}. The purse holds {aboard.show(purse)}."
        )

    def act(fresh: Aboard, values: Values) -> None:
        trading.deal(fresh, offer_id, values["tons"], whole_number(request.POST.get("percent")))

    verb = "Sell" if selling else "Buy"
    form = Form(
        title=f"{verb} {offer}",
        button=verb,
        back=url_of(aboard, "ship-market"),
        fields=[replace(TONS, default=max(most, 1))],
        intro=f"At {aboard.show(offer.price)} a ton, you can {verb.lower()} {most:,}.",
        preview=preview,
        hidden={"percent": offer.percent},
    )
    return ask(request, member, aboard, form, act)


@for_players
def jettison(request: Request, member: Member, ship_id: int, lot_id: int) -> HttpResponse:
    aboard = commanded(member, ship_id)
    lot = get_object_or_404(aboard.ship.cargo, pk=lot_id)
    form = Form(
        title=f"Part with {lot}",
        button="Part with it",
        back=url_of(aboard, "ship-market"),
        fields=[replace(TONS, default=lot.tons)],
        intro="For cargo that is dumped, seized, stolen or given away. Nothing is paid for it.",
    )
    return ask(request, member, aboard, form, lambda f, v: trading.jettison(f, lot_id, v["tons"]))


@for_referees
def stow(request: Request, member: Member, ship_id: int) -> HttpResponse:
    aboard = commanded(member, ship_id)
    goods = {good.slug: good for good in trading.trade_of(member.campaign).goods(aboard.rules)}

    def act(fresh: Aboard, values: Values) -> None:
        good = goods[values["good"]]
        good = replace(good, name=values["name"] or good.name, base=values["base"] or good.base)
        trading.stow(fresh, good, values["tons"])

    form = Form(
        title="Add cargo",
        button="Stow it",
        back=url_of(aboard, "ship-market"),
        fields=[
            Choice("good", "Goods", [Option(slug, good.name) for slug, good in goods.items()]),
            TONS,
            Text("name", "Another name for it", NAME_LIMIT),
            money_field(member, "base", "Another base price", help="0 keeps the usual one."),
        ],
        intro="Salvage, plunder or a gift. It costs the company nothing.",
    )
    return ask(request, member, aboard, form, act)


@for_referees
def appraise(request: Request, member: Member, ship_id: int, offer_id: int) -> HttpResponse:
    aboard = commanded(member, ship_id)
    offer = get_object_or_404(trading.offers(aboard), pk=offer_id)
    form = Form(
        title="Name and price it",
        button="Save",
        back=url_of(aboard, "ship-market"),
        fields=[
            Text("name", "What it is", NAME_LIMIT, default=offer.name, required=True),
            money_field(member, "base", "Base price of a ton"),
        ],
    )
    return ask(
        request,
        member,
        aboard,
        form,
        lambda f, v: trading.appraise(f, offer_id, v["name"], v["base"]),
    )
