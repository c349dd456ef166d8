"""Where a game keeps its money, and the optional shop to spend it in."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Generic

from rules.engine.fields import Amount, Field, Values
from rules.engine.options import OptionsT
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import SheetT


@dataclass(frozen=True)
class Purse:
    """The sheet's ready money. `field` names its path, which must be one of the sheet's counters,
    and `pattern` words an amount: "Cr{}"."""

    field: Amount
    pattern: str

    def show(self, amount: int) -> str:
        return ("−" if amount < 0 else "") + self.pattern.format(self.field.describe(abs(amount)))


@dataclass(frozen=True, slots=True)
class Ware:
    """Something for sale. One with a `barred` reason cannot be had here; a `warning` is advice."""

    key: str
    name: str
    price: int
    shelf: str
    hint: str = ""
    _: KW_ONLY
    entry: tuple[str, str] | None = None
    barred: str = ""
    warning: str = ""


class Shop(ABC, Generic[OptionsT, SheetT]):
    @abstractmethod
    def place(self, rules: Rulebook[OptionsT], sheet: SheetT) -> Sequence[Field]:
        """What decides the stock, such as the tech level and the law level."""

    @abstractmethod
    def wares(self, rules: Rulebook[OptionsT], sheet: SheetT, place: Values) -> Sequence[Ware]: ...

    @abstractmethod
    def buy(self, rules: Rulebook[OptionsT], sheet: SheetT, ware: Ware, quantity: int) -> None:
        """Take the price from the purse and add the goods, or raise `RuleError`."""
