"""A ship as it stands, and the one way to change it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db import transaction
from django.db.models import Sum
from django.http import Http404
from django.urls import reverse

from campaigns.atlas.models import World
from campaigns.calendar import clock
from campaigns.calendar.passages import downtime_of, seconds_of
from campaigns.checks.rolling import words_of
from campaigns.company import treasury
from campaigns.company.models import WHY_LIMIT, Transfer
from campaigns.company.treasury import Part
from campaigns.live import bus
from campaigns.log import posting
from campaigns.models import Campaign, Seat
from campaigns.ships.models import Booking, Cargo, Post, Ship
from characters.checks.attempts import Rolled
from marchen.accounts.models import User
from rules.engine import hexes
from rules.engine.checks import Check, Result, Subject
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.time import HOUR, MINUTE, counted
from rules.engine.voyages import Craft, Hand, Port, Voyages
from rules.rulebooks import rulebook_of

TOPIC = "ships"
DEEP_SPACE = Port(name="deep space")
ROOMS = {"hold": "ton", "stateroom": "stateroom", "berth": "low berth"}

FIGHTS: list[Callable[[Ship], bool]] = []
"""Each says whether a fight holds a ship. The tracker, which builds on ships, adds its own."""


def voyages_of(campaign: Campaign) -> Voyages[Any, Any]:
    voyages: Voyages[Any, Any] | None = campaign.game.feature(Voyages)
    if voyages is None:
        raise Http404
    return voyages


def charted(world: World | None) -> World | None:
    """A world that the referee has hidden or deleted is nowhere, as far as a ship can tell."""
    return world if world and world.known and not (world.removed or world.chart.removed) else None


def rounded(seconds: float) -> int:
    """Past an hour, nobody counts the seconds."""
    return round(seconds / MINUTE) * MINUTE if seconds > HOUR else round(seconds)


@dataclass(frozen=True)
class Room:
    used: int
    size: int

    @property
    def free(self) -> int:
        return max(self.size - self.used, 0)


class Aboard:
    """It reads each thing once. To change a ship, get one from `boarded`."""

    def __init__(self, ship: Ship, author: User | None = None, key: str = "") -> None:
        self.ship, self.author, self._key = ship, author, key
        self.campaign = campaign = ship.campaign
        self.rules, self.voyages = rulebook_of(campaign.ruleset), voyages_of(campaign)
        self.almanac = downtime_of(campaign).almanac
        self.show = treasury.purse_of(campaign).show

    @cached_property
    def now(self) -> float:
        return seconds_of(self.campaign)

    @cached_property
    def craft(self) -> Craft:
        return self.voyages.craft(self.rules, self.ship.design, self.ship.damage)

    @property
    def world(self) -> World | None:
        return None if self.ship.adrift else charted(self.ship.world)

    @property
    def port(self) -> Port:
        return self.voyages.port(self.world.value) if self.world else DEEP_SPACE

    def require_world(self) -> World:
        if self.world is None:
            raise RuleError(f"{self.ship} is not at a world.")
        return self.world

    @property
    def fighting(self) -> bool:
        return any(holds(self.ship) for holds in FIGHTS)

    def require_peace(self) -> None:
        """A fight holds the ship's damage until it ends, and then writes it back."""
        if self.fighting:
            raise RuleError(f"{self.ship} is in a fight. End that first.")

    @cached_property
    def in_range(self) -> list[tuple[int, World]]:
        """The known worlds within one jump, nearest first."""
        if (anchor := charted(self.ship.world)) is None:
            return []
        centre = self.ship.adrift or anchor.hex
        near = self.campaign.worlds.known().filter(
            chart=anchor.chart_id, hex__in=hexes.within(centre, self.craft.jump)
        )
        return sorted(((hexes.distance(centre, w.hex), w) for w in near), key=lambda pair: pair[0])

    @property
    def course(self) -> tuple[int, World] | None:
        return next((pair for pair in self.in_range if pair[1].pk == self.ship.bound_for_id), None)

    def require_course(self) -> tuple[int, World]:
        if self.course is None:
            raise RuleError("Set a course for a world in range first.")
        return self.course

    @cached_property
    def posts(self) -> list[Post]:
        """Someone whom the referee has hidden or deleted is off duty."""
        serving = self.ship.crew.filter(seat__hidden=False, seat__character__archived=False)
        return list(serving.select_related("seat__character__ruleset"))

    @cached_property
    def hands(self) -> list[Hand[Any]]:
        return [Hand(post.position, post.seat.character.sheet()) for post in self.posts]

    @cached_property
    def people(self) -> list[Seat]:
        """The crew, and the rest of the company."""
        fellows = self.ship.company.seats().filter(hidden=False)
        return list(dict.fromkeys([*(post.seat for post in self.posts), *fellows]))

    @cached_property
    def cargo(self) -> list[Cargo]:
        return list(self.ship.cargo.all())

    @cached_property
    def bookings(self) -> list[Booking]:
        return list(self.ship.bookings.select_related("destination__chart"))

    @property
    def carried(self) -> Counter[str]:
        pools = Counter[str]()
        for booking in self.bookings:
            pools[booking.pool] += booking.count
        return pools

    @property
    def chartered(self) -> bool:
        return (self.ship.chartered_until or 0) > self.now

    def room(self, takes: str) -> Room:
        crew = len({post.seat_id for post in self.posts})
        size = {
            "hold": self.craft.hold,
            "stateroom": self.voyages.spare_staterooms(self.craft, crew),
            "berth": self.craft.berths,
        }[takes]
        used = sum(booking.room for booking in self.bookings if booking.takes == takes)
        used += sum(lot.tons for lot in self.cargo) if takes == "hold" else 0
        return Room(size if self.chartered else used, size)

    def require_room(self, takes: str, wanted: int) -> None:
        if self.chartered:
            raise RuleError(f"{self.ship} is under charter, and all its room is taken.")
        if wanted > (free := self.room(takes).free):
            raise RuleError(
                f"That takes {counted(wanted, ROOMS[takes])}, and {self.ship} has {free:,} free."
            )

    @property
    def owed(self) -> int:
        return self.ship.bills.filter(paid=None).aggregate(sum=Sum("amount"))["sum"] or 0

    def key(self) -> str:
        """The submission's key, which only its first entry in the log may carry."""
        key, self._key = self._key, ""
        return key

    def tell(self, text: str) -> None:
        posting.post_news(self.campaign, text, author=self.author, key=self.key())

    def enter(self, amount: int, why: str, others: Sequence[Part] = ()) -> Transfer:
        """Money into or out of the company's purse, written in both ledgers."""
        ship = self.ship
        moved = f", {'earning' if amount > 0 else 'paying'} {self.show(abs(amount))}"
        transfer = treasury.record(
            self.campaign,
            self.author,
            [Part(ship.company, amount), *others],
            f"{ship}: {why}",
            f"{ship}: {why}{moved if amount else ''}.",
            joint_url=reverse("ships", args=[self.campaign.pk]),
            key=self.key(),
        )
        ship.lines.create(transfer=transfer, moment=self.now, why=why[:WHY_LIMIT], amount=amount)
        return transfer

    def log(
        self,
        title: str,
        check: Check,
        result: Result,
        lines: Sequence[str],
        by: Seat | None = None,
        *,
        timed: bool = True,
    ) -> None:
        """The card of a `timed` check lets the referee put its time on the clock."""
        faces = tuple(die.face for die in result.dice)
        chance = check.odds().success
        rolled = Rolled(
            Subject("ship", title),
            {},
            {},
            faces,
            check.throw,
            chance,
            result,
            followed=tuple(lines),
        )
        posting.post(
            self.campaign,
            "ship",
            {"rolled": rolled.dump(), "seconds": (timed and result.seconds) or 0},
            author=self.author,
            character=by.character if by else None,
            search=f"{self.ship} {words_of(rolled)}",
            key=self.key(),
        )

    def pass_time(self, seconds: float, why: str, dice: Dice) -> None:
        """What falls due meanwhile changes the ship's row, so it is saved and read again."""
        if seconds := rounded(seconds):
            self.ship.save()
            clock.advance(self.campaign, seconds, self.author, why, dice=dice, key=self.key())
            self.ship.refresh_from_db(fields=["damage", "instalments"])
            self.now = seconds_of(self.campaign)


@contextmanager
def boarded(ship: Ship, author: User | None, key: str = "") -> Iterator[Aboard]:
    """All or nothing, under the table's lock, on the ship as it is by then."""
    campaign = ship.campaign
    with transaction.atomic():
        campaign.ruleset.lock()
        fresh = campaign.ships.select_related("company", "world__chart").get(pk=ship.pk)
        if fresh.removed:
            raise RuleError(f"{fresh} has been given up.")
        fresh.company.campaign = campaign
        yield Aboard(fresh, author, key)
        fresh.save()
        bus.mark_stale(campaign.pk, TOPIC)
