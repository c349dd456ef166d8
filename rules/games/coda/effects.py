"""What a character's background and traits do."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.games.coda.kinds import TRAITS, Background, Deed, Effect, Trait
from rules.games.coda.naming import CHOSEN, tag
from rules.games.coda.options import Rules
from rules.games.coda.sheet import CodaSheet, Held


@dataclass(frozen=True, slots=True)
class InForce:
    """An effect as one character has it. `key` tells it from every other on the sheet."""

    key: str
    origin: str
    effect: Effect
    held: Held

    @property
    def amount(self) -> int:
        return self.effect.amount + self.effect.per_upgrade * (self.held.level - 1)

    @property
    def targets(self) -> list[str]:
        return [self.held.about if name == CHOSEN else name for name in self.effect.on]


def traits_of(rules: Rules, sheet: CodaSheet) -> Iterator[tuple[Trait, Held]]:
    for kind in TRAITS:
        for held in sheet.held(kind).values():
            if trait := rules.find(kind, held.slug):
                yield trait, held


def level_of(rules: Rules, sheet: CodaSheet, name: str) -> int:
    """How often a trait of this name was taken, from whatever list and for whatever subject."""
    return sum(held.level for trait, held in traits_of(rules, sheet) if trait.name == name)


def effects_of(rules: Rules, sheet: CodaSheet, *deeds: Deed) -> list[InForce]:
    sources: list[tuple[Trait | Background, Held]] = [*traits_of(rules, sheet)]
    if background := rules.find(Background, sheet.background):
        sources.append((background, Held()))
    return [
        InForce(f"{entry.kind}-{entry.slug}-{tag(held.about)}-{index}", entry.name, effect, held)
        for entry, held in sources
        for index, effect in enumerate(entry.effects)
        if effect.does in deeds
    ]


def raised_by_traits(rules: Rules, sheet: CodaSheet, figure: str) -> int:
    return sum(
        each.amount
        for each in effects_of(rules, sheet, "raise")
        if figure in map(tag, each.targets)
    )
