"""What race and implants make of a body: its armour, and how much of it is still flesh."""

from dataclasses import dataclass
from math import prod

from rules.games.omnirole.options import Rules
from rules.games.omnirole.powers import limits
from rules.games.omnirole.powers.boosts import implants
from rules.games.omnirole.powers.fittings import Had
from rules.games.omnirole.powers.kinds import Fitting, Implant
from rules.games.omnirole.prices import half_up
from rules.games.omnirole.races.boosts import traits
from rules.games.omnirole.sheet import OmniSheet

WHOLE = 100
STRESSED_BELOW = 75


@dataclass(frozen=True, slots=True)
class Protection:
    """`times` multiplies a small creature's damage from full-sized weapons, before armour."""

    armor: int = 0
    defense: int = 0
    times: int = 1


def fitted(rules: Rules, sheet: OmniSheet) -> list[Had[Fitting]]:
    return [*traits(rules, sheet), *implants(rules, sheet)]


def level_of(rules: Rules, sheet: OmniSheet, slug: str) -> int:
    """Of a trait or an implant, or 0 for one that they lack or have switched off."""
    found = (each.row for each in fitted(rules, sheet) if each.entry.slug == slug)
    return max((max(row.level, 1) for row in found if not row.off), default=0)


def _covers(rules: Rules, thing: Had[Fitting], area: str) -> bool:
    return not any(
        limitation.narrow or (limitation.areas and area not in [step.slug for step in steps])
        for limitation, steps in limits.chosen(rules, thing.row)
    )


def protection(
    rules: Rules, sheet: OmniSheet, area: str = "torso", *, laser: bool = False
) -> Protection:
    """`area` is `torso`, `vitals`, `head`, `arms`, `hands`, `legs` or `feet`."""
    things = [each for each in fitted(rules, sheet) if _covers(rules, each, area)]

    def total(does: str) -> int:
        found = (pair for thing in things for pair in thing.effects(does))
        return sum(int(amount) for effect, amount in found if laser or not effect.lasers)

    return Protection(total("armor"), total("defense"), 1 + total("frail"))


def loss(rules: Rules, sheet: OmniSheet, implant: Had[Implant]) -> float:
    entry, form = implant.entry, implant.form
    present = {row.slug for row in sheet.powers.implants.values()}
    if present.intersection(entry.hosts):
        return 0
    lost = form.body if form and form.body is not None else entry.body.at(implant.row.level)
    quality = prod(1 + step.body_percent / 100 for step in limits.steps(rules, implant.row))
    return lost * quality / (2 if entry.halved_by in present else 1)


def body_index(rules: Rules, sheet: OmniSheet) -> float:
    return round(WHOLE - sum(loss(rules, sheet, each) for each in implants(rules, sheet)), 2)


def healing_dm(rules: Rules, sheet: OmniSheet) -> int:
    return half_up(body_index(rules, sheet)) - WHOLE


def stressed(rules: Rules, sheet: OmniSheet) -> bool:
    return body_index(rules, sheet) < STRESSED_BELOW
