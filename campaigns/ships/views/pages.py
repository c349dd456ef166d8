"""A ship's pages: the bridge, the market, the traffic, the crew and the books."""

from dataclasses import dataclass
from itertools import count
from typing import Any

from django.db.models import Count, Sum
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from campaigns.company import sight
from campaigns.frame import frame
from campaigns.models import Member
from campaigns.permissions import for_members
from campaigns.ships import carrying, dues, flying, owning, trading
from campaigns.ships.aboard import Aboard, charted
from campaigns.ships.models import Bill, Dealer, Goods, Offer
from campaigns.ships.prospects import Prospect, Prospects
from campaigns.ships.views.asking import seen, ships_of
from marchen.web.pages import Request, page, whole_number
from rules.engine.errors import RuleError
from rules.engine.time import DAY, counted

LINES_A_PAGE = 40
DECKS = (
    ("ship", "Bridge"),
    ("ship-market", "Market"),
    ("ship-traffic", "Traffic"),
    ("ship-crew", "Crew"),
    ("ship-books", "Books"),
)


def _deck(request: Request, member: Member, aboard: Aboard, name: str, **more: Any) -> HttpResponse:
    context = frame(
        member,
        "ships",
        aboard=aboard,
        ship=aboard.ship,
        decks=DECKS,
        today=aboard.almanac.tell(aboard.now),
        has_say=sight.has_say(member, aboard.ship.company),
        **more,
    )
    return page(request, f"ships/{name}.html", context)


@for_members
def fleet(request: Request, member: Member) -> HttpResponse:
    """With one ship, the tab leads straight to it."""
    ships = list(ships_of(member))
    kept = [ship for ship in ships if not ship.removed]
    if len(kept) == 1 and "all" not in request.GET and not request.htmx:
        return redirect(kept[0])
    context = frame(
        member,
        "ships",
        ships=[(ship, None if ship.adrift else charted(ship.world)) for ship in kept],
        given_up=[ship for ship in ships if ship.removed and member.is_referee],
        may_acquire=member.plays and bool(owning.buyers(member)),
    )
    return page(request, "ships/fleet.html", context)


@for_members
def bridge(request: Request, member: Member, ship_id: int) -> HttpResponse:
    aboard = seen(member, ship_id)
    try:
        tape = flying.tape_price(aboard)
    except RuleError:
        tape = None
    anchor, harm = charted(aboard.ship.world), aboard.voyages.harm(aboard.rules, aboard.ship.damage)
    fares: dict[int, int] = {}
    for booking in aboard.bookings:
        earned = booking.count * booking.price
        fares[booking.destination_id] = fares.get(booking.destination_id, 0) + earned
    rooms = {"Hold": "hold", "Staterooms": "stateroom", "Low berths": "berth"}
    return _deck(
        request,
        member,
        aboard,
        "bridge",
        anchor=anchor,
        has_ports=bool(anchor) or member.campaign.worlds.seen_by(member).exists(),
        fighting=aboard.fighting,
        plot_months=flying.plot_months(aboard),
        rooms=[(label, aboard.room(takes)) for label, takes in rooms.items()],
        worlds=[
            (parsecs, world, aboard.voyages.port(world.value), fares.get(world.pk))
            for parsecs, world in aboard.in_range
        ],
        burn=aboard.course[0] * aboard.craft.fuel_per_parsec if aboard.course else 0,
        tape=tape,
        harm=harm,
        no_repairs=_no_repairs(aboard) if harm else "",
        affairs=[
            affair
            for affair in aboard.voyages.affairs
            if (member.is_referee or not affair.referee_only)
            and (aboard.world or not affair.ashore)
        ],
        charter_ends=aboard.almanac.tell(aboard.ship.chartered_until or 0),
    )


def _no_repairs(aboard: Aboard) -> str:
    try:
        aboard.voyages.repairs(aboard.rules, aboard.ship.damage, aboard.port)
    except RuleError as error:
        return str(error)
    return ""


@dataclass(frozen=True)
class Stall:
    """An offer as the market shows it. `price` is the haggled one, or else the likely one."""

    offer: Offer
    tons: int
    price: int
    may_haggle: bool
    may_deal: bool
    best: Prospect | None


def _stall(aboard: Aboard, prospects: Prospects, offer: Offer) -> Stall:
    buys, haggled = offer.dealer.buys, offer.percent is not None
    price = offer.price if haggled else prospects.expected(offer, aboard.port, buys)
    return Stall(
        offer,
        trading.on_the_table(aboard, offer),
        price,
        bool(offer.base) and not trading.wait_to_haggle(aboard, offer),
        haggled and trading.most_to_deal(aboard, offer) > 0,
        None if buys or not offer.base else next(iter(prospects.of(offer, price)), None),
    )


