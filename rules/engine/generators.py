"""What a referee rolls up between and during sessions: encounters, treasure, journeys, worlds.

A game, or any part of one, adds a `Generators` to its features. Whatever it offers appears on the
referee's page and under `marchen generate`.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from pydantic import BaseModel, ConfigDict

from rules.engine import notation, tables
from rules.engine.dice import Dice, Die, RecordedDice
from rules.engine.entries import Entry
from rules.engine.feature import Feature
from rules.engine.fields import Choice, Field, Number, Option, Values
from rules.engine.rulebook import Rulebook
from rules.engine.tables import Draw, RandomTable
from rules.engine.wording import times

MOST_ROLLS = 20


class Foe(BaseModel):
    """One of the ready-made foes of a `form` of conflict. `how` answers its `joining`."""

    model_config = ConfigDict(extra="forbid")

    form: str
    value: str
    how: dict[str, str] = {}


class Finding(BaseModel):
    """One line of a result. The table may be shown its `text` and `detail`, and never its
    `secret`.

    With a `sheet` it is `quantity` creatures or people, all called `text`. With a `quantity`
    alone it is goods. `money` is in the game's smallest coin. A `foe` can be sent to a fight,
    and a `world`, which is the game's own kind dumped, can be kept in the atlas.
    """

    model_config = ConfigDict(extra="forbid")

    heading: str = ""
    label: str = ""
    text: str = ""
    detail: str = ""
    secret: str = ""
    dice: tuple[Die, ...] = ()
    quantity: int | None = None
    money: int | None = None
    sheet: dict[str, Any] | None = None
    foe: Foe | None = None
    world: dict[str, Any] | None = None

    @property
    def words(self) -> str:
        return self.text if self.quantity is None else times(self.text, self.quantity)


class Generated(BaseModel):
    """`seconds` is the game time that it takes. `records` is what scripts are given in place of
    the findings: one for a patron, or many for a subsector's worlds."""

    model_config = ConfigDict(extra="forbid")

    title: str
    findings: list[Finding]
    seconds: int = 0
    records: list[dict[str, Any]] = []


class Scribe:
    """Writes a result down, giving each finding the dice rolled since the one before.

    Dice too many to show, such as a whole life path, are rolled with `unseen`.
    """

    def __init__(self, dice: Dice) -> None:
        self.unseen = dice
        self.dice = RecordedDice(dice)
        self.heading = ""
        self.findings: list[Finding] = []

    def roll(self, expression: str) -> int:
        return notation.parse(expression).roll(self.dice).total

    def note(self, label: str, text: str = "", **more: Any) -> None:
        thrown, self.dice.rolled = tuple(self.dice.rolled), []
        self.findings.append(
            Finding(heading=self.heading, label=label, text=text, dice=thrown, **more)
        )

    def draw(
        self,
        rules: Rulebook[Any],
        slug: str,
        label: str,
        modifier: int = 0,
        *,
        secret: bool = False,
    ) -> Draw:
        """Roll on a table, and note all that it leads to as one finding."""
        drawn = tables.draw(rules, slug, self.dice, modifier)
        detail = " ".join(each.detail for each in drawn.chain() if each.detail)
        if secret:
            self.note(label, secret=f"{drawn.words}. {detail}" if detail else drawn.words)
        else:
            self.note(label, drawn.words, detail=detail)
        return drawn

    def result(self, title: str, *records: dict[str, Any], seconds: int = 0) -> Generated:
        return Generated(
            title=title, findings=self.findings, seconds=seconds, records=list(records)
        )


@dataclass(frozen=True)
class Generator:
    """Every field has a default, so that it can be rolled with nothing asked. `reference` is a
    kind of entry that is worth browsing beside it."""

    slug: str
    title: str
    blurb: str
    make: Callable[[Rulebook[Any], Values, Scribe], Generated]
    _: KW_ONLY
    topic: str
    fields: Callable[[Rulebook[Any]], Sequence[Field]] = lambda _: ()
    reference: type[Entry] | None = None
    suits: Callable[[Rulebook[Any]], bool] = lambda _: True


class Generators(Feature):
    """A game may have several. Even an empty one lets its referees write random tables."""

    def __init__(self, *generators: Generator, kinds: Sequence[type[Entry]] = ()) -> None:
        self.generators = generators
        self.kinds = (*kinds, RandomTable)


def generators_of(features: Iterable[Feature], rules: Rulebook[Any]) -> dict[str, Generator]:
    own = (g for f in features if isinstance(f, Generators) for g in f.generators)
    return {generator.slug: generator for generator in (*own, ANY_TABLE) if generator.suits(rules)}


def entry_choice(name: str, label: str, entries: Iterable[Entry], blank: str = "") -> Choice:
    """It starts at the first entry, or at `blank`, which is the label of choosing none."""
    options = [Option("", blank)] * bool(blank) + [Option(e.slug, e.name) for e in entries]
    return Choice.among(name, label, options)


def _table_fields(rules: Rulebook[Any]) -> list[Field]:
    listed = sorted(rules.all(RandomTable), key=lambda table: (table.topic, table.name))
    options = [Option(table.slug, table.name, group=table.topic) for table in listed]
    return [
        Choice("table", "Table", options, default=listed[0].slug),
        Number("times", "Rolls", 1, MOST_ROLLS, default=1),
        Number("modifier", "Added to each", -100, 100),
    ]


def _roll_on_a_table(rules: Rulebook[Any], asked: Values, scribe: Scribe) -> Generated:
    for _ in range(asked["times"]):
        for drawn in tables.draw(rules, asked["table"], scribe.unseen, asked["modifier"]).chain():
            scribe.dice.rolled.extend(drawn.dice)
            scribe.note(drawn.table.name, drawn.text, detail=drawn.detail)
    return scribe.result(rules.name(RandomTable, asked["table"]))


ANY_TABLE = Generator(
    "table",
    "Any table",
    "Roll on any random table in these rules, your own included.",
    _roll_on_a_table,
    topic="Tables",
    fields=_table_fields,
    reference=RandomTable,
    suits=lambda rules: bool(rules.all(RandomTable)),
)
