"""A ship's damage between fights."""

from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.time import HOUR, counted
from rules.engine.voyages import Job, Port, Stored
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import CREDIT
from rules.games.classic.shipyard.design import Design
from rules.games.classic.shipyard.kinds import ShipAmmunition
from rules.games.classic.shipyard.vessel import vessel_of
from rules.games.classic.space.damage import Damage, system_name
from rules.games.classic.space.wear import internal_hit
from rules.games.classic.voyages.kinds import ports_that, services, terms


def in_words(rules: Rules, damage: Damage) -> list[str]:
    lost = {"Hull": damage.hull, "Structure": damage.structure, "Armour": damage.armour}
    hits, spent = sorted(damage.hits.items()), sorted(damage.spent.items())
    return [
        *(f"{name} −{points}" for name, points in lost.items() if points),
        *(f"{system_name(system)}: {counted(count, 'hit')}" for system, count in hits if count),
        *(f"{rules.name(ShipAmmunition, slug)}: {count} spent" for slug, count in spent if count),
    ]


def repairs(rules: Rules, damage: Damage, port: Port) -> Job:
    if not in_words(rules, damage):
        raise RuleError("There is nothing to mend.")
    if not services(rules, port).repairs:
        raise RuleError(f"There is no repair yard here. {ports_that(rules, lambda p: p.repairs)}")
    rates = terms(rules)
    tons = damage.hull + damage.structure + damage.armour + sum(damage.hits.values())
    rounds = sum(rules.get(ShipAmmunition, slug).price * n for slug, n in damage.spent.items())
    return Job((tons * rates.repair_supplies + rounds) * CREDIT, tons * rates.repair_hours * HOUR)


def strike(rules: Rules, design: Stored, stored: Stored, dice: Dice) -> tuple[Stored, str]:
    """The damage after one internal hit, and what the hit did."""
    damage = Damage.model_validate(stored)
    told = internal_hit(rules, vessel_of(rules, Design.model_validate(design)), damage, dice)
    return damage.model_dump(mode="json", exclude_defaults=True), told
