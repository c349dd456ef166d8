"""Freight, mail, passengers and charters."""

from collections import Counter
from collections.abc import Mapping

from campaigns.ships.aboard import Aboard
from campaigns.ships.models import Traffic
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.time import span
from rules.engine.voyages import Fare, Job


def traffic_of(aboard: Aboard) -> dict[int, Traffic]:
    """By the id of its destination."""
    return {each.destination_id: each for each in aboard.ship.traffic.all()}


def wait_for_traffic(aboard: Aboard) -> float:
    """The seconds until there is new traffic to ask after."""
    latest = aboard.ship.traffic.last()
    lasts = aboard.voyages.traffic_lasts(aboard.rules)
    return max(latest.rolled + lasts - aboard.now, 0) if latest else 0


def ask_around(aboard: Aboard, dice: Dice) -> None:
    """Roll for every world in range, waiting first if the last traffic is still fresh."""
    ship, world = aboard.ship, aboard.require_world()
    if not aboard.in_range:
        raise RuleError("No known world is within range.")
    wait = wait_for_traffic(aboard)
    aboard.pass_time(wait, f"{ship} waits for new traffic: {span(round(wait))}", dice)
    ship.traffic.all().delete()
    Traffic.objects.bulk_create(
        Traffic(
            ship=ship,
            destination=destination,
            rolled=aboard.now,
            waiting=aboard.voyages.traffic(aboard.rules, aboard.port, dice),
        )
        for _, destination in aboard.in_range
    )
    aboard.tell(f"{ship} asks after freight and passengers on {world}.")


def still_waiting(aboard: Aboard, traffic: Traffic) -> Counter[str]:
    waiting = Counter[str](traffic.waiting)
    for booking in aboard.bookings:
        if booking.traffic_id == traffic.pk:
            waiting[booking.pool] -= booking.count
    return waiting


def _room_for(fare: Fare, count: int) -> int:
    if count % fare.sharing:
        raise RuleError(f"{fare.name} is booked for {fare.sharing} at a time.")
    return count // fare.sharing * fare.tons


def _barred(aboard: Aboard, fare: Fare, count: int) -> str:
    carried = aboard.carried + Counter({fare.pool: count})
    return aboard.voyages.carriage_barred(
        aboard.rules, aboard.craft, aboard.hands, carried, fare.pool
    )


def most_of(aboard: Aboard, fare: Fare, waiting: int) -> tuple[int, str]:
    """How many of one fare could come aboard and, if the crew can take none, why."""
    places = min(waiting // fare.sharing, aboard.room(fare.takes).free // fare.tons)
    counts = range(places * fare.sharing, 0, -fare.sharing)
    most = next((count for count in counts if not _barred(aboard, fare, count)), 0)
    return most, _barred(aboard, fare, fare.sharing)


def book(aboard: Aboard, traffic_id: int, counts: Mapping[str, int]) -> None:
    """Take on so many of each fare. A ship with no course is then bound for their world."""
    ship, voyages = aboard.ship, aboard.voyages
    if (traffic := ship.traffic.filter(pk=traffic_id).first()) is None:
        raise RuleError("That traffic has found another ship.")
    world, taken = traffic.destination, []
    ship.bound_for_id = ship.bound_for_id or world.pk
    for fare in voyages.fares(aboard.rules):
        if not (count := counts.get(fare.slug, 0)):
            continue
        if count > (waiting := still_waiting(aboard, traffic)[fare.pool]):
            raise RuleError(f"{fare.name}: there are only {waiting:,} to be had.")
        room = _room_for(fare, count)
        aboard.require_room(fare.takes, room)
        if barred := _barred(aboard, fare, count):
            raise RuleError(barred)
        booking = ship.bookings.create(
            destination=world,
            traffic=traffic,
            name=fare.name,
            pool=fare.pool,
            count=count,
            price=fare.price,
            takes=fare.takes,
            room=room,
        )
        aboard.bookings.append(booking)
        taken.append(str(booking))
    if not taken:
        raise RuleError("Name something to take aboard.")
    aboard.tell(f"{ship} takes aboard for {world}: {'; '.join(taken)}.")


def put_ashore(aboard: Aboard, booking_id: int) -> None:
    """They pay nothing."""
    aboard.require_world()
    if booking := aboard.ship.bookings.filter(pk=booking_id).first():
        aboard.tell(f"{aboard.ship} puts ashore, unpaid: {booking}.")
        booking.delete()


def deliver(aboard: Aboard, dice: Dice) -> None:
    world, leaving = aboard.require_world(), Counter[str]()
    if not (due := [each for each in aboard.bookings if each.destination_id == world.pk]):
        return
    for booking in due:
        leaving[booking.pool] += booking.count
    aboard.ship.bookings.filter(destination=world).delete()
    earned = sum(booking.count * booking.price for booking in due)
    aboard.enter(earned, f"delivered to {world} ({'; '.join(map(str, due))})")
    for line in aboard.voyages.disembark(aboard.rules, aboard.hands, leaving, dice):
        aboard.tell(line)


def charter_of(aboard: Aboard, length: int) -> Job:
    if aboard.chartered:
        raise RuleError(f"{aboard.ship} is under charter already.")
    if aboard.cargo or aboard.bookings:
        raise RuleError("A charter takes the whole ship. Empty the hold and the cabins first.")
    staterooms = aboard.room("stateroom").size
    return aboard.voyages.charter(aboard.rules, aboard.craft, staterooms, length)


def charter(aboard: Aboard, length: int) -> None:
    terms = charter_of(aboard, length)
    aboard.ship.chartered_until = aboard.now + terms.seconds
    aboard.enter(terms.price, f"chartered for {span(terms.seconds)}")
