"""What a hit does to a craft (OMNIROLE, 10.2.8 to 10.2.12, 10.3.4, 10.4.7 and 13.17)."""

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

_STORES = ("cargo", "fuel", "flammable-fuel")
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


def ask_control(craft: Craft, why: str, dm: int = 0) -> None:
    if not craft.state.astray:
        pilot, text = craft.hand("pilot").fighter, f"{craft.name} {why}"
        craft.battle.ask(Pending(CONTROL, pilot.key, text, data={"dm": dm}))


def take(craft: Craft, pending: Pending) -> Move:
    def resolve(deed: Deed, _: Result | None, dice: Dice) -> None:
        blows = [Blow(*each) for each in pending.data["blows"]]
        scale = (pending.amount or 0) / max(sum(blow.points for blow in blows), 1)
        craft.battle.tell(f"{craft.name} takes {pending.amount or 0:,} damage.")
        shaken = False
        for blow in blows:
            part, points = craft.parts.get(blow.part, HULL), half_up(blow.points * scale)
            if points and craft.state.fate != DESTROYED:
                _hit_system(craft, part, points * (2 if part.role == "rowers" else 1), blow, dice)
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
    return 3 if dice.roll(100) <= half_up(25 * lost / most) else 2


def finish(craft: Craft, fate: str) -> None:
    if craft.state.fate in (fate, DESTROYED):
        return
    craft.state.fate = fate
    craft.battle.tell(f"{craft.name}: {fate.lower()}.")
    for person in craft.battle.crew(craft.fighter) if fate in (DESTROYED, "Crashed") else ():
        people.strike_down(craft.battle, person)


def _hit_hull(craft: Craft, points: int, dice: Dice) -> None:
    state, hull = craft.state, craft.hull
    state.hull_lost += points
    if state.hull_lost >= hull:
        level = _level(state.hull_lost, hull, dice)
        if level >= 2 or (craft.battle.settings.get("simple") and state.hull_lost > 2 * hull):
            finish(craft, DESTROYED if level == 3 else "Out of the fight")
        elif craft.medium == "space":
            craft.battle.tell(f"{craft.name} is open to space.")
    tenths = 10 * state.hull_lost // hull
    if craft.medium == "sea" and tenths and not state.fate and dice.roll(10) <= tenths:
        state.leaks += 1
        craft.battle.tell(f"{craft.name} springs a leak.")


def _hit_system(craft: Craft, part: Part, points: int, blow: Blow, dice: Dice) -> None:
    if not part.points or craft.harm(part).destroyed:
        return
    harm, before = craft.mark(part), craft.fifths(part)
    borne = points
    if craft.battle.settings["transfer"]:
        borne = min(points, max(5 * part.points - harm.lost, 0))
    harm.lost += borne
    if not borne:
        return
    _hit_crew(craft, part, borne, before, blow, dice)
    if harm.lost >= part.points and part.role not in _STORES:
        _break(craft, part, dice)
    _ignite(craft, part, dice)
    if points > borne:
        _hit_system(craft, figures.locate(craft.design, dice), points - borne, Blow("", 0), dice)


def _break(craft: Craft, part: Part, dice: Dice) -> None:
    battle, harm = craft.battle, craft.mark(part)
    level = _level(harm.lost, part.points, dice)
    if level or (craft.medium == "space" and harm.lost >= 2 * part.points):
        harm.disabled, harm.destroyed = True, level == 3
        how = "destroyed" if harm.destroyed else "disabled"
    else:
        turns = notation.roll("2d6", dice)
        harm.back, how = battle.round + 1 + turns, f"out for {turns} turns"
    battle.tell(f"{craft.name}: {part.name} {how}.")
    volatile = part.role in _VOLATILE or craft.medium == "space"
    fuse = harm.destroyed and volatile and battle.settings["explosions"]
    if fuse and dice.roll(100) <= half_up(5 * harm.lost / part.points):
        harm.blows_up = max(battle.round, 1) + dice.roll(6) - 1
        battle.tell(f"{craft.name}: {part.name} will explode as round {harm.blows_up} ends.")
    steering = part.role == "controls" and craft.medium in ("ground", "air")
    rolling = part.role == "undercarriage" and craft.medium == "ground" and craft.state.level
    if craft.medium == "air" and part.role == "wings" and harm.destroyed:
        finish(craft, "Crashed")
    elif steering or rolling:
        lose_control(craft)


def lose_control(craft: Craft) -> None:
    if not craft.state.astray:
        craft.state.astray, craft.state.points = True, 1
        craft.battle.tell(f"{craft.name} is out of control.")


def _ignite(craft: Craft, part: Part, dice: Dice) -> None:
    small = craft.medium in ("ground", "air")
    if part.role == "flammable-fuel" and small and dice.roll(100) + 25 >= 100:
        craft.mark(part).destroyed = craft.mark(part).disabled = True
        ask(craft, [Blow("", part.points * notation.roll("2d10", dice))], "as its fuel explodes")
    elif part.role == "magazine" and dice.roll(100) >= (50 if small else 91):
        craft.battle.tell(f"{craft.name}: {part.name} explodes.")
        finish(craft, DESTROYED)


def explode(craft: Craft, part: Part, dice: Dice) -> None:
    tenth = max(part.points * dice.roll(10) // 10, 1)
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
    for person in inside:
        if dice.roll(part.points) <= points:
            amount = blow.force * dice.roll(3) or points
            text = f"damage inside {craft.name}, before any armour worn"
            battle.ask(Pending(people.WOUND, person.key, text, amount))
    nameless = craft.hand("pilot").fighter.craft
    if part.role == "cockpit" and nameless and dice.roll(part.points) <= points:
        battle.tell(f"Whoever steers {craft.name} is hit.")
        lose_control(craft)
