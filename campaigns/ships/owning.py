"""Coming by a ship, crewing it, and the referee's corrections."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from django.db import transaction

from campaigns.atlas import whereabouts
from campaigns.atlas.models import World
from campaigns.company import sight, treasury
from campaigns.company.models import Company
from campaigns.company.treasury import Part, Party
from campaigns.models import Campaign, Member, Seat
from campaigns.ships import flying
from campaigns.ships.aboard import Aboard, boarded, voyages_of
from campaigns.ships.models import Post, Ship
from marchen.accounts.models import User
from rules.engine.dice import Dice
from rules.engine.entries import as_words
from rules.engine.errors import RuleError
from rules.engine.goods import Lot
from rules.engine.time import counted, span
from rules.engine.voyages import Loan, Stored
from rules.rulebooks import rulebook_of

MOST_SHIPS = 20
MOST_POSTS = 100


@dataclass(frozen=True)
class Purchase:
    """`shares` are put in by their holders. A `deposit` goes with a mortgage."""

    how: Literal["mortgage", "cash", "grant"]
    deposit: int = 0
    shares: Mapping[Party, int] = field(default_factory=dict)


def shares_of(campaign: Campaign, holder: Party) -> list[Lot]:
    name, _ = voyages_of(campaign).share(rulebook_of(campaign.ruleset))
    return [lot for lot in treasury.goods_of(campaign, holder) if lot.name == name]


def finance(campaign: Campaign, design: Stored, purchase: Purchase) -> tuple[int, Loan]:
    """What is paid now, and what by the month."""
    rules, voyages = rulebook_of(campaign.ruleset), voyages_of(campaign)
    if purchase.how == "grant":
        return 0, Loan(0, 0)
    price, shares = voyages.craft(rules, design, {}).price, sum(purchase.shares.values())
    _, worth = voyages.share(rules)
    if shares and (shares - 1) * worth >= price:
        raise RuleError(f"{counted(-(-price // worth), 'share')} would cover the whole price.")
    left = max(price - shares * worth, 0)
    down = left if purchase.how == "cash" else min(purchase.deposit, left)
    return down, voyages.loan(rules, left - down) if left > down else Loan(0, 0)


def _surrendered(campaign: Campaign, holder: Party, count: int) -> Part:
    holder.refresh_from_db()
    lots = []
    for lot in shares_of(campaign, holder):
        if taken := min(count, lot.quantity):
            lots.append(lot.of(-taken))
            count -= taken
    if count:
        raise RuleError(f"{holder} does not have that many ship shares.")
    return Part(holder, 0, lots)


@transaction.atomic
def acquire(
    company: Company,
    author: User | None,
    name: str,
    model: str,
    design: Stored,
    purchase: Purchase,
    key: str = "",
) -> Ship:
    """It is delivered with full tanks, to the world where the company is."""
    campaign = company.campaign
    campaign.ruleset.lock()
    if campaign.ships.kept().count() >= MOST_SHIPS:
        raise RuleError(f"A campaign keeps at most {MOST_SHIPS} ships.")
    down, loan = finance(campaign, design, purchase)
    made = campaign.ships.create(company=company, name=name, model=model, design=design)
    with boarded(made, author, key) as aboard:
        ship: Ship = aboard.ship
        ship.instalment, ship.instalments, ship.fuel = (
            loan.instalment,
            loan.months,
            aboard.craft.tank,
        )
        if purchase.how == "grant":
            aboard.tell(f"{company} is granted {name} ({model}).")
        else:
            shares = [_surrendered(campaign, *pair) for pair in purchase.shares.items() if pair[1]]
            terms = f" on a mortgage of {aboard.show(loan.instalment)} a month" * bool(loan.months)
            aboard.enter(-down, f"bought{terms}", shares)
        flying.make_port(aboard, whereabouts.here(campaign))
    return ship


def position_name(aboard: Aboard, slug: str) -> str:
    names = {position.slug: position.name for position in aboard.voyages.positions(aboard.rules)}
    return names.get(slug) or as_words(slug)


def sign_on(aboard: Aboard, seat: Seat, position: str, salary: int) -> None:
    """Signing on again changes the salary."""
    ship = aboard.ship
    ship.crew.update_or_create(position=position, seat=seat, defaults={"salary": salary})
    if ship.crew.count() > MOST_POSTS:
        raise RuleError(f"A ship keeps at most {MOST_POSTS} named posts.")
    rooms = Aboard(ship).room("stateroom")
    if rooms.used > rooms.size:
        raise RuleError("The passengers have every stateroom, so there is no bunk for more crew.")
    pay = f"at {aboard.show(salary)} a month" if salary else "without salary"
    aboard.tell(f"{seat} serves {ship} as {position_name(aboard, position).lower()}, {pay}.")


def sign_off(aboard: Aboard, post: Post) -> None:
    if aboard.ship.crew.filter(pk=post.pk).delete()[0]:
        position = position_name(aboard, post.position).lower()
        aboard.tell(f"{post.seat} is no longer {position} of {aboard.ship}.")


def place(aboard: Aboard, world: World) -> None:
    """With no jump, no time and no deliveries."""
    flying.make_port(aboard, world)
    aboard.tell(f"{aboard.ship} is now at {world}.")


def correct(aboard: Aboard, changes: Mapping[str, object]) -> None:
    ship = aboard.ship
    for name, value in changes.items():
        setattr(ship, name, value)
    ship.unrefined = min(ship.unrefined, ship.fuel)
    aboard.tell(f"The referee has corrected the papers of {ship}.")


def repair(aboard: Aboard, dice: Dice) -> None:
    ship = aboard.ship
    aboard.require_peace()
    job = aboard.voyages.repairs(aboard.rules, ship.damage, aboard.port)
    ship.damage = {}
    aboard.enter(-job.price, "repaired and rearmed")
    aboard.pass_time(job.seconds, f"{ship} is in the yard: {span(job.seconds)}", dice)


def give_up(aboard: Aboard) -> None:
    aboard.ship.remove()
    aboard.tell(f"{aboard.ship.company} no longer has {aboard.ship}.")


@transaction.atomic
def restore(ship: Ship, author: User | None) -> None:
    ship.campaign.ruleset.lock()
    if ship.campaign.ships.kept().count() >= MOST_SHIPS:
        raise RuleError(f"A campaign keeps at most {MOST_SHIPS} ships.")
    ship.restore()
    with boarded(ship, author) as aboard:
        aboard.tell(f"{ship.company} has {ship} again.")


def buyers(member: Member) -> list[Company]:
    """The companies for which a member may get a ship."""
    companies = sight.companies(member)
    return list(
        companies if member.is_referee else companies.filter(pk__in=sight.own_company_ids(member))
    )
