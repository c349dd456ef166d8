"""Reactions. Each is made against something that waits, and leaves less of it to confirm."""

from collections.abc import Iterator

from rules.engine import notation
from rules.engine.checks import Result
from rules.engine.conflict import Pending
from rules.engine.dice import Dice
from rules.games.classic.shipyard.kinds import ShipWeapon
from rules.games.classic.skills.levels import level
from rules.games.classic.space import boarding, missiles
from rules.games.classic.space.gunnery import mans, mount_dm
from rules.games.classic.space.hits import BLOW, LASERS, Blow
from rules.games.classic.space.orders import Hand, Order, revise, run_of
from rules.games.classic.space.ship import Deed, Mount, Ship
from rules.games.classic.space.state import Flight
from rules.games.classic.throws import Task, succeeded

BEAMS = (*LASERS, "particle")
SAND, SAND_ON_PEOPLE = "1d6", "8d6"
PERSONAL_SCALE = 50
MESON_SCREEN_DM = -2


def _leave(ship: Ship, key: str, blow: Blow) -> None:
    if not blow.harms(ship):
        ship.battle.tell(f"What is left of it cannot harm {ship.name}.")
    revise(ship.battle, key, blow.waiting(ship) if blow.harms(ship) else None)


def dodge(hand: Hand, key: str, pending: Pending) -> Iterator[Order]:
    ship, slug = hand.ship, hand.action.slug

    def slip_the_beam(deed: Deed, result: Result | None, dice: Dice) -> None:
        blow.tried.append(slug)
        revise(ship.battle, key, None if succeeded(result) else blow.waiting(ship))
        ship.battle.tell(f"{ship.name} {'slips aside' if succeeded(result) else 'is too slow'}.")

    def shake_the_missiles(deed: Deed, result: Result | None, dice: Dice) -> None:
        flight.tried += [slug, missiles.DODGED] if succeeded(result) else [slug]
        revise(ship.battle, key, missiles.waiting(ship, flight))

    if pending.kind not in (BLOW, missiles.ARRIVAL) or slug in pending.data["tried"]:
        return
    if pending.kind == missiles.ARRIVAL and ship.thrust:
        flight = Flight.model_validate(pending.data)
        yield Order(shake_the_missiles, check=hand.throw)
    elif pending.kind == BLOW and ship.thrust:
        blow = Blow.of(pending)
        if blow.effect is not None and blow.effect + missiles.DODGE < 0:
            yield Order(slip_the_beam, check=hand.throw)


def _turret_with(hand: Hand, families: tuple[str, ...]) -> tuple[Mount, ShipWeapon] | None:
    """The soundest that this gunner can use."""
    ship = hand.ship
    ready = [
        (mount, weapon)
        for mount in ship.mounts
        if mount.sort == "turret" and ship.works(mount.system) and mans(hand, mount)
        for weapon in mount.weapons
        if weapon.family in families and ship.loaded(mount, weapon)
    ]
    return min(ready, key=lambda each: ship.hits(each[0].system), default=None)


def fire_sand(hand: Hand, key: str, pending: Pending) -> Iterator[Order]:
    ship = hand.ship
    beam = pending.kind == BLOW and pending.data["family"] in BEAMS
    if not (beam or pending.kind == boarding.CROSSING):
        return
    caster, barrels = _turret_with(hand, ("sand",)), ship.rounds("sand")
    if not (caster and barrels):
        return
    mount, weapon = caster

    def cast(deed: Deed, result: Result | None, dice: Dice) -> None:
        ship.discharge(mount, weapon, 1, next(iter(barrels)))
        if not succeeded(result):
            ship.battle.tell("The sand goes wide.")
        elif beam:
            blow = Blow.of(pending)
            blow.damage = [max(each - notation.roll(SAND, dice), 0) for each in blow.damage]
            ship.battle.tell(f"Sand dims {blow.cause}.")
            _leave(ship, key, blow)
        else:
            boarding.sweep(ship.battle, key, notation.roll(SAND_ON_PEOPLE, dice), None)

    yield Order(cast, check=lambda deed: hand.throw(deed, *mount_dm(ship, mount)))


def point_defence(hand: Hand, key: str, pending: Pending) -> Iterator[Order]:
    ship, slug = hand.ship, hand.action.slug
    if pending.kind not in (missiles.ARRIVAL, boarding.CROSSING):
        return
    if not (laser := _turret_with(hand, LASERS)):
        return
    mount, weapon = laser

    def check(deed: Deed) -> Task:
        return hand.throw(deed, *mount_dm(ship, mount))

    def at_missiles(deed: Deed, result: Result | None, dice: Dice) -> None:
        flight = Flight.model_validate(pending.data)
        downed = run_of(check(deed), result, flight.count, dice)
        ship.battle.tell(f"Of {missiles.in_words(ship.rules, flight)}, {downed or 'none'} fell.")
        flight.count -= downed
        flight.tried.append(slug)
        revise(ship.battle, key, missiles.waiting(ship, flight) if flight.count else None)

    def at_boarders(deed: Deed, result: Result | None, dice: Dice) -> None:
        if struck := run_of(check(deed), result, len(boarding.party(ship.battle, pending)), dice):
            damage = notation.roll(weapon.damage or "0", dice) * PERSONAL_SCALE
            boarding.sweep(ship.battle, key, damage, struck)

    yield Order(at_missiles if pending.kind == missiles.ARRIVAL else at_boarders, check=check)


def trigger_screens(hand: Hand, key: str, pending: Pending) -> Iterator[Order]:
    ship, slug = hand.ship, hand.action.slug
    if pending.kind != BLOW or slug in pending.data["tried"]:
        return
    blow = Blow.of(pending)
    warhead = blow.family == "missile" and blow.radiation
    wanted = {"meson-screen": blow.family == "meson"}
    wanted["nuclear-damper"] = warhead or blow.family == "fusion"
    screens = [screen for screen in ship.vessel.screens if wanted.get(screen.slug)]
    own = level(ship.rules, hand.fighter.sheet, "screens")
    skill = ship.state.hands.skill if hand.nameless else own
    if not screens or skill is None:
        return

    def raise_it(deed: Deed, result: Result | None, dice: Dice) -> None:
        stopped = notation.roll(screens[0].reduction, dice) + skill
        blow.damage = [max(each - stopped, 0) for each in blow.damage]
        blow.radiation &= not warhead
        blow.radiation_dm = MESON_SCREEN_DM * len(screens) if blow.family == "meson" else 0
        blow.tried.append(slug)
        ship.battle.tell(f"{ship.name}’s {screens[0].name.lower()} stops {stopped} damage.")
        _leave(ship, key, blow)

    yield Order(raise_it)
