"""Picking mutations, in the wizard or later in play."""

from rules.engine.errors import RuleError
from rules.engine.fields import Option
from rules.engine.prompts import Choose, Pick, Steps
from rules.engine.sheet import add_row
from rules.games.classic.rules import ClassicProcedure, ClassicTale, Rules
from rules.games.classic.species.kinds import Mutation
from rules.games.classic.species.state import OwnMutation

MOST_AT_BIRTH = 6
_DESCRIPTIVE = "A mutation changes no roll by itself: agree its effect with the referee."


def mutation_options(rules: Rules) -> list[Option]:
    return [Option(m.slug, m.name, m.description, group=m.group) for m in rules.all(Mutation)]


def pick_mutations(tale: ClassicTale) -> Steps[None]:
    options = mutation_options(tale.rules)
    picked = yield from Pick(
        "species/mutations", "Mutations", options, 0, MOST_AT_BIRTH, text=_DESCRIPTIVE
    )
    for slug in picked:
        _mutate(tale, slug)


def _gain_mutation(tale: ClassicTale) -> Steps[None]:
    held = {row.mutation for row in tale.sheet.heritage.mutations.values()}
    options = [option for option in mutation_options(tale.rules) if option.value not in held]
    if not options:
        raise RuleError("There is no mutation left to gain.")
    slug = yield from Choose("mutation", "Mutation", options, text=_DESCRIPTIVE, rollable=True)
    _mutate(tale, slug)


def _mutate(tale: ClassicTale, slug: str) -> None:
    add_row(tale.sheet.heritage.mutations, OwnMutation(mutation=slug))
    tale.tell(f"Gained a mutation: {tale.rules.name(Mutation, slug)}.")


GAIN_MUTATION = ClassicProcedure("Gain a mutation", _gain_mutation, "changes")
