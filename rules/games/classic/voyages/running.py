"""The `Voyages` protocol for Classic."""

from collections.abc import Mapping, Sequence
from math import ceil, floor

from rules.engine.checks import Check, Modifier, Result
from rules.engine.dice import Dice
from rules.engine.entries import band_for
from rules.engine.errors import RuleError
from rules.engine.fields import Field, Number, Option
from rules.engine.time import DAY, HOUR, counted
from rules.engine.voyages import (
    Craft,
    Emergence,
    Fare,
    FuelSource,
    Job,
    Leap,
    Loan,
    Port,
    Position,
    Stored,
    Upkeep,
    Voyages,
)
from rules.games.classic.lifepath.kinds import Benefit
from rules.games.classic.options import ClassicOptions
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import CREDIT, ClassicSheet
from rules.games.classic.shipyard.design import Design
from rules.games.classic.shipyard.vessel import vessel_of
from rules.games.classic.skills.kinds import Skill
from rules.games.classic.skills.levels import UNTRAINED, level, specialities, written
from rules.games.classic.space.damage import Damage
from rules.games.classic.throws import TARGET
from rules.games.classic.voyages import carriage, harm, jumps
from rules.games.classic.voyages.affairs import Notice, Papers, Plea, Sentencing, ShipboardTask
from rules.games.classic.voyages.carriage import Crew
from rules.games.classic.voyages.kinds import KINDS, CrewPosition, ports_that, services, terms
from rules.games.classic.voyages.throws import attempt
from rules.games.classic.worlds import World

MONTHS = 12
SKIMMING = "gas-giant"


