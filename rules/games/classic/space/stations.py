"""Who stands where, and what anyone aboard can do."""

from collections.abc import Iterator, Sequence

from rules.engine.checks import Check, Modifier, Result
from rules.engine.dice import Dice
from rules.engine.fields import Choice, Field, Number, Option, Text
from rules.engine.time import counted
from rules.games.classic import tasks
from rules.games.classic.skills.kinds import Difficulty, Skill
from rules.games.classic.skills.levels import level, suits_setting
from rules.games.classic.space.damage import DESTROYED, system_name
from rules.games.classic.space.hits import stage_of
from rules.games.classic.space.kinds import Station, on_scale
from rules.games.classic.space.orders import MINOR, PILOT, SIGNIFICANT, Hand, Order
from rules.games.classic.space.ship import Deed, Fighter, Ship
from rules.games.classic.throws import effect_of, succeeded

PASSENGER, ENGINEER = "passenger", "drive-engineer"
DRIVES = ("m-drive", "j-drive", "power-plant")
AUTO_REPAIR_DM = 1


def stations_of(ship: Ship) -> list[Station]:
    """A ship has gunners only for what it mounts, or for its screens."""
    sorts = {f"{mount.sort}-gunner" for mount in ship.mounts}
    sorts |= {"turret-gunner"} if ship.vessel.screens else set()
    every = sorted(ship.rules.all(Station), key=lambda station: station.order)
    return [each for each in every if not each.slug.endswith("-gunner") or each.slug in sorts]


def _taken(ship: Ship) -> set[str]:
    return {each.station for each in ship.people}


def embark(ship: Ship, person: Fighter, posts: Sequence[str] = ()) -> None:
    """At the station for their post or, failing that, the empty one that they are best at.

    A ship needs a pilot before anything else, and has room for only one.
    """
    person.aboard, person.station = ship.key, ""
    taken = _taken(ship)
    stations = [s for s in stations_of(ship) if s.slug != PILOT or PILOT not in taken]
    posted = [s for s in stations if set(s.posts) & set(posts)]

    def skill(station: Station) -> int:
        held = level(ship.rules, person.sheet, station.skill) if station.skill else None
        return -1 if held is None else held

    empty = [s for s in stations if s.slug not in taken and skill(s) >= 0]
    best = max(posted or empty, key=lambda s: (s.slug == PILOT, skill(s)), default=None)
    person.station = best.slug if best else PASSENGER


def change_positions(hand: Hand) -> Iterator[Order]:
    """Before the first round, it costs nothing."""
    ship, person = hand.ship, hand.fighter
    flown = "There is a pilot already." * (PILOT in _taken(ship))
    places = [
        Option(each.slug, each.name, each.description, barred=flown * (each.slug == PILOT))
        for each in stations_of(ship)
        if each.slug != person.station
    ]

    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        person.station = deed.values["station"]
        ship.battle.tell(f"{person.name}’s station: {ship.rules.name(Station, person.station)}.")

    if not hand.nameless:
        usual = next((place.value for place in places if not place.barred), "")
        setting_up = not ship.battle.round
        yield Order(
            resolve,
            fields=[Choice("station", "Station", places, default=usual)],
            cost=0 if setting_up else None,
            any_time=setting_up,
        )


def plain(hand: Hand) -> Iterator[Order]:
    """An action that changes nothing in the tracker. Any check is the table's to interpret."""
    yield Order(lambda *_: None, check=hand.throw if hand.action.skill else None)


def personal_action(hand: Hand) -> Iterator[Order]:
    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        deed.battle.tell(deed.values["what"] or "It takes a moment.")

    if not hand.nameless:
        yield Order(resolve, fields=[Text("what", "What you do, in up to 200 characters", 200)])


def miscellaneous(hand: Hand) -> Iterator[Order]:
    rules = hand.ship.rules
    skills = [
        Option(each.slug, each.name)
        for each in rules.all(Skill)
        if suits_setting(rules, each) and not (each.specialities or each.eases_untrained)
    ]
    ladder = [Option(each.slug, each.name) for each in rules.all(Difficulty)]
    if not (skills and ladder):
        return
    usual = next((each for each in ladder if each.value == "average"), ladder[0])
    fields = [
        Choice.among("skill", "Skill", skills),
        Choice("difficulty", "Difficulty", ladder, default=usual.value),
    ]

    def check(deed: Deed) -> Check:
        return hand.throw(deed, skill=deed.values["skill"], difficulty=deed.values["difficulty"])

    for cost, label in ((SIGNIFICANT, "Another check"), (MINOR, "A quick check")):
        yield Order(
            lambda *_: None, variant=str(cost), label=label, fields=fields, check=check, cost=cost
        )


def _mendable(ship: Ship, *, drives_only: bool) -> list[Option]:
    """A manoeuvre drive's third hit only disables it. Anything else is then past mending."""
    return [
        Option(system, stage_of(ship.rules, system, count))
        for system, count in ship.felt.hits.items()
        if (count < DESTROYED or system == "m-drive") and (system in DRIVES or not drives_only)
    ]


def repair(hand: Hand) -> Iterator[Order]:
    ship, state, design = hand.ship, hand.ship.state, hand.ship.vessel.design
    drones = any(row.hangar == "repair-drones" for row in design.hangars)
    spare = design.level("auto-repair") * drones - state.turn.auto_repairs

    def mend(deed: Deed, result: Result | None, dice: Dice) -> None:
        system = deed.values["system"]
        state.turn.auto_repairs += deed.values.get("drones", 0)
        if succeeded(result):
            count = min(on_scale(ship.rules, "repairs", effect_of(result)), ship.hits(system))
            state.patched[system] = state.patched.get(system, 0) + count
            state.leak *= bool(ship.hits("fuel"))
            ship.tell(f"{counted(count, 'hit')} patched on {ship.name}: {system_name(system)}.")

    def by_drones(deed: Deed, result: Result | None, dice: Dice) -> None:
        state.turn.auto_repairs += 1
        mend(deed, result, dice)

    def unattended(deed: Deed) -> Check:
        program = Modifier("Auto-Repair", AUTO_REPAIR_DM)
        return tasks.throw(ship.rules, [program, Modifier("Other DM", deed.values["modifier"])])

    def fields(systems: list[Option]) -> list[Field]:
        return [Choice.among("system", "System", systems)]

    if hand.at_station:
        systems = _mendable(ship, drives_only=hand.fighter.station == ENGINEER)
        aid = [Number("drones", f"The drones’ help, of {spare}", 0, spare)] if spare > 0 else []
        yield Order(
            mend,
            fields=[*fields(systems), *aid],
            check=lambda deed: hand.throw(deed, Modifier("Drones", deed.values.get("drones", 0))),
            barred="" if systems else "Nothing here can be mended.",
        )
    if spare > 0 and (systems := _mendable(ship, drives_only=False)):
        yield Order(
            by_drones,
            variant="drones",
            label="Send the repair drones",
            fields=fields(systems),
            check=unattended,
            cost=0,
            automatic=True,
        )
