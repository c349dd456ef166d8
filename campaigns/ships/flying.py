"""Fuel, courses, transits and jumps."""

from math import ceil
from typing import Any

from campaigns.atlas import whereabouts
from campaigns.atlas.models import World
from campaigns.models import Seat
from campaigns.ships import carrying, dues
from campaigns.ships.aboard import Aboard, rounded
from campaigns.ships.models import Bill
from rules.engine import hexes
from rules.engine.checks import Check
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Values, read_answer
from rules.engine.time import DAY, counted, span
from rules.engine.voyages import Affair, FuelSource, Leap

HEADINGS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
"""The six ways out of a hex, clockwise from the top, as steps across and along a slanted row."""


def roughly(seconds: float) -> str:
    return span(rounded(seconds))


def fuel_source(aboard: Aboard, slug: str) -> FuelSource:
    aboard.require_world()
    for source in aboard.voyages.fuel_sources(aboard.rules, aboard.craft, aboard.port):
        if source.slug == slug and not source.barred:
            return source
    raise RuleError("That fuel cannot be had here.")


def refuel(aboard: Aboard, slug: str, tons: int, dice: Dice) -> None:
    ship, source = aboard.ship, fuel_source(aboard, slug)
    if tons > (room := max(aboard.craft.tank - ship.fuel, 0)):
        raise RuleError(f"The tanks have room for {counted(room, 'ton')}.")
    ship.fuel += tons
    ship.unrefined += 0 if source.refined else tons
    what = f"took on {counted(tons, 'ton')} of fuel ({source.name.lower()})"
    if source.price:
        aboard.enter(-tons * source.price, what)
    else:
        aboard.tell(f"{ship} {what}.")
    seconds = aboard.voyages.fuelling_time(aboard.rules, slug, tons, dice)
    aboard.pass_time(seconds, f"{ship} gathers fuel: {span(seconds)}", dice)


def refining_time(aboard: Aboard) -> float:
    if not aboard.craft.refines:
        raise RuleError(f"{aboard.ship} has no fuel processors.")
    if not aboard.ship.unrefined:
        raise RuleError("There is no unrefined fuel in the tanks.")
    return aboard.ship.unrefined * DAY / aboard.craft.refines


def refine(aboard: Aboard, dice: Dice) -> None:
    seconds, aboard.ship.unrefined = refining_time(aboard), 0
    aboard.pass_time(seconds, f"{aboard.ship} refines its fuel: {roughly(seconds)}", dice)


def fly(aboard: Aboard, kilometres: int, dice: Dice) -> None:
    seconds = aboard.voyages.transit(aboard.rules, aboard.craft.thrust, kilometres)
    aboard.pass_time(seconds, f"{aboard.ship} flies {kilometres:,} km: {roughly(seconds)}", dice)


def set_course(aboard: Aboard, world_id: int) -> None:
    if not any(world.pk == world_id for _, world in aboard.in_range):
        raise RuleError(f"That world is beyond the range of {aboard.ship}.")
    if world_id != aboard.ship.bound_for_id:
        aboard.ship.bound_for_id, aboard.ship.plotted = world_id, None


def plotting(aboard: Aboard, by: Seat, modifier: int) -> Check:
    parsecs, _ = aboard.require_course()
    return aboard.voyages.plot(aboard.rules, by.character.sheet(), parsecs, modifier)


def plot(aboard: Aboard, by: Seat, modifier: int, dice: Dice) -> None:
    check, (_, world) = plotting(aboard, by, modifier), aboard.require_course()
    result = check.roll(dice)
    aboard.ship.plotted, aboard.ship.plot_is_good = aboard.now, result.outcome.success
    line = "The plot is sound." if result.outcome.success else "Plot again, or the ship misjumps."
    aboard.log(f"Plot a jump to {world}", check, result, [line], by)


def tape_price(aboard: Aboard) -> int:
    parsecs, world = aboard.require_course()
    voyages = aboard.voyages
    return voyages.tape_price(aboard.rules, aboard.port, voyages.port(world.value), parsecs)


def buy_tape(aboard: Aboard) -> None:
    aboard.enter(-tape_price(aboard), f"bought a course tape to {aboard.require_course()[1]}")
    aboard.ship.plotted, aboard.ship.plot_is_good = aboard.now, True


