"""What a hit does to a craft (OMNIROLE, 10.2.8 to 10.2.14, 10.3.4, 10.4.7 and 13.17)."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.engine import notation
from rules.engine.checks import Result
from rules.engine.conflict import Pending
from rules.engine.dice import Dice
from rules.games.omnirole.craft import figures, people
from rules.games.omnirole.craft.craft import Craft
from rules.games.omnirole.craft.figures import Part
from rules.games.omnirole.craft.people import Deed, Move
from rules.games.omnirole.prices import half_up

DAMAGE, CONTROL = "damage", "control"
DESTROYED = "Destroyed"
HULL = Part("", "Hull", "hull", 0)
MOST_DAMAGE = 10**12

_MISHAPS = ("Crashed", "Capsized")
STORES = ("cargo", "fuel", "flammable-fuel")
_VOLATILE = ("engine", "generator", "flammable-fuel", "magazine")
_WORKS_AT = {
    "pilot": ("cockpit", "bridge"),
    "commander": ("cockpit", "bridge"),
    "engineer": ("engine",),
    "passenger": ("quarters",),
}


class Blow(NamedTuple):
    """`force` is the P factor left for anyone behind the armour."""

    part: str
    points: int
    force: int = 0


def locate(craft: Craft, dice: Dice) -> Part:
    return HULL if craft.battle.settings.get("simple") else figures.locate(craft.design, dice)


def ask(craft: Craft, blows: Sequence[Blow], cause: str) -> None:
    places = ", ".join(dict.fromkeys(craft.parts.get(b.part, HULL).name for b in blows))
    total = sum(blow.points for blow in blows)
    data = {"blows": [list(blow) for blow in blows]}
    craft.battle.ask(Pending(DAMAGE, craft.fighter.key, f"damage {cause}: {places}", total, data))


def ask_control(craft: Craft, why: str) -> None:
    if not craft.state.astray:
        pilot, text = craft.hand("pilot").fighter, f"{craft.name} {why}"
        craft.battle.ask(Pending(CONTROL, pilot.key, text))


def collision(points: int, speed: float, dice: Dice) -> int:
    """`speed` is in tens of km/h, or in space in km/s."""
    return min(half_up(points * speed**2 * dice.roll(4)), MOST_DAMAGE)


def crash(craft: Craft, kmh: float, dice: Dice, *, disaster: bool = False) -> None:
    """An accident does half of what a collision would, and a disaster doubles that (4.2.3)."""
    if points := collision(craft.hull, kmh / 10, dice) // (1 if disaster else 2):
        ask(craft, [Blow("", points)], "from a crash")
    craft.state.level, craft.state.astray = 0, False


def take(craft: Craft, pending: Pending) -> Move:
    def resolve(deed: Deed, _: Result | None, dice: Dice) -> None:
        blows = [Blow(*each) for each in pending.data["blows"]]
        scale = (pending.amount or 0) / max(sum(blow.points for blow in blows), 1)
        craft.battle.tell(f"{craft.name} takes {pending.amount or 0:,} damage.")
        shaken = False
        for blow in blows:
            part, points = craft.parts.get(blow.part, HULL), half_up(blow.points * scale)
            if points and craft.state.fate != DESTROYED:
                kmh, wheels = craft.kmh, not craft.all_down("undercarriage")
                _hit_system(craft, part, points * (2 if part.role == "rowers" else 1), blow, dice)
                if craft.medium == "ground" and kmh and wheels and craft.all_down("undercarriage"):
                    crash(craft, kmh, dice)
                if part.role != "rigging":
                    _hit_hull(craft, points, dice)
                shaken |= 10 * points > craft.hull or part.role in ("wings", "tail")
        if shaken and craft.medium == "air" and not craft.state.fate:
            ask_control(craft, "is shaken by the hit")

    return Move(DAMAGE, "Take the damage", resolve)


def _level(lost: int, most: int, dice: Dice) -> int:
    """0 is normal, 1 severe, 2 critical and 3 destroyed, once no points are left."""
    total = dice.roll(100) + 50 * min(lost // most - 1, 2)
    if total < 100:
        return int(total >= 50)
    return _critical(lost, most, dice)


def _critical(lost: int, most: int, dice: Dice) -> int:
    return 3 if dice.roll(100) <= half_up(25 * lost / most) else 2


def finish(craft: Craft, fate: str) -> None:
    if craft.state.fate in (fate, DESTROYED):
        return
    craft.state.fate = fate
    craft.battle.tell(f"{craft.name} {'has' if fate in _MISHAPS else 'is'} {fate.lower()}.")
    for person in craft.battle.crew(craft.fighter) if fate in (DESTROYED, "Crashed") else ():
        people.strike_down(craft.battle, person)


def _hit_hull(craft: Craft, points: int, dice: Dice) -> None:
    state, hull = craft.state, craft.hull
    state.hull_lost += points
    simple = craft.battle.settings.get("simple", False)
    if state.hull_lost > hull or (state.hull_lost == hull and not simple):
        roll = _critical if simple and state.hull_lost > 2 * hull else _level
        if (level := roll(state.hull_lost, hull, dice)) >= 2:
            finish(craft, DESTROYED if level == 3 else "Out of the fight")
        elif craft.medium == "space" and state.hull_lost - points < hull:
            craft.battle.tell(f"{craft.name} is open to space.")
    tenths = 10 * state.hull_lost // hull
    if craft.medium == "sea" and tenths and not state.fate and dice.roll(10) <= tenths:
        state.leaks += 1
        craft.battle.tell(f"{craft.name} springs a leak.")


def _hit_system(craft: Craft, part: Part, points: int, blow: Blow, dice: Dice) -> None:
    """Excess damage passes on until it finds empty space, or a system that can take no more."""
    left = _bear(craft, part, points, blow, dice)
    while left:
        passed, part = left, figures.locate(craft.design, dice)
        if (left := _bear(craft, part, passed, Blow("", 0), dice)) == passed:
            return


def _bear(craft: Craft, part: Part, points: int, blow: Blow, dice: Dice) -> int:
    """Returns the excess."""
    if not part.points:
        return 0
    harm, before = craft.mark(part), craft.fifths(part)
    borne = 0 if harm.destroyed else points
    if transfer := craft.battle.settings["transfer"]:
        borne = min(points, max(5 * part.points - harm.lost, 0))
    harm.lost += borne
    if borne and not harm.destroyed:
        _hit_crew(craft, part, borne, before, blow, dice)
        if harm.lost >= part.points and part.role not in STORES:
            _break(craft, part, dice)
        _ignite(craft, part, dice)
    return points - borne if transfer else 0


def _break(craft: Craft, part: Part, dice: Dice) -> None:
    battle, harm = craft.battle, craft.mark(part)
    level, known = _level(harm.lost, part.points, dice), harm.disabled
    if level or known or (craft.medium == "space" and harm.lost >= 2 * part.points):
        harm.disabled, harm.destroyed = True, level == 3
        how = "destroyed" if harm.destroyed else "disabled"
    else:
        turns = notation.roll("2d6", dice)
        harm.back, how = battle.round + 1 + turns, f"out for {turns} turns"
    if harm.destroyed or not known:
        battle.tell(f"{craft.name}: {part.name} {how}.")
    volatile = part.role in _VOLATILE or craft.medium == "space"
    fuse = harm.destroyed and volatile and battle.settings["explosions"]
    if fuse and dice.roll(100) <= half_up(5 * harm.lost / part.points):
        if delay := dice.roll(6) - 1:
            harm.blows_up = battle.round + delay
            battle.tell(f"{craft.name}: {part.name} will explode as round {harm.blows_up} ends.")
        else:
            explode(craft, part, dice)
    if craft.medium == "air" and part.role == "wings" and harm.destroyed:
        finish(craft, "Crashed")
    elif part.role == "controls" and craft.medium in ("ground", "air"):
        lose_control(craft)


def lose_control(craft: Craft) -> None:
    if not craft.state.astray:
        craft.state.astray, craft.state.points = True, 1
        craft.battle.tell(f"{craft.name} is out of control.")


def _ignite(craft: Craft, part: Part, dice: Dice) -> None:
    small = craft.medium in ("ground", "air")
    if part.role == "flammable-fuel" and small and dice.roll(100) + 25 >= 100:
        craft.mark(part).destroyed = craft.mark(part).disabled = True
        explode(craft, part, dice, "2d10")
    elif part.role == "magazine" and _sets_off_magazine(craft, dice):
        craft.battle.tell(f"{craft.name}: {part.name} explodes.")
        finish(craft, DESTROYED)


def _sets_off_magazine(craft: Craft, dice: Dice) -> bool:
    """A ship's belongs to the optional rule, and a spacecraft's is a system like any other."""
    if craft.medium in ("ground", "air"):
        return dice.roll(100) + 50 >= 100
    return craft.medium == "sea" and craft.battle.settings["explosions"] and dice.roll(100) <= 10


def explode(craft: Craft, part: Part, dice: Dice, times: str = "1d10") -> None:
    tenth = max(part.points * notation.roll(times, dice) // 10, 1)
    blows = [Blow(locate(craft, dice).key, tenth) for _ in range(10)]
    ask(craft, blows, f"as {part.name} explodes")


def _hit_crew(craft: Craft, part: Part, points: int, before: int, blow: Blow, dice: Dice) -> None:
    battle = craft.battle
    inside = [
        person
        for person in battle.crew(craft.fighter)
        if part.role in _WORKS_AT.get(person.station, ())
        or (person.station == "gunner" and person.state.gun == part.key)
    ]
    if part.role == "rowers":
        harm = craft.mark(part)
        harm.crew_lost = min(half_up(part.crew * harm.lost / part.points), part.crew)
        return
    if craft.medium in ("sea", "space"):
        fifths = min(craft.fifths(part), 5) - min(before, 5)
        percent = (dice.roll(3) - 1) * 10 * fifths if fifths and (part.crew or inside) else 0
        harm = craft.mark(part)
        fallen = half_up(part.crew * percent / 100)
        if part.crew == 1 and percent:
            fallen = dice.roll(100) <= percent
        harm.crew_lost = min(harm.crew_lost + fallen, part.crew)
        for person in inside:
            if percent and people.able(battle, person) and dice.roll(100) <= percent:
                people.strike_down(battle, person)
        return
    seats = max(part.crew, len(inside)) if part.role == "quarters" else 1
    for person in inside:
        if dice.roll(part.points) <= points and (seats == 1 or dice.roll(seats) == 1):
            amount = blow.force * dice.roll(3) or points
            text = f"damage inside {craft.name}, before any armour worn"
            battle.ask(Pending(people.WOUND, person.key, text, amount))
    nameless = craft.hand("pilot").fighter.craft
    if part.role == "cockpit" and nameless and dice.roll(part.points) <= points:
        battle.tell(f"Whoever steers {craft.name} is hit.")
        lose_control(craft)
