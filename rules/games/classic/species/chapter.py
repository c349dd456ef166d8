from collections.abc import Sequence

from rules.engine.checks import Modifier
from rules.engine.entries import NameList
from rules.games.classic.chapter import Chapter
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import ClassicSheet
from rules.games.classic.species import traits
from rules.games.classic.species.kinds import Mutation, Species, SpeciesType, Subtype, Trait


class SpeciesChapter(Chapter):
    kinds = (Species, SpeciesType, Subtype, Trait, Mutation, NameList)

    def standing_modifiers(
        self, rules: Rules, sheet: ClassicSheet, skill: str | None, characteristic: str | None
    ) -> Sequence[Modifier]:
        return traits.skill_modifiers(rules, sheet, skill)
