from collections.abc import Mapping, Sequence

from rules.engine.checks import Modifier
from rules.engine.sheet import Editor, Section
from rules.games.classic.chapter import Chapter
from rules.games.classic.rules import ClassicProcedure, Rules
from rules.games.classic.sheet import ClassicSheet
from rules.games.classic.species import section, traits
from rules.games.classic.species.builder import BUILD_SPECIES
from rules.games.classic.species.kinds import Mutation, Species, SpeciesType, Subtype, Trait
from rules.games.classic.species.mutations import GAIN_MUTATION
from rules.games.classic.species.tables import SpeciesCharts, SpeciesSize, SpeciesTable


class SpeciesChapter(Chapter):
    kinds = (
        *(Species, SpeciesType, Subtype, Trait, Mutation),
        *(SpeciesTable, SpeciesSize, SpeciesCharts),
    )
    procedures: Mapping[str, ClassicProcedure] = {
        "build-species": BUILD_SPECIES,
        "gain-mutation": GAIN_MUTATION,
    }

    def sections(self, rules: Rules, sheet: ClassicSheet) -> Sequence[Section]:
        return [section.section(rules, sheet)]

    def editors(self, rules: Rules, sheet: ClassicSheet) -> Mapping[str, Editor]:
        return {section.SLUG: section.editor(rules, sheet)}

    def standing_modifiers(
        self, rules: Rules, sheet: ClassicSheet, skill: str | None, characteristic: str | None
    ) -> Sequence[Modifier]:
        return traits.skill_modifiers(rules, sheet, skill)
