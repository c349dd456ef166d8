from collections.abc import Mapping, Sequence
from typing import Any

from rules.engine.sheet import Editor, Layout, Section
from rules.games.universe.options import Rules, UniverseOptions
from rules.games.universe.sheet import UniverseSheet


class UniverseLayout(Layout[UniverseOptions, UniverseSheet]):
    def sections(self, rules: Rules, sheet: UniverseSheet) -> Sequence[Section]:
        return ()

    def editors(self, rules: Rules, sheet: UniverseSheet) -> Mapping[str, Editor]:
        return {}

    def tagline(self, rules: Rules, sheet: UniverseSheet) -> str:
        return ""

    def digest(self, rules: Rules, sheet: UniverseSheet) -> dict[str, Any]:
        return {}
