"""What goods should fetch, on average, at the known worlds in range."""

from dataclasses import dataclass
from functools import cached_property

from campaigns.atlas.models import World
from campaigns.company.treasury import purse_of
from campaigns.ships.aboard import Aboard
from campaigns.ships.models import Goods
from campaigns.ships.trading import trade_of
from rules.engine.voyages import Port


@dataclass(frozen=True)
class Prospect:
    """By the ton. `percent` is the margin as a share of the cost, if there was one."""

    world: World
    parsecs: int
    price: int
    margin: int
    percent: int | None


class Prospects:
    """For the best haggler aboard."""

    def __init__(self, aboard: Aboard) -> None:
        self.aboard, self.trade = aboard, trade_of(aboard.campaign)

    @cached_property
    def _knack(self) -> int:
        sheets = (seat.character.sheet() for seat in self.aboard.people)
        return max((self.trade.knack(self.aboard.rules, sheet) for sheet in sheets), default=0)

    @cached_property
    def _markets(self) -> list[tuple[int, World, Port]]:
        port = self.aboard.voyages.port
        ports = ((parsecs, world, port(world.value)) for parsecs, world in self.aboard.in_range)
        return [market for market in ports if market[2].peopled]

    def expected(self, goods: Goods, port: Port, selling: bool) -> int:
        """To the nearest whole unit of money, since it is only an average."""
        percent = self.trade.expected(self.aboard.rules, goods.good, port, selling, self._knack)
        places = purse_of(self.aboard.campaign).field.places
        return int(round(goods.base * percent / 100, -places))

    def of(self, goods: Goods, cost: int) -> list[Prospect]:
        """The best first."""
        found = []
        for parsecs, world, port in self._markets:
            price = self.expected(goods, port, True)
            percent = round(100 * (price - cost) / cost) if cost else None
            found.append(Prospect(world, parsecs, price, price - cost, percent))
        return sorted(found, key=lambda prospect: -prospect.margin)
