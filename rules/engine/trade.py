"""The optional protocol for buying cargo cheap and selling it dear. Prices are by the ton."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic

from rules.engine.checks import Check, Result
from rules.engine.dice import Dice
from rules.engine.feature import Feature
from rules.engine.fields import Option
from rules.engine.options import OptionsT
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import SheetT
from rules.engine.voyages import Port


@dataclass(frozen=True, slots=True)
class Good:
    """One with no `base` price waits for the referee to give it one."""

    slug: str
    name: str
    base: int
    illegal: bool = False


@dataclass(frozen=True, slots=True)
class Broker:
    """`commission` is a percentage."""

    level: int
    commission: int


@dataclass(frozen=True)
class Bargain(Generic[SheetT]):
    good: str
    port: Port
    selling: bool
    by: SheetT | Broker
    modifier: int = 0


class Trade(Feature, ABC, Generic[OptionsT, SheetT]):
    @abstractmethod
    def goods(self, rules: Rulebook[OptionsT]) -> Sequence[Good]: ...

    @abstractmethod
    def ways(self, rules: Rulebook[OptionsT], port: Port) -> Sequence[Option]:
        """How a dealer may be looked for."""

    @abstractmethod
    def is_black(self, way: str) -> bool:
        """Whether this way finds those who deal in illegal goods, and in nothing else."""

    @abstractmethod
    def search(
        self,
        rules: Rulebook[OptionsT],
        sheet: SheetT,
        port: Port,
        way: str,
        earlier: int,
        modifier: int,
    ) -> Check:
        """`earlier` counts this month's searches on this world."""

    @abstractmethod
    def stock(
        self, rules: Rulebook[OptionsT], port: Port, black: bool, dice: Dice
    ) -> Sequence[tuple[Good, int]]:
        """A supplier's goods, with their tons."""

    @abstractmethod
    def brokers(self, rules: Rulebook[OptionsT], port: Port) -> Sequence[Broker]: ...

    @abstractmethod
    def haggle(self, rules: Rulebook[OptionsT], bargain: Bargain[SheetT]) -> Check: ...

    @abstractmethod
    def percent(self, rules: Rulebook[OptionsT], selling: bool, result: Result) -> int:
        """The price that a haggle reached, as a share of the base."""

    @abstractmethod
    def quote_lasts(self, rules: Rulebook[OptionsT]) -> float:
        """The seconds before the same goods can be haggled over again."""

    @abstractmethod
    def knack(self, rules: Rulebook[OptionsT], sheet: SheetT) -> int:
        """All that a sheet adds to a haggle."""

    @abstractmethod
    def expected(
        self, rules: Rulebook[OptionsT], good: str, port: Port, selling: bool, knack: int
    ) -> Fraction:
        """The mean of `percent` over every throw."""
