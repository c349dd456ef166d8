"""Buying from a long list: choose one thing, set it up, and come back for the next."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, Generic, TypeVar

from rules.engine.dice import Dice
from rules.engine.fields import Field, Flag, Option, Values, signed
from rules.engine.prompts import Build, Choose, Ledger, Steps
from rules.engine.sheet import Fact, add_row

DONE = "done"
SO_FAR = "So far"
MOST_ROWS = 60
MOST_IMPROVISED = 8
_HELD = "held:"

R = TypeVar("R")


def in_points(points: int) -> str:
    return f"{points:,} CP" if points >= 0 else f"{signed(points)} CP"


def held(key: str, label: str, points: int) -> Option:
    return Option(_HELD + key, f"{label}: {in_points(points)}", "Change or remove.", group=SO_FAR)


@dataclass
class Setup(Generic[R]):
    """The form for one row. `guesses` are answers to improvise, the most wanted first."""

    title: str
    text: str
    fields: Sequence[Field]
    read: Callable[[Values], R]
    price: Callable[[dict[str, R], str], int]
    guesses: Callable[[Dice], Iterable[Values]] = lambda _: ()


@dataclass
class Browse(Generic[R]):
    """It changes `rows` in place. `account` is the ledger as it would be with other rows.

    `setup` is given a row that is held, or None and the value of the option that was chosen.
    """

    title: str
    rows: dict[str, R]
    options: Callable[[], Sequence[Option]]
    setup: Callable[[R | None, str], Setup[R]]
    account: Callable[[dict[str, R]], Ledger]
    wishes: Callable[[], Sequence[str]] = tuple

    def steps(self, key: str) -> Steps[None]:
        for turn in count(1):
            options = [Option(DONE, "Done", "Go on with these.", group=SO_FAR), *self.options()]
            if len(self.rows) >= MOST_ROWS:
                options = [each for each in options if each.group == SO_FAR]
            open_now = {each.value for each in options if not each.barred}
            wishes = self.wishes() if turn <= MOST_IMPROVISED else ()
            favoured = [each for each in wishes if each in open_now] or [DONE]
            choice = yield from Choose(f"{key}/{turn}", self.title, options, favoured=favoured)
            if choice == DONE:
                return
            yield from self._set_up(f"{key}/{turn}/details", choice)

    def _set_up(self, key: str, choice: str) -> Steps[None]:
        place = choice.removeprefix(_HELD) if choice.startswith(_HELD) else ""
        setup = self.setup(self.rows.get(place), choice)

        def changed(values: Values) -> tuple[dict[str, R], str]:
            rows = dict(self.rows)
            if values["drop"]:
                rows.pop(place, None)
                return rows, ""
            if place:
                return rows | {place: setup.read(values)}, place
            return rows, add_row(rows, setup.read(values))

        def account(values: Values) -> Ledger:
            rows, at = changed(values)
            ledger = self.account(rows)
            own = [Fact("This one", in_points(setup.price(rows, at)))] if at else []
            return Ledger([*own, *ledger.facts], ledger.problems)

        fields = [*setup.fields, Flag("drop", "Remove it" if place else "Leave it out after all")]

        def invent(whim: Dice) -> dict[str, Any]:
            usual = {each.name: each.default for each in fields}
            sound = (g for g in setup.guesses(whim) if not account(usual | g).problems)
            return {} if place else next(sound, {"drop": True})

        asked = Build(key, setup.title, fields, text=setup.text, account=account, invent=invent)
        rows, _ = changed((yield from asked))
        self.rows.clear()
        self.rows.update(rows)