def _share_of(amount: int, parts: int) -> int:
    """Rounded up."""
    return -(-amount // parts)


class ClassicVoyages(Voyages[ClassicOptions, ClassicSheet]):
    kinds = KINDS
    on_arrival = Notice()
    affairs = (ShipboardTask(), Notice(), Papers(), Plea(), Sentencing())
    encounters = "starship"
    first_ship = "merchant-trader"
    plotter = "navigator"
    jumper = "engineer"

    def proofread(self, design: Stored, damage: Stored) -> None:
        Design.model_validate(design)
        Damage.model_validate(damage)

    def craft(self, rules: Rules, design: Stored, damage: Stored) -> Craft:
        taken = Damage.model_validate(damage)
        vessel = vessel_of(rules, Design.model_validate(design))
        return Craft(
            tons=vessel.tons,
            price=vessel.price * CREDIT,
            jump=vessel.jump,
            thrust=taken.thrust(vessel.thrust),
            tank=ceil(vessel.fuel),
            fuel_per_parsec=ceil(vessel.engineering.fuel_per_parsec),
            fuel_per_week=ceil(vessel.engineering.fuel_per_week),
            plant_upkeep=vessel.engineering.plant_upkeep * CREDIT,
            hold=max(floor(vessel.cargo), 0),
            staterooms=vessel.staterooms,
            berths=vessel.low_berths,
            armed=bool(vessel.bays) or any(turret.weapons for turret in vessel.turrets),
            scoops=vessel.has_scoops,
            refines=vessel.fuel_processed,
            can_jump=taken.can_jump and taken.structure < max(vessel.structure, 1),
            comforts=vessel.design.count("luxuries"),
        )

    def port(self, world: World) -> Port:
        return Port(
            name=world.label,
            starport=world.starport or "X",
            size=world.size or 0,
            law=world.law_level or 0,
            tech=world.tech_level or 0,
            peopled=bool(world.population),
            water=bool(world.hydrographics),
            gas_giant=bool(world.gas_giants),
            codes=world.trade_codes,
        )

    def harm(self, rules: Rules, damage: Stored) -> Sequence[str]:
        return harm.in_words(rules, Damage.model_validate(damage))

    def repairs(self, rules: Rules, damage: Stored, port: Port) -> Job:
        return harm.repairs(rules, Damage.model_validate(damage), port)

    def positions(self, rules: Rules) -> Sequence[Position]:
        return [Position(p.slug, p.name, p.salary * CREDIT) for p in rules.all(CrewPosition)]

    def fitness(self, rules: Rules, position: str, sheet: ClassicSheet) -> str:
        entry = rules.find(CrewPosition, position)
        if entry is None or entry.skill is None:
            return ""
        if (held := level(rules, sheet, entry.skill)) is None:
            return f"Untrained in {rules.name(Skill, entry.skill)}"
        # A cascade's name would hide that a bay's gunner may know nothing of turrets.
        taken = [
            each.slug for each in specialities(rules, entry.skill) if each.slug in sheet.skills
        ]
        named = [written(rules, slug, sheet.skills[slug]) for slug in taken]
        return ", ".join(named) or written(rules, entry.skill, held)

    def aptitude(self, rules: Rules, position: str, sheet: ClassicSheet) -> int:
        entry = rules.find(CrewPosition, position)
        held = level(rules, sheet, entry.skill) if entry and entry.skill else None
        return UNTRAINED if held is None else held

    def share(self, rules: Rules) -> tuple[str, int]:
        return rules.name(Benefit, "ship-share"), terms(rules).share * CREDIT

    def loan(self, rules: Rules, principal: int) -> Loan:
        rates = terms(rules)
        return Loan(_share_of(principal, rates.instalment_divisor), rates.instalments)

    def upkeep(self, rules: Rules, craft: Craft) -> Upkeep:
        rates = terms(rules)
        supplies = craft.staterooms * rates.stateroom_upkeep + craft.berths * rates.berth_upkeep
        maintenance = _share_of(craft.price, rates.maintenance_divisor * MONTHS)
        return Upkeep(supplies * CREDIT + craft.plant_upkeep, maintenance)

    def maintenance_barred(self, rules: Rules, port: Port) -> str:
        if services(rules, port).maintains:
            return ""
        return f"Maintenance needs a port with a yard. {ports_that(rules, lambda p: p.maintains)}"

    def wear(
        self, rules: Rules, design: Stored, damage: Stored, skipped: int, dice: Dice
    ) -> tuple[Stored, list[str]]:
        total = dice.roll(6) + dice.roll(6) + skipped
        told = f"With {counted(skipped, 'month')} of maintenance skipped, the throw is {total}"
        if total < TARGET:
            return damage, [f"{told}: nothing fails."]
        lines = [f"{told}: something gives way."]
        for _ in range(band_for(terms(rules).degradation, dice.roll(6)).hits):
            damage, hit = harm.strike(rules, design, damage, dice)
            lines.append(hit)
        return damage, lines

    def berthing(self, rules: Rules, port: Port, seconds: float) -> int:
        rates = terms(rules)
        further = max(ceil(seconds / DAY) - rates.berthing_days, 0)
        fee = (rates.berthing + further * rates.berthing_daily) * CREDIT
        return fee if services(rules, port).charges else 0

    def fuel_sources(self, rules: Rules, craft: Craft, port: Port) -> Sequence[FuelSource]:
        rates, best = terms(rules), services(rules, port).fuel
        sources = []
        for slug, price, sold in (
            ("refined", rates.refined_fuel, best == "refined"),
            ("unrefined", rates.unrefined_fuel, best != "none"),
        ):
            name, refined, barred = slug.capitalize(), slug == "refined", "" if sold else "not sold"
            ferried = (price + rates.ferrying) * CREDIT
            sources += [
                FuelSource(slug, name, price * CREDIT, refined, barred),
                FuelSource(f"{slug}-ferried", f"{name}, ferried out", ferried, refined, barred),
            ]
        unskimmable = "" if craft.scoops else "no scoops"
        return [
            *sources,
            FuelSource(
                "water", "Pumped from open water", 0, barred="" if port.water else "none here"
            ),
            FuelSource(
                SKIMMING,
                "Skimmed from a gas giant",
                0,
                barred=unskimmable if port.gas_giant else "none here",
            ),
        ]

    def fuelling_time(self, rules: Rules, source: str, tons: int, dice: Dice) -> float:
        passes = ceil(tons / terms(rules).skimmed_tons) if source == SKIMMING else 0
        return sum(dice.roll(6) for _ in range(passes)) * HOUR

    def fares(self, rules: Rules) -> Sequence[Fare]:
        return carriage.fares(rules)

    def traffic(self, rules: Rules, port: Port, dice: Dice) -> dict[str, int]:
        return carriage.traffic(rules, port, dice)

    def traffic_lasts(self, rules: Rules) -> float:
        return terms(rules).traffic_days * DAY

    def spare_staterooms(self, craft: Craft, crew: int) -> int:
        return max(craft.staterooms - ceil(crew / 2), 0)

    def carriage_barred(
        self, rules: Rules, craft: Craft, crew: Crew, aboard: Mapping[str, int], pool: str
    ) -> str:
        return carriage.barred(rules, craft, crew, aboard, pool)

    def disembark(
        self, rules: Rules, crew: Crew, leaving: Mapping[str, int], dice: Dice
    ) -> list[str]:
        return carriage.revive(rules, crew, leaving.get("low", 0), dice)

    def charter_length(self, rules: Rules, craft: Craft) -> Field:
        rates = terms(rules)
        if craft.jump:
            return Number("length", f"Blocks of {rates.charter_days} days", 1, 100, default=1)
        least = rates.charter_least_hours
        return Number("length", "Hours", least, least + 10_000, default=least)

    def charter(self, rules: Rules, craft: Craft, staterooms: int, length: int) -> Job:
        rates = terms(rules)
        if not craft.jump:
            return Job(craft.tons * rates.charter_ton_hour * length * CREDIT, length * HOUR)
        block = (
            craft.hold * rates.charter_ton
            + staterooms * rates.charter_stateroom
            + craft.berths * rates.charter_berth
        )
        return Job(block * length * CREDIT, length * rates.charter_days * DAY)

    def distances(self, rules: Rules) -> Sequence[Option]:
        return [
            Option(str(row.km), f"{row.km:,} km" + (f": {row.example}" if row.example else ""))
            for row in jumps.transit_table(rules).distances
        ]

    def transit(self, rules: Rules, thrust: int, kilometres: int) -> float:
        if not thrust:
            raise RuleError("A ship with no thrust goes nowhere in normal space.")
        return jumps.transit(rules, thrust, kilometres)

    def to_jump_point(self, rules: Rules, craft: Craft, port: Port) -> float:
        table = jumps.transit_table(rules)
        kilometres = port.size * table.jump_point or table.least_jump_point
        return jumps.transit(rules, craft.thrust, kilometres) if craft.thrust else 0

    def tape_price(self, rules: Rules, port: Port, to: Port, parsecs: int) -> int:
        if not services(rules, port).sells_tapes:
            raise RuleError("No course tapes are sold here.")
        if not to.peopled:
            raise RuleError(f"Nobody lives on {to.name}, so there is no course tape for it.")
        return terms(rules).course_tape * parsecs * CREDIT

    def plot(self, rules: Rules, sheet: ClassicSheet, parsecs: int, modifier: int) -> Check:
        return attempt(
            rules,
            sheet,
            "navigation",
            ["education"],
            Modifier(f"Jump-{parsecs}", -parsecs),
            difficulty="easy",
            time_frame="kiloseconds",
            modifier=modifier,
        )

    def fire(self, rules: Rules, sheet: ClassicSheet, modifier: int) -> Check:
        return attempt(rules, sheet, "engineering", ["education"], modifier=modifier)

    def jump(self, rules: Rules, leap: Leap, firing: Check | Result) -> Check:
        return jumps.jump(rules, leap, firing)

    def emerge(
        self, rules: Rules, design: Stored, leap: Leap, result: Result, dice: Dice
    ) -> Emergence:
        return jumps.emerge(rules, design, leap, result, dice)
