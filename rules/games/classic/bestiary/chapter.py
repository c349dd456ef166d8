from collections.abc import Mapping, Sequence

from rules.engine.sheet import Editor, Section
from rules.games.classic.bestiary import section
from rules.games.classic.bestiary.kinds import AnimalCharts, AnimalSubtype, Monster, Terrain
from rules.games.classic.chapter import Chapter
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import ClassicSheet


class BestiaryChapter(Chapter):
    kinds = (Monster, Terrain, AnimalSubtype, AnimalCharts)

    def sections(self, rules: Rules, sheet: ClassicSheet) -> Sequence[Section]:
        return [section.section(rules, sheet.beast)] if sheet.beast else []

    def editors(self, rules: Rules, sheet: ClassicSheet) -> Mapping[str, Editor]:
        return {section.SLUG: section.editor(rules, sheet.beast)} if sheet.beast else {}
