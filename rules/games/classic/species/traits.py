"""What a character's species and traits come to, for the sheet and for the other chapters."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from rules.engine.checks import Modifier
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import ClassicSheet
from rules.games.classic.skills.kinds import Characteristic
from rules.games.classic.species.kinds import (
    HUMAN_MAXIMUM,
    HUMAN_SPEED,
    Mode,
    Species,
    SpeciesTrait,
    SpeciesType,
    Trait,
)

FANTASY_SPEED = 10
"""A human's move under the fantasy rules, in metres."""


@dataclass(frozen=True)
class Held:
    """A trait on a sheet. `trait` is None for one that these rules do not know."""

    name: str
    trait: Trait | None
    characteristic: str | None


@dataclass(frozen=True)
class Pace:
    metres: float
    origin: str


def species_of(rules: Rules, sheet: ClassicSheet) -> Species | None:
    return rules.find(Species, sheet.heritage.species)


def held_traits(rules: Rules, sheet: ClassicSheet) -> list[Held]:
    species = species_of(rules, sheet)
    own = (SpeciesTrait(trait=r.trait, detail=r.detail) for r in sheet.heritage.traits.values())
    rows = [*(species.traits if species else ()), *own]
    return [
        Held(trait_name(rules, row), rules.find(Trait, row.trait), row.characteristic)
        for row in rows
    ]


def characteristic_name(rules: Rules, slug: str) -> str:
    return rules.name(Characteristic, slug)


def trait_name(rules: Rules, row: SpeciesTrait) -> str:
    """As the book writes it: "Notable Dexterity", "Natural Weapon (teeth)"."""
    name = rules.name(Trait, row.trait)
    if row.characteristic:
        name = f"{name} {characteristic_name(rules, row.characteristic)}"
    return f"{name} ({row.detail})" if row.detail else name


def trait_names(rules: Rules, sheet: ClassicSheet) -> list[str]:
    return [held.name for held in held_traits(rules, sheet)]


def traits_of(rules: Rules, sheet: ClassicSheet) -> list[Trait]:
    """The traits in force, each once however often it is held."""
    species = species_of(rules, sheet)
    slugs = [row.trait for row in species.traits] if species else []
    slugs += [row.trait for row in sheet.heritage.traits.values()]
    return [trait for slug in dict.fromkeys(slugs) if (trait := rules.find(Trait, slug))]


def maximum(rules: Rules, sheet: ClassicSheet, characteristic: str) -> int:
    species = species_of(rules, sheet)
    return species.maximum(rules, characteristic) if species else HUMAN_MAXIMUM


def granted_skills(rules: Rules, sheet: ClassicSheet) -> dict[str, str]:
    """The skills had at level 0 from birth, each with the name of what grants it."""
    givers: list[Trait | SpeciesType] = [*traits_of(rules, sheet)]
    species = species_of(rules, sheet)
    if species and species.has_type_skills and (kind := rules.find(SpeciesType, species.type)):
        givers.insert(0, kind)
    return {skill: giver.name for giver in givers for skill in giver.skills}


def skill_modifiers(rules: Rules, sheet: ClassicSheet, skill: str | None) -> list[Modifier]:
    return [
        Modifier(trait.name, bonus.value)
        for trait in traits_of(rules, sheet)
        for bonus in trait.bonuses
        if bonus.skill == skill
    ]


def natural_armour(rules: Rules, sheet: ClassicSheet) -> list[Modifier]:
    return [Modifier(t.name, t.armour) for t in traits_of(rules, sheet) if t.armour]


def speeds(rules: Rules, sheet: ClassicSheet) -> dict[Mode, Pace]:
    """Metres a move before any load, by the campaign's rules. There is always one for land."""
    species = species_of(rules, sheet)
    givers: list[Trait | Species] = [*traits_of(rules, sheet), *([species] if species else [])]
    paces: dict[Mode, Pace] = {"land": Pace(HUMAN_SPEED, "")}
    paces |= {row.mode: Pace(row.metres, giver.name) for giver in givers for row in giver.speeds}
    scale = FANTASY_SPEED / HUMAN_SPEED if rules.options.fantasy_rules else 1
    return {mode: Pace(round(pace.metres * scale, 1), pace.origin) for mode, pace in paces.items()}


def ignores_load(rules: Rules, sheet: ClassicSheet) -> bool:
    """Whether a medium or heavy load leaves speed whole. Its DM applies all the same."""
    return any(trait.ignores_load for trait in traits_of(rules, sheet))


def standing_name(rules: Rules, sheet: ClassicSheet) -> str:
    """What the species has in place of Social Standing, or nothing."""
    return next((trait.standing for trait in traits_of(rules, sheet) if trait.standing), "")


def innately_psionic(rules: Rules, sheet: ClassicSheet) -> bool:
    """Whether strength and talents are found in creation, with no institute to pay."""
    return any(trait.psionics == "innate" for trait in traits_of(rules, sheet))


def anti_psionic(rules: Rules, sheet: ClassicSheet) -> bool:
    """Whether Psionic Strength is always 0, and training impossible."""
    return any(trait.psionics == "barred" for trait in traits_of(rules, sheet))


def psionic_strength_modifier(rules: Rules, sheet: ClassicSheet) -> int:
    return sum(trait.psionic_strength for trait in traits_of(rules, sheet))


def conflicts(rules: Rules, traits: Sequence[Trait]) -> list[str]:
    """Why these traits cannot be had together, a sentence each."""
    slugs = {trait.slug for trait in traits}
    clashes = [
        f"{one.name} and {other.name} cannot be had together."
        for one, other in combinations(traits, 2)
        if one.clashes_with(other)
    ]
    return clashes + [
        f"{trait.name} needs {rules.name(Trait, needed)}."
        for trait in traits
        for needed in trait.requires
        if needed not in slugs
    ]
