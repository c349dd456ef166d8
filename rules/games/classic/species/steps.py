"""The steps that species add to the making of a character."""

from rules.engine.entries import NameList
from rules.engine.errors import RuleError
from rules.engine.fields import Option
from rules.engine.prompts import Choose, Roll, Steps
from rules.engine.rulebook import per_rulebook
from rules.games.classic.rules import ClassicTale, Rules
from rules.games.classic.sheet import ClassicSheet
from rules.games.classic.skills.learning import gain_skill
from rules.games.classic.species.kinds import Species
from rules.games.classic.species.mutations import pick_mutations
from rules.games.classic.species.traits import granted_skills, species_of, trait_name

NPC_HUMAN_WEIGHT = 3
"""How many times likelier an NPC is to be human than to be of all other species together."""


def playable_species(rules: Rules) -> list[Species]:
    return [species for species in rules.all(Species) if species.human or rules.options.non_humans]


def choose_species(tale: ClassicTale) -> Steps[Species]:
    """Sets the species and its age of maturity. An NPC's order may name a `species`."""
    rules = tale.rules
    offered = playable_species(rules)
    if not offered:
        raise RuleError("These rules leave no species to play.")
    slug = yield from Choose(
        "species",
        "Species",
        _options(rules),
        text="Your species sets the dice for your characteristics, your traits and how you age.",
        favoured=[tale.order["species"]] if "species" in tale.order else _mostly_human(offered),
    )
    species = rules.get(Species, slug)
    tale.sheet.heritage.species = slug
    tale.sheet.age = species.maturity
    if not species.human:
        tale.tell(f"Species: {species.name}, coming of age at {species.maturity}.")
    return species


def _mostly_human(offered: list[Species]) -> list[str]:
    humans = [species.slug for species in offered if species.human]
    others = [species.slug for species in offered if not species.human]
    return humans * max(NPC_HUMAN_WEIGHT * len(others), 1) + others


@per_rulebook
def _options(rules: Rules) -> list[Option]:
    return [Option(each.slug, each.name, _hint(rules, each)) for each in playable_species(rules)]


def _hint(rules: Rules, species: Species) -> str:
    traits = ", ".join(trait_name(rules, row) for row in species.traits)
    return f"{species.description} Traits: {traits}." if traits else species.description


def finish_species(tale: ClassicTale) -> Steps[None]:
    """Height and weight, the skills had from birth, and mutations where they are allowed."""
    heritage = tale.sheet.heritage
    species = tale.rules.get(Species, heritage.species)
    if species.height:
        heritage.height = yield from Roll("species/height", "Height in cm", species.height)
    if species.weight:
        heritage.weight = yield from Roll("species/weight", "Weight in kg", species.weight)
    for skill in granted_skills(tale.rules, tale.sheet):
        yield from gain_skill(tale, f"species/skill/{skill}", skill, level=0)
    if tale.rules.options.mutations:
        yield from pick_mutations(tale)


def names_for(rules: Rules, sheet: ClassicSheet) -> NameList:
    species = species_of(rules, sheet) or rules.get(Species, ClassicSheet().heritage.species)
    fantasy = species.fantasy_names if rules.options.fantasy_rules else None
    return rules.get(NameList, fantasy or species.names)