def plot_months(aboard: Aboard) -> int:
    """How stale the plot is."""
    if aboard.ship.plotted is None:
        return 0
    return max(int((aboard.now - aboard.ship.plotted) // (aboard.almanac.year // 12)), 0)


def leap_of(aboard: Aboard, hasty: bool) -> Leap:
    """Refuses a jump that cannot be made."""
    ship, (parsecs, _) = aboard.ship, aboard.require_course()
    aboard.require_peace()
    if not aboard.craft.can_jump:
        raise RuleError(f"{ship} is too badly damaged to jump.")
    if ship.plotted is None:
        raise RuleError("Plot the jump, or buy a course tape, first.")
    if ship.fuel < (needed := parsecs * aboard.craft.fuel_per_parsec):
        raise RuleError(f"The jump burns {counted(needed, 'ton')}, and {ship} has {ship.fuel:,}.")
    return Leap(
        parsecs=parsecs,
        plot_is_good=ship.plot_is_good,
        plot_months=plot_months(aboard),
        unrefined=ship.unrefined > 0,
        hasty=hasty and aboard.world is not None,
        damage=ship.damage,
    )


def jumping(aboard: Aboard, by: Seat, hasty: bool, modifier: int) -> Check:
    voyages, rules = aboard.voyages, aboard.rules
    firing = voyages.fire(rules, by.character.sheet(), modifier)
    return voyages.jump(rules, leap_of(aboard, hasty), firing)


def flung(start: str, heading: int, parsecs: int, columns: int, rows: int) -> str:
    """Where a misjump ends. The edge of the map stops it."""
    (column, row), (across, along) = hexes.position(start), HEADINGS[heading - 1]
    for _ in range(parsecs):
        next_column = column + across
        next_row = row + along + (next_column + 1) // 2 - (column + 1) // 2
        if not (1 <= next_column <= columns and 1 <= next_row <= rows):
            break
        column, row = next_column, next_row
    return hexes.hex_at(column, row)


def jump(aboard: Aboard, by: Seat, hasty: bool, modifier: int, dice: Dice) -> None:
    ship, voyages, rules, craft = aboard.ship, aboard.voyages, aboard.rules, aboard.craft
    leap, (parsecs, bound_for) = leap_of(aboard, hasty), aboard.require_course()
    firing = voyages.fire(rules, by.character.sheet(), modifier)
    fired = firing.roll(dice)
    check = voyages.jump(rules, leap, fired)
    result = check.roll(dice)
    emergence = voyages.emerge(rules, ship.design, leap, result, dice)
    aboard.log("Fire the jump drive", firing, fired, [], by)
    aboard.log(f"{ship} jumps for {bound_for}", check, result, emergence.lines)

    for_power = ceil(emergence.weeks * craft.fuel_per_week)
    burned = min(parsecs * craft.fuel_per_parsec + for_power, ship.fuel)
    ship.fuel, ship.unrefined = ship.fuel - burned, max(ship.unrefined - burned, 0)
    ship.damage, ship.berthed = emergence.damage, None
    world, hex_ = _astray(aboard, *emergence.astray) if emergence.astray else (bound_for, "")
    passed = [aboard.world if not leap.hasty else None, world]
    seconds = emergence.seconds + sum(
        voyages.to_jump_point(rules, craft, voyages.port(each.value)) for each in passed if each
    )
    goal = world or f"empty space at {hex_}"
    aboard.pass_time(seconds, f"{ship} reaches {goal}: {roughly(seconds)}", dice)
    make_port(aboard, world, hex_)
    if world:
        _arrive(aboard, dice)


def _astray(aboard: Aboard, heading: int, parsecs: int) -> tuple[World | None, str]:
    anchor = aboard.ship.world
    assert anchor
    chart = anchor.chart
    hex_ = flung(aboard.ship.adrift or anchor.hex, heading, parsecs, chart.columns, chart.rows)
    world = aboard.campaign.worlds.kept().filter(chart=chart, hex=hex_).first()
    return world, "" if world else hex_


def make_port(aboard: Aboard, world: World | None, adrift: str = "") -> None:
    """Begin a new call. The company goes with its ship, and the old dealers are left behind."""
    ship = aboard.ship
    if world or adrift:
        whereabouts.set_here(aboard.campaign, world)
    ship.world, ship.adrift = world or ship.world, adrift
    ship.call, ship.bound_for, ship.plotted = ship.call + 1, None, None
    ship.berthed = aboard.now if world else None
    ship.traffic.all().delete()
    ship.dealers.filter(month__lt=aboard.almanac.months_by(aboard.now)).delete()
    if world:
        dues.owe(ship, Bill.Sort.BERTHING, aboard.voyages.berthing(aboard.rules, aboard.port, 0))


def _arrive(aboard: Aboard, dice: Dice) -> None:
    if (affair := aboard.voyages.on_arrival) and aboard.port.peopled:
        conduct(aboard, affair, None, read_answer(affair.fields(aboard.rules), {}), dice)
    carrying.deliver(aboard, dice)


def affair_check(
    aboard: Aboard, affair: Affair[Any, Any], by: Seat | None, values: Values
) -> Check:
    if affair.ashore:
        aboard.require_world()
    return affair.check(aboard.rules, by.character.sheet() if by else None, aboard.port, values)


def conduct(
    aboard: Aboard, affair: Affair[Any, Any], by: Seat | None, values: Values, dice: Dice
) -> None:
    check = affair_check(aboard, affair, by, values)
    result = check.roll(dice)
    upshot = affair.upshot(aboard.rules, values, result, dice)
    place = f" on {aboard.world}" if affair.ashore else ""
    aboard.log(affair.title + place, check, result, upshot.lines, by)
    dues.owe(aboard.ship, Bill.Sort.FINES, upshot.fine)
