"""What a fight leaves on a ship. A fight that has ended can be taken up again."""

from django.db.models import F

from campaigns.ships import trading
from campaigns.ships.aboard import boarded
from campaigns.ships.models import Homecoming, Ship
from marchen.accounts.models import User
from rules.engine.errors import RuleError
from rules.engine.time import counted
from rules.engine.voyages import Stored


def _share(tons: int, percent: int) -> int:
    """Rounded up, since a holed ton is a lost one."""
    return min(-(-tons * percent // 100), tons)


def come_home(
    ship: Ship,
    author: User | None,
    damage: Stored,
    *,
    fuel_percent: int = 0,
    fuel_tons: int = 0,
    cargo_percent: int = 0,
) -> Homecoming:
    with boarded(ship, author) as aboard:
        ship = aboard.ship
        fuel = min(_share(ship.fuel, fuel_percent) + fuel_tons, ship.fuel)
        unrefined, lots = max(ship.unrefined - (ship.fuel - fuel), 0), []
        for lot in aboard.cargo:
            if tons := _share(lot.tons, cargo_percent):
                lots.append({**trading.nature_of(lot), "paid": lot.paid, "tons": tons})
                trading.unload([lot], tons)
        homecoming = Homecoming.objects.create(
            ship=ship, before=ship.damage, after=damage, fuel=fuel, unrefined=unrefined, cargo=lots
        )
        ship.damage, ship.fuel, ship.unrefined = (
            damage,
            ship.fuel - fuel,
            ship.unrefined - unrefined,
        )
        losses = [(fuel, "fuel"), *((lot["tons"], lot["name"]) for lot in lots)]
        if told := [f"{counted(tons, 'ton')} of {what}" for tons, what in losses if tons]:
            aboard.tell(f"{ship} has lost {', '.join(told)}.")
    return homecoming


def take_back(homecoming: Homecoming, author: User | None) -> None:
    with boarded(homecoming.ship, author) as aboard:
        ship = aboard.ship
        if ship.damage != homecoming.after:
            raise RuleError(f"{ship} has been repaired or damaged since that fight.")
        if lost := sum(lot["tons"] for lot in homecoming.cargo):
            aboard.require_room("hold", lost)
        for lot in homecoming.cargo:
            nature = {name: value for name, value in lot.items() if name != "tons"}
            held, _ = ship.cargo.get_or_create(**nature, defaults={"tons": 0})
            ship.cargo.filter(pk=held.pk).update(tons=F("tons") + lot["tons"])
        ship.damage = homecoming.before
        ship.fuel = min(ship.fuel + homecoming.fuel, aboard.craft.tank)
        ship.unrefined = min(ship.unrefined + homecoming.unrefined, ship.fuel)
        homecoming.delete()
