"""Goods as they pass between a sheet and anywhere else."""

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import ClassVar, Generic, Protocol, TypeVar

from rules.engine.errors import RuleError
from rules.engine.feature import Feature
from rules.engine.options import OptionsT
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import SheetT, add_row


@dataclass(frozen=True)
class Lot:
    """Some number of one thing. `details` is what its game needs to put it back on a sheet."""

    name: str
    quantity: int = 1
    note: str = ""
    details: dict[str, int | str] = field(default_factory=dict)

    def __str__(self) -> str:
        return self.name if self.quantity == 1 else f"{self.name} ×{self.quantity:,}"

    @property
    def key(self) -> str:
        """Shared by lots of the very same thing, however many."""
        nature = json.dumps([self.name, self.note, self.details], sort_keys=True)
        return hashlib.sha256(nature.encode()).hexdigest()[:16]

    def of(self, quantity: int) -> "Lot":
        return replace(self, quantity=quantity)


def stacked(lots: Iterable[Lot]) -> list[Lot]:
    """Like things added together, leaving out those that come to nothing."""
    stacks: dict[str, Lot] = {}
    for lot in lots:
        stacks[lot.key] = lot.of(lot.quantity + stacks.get(lot.key, lot.of(0)).quantity)
    return [lot for lot in stacks.values() if lot.quantity]


def require(holder: str, held: Iterable[Lot], wanted: Lot) -> None:
    have = sum(lot.quantity for lot in held if lot.key == wanted.key)
    if have < wanted.quantity:
        raise RuleError(f"That takes {wanted} from {holder}, who has {have or 'none'} like it.")


class Belongings(Feature, ABC, Generic[OptionsT, SheetT]):
    """How goods come off one game's sheet and go onto it, with nothing about them lost."""

    @abstractmethod
    def rows(self, sheet: SheetT) -> list[tuple[str, Lot]]:
        """Each lot with the sheet's row that holds it, in the order of being parted with."""

    @abstractmethod
    def remove(self, sheet: SheetT, row: str, lot: Lot) -> None: ...

    @abstractmethod
    def give(self, rules: Rulebook[OptionsT], sheet: SheetT, lot: Lot) -> None:
        """Raises `RuleError` when the sheet has no room."""

    def label(self, lot: Lot) -> str:
        """Enough to tell it from a like thing."""
        return f"{lot} ({lot.note})" if lot.note else str(lot)

    def lots(self, sheet: SheetT) -> list[Lot]:
        return stacked(lot for _, lot in self.rows(sheet))

    def take(self, sheet: SheetT, wanted: Lot) -> None:
        """Take what the sheet is known to hold."""
        left = wanted.quantity
        for row, lot in self.rows(sheet):
            if lot.key == wanted.key and (taken := min(left, lot.quantity)):
                self.remove(sheet, row, lot.of(taken))
                left -= taken


class Possession(Protocol):
    name: str
    quantity: int
    notes: str


PossessionT = TypeVar("PossessionT", bound=Possession)


class PlainBelongings(Belongings[OptionsT, SheetT], Generic[OptionsT, SheetT, PossessionT]):
    """For a sheet whose gear is one list of names, quantities and notes."""

    owner: ClassVar[str] = "character"
    most_rows: ClassVar[int]
    most_of_one: ClassVar[int]

    @abstractmethod
    def gear(self, sheet: SheetT) -> dict[str, PossessionT]: ...

    @abstractmethod
    def empty_row(self, lot: Lot) -> PossessionT:
        """A row for such things, with none of them in it yet."""

    def rows(self, sheet: SheetT) -> list[tuple[str, Lot]]:
        return [(row, Lot(it.name, it.quantity, it.notes)) for row, it in self.gear(sheet).items()]

    def remove(self, sheet: SheetT, row: str, lot: Lot) -> None:
        gear = self.gear(sheet)
        gear[row].quantity -= lot.quantity
        if not gear[row].quantity:
            del gear[row]

    def give(self, rules: Rulebook[OptionsT], sheet: SheetT, lot: Lot) -> None:
        gear = self.gear(sheet)
        row = next((row for row, held in self.rows(sheet) if held.key == lot.key), None)
        if row is None and len(gear) >= self.most_rows:
            raise RuleError(f"A {self.owner} carries at most {self.most_rows} different things.")
        row = row or add_row(gear, self.empty_row(lot))
        gear[row].quantity += lot.quantity
        if gear[row].quantity > self.most_of_one:
            raise RuleError(f"A {self.owner} carries at most {self.most_of_one:,} of one thing.")
