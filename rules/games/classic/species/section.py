"""Species, traits and mutations on the sheet, and their editor."""

from collections.abc import Iterable, Iterator, Sequence

from rules.engine.checks import Modifier, total_of
from rules.engine.entries import Entry
from rules.engine.fields import Choice, Number, Option, Text, signed
from rules.engine.sheet import Action, Block, Editor, Fact, Facts, Line, Listing, Rows, Section
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import CHARACTERISTICS, ClassicSheet, characteristic_dm
from rules.games.classic.skills.kinds import Skill
from rules.games.classic.species import traits
from rules.games.classic.species.kinds import HUMAN_MAXIMUM, Mutation, Species, SpeciesType, Trait
from rules.games.classic.species.state import MOST_FRAME, OwnMutation

SLUG = "species"
MOST_ROWS = 60
_UNCHOSEN = Option("", "Choose…", barred="pick one from the list, or remove the row.")


def section(rules: Rules, sheet: ClassicSheet) -> Section:
    held = traits.held_traits(rules, sheet)
    mutations = [_mutation_line(rules, row) for row in sheet.heritage.mutations.values()]
    blocks: list[Block] = [Listing([_species_line(rules, sheet)])]
    if facts := list(_facts(rules, sheet)):
        blocks.append(Facts(facts))
    if held:
        blocks.append(Listing([_trait_line(rules, sheet, each) for each in held], "Traits"))
    if mutations:
        blocks.append(Listing(mutations, "Mutations"))
    return Section(
        SLUG,
        "Species",
        blocks,
        actions=[Action("Gain a mutation", "gain-mutation")],
        advice=traits.conflicts(rules, traits.traits_of(rules, sheet)),
        in_play=bool(held or mutations),
    )


def _species_line(rules: Rules, sheet: ClassicSheet) -> Line:
    if not (species := traits.species_of(rules, sheet)):
        return Line(rules.name(Species, sheet.heritage.species))
    kind = rules.name(SpeciesType, species.type)
    hint = "" if species.human else species.description
    return Line(species.name, kind, hint, entry=(species.kind, species.slug))


def _facts(rules: Rules, sheet: ClassicSheet) -> Iterator[Fact]:
    heritage = sheet.heritage
    if heritage.height:
        yield Fact("Height", f"{heritage.height:,} cm")
    if heritage.weight:
        yield Fact("Weight", f"{heritage.weight:,} kg")
    for mode, pace in traits.speeds(rules, sheet).items():
        if pace.origin:
            yield Fact(f"{mode.capitalize()} speed", f"{pace.metres:g} m ({pace.origin})")
    if armour := traits.natural_armour(rules, sheet):
        yield Fact("Natural armour", _with_origins(armour))
    limits = {slug: traits.maximum(rules, sheet, slug) for slug in CHARACTERISTICS}
    for slug, most in limits.items():
        if most != HUMAN_MAXIMUM:
            yield Fact(f"Highest {traits.characteristic_name(rules, slug)}", str(most))
    if (species := traits.species_of(rules, sheet)) and not species.human:
        modifier = f", at DM{signed(species.aging_modifier)}" if species.aging_modifier else ""
        yield Fact("Aging", f"From {species.aging_begins}{modifier}")
    if granted := traits.granted_skills(rules, sheet):
        skills = (f"{rules.name(Skill, skill)}-0 ({origin})" for skill, origin in granted.items())
        yield Fact("Skills from birth", ", ".join(skills))


def _with_origins(modifiers: Sequence[Modifier]) -> str:
    return f"{total_of(modifiers)} ({', '.join(modifier.origin for modifier in modifiers)})"


def _trait_line(rules: Rules, sheet: ClassicSheet, held: traits.Held) -> Line:
    if not (trait := held.trait):
        return Line(held.name)
    effects = "; ".join(_effects(rules, sheet, trait))
    return Line(
        held.name,
        _dice(rules, sheet, held).upper(),
        f"{trait.description} {effects[:1].upper()}{effects[1:]}."
        if effects
        else trait.description,
        roll=f"weapon:trait:{trait.slug}" if trait.attack else "",
        entry=(trait.kind, trait.slug),
    )


