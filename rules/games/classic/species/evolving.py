"""A species part-way through the builder, and the rolling of the tables that shape it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from rules.engine.entries import band_for
from rules.engine.prompts import RollOn, Steps
from rules.games.classic.rules import ClassicTale, Rules
from rules.games.classic.species.kinds import Mode, Subtype, Trait
from rules.games.classic.species.tables import (
    Adjustment,
    Condition,
    Figure,
    Result,
    SpeciesCharts,
    SpeciesSize,
    SpeciesTable,
    Stage,
)


@dataclass
class Evolving:
    """`traits` maps each slug to its detail. `results` are the words that conditions ask after."""

    tale: ClassicTale
    charts: SpeciesCharts
    homeworld: dict[Figure, int]
    results: set[str]
    size: SpeciesSize
    subtype: Subtype | None = None
    traits: dict[str, str] = field(default_factory=dict)
    biology: list[str] = field(default_factory=list)
    speeds: dict[Mode, float] = field(default_factory=dict)
    scores: dict[str, str] = field(default_factory=dict)

    @property
    def rules(self) -> Rules:
        return self.tale.rules

    def holds(self, condition: Condition) -> bool:
        if condition.figure:
            figure = self.homeworld[condition.figure]
            if condition.least is not None and figure < condition.least:
                return False
            if condition.most is not None and figure > condition.most:
                return False
        has_trait = not condition.trait or condition.trait in self.traits
        return has_trait and (not condition.result or condition.result in self.results)

    def modifier(self, adjustments: Iterable[Adjustment]) -> int:
        return sum(adjustment.value for adjustment in adjustments if self.holds(adjustment))

    def held(self) -> list[Trait]:
        return [self.rules.get(Trait, slug) for slug in self.traits]

    def gain(self, slug: str, detail: str = "") -> None:
        """A trait that is held already, or that clashes with one that is, changes nothing."""
        trait = self.rules.get(Trait, slug)
        if slug not in self.traits and not any(map(trait.clashes_with, self.held())):
            self.traits[slug] = detail
            self.tale.tell(f"Gains {trait.name}{f' ({detail})' if detail else ''}.")

    def note(self, text: str) -> None:
        self.biology.append(text)
        self.tale.tell(text)


def roll_stage(species: Evolving, stage: Stage) -> Steps[None]:
    for table in species.rules.all(SpeciesTable):
        if table.stage == stage:
            yield from roll_table(species, table, stage)


def roll_table(species: Evolving, table: SpeciesTable, after: str) -> Steps[None]:
    """`after` is the key of whatever led here."""
    # A house table that leads back to itself would otherwise never end.
    looped = table.slug in after.split("/")[1:]
    if looped or any(map(species.holds, table.unless)):
        return
    if not all(map(species.holds, table.only_if)):
        return
    key = f"{after}/{table.slug}"
    row = yield from _read(species, table, key)
    if any(map(species.holds, row.unless)):
        return
    _apply(species, table, row)
    if row.then:
        yield from roll_table(species, species.rules.get(SpeciesTable, row.then), key)


def _read(species: Evolving, table: SpeciesTable, key: str) -> Steps[Result]:
    modifier = species.modifier(table.modifiers)
    if table.figure:
        return band_for(table.rows, species.homeworld[table.figure] + modifier)
    return (
        yield from RollOn(
            key,
            table.name,
            str(table.dice),
            table.rows,
            lambda row: _describe(species.rules, row),
            modifier=modifier,
        )
    )


def _describe(rules: Rules, row: Result) -> str:
    gains = ", ".join(rules.name(Trait, slug) for slug in row.gains)
    onward = f"Roll on {rules.name(SpeciesTable, row.then)}" if row.then else "Nothing"
    return row.result or gains or onward


def _apply(species: Evolving, table: SpeciesTable, row: Result) -> None:
    rules = species.rules
    if row.result:
        species.results.add(row.result)
        (species.note if table.noted else species.tale.tell)(f"{row.result}.")
    if row.subtype:
        species.subtype = rules.get(Subtype, row.subtype)
    if row.size:
        species.size = rules.get(SpeciesSize, row.size)
        if species.size.trait:
            species.gain(species.size.trait)
    for slug in row.loses:
        if species.traits.pop(slug, None) is not None:
            species.tale.tell(f"Loses {rules.name(Trait, slug)}.")
    for slug in row.gains:
        species.gain(slug, row.detail)