@for_members
def market(request: Request, member: Member, ship_id: int) -> HttpResponse:
    aboard = seen(member, ship_id)
    prospects = Prospects(aboard)
    stalls: dict[Dealer, list[Stall]] = {each: [] for each in trading.dealers(aboard).reverse()}
    for offer in trading.offers(aboard):
        if trading.on_the_table(aboard, offer):
            stalls.setdefault(offer.dealer, []).append(_stall(aboard, prospects, offer))
    lots = [(lot, next(iter(prospects.of(lot, lot.paid)), None)) for lot in aboard.cargo]
    hold = aboard.room("hold")
    return _deck(request, member, aboard, "market", dealers=stalls.items(), lots=lots, hold=hold)


def _outlook(
    request: Request, member: Member, aboard: Aboard, goods: Goods, cost: int
) -> HttpResponse:
    rows = Prospects(aboard).of(goods, cost)
    context = frame(member, "ships", aboard=aboard, goods=goods, cost=cost, rows=rows)
    return page(request, "ships/outlook.html", context)


@for_members
def offer_outlook(request: Request, member: Member, ship_id: int, offer_id: int) -> HttpResponse:
    aboard = seen(member, ship_id)
    offer = get_object_or_404(trading.offers(aboard), pk=offer_id)
    return _outlook(request, member, aboard, offer, _stall(aboard, Prospects(aboard), offer).price)


@for_members
def lot_outlook(request: Request, member: Member, ship_id: int, lot_id: int) -> HttpResponse:
    aboard = seen(member, ship_id)
    lot = get_object_or_404(aboard.ship.cargo, pk=lot_id)
    return _outlook(request, member, aboard, lot, lot.paid)


@for_members
def traffic(request: Request, member: Member, ship_id: int) -> HttpResponse:
    aboard = seen(member, ship_id)
    found, fares = carrying.traffic_of(aboard), aboard.voyages.fares(aboard.rules)
    pools = {fare.pool: fare.name for fare in reversed(fares)}
    queues = []
    for parsecs, world in aboard.in_range:
        if world.pk in found:
            waiting = carrying.still_waiting(aboard, found[world.pk])
            counts = [(pools[pool], waiting[pool]) for pool in reversed(pools) if waiting[pool]]
            queues.append((parsecs, world, found[world.pk], counts))
    wait = carrying.wait_for_traffic(aboard)
    return _deck(
        request,
        member,
        aboard,
        "traffic",
        queues=sorted(queues, key=lambda queue: queue[1].pk != aboard.ship.bound_for_id),
        wait=flying.roughly(wait) if wait else "",
        bookings=[(b, charted(b.destination), b.count * b.price) for b in aboard.bookings],
    )


@for_members
def crew(request: Request, member: Member, ship_id: int) -> HttpResponse:
    aboard = seen(member, ship_id)
    posts = [
        (
            post,
            owning.position_name(aboard, post.position),
            aboard.voyages.fitness(aboard.rules, post.position, hand.sheet),
        )
        for post, hand in zip(aboard.posts, aboard.hands, strict=True)
    ]
    held = {post.position for post in aboard.posts}
    vacant = [each for each in aboard.voyages.positions(aboard.rules) if each.slug not in held]
    return _deck(request, member, aboard, "crew", posts=posts, vacant=vacant)


@for_members
def books(request: Request, member: Member, ship_id: int) -> HttpResponse:
    aboard = seen(member, ship_id)
    ship, monthly = aboard.ship, dict.fromkeys(Bill.Sort.labels, 0)
    unpaid = ship.bills.filter(paid=None).order_by().values_list("sort")
    sums = {sort: rest for sort, *rest in unpaid.annotate(Sum("amount"), Count("pk"))}
    for bill in dues.monthly(aboard):
        monthly[str(bill)] += bill.amount
    lines = ship.lines.select_related("transfer")
    if before := whole_number(request.GET.get("before")):
        lines = lines.filter(pk__lt=before)
    shown = list(lines[: LINES_A_PAGE + 1])
    return _deck(
        request,
        member,
        aboard,
        "books",
        owed=[(s, *sums[s], _unpayable(aboard, s)) for s in Bill.Sort if s in sums],
        monthly=[(label, amount) for label, amount in monthly.items() if amount],
        total=sum(monthly.values()),
        due_in=counted(_days_left(aboard), "day"),
        lines=[(line, aboard.almanac.date(line.moment)) for line in shown[:LINES_A_PAGE]],
        older=shown[LINES_A_PAGE - 1].pk if len(shown) > LINES_A_PAGE else None,
    )


def _unpayable(aboard: Aboard, sort: str) -> str:
    """Why not even the oldest bill of this sort can be paid now."""
    oldest = aboard.ship.bills.filter(sort=sort, paid=None).first()
    short = oldest.amount - aboard.ship.company.purse if oldest else 0
    return dues.barred(aboard, sort) or (
        f"The purse is {aboard.show(short)} short." if short > 0 else ""
    )


def _days_left(aboard: Aboard) -> int:
    """Until the month turns."""
    month = aboard.almanac.months_by
    return next(days for days in count(1) if month(aboard.now + days * DAY) > month(aboard.now))
