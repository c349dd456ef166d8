from collections.abc import Mapping, Sequence
from typing import Any

from rules.engine.sheet import Editor, Layout, Section
from rules.games.omnirole.options import OmniOptions, Rules
from rules.games.omnirole.sheet import OmniSheet


class OmniLayout(Layout[OmniOptions, OmniSheet]):
    def sections(self, rules: Rules, sheet: OmniSheet) -> Sequence[Section]:
        return []

    def editors(self, rules: Rules, sheet: OmniSheet) -> Mapping[str, Editor]:
        return {}

    def tagline(self, rules: Rules, sheet: OmniSheet) -> str:
        return ""

    def digest(self, rules: Rules, sheet: OmniSheet) -> dict[str, Any]:
        return {"name": sheet.name, "age": sheet.age, "scores": sheet.scores, "skills": {}}
