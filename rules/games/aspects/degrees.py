"""Reading a total as a degree of effect."""

from rules.engine.entries import band_for
from rules.engine.errors import RuleError
from rules.games.aspects.kinds import Degree, DiceMechanic
from rules.games.aspects.options import Rules


def degree_of_total(rules: Rules, mechanic: DiceMechanic, total: int) -> Degree:
    for degree in rules.all(Degree):
        if degree.short_by == mechanic.success_number - total:
            return degree
    return degree_of_sigma(rules, band_for(mechanic.bands, total).sigma)


def degree_of_sigma(rules: Rules, sigma: int) -> Degree:
    """The nearest degree. Of two that share a σ, it is the one that is no narrow miss."""
    if not (degrees := rules.all(Degree)):
        raise RuleError("These rules hide every degree of effect, so no check can be read.")
    return min(degrees, key=lambda each: (abs(each.sigma - sigma), each.short_by is not None))


def show_sigma(sigma: int) -> str:
    return str(sigma).replace("-", "−")
