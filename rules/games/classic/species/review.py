"""The builder's last step, where the referee may overrule any roll before the species is kept."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import get_args

from pydantic import ValidationError

from rules.engine.dice import pick
from rules.engine.entries import Entry, NameList, slugify
from rules.engine.errors import RuleError, first_problem
from rules.engine.fields import Choice, Field, Number, Option, Text, Values
from rules.engine.notation import parse
from rules.engine.prompts import Build, Ledger, Steps
from rules.engine.sheet import Fact
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import CHARACTERISTICS
from rules.games.classic.species.anatomy import LEGLESS
from rules.games.classic.species.evolving import Evolving
from rules.games.classic.species.kinds import (
    HUMAN_DICE,
    HUMAN_SPEED,
    Mode,
    ScoreDice,
    Species,
    SpeciesTrait,
    SpeciesType,
    Speed,
    Subtype,
    Trait,
    highest_roll,
)
from rules.games.classic.species.state import MOST_FRAME
from rules.games.classic.species.tables import SpeciesSize
from rules.games.classic.species.traits import characteristic_name, conflicts, trait_name

SPARE_TRAITS = 6
NOTABLE, WEAK, FAST, SLOW = "notable", "weak", "fast-speed", "slow-speed"
SQUARE = 1.5
MOST_SQUARES = 20
NONE = Option("", "None")


@dataclass(frozen=True)
class Touches:
    maturity: int
    aging_begins: int
    aging_modifier: int
    height: str
    weight: str


def review(rolled: Evolving, touches: Touches) -> Steps[Species]:
    rules = rolled.rules
    names = rules.get(NameList, rolled.charts.names)
    values = yield from Build(
        "review",
        "Review the species",
        [
            *_identity_fields(rolled),
            *_score_fields(rolled),
            *_speed_fields(rolled),
            *_life_fields(touches),
            *_trait_fields(rolled),
        ],
        text="Name it, and change whatever makes no sense or no fun. Notable, Weak, the size "
        "traits and Fast or Slow Speed follow from the figures that you leave here.",
        account=lambda values: _ledger(rules, values),
        invent=lambda whim: {"name": pick(whim, names.given)},
    )
    return _species(rules, values)


def _options(entries: Iterable[Entry], held: Entry | None = None) -> list[Option]:
    """What was rolled stays on offer even if the campaign hides it."""
    offered = {entry.slug: entry.name for entry in [*entries, *([held] if held else [])]}
    return [Option(slug, name) for slug, name in offered.items()]


def _entry_field(rules: Rules, name: str, label: str, kind: type[Entry], slug: str) -> Choice:
    options = _options(rules.all(kind), rules.find(kind, slug))
    return Choice(name, label, options, default=slug, group="Species")


def _identity_fields(rolled: Evolving) -> Iterator[Field]:
    rules, group = rolled.rules, "Species"
    stock = f" of {rolled.subtype.name.lower()} stock" if rolled.subtype else ""
    summary = f"A {rolled.size.name.lower()} people{stock}."
    yield Text("name", "Name", 60, default="New species", required=True, group=group)
    yield Text(
        "description", "Description", 4000, default=summary, required=True, long=True, group=group
    )
    yield Text("biology", "Biology", 2000, default=" ".join(rolled.biology), long=True, group=group)
    yield _entry_field(rules, "type", "Type", SpeciesType, rolled.charts.type)
    yield Choice(
        "subtype",
        "Evolved from",
        [NONE, *_options(rules.all(Subtype), rolled.subtype)],
        default=rolled.subtype.slug if rolled.subtype else "",
        group=group,
    )
    yield _entry_field(rules, "size", "Size", SpeciesSize, rolled.size.slug)
    yield _entry_field(rules, "names", "Names", NameList, rolled.charts.names)


def _score_fields(rolled: Evolving) -> Iterator[Field]:
    steps = dict.fromkeys([*rolled.charts.steps, HUMAN_DICE])
    options = [Option(dice, dice.upper()) for dice in steps]
    for slug in CHARACTERISTICS:
        name, dice = characteristic_name(rolled.rules, slug), rolled.scores.get(slug, HUMAN_DICE)
        yield Choice(f"dice-{slug}", name, options, default=dice, group="Characteristics")


def _speed_fields(rolled: Evolving) -> Iterator[Field]:
    speeds = {SQUARE * (squares + 1) for squares in range(MOST_SQUARES)} | {*rolled.speeds.values()}
    options = [NONE, *(Option(f"{metres:g}", f"{metres:g} m") for metres in sorted(speeds))]
    for mode in get_args(Mode):
        default = f"{rolled.speeds[mode]:g}" if mode in rolled.speeds else ""
        label = f"{mode.capitalize()} speed"
        yield Choice(f"speed-{mode}", label, options, default=default, group="Movement")


def _life_fields(rolled: Touches) -> Iterator[Field]:
    group = "Life and frame"
    yield Number("maturity", "Age of maturity", 1, 500, default=rolled.maturity, group=group)
    yield Number("aging_begins", "Aging begins", 1, 1000, default=rolled.aging_begins, group=group)
    yield Number("aging_modifier", "Aging DM", -6, 6, default=rolled.aging_modifier, group=group)
    yield Text("height", "Height in cm", 40, default=rolled.height, group=group)
    yield Text("weight", "Weight in kg", 40, default=rolled.weight, group=group)


def _trait_fields(rolled: Evolving) -> Iterator[Field]:
    rules = rolled.rules
    derived = {NOTABLE, WEAK, FAST, SLOW, *(size.trait for size in rules.all(SpeciesSize))}
    offered = [trait for trait in (*rules.all(Trait), *rolled.held()) if trait.slug not in derived]
    options = [NONE, *_options(sorted(offered, key=lambda trait: trait.name))]
    held = [(slug, detail) for slug, detail in rolled.traits.items() if slug not in derived]
    for number, (slug, detail) in enumerate([*held, *[("", "")] * SPARE_TRAITS], 1):
        label, group = f"Trait {number}", "Traits" if slug else "More traits"
        yield Choice(f"trait-{number}", label, options, default=slug, group=group, folded=not slug)
        yield Text(
            f"detail-{number}", f"{label}: detail", 80, default=detail, group=group, folded=not slug
        )


def _species(rules: Rules, values: Values) -> Species:
    scores = [ScoreDice(characteristic=c, dice=values[f"dice-{c}"]) for c in CHARACTERISTICS]
    moves = {mode: values[f"speed-{mode}"] for mode in get_args(Mode)}
    speeds = [Speed(mode=mode, metres=float(metres)) for mode, metres in moves.items() if metres]
    plain = ("name", "description", "biology", "type", "names")
    ages = ("maturity", "aging_begins", "aging_modifier")
    try:
        return Species(
            slug=_free_slug(rules, values["name"]),
            source="Made with the species builder",
            origin="house",
            scores=tuple(scores),
            speeds=tuple(speeds),
            traits=(*_derived_traits(rules, values, scores), *_chosen_traits(values)),
            **{name: values[name] for name in plain + ages},
            **{name: values[name] or None for name in ("subtype", "height", "weight")},
        )
    except ValidationError as error:
        raise RuleError(first_problem(error)) from None


def _free_slug(rules: Rules, name: str) -> str:
    stem = slugify(name)[:80].strip("-") or "species"
    slugs = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(slug for slug in slugs if rules.find(Species, slug) is None)


def _derived_traits(
    rules: Rules, values: Values, scores: list[ScoreDice]
) -> Iterator[SpeciesTrait]:
    for score in scores:
        if gap := highest_roll(score.dice) - highest_roll(HUMAN_DICE):
            trait = NOTABLE if gap > 0 else WEAK
            yield SpeciesTrait(trait=trait, characteristic=score.characteristic)
    if size := rules.get(SpeciesSize, values["size"]).trait:
        yield SpeciesTrait(trait=size)
    if (land := float(values["speed-land"] or HUMAN_SPEED)) != HUMAN_SPEED:
        yield SpeciesTrait(trait=FAST if land > HUMAN_SPEED else SLOW)


def _chosen_traits(values: Values) -> Iterator[SpeciesTrait]:
    for name, slug in values.items():
        if name.startswith("trait-") and slug:
            yield SpeciesTrait(trait=slug, detail=values[name.replace("trait-", "detail-")])


def _ledger(rules: Rules, values: Values) -> Ledger:
    try:
        species = _species(rules, values)
    except RuleError as error:
        return Ledger(problems=[str(error)])
    facts = [
        Fact(
            characteristic_name(rules, slug),
            f"{species.dice(rules, slug).upper()}, at most {species.maximum(rules, slug)}",
        )
        for slug in CHARACTERISTICS
    ]
    facts.append(Fact("Prime of life", f"{species.maturity} to {species.aging_begins}"))
    problems = conflicts(rules, [rules.get(Trait, row.trait) for row in species.traits])
    if values["speed-land"] and any(row.trait == LEGLESS for row in species.traits):
        problems.append(f"A species with {rules.name(Trait, LEGLESS)} cannot have a land speed.")
    for label, dice, unit in (("Height", species.height, "cm"), ("Weight", species.weight, "kg")):
        if dice:
            least, most = parse(dice).bounds()
            facts.append(Fact(label, f"{least:,} to {most:,} {unit}"))
            if least < 1 or most > MOST_FRAME:
                problems.append(f"{label} must always come to 1 to {MOST_FRAME:,} {unit}.")
    traits = ", ".join(trait_name(rules, row) for row in species.traits)
    return Ledger([*facts, Fact("Traits", traits or "None")], problems)
