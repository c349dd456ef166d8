"""The questions that a procedure asks.

`answer = yield from Choose(...)` pauses a procedure until the journal holds that step. A key names
the slot (`term-2/survival`), never the choice made in it, and is used once in a procedure.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import TypeAdapter

from rules.engine import notation
from rules.engine.checks import Check, Result
from rules.engine.dice import Dice, pick, shuffled
from rules.engine.entries import B, as_words, band_for
from rules.engine.errors import RuleError
from rules.engine.fields import Answer, Field, Option, Values, chosen, read_answer, signed
from rules.engine.sheet import Fact

T = TypeVar("T")
Steps = Generator["Prompt[Any]", Any, T]

_RESULT = TypeAdapter(Result)


@dataclass(frozen=True)
class Ledger:
    """The running account of a choice. It cannot be accepted while it has problems."""

    facts: Sequence[Fact] = ()
    problems: Sequence[str] = ()

    def require_balance(self) -> None:
        if self.problems:
            raise RuleError(" ".join(self.problems))


@dataclass
class Prompt(ABC, Generic[T]):
    """One step. `title` heads its page, and `text` says what is at stake."""

    template: ClassVar[str]

    key: str
    title: str
    _: KW_ONLY
    text: str = ""

    def __iter__(self) -> Steps[T]:
        answer: T = yield self
        return answer

    @property
    def automatic(self) -> bool:
        """Whether the step is taken without stopping to ask."""
        return False

    @abstractmethod
    def record(self, answer: Answer, dice: Dice) -> Any:
        """Check an answer, roll what it needs, and give the JSON that the journal keeps."""

    @abstractmethod
    def recall(self, recorded: Any) -> T:
        """What the procedure receives. It stands even if the rules have changed since."""

    @abstractmethod
    def summary(self, recorded: Any) -> str: ...

    def improvise(self, whim: Dice) -> Answer:
        """An answer for an NPC, or for a player who says "finish it for me"."""
        return {}

    def retype(self, recorded: Any) -> Answer:
        """The answer that was given, to fill the form again on going back."""
        return {}


def _open(options: Sequence[Option]) -> list[str]:
    return [option.value for option in options if not option.barred]


def _labels(options: Sequence[Option], values: Sequence[str]) -> str:
    labels = {option.value: option.label for option in options}
    return ", ".join(labels.get(value) or as_words(value) for value in values)


@dataclass
class Choose(Prompt[str]):
    """One of the options. Improvising takes one of `favoured` when any is open; repeat a value
    there to weight it. With `rollable`, the player may leave the choice to a die."""

    template = "choose"

    options: Sequence[Option]
    _: KW_ONLY
    favoured: Sequence[str] = ()
    rollable: bool = False

    @property
    def automatic(self) -> bool:
        return len(self.options) == 1 and not self.options[0].barred

    def record(self, answer: Answer, dice: Dice) -> str:
        if self.automatic:
            return self.options[0].value
        if self.rollable and answer.get("roll"):
            return pick(dice, _open(self.options))
        return chosen(self.options, answer.get("choice", ""), self.title).value

    def recall(self, recorded: str) -> str:
        return recorded

    def summary(self, recorded: str) -> str:
        return _labels(self.options, [recorded])

    def improvise(self, whim: Dice) -> Answer:
        values = _open(self.options)
        if not values:
            raise RuleError(f"{self.title}: these rules leave nothing to choose.")
        favoured = list(filter(set(values).__contains__, self.favoured))
        return {"choice": pick(whim, favoured or values)}

    def retype(self, recorded: str) -> Answer:
        return {"choice": recorded}


@dataclass
class Pick(Prompt[list[str]]):
    """From `least` to `most` of the options, answered as one `pick:<value>` each.

    Improvising takes `favoured` first, in order, then others at random until it has `least`.
    """

    template = "pick"

    options: Sequence[Option]
    least: int
    most: int
    _: KW_ONLY
    favoured: Sequence[str] = ()
    account: Callable[[list[str]], Ledger] = lambda _: Ledger()

    def picked(self, answer: Answer) -> list[str]:
        values = [name.removeprefix("pick:") for name in answer if name.startswith("pick:")]
        return [chosen(self.options, value, self.title).value for value in values]

    def ledger(self, answer: Answer) -> Ledger:
        picked = self.picked(answer)
        ledger = self.account(picked)
        span = f"{self.least} to {self.most}" if self.least else f"up to {self.most}"
        wanted = str(self.most) if self.least == self.most else span
        miscount = [f"Choose {wanted}."]
        return Ledger(
            [Fact("Chosen", str(len(picked))), *ledger.facts],
            [*([] if self.least <= len(picked) <= self.most else miscount), *ledger.problems],
        )

    def record(self, answer: Answer, dice: Dice) -> list[str]:
        self.ledger(answer).require_balance()
        return self.picked(answer)

    def recall(self, recorded: list[str]) -> list[str]:
        return list(recorded)

    def summary(self, recorded: list[str]) -> str:
        return _labels(self.options, recorded) or "Nothing"

    def improvise(self, whim: Dice) -> Answer:
        values = _open(self.options)
        picked: list[str] = []
        for value in self.favoured:
            wanted = value in values and value not in picked and len(picked) < self.most
            if wanted and not self.account([*picked, value]).problems:
                picked.append(value)
        if len(picked) < self.least:
            others = shuffled(whim, (value for value in values if value not in picked))
            picked += others[: self.least - len(picked)]
        return self.retype(picked)

    def retype(self, recorded: list[str]) -> Answer:
        return {f"pick:{value}": "1" for value in recorded}


@dataclass
class Build(Prompt[Values]):
    """A form: a name, scores to allocate, a species. `account` keeps a live ledger of it, and
    `invent` gives the values to improvise where the defaults will not do."""

    template = "build"

    fields: Sequence[Field]
    _: KW_ONLY
    account: Callable[[Values], Ledger] = lambda _: Ledger()
    invent: Callable[[Dice], Mapping[str, Any]] | None = None

    def ledger(self, answer: Answer) -> Ledger:
        return self.account(read_answer(self.fields, answer))

    def record(self, answer: Answer, dice: Dice) -> Values:
        values = read_answer(self.fields, answer)
        self.account(values).require_balance()
        return values

    def recall(self, recorded: Values) -> Values:
        return {field.name: field.default for field in self.fields} | recorded

    def summary(self, recorded: Values) -> str:
        given = [field for field in self.fields if recorded.get(field.name) not in (None, "")]
        return ", ".join(f"{f.label}: {f.describe(recorded[f.name])}" for f in given) or "Nothing"

    def improvise(self, whim: Dice) -> Answer:
        return self.retype(self.invent(whim)) if self.invent else {}

    def retype(self, recorded: Mapping[str, Any]) -> Answer:
        return {f.name: f.show(recorded[f.name]) for f in self.fields if f.name in recorded}


@dataclass
class Throw(Prompt[Result]):
    """A check. It waits, showing its odds, until the player rolls.

    Failing a `vital` one is death.
    """

    template = "throw"

    check: Check
    _: KW_ONLY
    vital: bool = False

    def record(self, answer: Answer, dice: Dice) -> Any:
        return _RESULT.dump_python(self.check.roll(dice), mode="json")

    def recall(self, recorded: Any) -> Result:
        return _RESULT.validate_python(recorded)

    def summary(self, recorded: Any) -> str:
        return f"{recorded['total']}, {recorded['outcome']['name']}"


@dataclass
class _Rolled(Prompt[T]):
    """Dice with nothing to decide. They fall at once, unless the step `waits` for a tap."""

    template = "roll"

    dice: str
    _: KW_ONLY
    modifier: int = 0
    waits: bool = False

    @property
    def automatic(self) -> bool:
        return not self.waits

    @property
    def throw(self) -> str:
        return f"{self.dice} {signed(self.modifier)}" if self.modifier else self.dice

    def _total(self, dice: Dice) -> int:
        return notation.roll(self.dice, dice) + self.modifier


@dataclass
class Roll(_Rolled[int]):
    def record(self, answer: Answer, dice: Dice) -> int:
        return self._total(dice)

    def recall(self, recorded: int) -> int:
        return recorded

    def summary(self, recorded: int) -> str:
        return str(recorded)


@dataclass
class RollOn(_Rolled[B]):
    """A row of a range table. The journal keeps the row itself, so editing the table later does
    not change the past. `describe` words a row, for the table shown beforehand and the summary."""

    bands: Sequence[B]
    describe: Callable[[B], str]

    def record(self, answer: Answer, dice: Dice) -> Any:
        return band_for(self.bands, self._total(dice)).model_dump(mode="json")

    def recall(self, recorded: Any) -> B:
        return type(self.bands[0]).model_validate(recorded)

    def summary(self, recorded: Any) -> str:
        return self.describe(self.recall(recorded))

    def table(self) -> list[tuple[B, str]]:
        return [(band, self.describe(band)) for band in self.bands]
