from collections.abc import Iterable

from rules.games.omnirole.options import Rules
from rules.games.omnirole.powers import fittings
from rules.games.omnirole.powers.fittings import Had
from rules.games.omnirole.powers.kinds import Implant
from rules.games.omnirole.sheet import Boost, OmniSheet


def implants(rules: Rules, sheet: OmniSheet) -> list[Had[Implant]]:
    return fittings.had(rules, Implant, sheet.powers.implants)


def boosts(rules: Rules, sheet: OmniSheet) -> Iterable[Boost]:
    return fittings.boosts(rules, sheet, implants(rules, sheet)) if sheet.powers.implants else ()
