"""What a ship owes: it falls due as the clock moves, and goes when the clock is turned back."""

from collections import Counter
from typing import Any

from django.db.models import F

from campaigns.calendar.models import Passage
from campaigns.calendar.passages import Passing
from campaigns.company import treasury
from campaigns.company.models import Transfer
from campaigns.company.treasury import Part
from campaigns.live import bus
from campaigns.models import Seat
from campaigns.ships.aboard import TOPIC, Aboard
from campaigns.ships.models import Bill, Ship
from marchen.accounts.models import User
from rules.engine.dice import Dice, RandomDice
from rules.engine.errors import RuleError
from rules.engine.voyages import Voyages

MOST_WEAR_TOLD = 8
Sort = Bill.Sort


def owe(ship: Ship, sort: str, amount: int) -> None:
    if amount:
        ship.bills.create(sort=sort, amount=amount)


def monthly(aboard: Aboard) -> list[Bill]:
    """One month's bills, unsaved."""
    ship, upkeep = aboard.ship, aboard.voyages.upkeep(aboard.rules, aboard.craft)
    salaries: dict[int, int] = {}
    for post in aboard.posts:
        salaries[post.seat_id] = max(post.salary, salaries.get(post.seat_id, 0))
    bills = [
        Bill(sort=Sort.MORTGAGE, amount=ship.instalment if ship.instalments else 0),
        *(Bill(sort=Sort.SALARIES, amount=pay, payee_id=seat) for seat, pay in salaries.items()),
        Bill(sort=Sort.LIFE_SUPPORT, amount=upkeep.life_support),
        Bill(sort=Sort.MAINTENANCE, amount=upkeep.maintenance),
    ]
    return [bill for bill in bills if bill.amount]


def _berthing(aboard: Aboard, passage: Passage) -> list[Bill]:
    if aboard.ship.berthed is None:
        return []
    before, after = (
        aboard.voyages.berthing(aboard.rules, aboard.port, moment - aboard.ship.berthed)
        for moment in (passage.start, passage.end)
    )
    return [Bill(sort=Sort.BERTHING, amount=after - before)] if after > before else []


def _charge(aboard: Aboard, passing: Passing, dice: Dice) -> None:
    ship, passage = aboard.ship, passing.passage
    bills, worn, whole = _berthing(aboard, passage), [], ship.damage
    skipped = ship.bills.filter(sort=Sort.MAINTENANCE, paid=None).count()
    for _ in range(passing.lapse.months):
        if skipped:
            ship.damage, lines = aboard.voyages.wear(
                aboard.rules, ship.design, ship.damage, skipped, dice
            )
            worn += lines
        due = monthly(aboard)
        skipped += any(bill.sort == Sort.MAINTENANCE for bill in due)
        ship.instalments -= any(bill.sort == Sort.MORTGAGE for bill in due)
        bills += due
    totals = Counter[str]()
    for bill in bills:
        bill.ship, bill.passage = ship, passage
        totals[str(bill)] += bill.amount
    Bill.objects.bulk_create(bills)
    ship.save(update_fields=["damage", "instalments"])
    if ship.damage != whole:
        passage.wear.create(ship=ship, before=whole, after=ship.damage)
    if len(worn) > MOST_WEAR_TOLD:
        worn[MOST_WEAR_TOLD:] = ["The neglect goes on. The ship’s page shows what it came to."]
    if totals:
        listed = ", ".join(f"{name.lower()} {aboard.show(sum_)}" for name, sum_ in totals.items())
        passing.tell(ship.name, "", [f"Falls due: {listed}.", *worn])


def fall_due(passing: Passing, **_: Any) -> None:
    campaign, period = passing.campaign, passing.passage.period
    if not campaign.game.feature(Voyages):
        return
    # A period is previewed before it is committed, and both must throw the same dice.
    dice = RandomDice(period.seed if period else None)
    ships = campaign.ships.kept().filter(company__removed=None).select_related("world__chart")
    for ship in ships:
        try:
            _charge(Aboard(ship), passing, dice)
        except RuleError as error:
            # A design that has lost a part to a house rule must not stop the clock.
            passing.tell(ship.name, "", [f"Nothing could be charged. {error}"])
        bus.mark_stale(campaign.pk, TOPIC)


def take_back(passage: Passage, author: User | None, **_: Any) -> None:
    """A payment that covered these bills is refunded whole, so its other bills are owed again."""
    for payment in Transfer.objects.filter(pk__in=passage.bills.values("paid")):
        treasury.undo(payment, author)
        payment.bills.update(paid=None)
    instalments = passage.bills.filter(sort=Sort.MORTGAGE).values_list("ship", flat=True)
    for ship_id, count in Counter(instalments).items():
        Ship.objects.filter(pk=ship_id).update(instalments=F("instalments") + count)
    passage.bills.all().delete()
    for wear in passage.wear.select_related("ship"):
        # Damage taken or mended since cannot be told apart from the wear, so it stands.
        if wear.ship.damage == wear.after:
            Ship.objects.filter(pk=wear.ship_id).update(damage=wear.before)
    bus.mark_stale(passage.campaign_id, TOPIC)


def barred(aboard: Aboard, sort: str) -> str:
    at_yard = sort == Sort.MAINTENANCE
    return aboard.voyages.maintenance_barred(aboard.rules, aboard.port) if at_yard else ""


def pay(aboard: Aboard, sort: str) -> None:
    """The oldest bills of one sort, as many as the purse can meet in full."""
    ship, purse = aboard.ship, aboard.ship.company.purse
    if reason := barred(aboard, sort):
        raise RuleError(reason)
    if not (unpaid := list(ship.bills.filter(sort=sort, paid=None).select_related("payee"))):
        raise RuleError("Nothing of that sort is owed.")
    total, last, salaries = 0, None, Counter[Seat]()
    for bill in unpaid:
        if total + bill.amount > purse:
            break
        total, last = total + bill.amount, bill
        if bill.payee:
            salaries[bill.payee] += bill.amount
    if last is None:
        raise RuleError(
            f"The oldest bill is {aboard.show(unpaid[0].amount)}, "
            f"and {ship.company} has {aboard.show(purse)}. "
            "A hero can put money in, or the bill can wait."
        )
    payees = [Part(seat, amount) for seat, amount in salaries.items()]
    payment = aboard.enter(-total, str(last).lower(), payees)
    ship.bills.filter(sort=sort, paid=None, pk__lte=last.pk).update(paid=payment)


def forgive(ship: Ship) -> None:
    ship.bills.filter(paid=None).delete()
