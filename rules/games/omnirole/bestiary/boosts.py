from collections.abc import Iterable

from rules.games.omnirole.options import Rules
from rules.games.omnirole.sheet import Boost, OmniSheet


def boosts(rules: Rules, sheet: OmniSheet) -> Iterable[Boost]:
    if levels := sheet.creature.magic_resistance:
        yield Boost("Its nature", "magic-resistance", levels)
