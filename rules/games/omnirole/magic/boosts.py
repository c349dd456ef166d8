from rules.games.omnirole.options import Rules
from rules.games.omnirole.sheet import Boost, OmniSheet


def boosts(rules: Rules, sheet: OmniSheet) -> list[Boost]:
    sacrificed = sheet.magic.sacrificed.items()
    return [Boost("Spent on a spell", slug, -points) for slug, points in sacrificed if points]
