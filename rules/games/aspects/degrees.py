"""Reading a total as a degree of effect."""

from rules.engine.entries import band_for
from rules.engine.errors import RuleError
from rules.engine.rulebook import per_rulebook
from rules.engine.wording import numeral
from rules.games.aspects.kinds import Degree, DiceMechanic
from rules.games.aspects.options import Rules


def degree_of_total(rules: Rules, mechanic: DiceMechanic, total: int) -> Degree:
    for degree in rules.all(Degree):
        if degree.short_by == mechanic.success_number - total:
            return degree
    return degree_of_sigma(rules, band_for(mechanic.bands, total).sigma)


@per_rulebook
def _plain_degrees(rules: Rules) -> dict[int, Degree]:
    return {each.sigma: each for each in reversed(rules.all(Degree)) if each.short_by is None}


def degree_of_sigma(rules: Rules, sigma: int) -> Degree:
    """The nearest degree. Of two that share a σ, it is the one that is no narrow miss."""
    if exact := _plain_degrees(rules).get(sigma):
        return exact
    if not (degrees := rules.all(Degree)):
        raise RuleError("These rules hide every degree of effect, so no check can be read.")
    return min(degrees, key=lambda each: (abs(each.sigma - sigma), each.short_by is not None))


def show_sigma(sigma: int) -> str:
    return numeral(sigma)
