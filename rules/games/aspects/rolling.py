"""One check: its dice, its odds and its result."""

from dataclasses import dataclass, replace
from typing import Literal

from rules.engine import odds
from rules.engine.checks import Modifier, Odds, Outcome, Result, total_of
from rules.engine.dice import Dice, Die
from rules.engine.sheet import Fact
from rules.engine.time import span
from rules.games.aspects.degrees import degree_of_sigma, degree_of_total, show_sigma
from rules.games.aspects.kinds import Degree, DiceMechanic, TimeFrame
from rules.games.aspects.options import Rules

Edge = Literal["advantage", "disadvantage"] | None
Rolled = tuple[int, tuple[Die, ...]]


def dice_name(count: int, sides: int) -> str:
    return f"{count if count > 1 else ''}d{sides}"


@dataclass(frozen=True)
class Handful:
    """The dice of an active check."""

    count: int
    sides: int
    exploding: bool = False
    edge: Edge = None

    def __str__(self) -> str:
        dice = ("exploding " if self.exploding else "") + dice_name(self.count, self.sides)
        return f"{dice} with {self.edge}" if self.edge else dice

    def totals(self, ceiling: int) -> odds.Distribution:
        """Exploding dice have no highest total, so all from `ceiling` up are counted there."""
        if self.exploding:
            once = odds.exploding_sum(self.count, self.sides, max(ceiling, self.count))
        else:
            once = odds.dice_sum(self.count, self.sides)
        if self.edge is None:
            return once
        return odds.best_of_two(once) if self.edge == "advantage" else odds.worst_of_two(once)

    def roll(self, dice: Dice) -> Rolled:
        sets = [self._faces(dice) for _ in range(2 if self.edge else 1)]
        kept = min(sets, key=sum) if self.edge == "disadvantage" else max(sets, key=sum)
        shown = (Die(self.sides, face, faces is kept) for faces in sets for face in faces)
        return sum(kept), tuple(shown)

    def _faces(self, dice: Dice) -> list[int]:
        faces: list[int] = []
        left = self.count
        while left:
            faces.append(dice.roll(self.sides))
            if not (self.exploding and faces[-1] == self.sides):
                left -= 1
        return faces


class NoDice:
    """What a passive check throws. Its fixed number is one of the modifiers."""

    def __str__(self) -> str:
        return "passive, with no dice"

    def totals(self, ceiling: int) -> odds.Distribution:
        return odds.from_ways([(0, 1)], 1)

    def roll(self, dice: Dice) -> Rolled:
        return 0, ()


@dataclass(frozen=True)
class SigmaCheck:
    rules: Rules
    mechanic: DiceMechanic
    handful: Handful | NoDice
    on_total: tuple[Modifier, ...]
    on_sigma: tuple[Modifier, ...]
    time_frame: TimeFrame | None

    @property
    def throw(self) -> str:
        return str(self.handful)

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        marked = (replace(each, origin=f"{each.origin} (to σ)") for each in self.on_sigma)
        return (*self.on_total, *marked)

    def odds(self) -> Odds:
        added = total_of(self.on_total)
        totals = self.handful.totals(ceiling=self.mechanic.bands[-1].low - added)
        return Odds.of(totals, lambda rolled: self._outcome(self._degree(rolled + added)))

    def roll(self, dice: Dice) -> Result:
        rolled, shown = self.handful.roll(dice)
        total = rolled + total_of(self.on_total)
        degree = self._degree(total)
        seconds = self.time_frame.seconds * degree.time / 100 if self.time_frame else None
        facts = (
            Fact("σ", self._sigma_shown(total, degree)),
            Fact(
                "Time taken", f"{degree.time}% of the usual" if seconds is None else span(seconds)
            ),
        )
        outcome = self._outcome(degree)
        return Result(shown, self.modifiers, total, outcome, degree.sigma, facts, seconds)

    def _degree(self, total: int) -> Degree:
        degree = degree_of_total(self.rules, self.mechanic, total)
        shift = total_of(self.on_sigma)
        return degree_of_sigma(self.rules, degree.sigma + shift) if shift else degree

    def _sigma_shown(self, total: int, degree: Degree) -> str:
        if not total_of(self.on_sigma):
            return show_sigma(degree.sigma)
        before = degree_of_total(self.rules, self.mechanic, total).sigma
        return f"{show_sigma(degree.sigma)} ({show_sigma(before)} before modifiers)"

    def _outcome(self, degree: Degree) -> Outcome:
        needed = 1 if self.rules.options.tie_fails else 0
        return Outcome(degree.slug, degree.name, degree.sigma >= needed)