def _dice(rules: Rules, sheet: ClassicSheet, held: traits.Held) -> str:
    """The dice of a Notable or Weak characteristic, or the damage of a natural attack."""
    if held.characteristic and (species := traits.species_of(rules, sheet)):
        return species.dice(rules, held.characteristic)
    return held.trait.attack.damage if held.trait and held.trait.attack else ""


def _effects(rules: Rules, sheet: ClassicSheet, trait: Trait) -> Iterator[str]:
    for score in trait.scores:
        species = traits.species_of(rules, sheet)
        if species and species.dice(rules, score.characteristic) == score.dice:
            name = traits.characteristic_name(rules, score.characteristic)
            yield f"{name} is rolled on {score.dice.upper()}"
    for bonus in trait.bonuses:
        yield f"DM{signed(bonus.value)} on every {rules.name(Skill, bonus.skill)} check"
    for circumstance in trait.circumstances:
        yield f"DM{signed(circumstance.value)} {circumstance.when}"
    for value, what in (
        (trait.initiative, "to initiative"),
        (trait.to_be_hit, "to attacks on them"),
        (trait.psionic_strength, "to Psionic Strength"),
    ):
        if value:
            yield f"DM{signed(value)} {what}"
    if trait.armour:
        yield f"armour {trait.armour}"
    if attack := trait.attack:
        yield f"attacks with {rules.name(Skill, attack.skill)} at {attack.range} range"
    if trait.life_support != 1:
        yield f"life support costs {trait.life_support:.0%} of the usual"
    if trait.halved_on_land in sheet.scores:
        half = sheet.current(trait.halved_on_land) // 2
        yield f"that makes it {half} on land, for DM{signed(characteristic_dm(half))}"


def _mutation_line(rules: Rules, row: OwnMutation) -> Line:
    name = rules.name(Mutation, row.mutation) + (f" ({row.detail})" if row.detail else "")
    if not (mutation := rules.find(Mutation, row.mutation)):
        return Line(name)
    return Line(name, mutation.group, mutation.description, entry=(mutation.kind, mutation.slug))


def editor(rules: Rules, sheet: ClassicSheet) -> Editor:
    heritage = sheet.heritage
    own_traits = _options(rules, Trait, (row.trait for row in heritage.traits.values()))
    mutations = _options(rules, Mutation, (row.mutation for row in heritage.mutations.values()))
    detail = Text("detail", "Detail", 120)
    return Editor(
        [
            Choice(
                "heritage.species",
                "Species",
                _options(rules, Species, [heritage.species]),
                default=heritage.species,
                help="Changing it changes the traits. Scores and skills stay as they are.",
            ),
            Number("heritage.height", "Height in cm", 1, MOST_FRAME, default=None, optional=True),
            Number("heritage.weight", "Weight in kg", 1, MOST_FRAME, default=None, optional=True),
        ],
        [
            Rows(
                "heritage.traits",
                "Traits beyond those of the species",
                [Choice("trait", "Trait", [_UNCHOSEN, *own_traits]), detail],
                MOST_ROWS,
            ),
            Rows(
                "heritage.mutations",
                "Mutations",
                [Choice("mutation", "Mutation", [_UNCHOSEN, *mutations]), detail],
                MOST_ROWS,
            ),
        ],
    )


def _options(rules: Rules, kind: type[Entry], held: Iterable[str]) -> list[Option]:
    """All on offer, and whatever the sheet holds that is hidden or unknown."""
    slugs = dict.fromkeys([*(entry.slug for entry in rules.all(kind)), *held])
    options = (Option(slug, rules.name(kind, slug)) for slug in slugs)
    return sorted(options, key=lambda option: option.label.casefold())
