"""What the end of a turn brings to a craft (OMNIROLE, 10.2.4, 10.3.11 and 10.4.14)."""

from math import ceil

from rules.engine.dice import Dice
from rules.games.omnirole.craft import helm, hits, repairs
from rules.games.omnirole.craft.craft import Craft


def end_round(craft: Craft, seconds: float, dice: Dice) -> None:
    battle, state = craft.battle, craft.state
    _travel(craft, seconds)
    if not state.field_struck:
        state.burden = max(state.burden - craft.absorption // 10, 0)
    repairs.end_round(craft, dice)
    for part in craft.parts.values():
        if 0 < craft.harm(part).blows_up <= battle.round:
            craft.mark(part).blows_up = 0
            hits.explode(craft, part, dice)
    if craft.medium == "sea":
        _flood(craft, dice)
    elif craft.medium == "air" and (state.astray or not craft.thrust):
        state.height = max(state.height - dice.roll(100), 0)
        battle.tell(f"{craft.name} falls to {state.height:,} metres.")
        if not state.height:
            hits.finish(craft, "Crashed")
    elif craft.medium == "ground" and state.level:
        _bump(craft, dice)


def _travel(craft: Craft, seconds: float) -> None:
    state, fighter = craft.state, craft.fighter
    if craft.medium == "space":
        # The new speed is reached only as the turn ends, so half of a burn is not yet travelled.
        fighter.position += state.velocity - state.boost / 2
        state.boost = 0
        return
    quarry = craft.battle.fighters.get(state.quarry)
    if quarry is None or state.course == "hold":
        return
    step = craft.kmh / 3.6 * seconds / (100 if craft.medium == "sea" else 1)
    step = min(step, craft.battle.distance(fighter, quarry)) if state.course == "close" else -step
    fighter.position = round(fighter.position + step * helm.bearing(craft, state.quarry), 1)


def _bump(craft: Craft, dice: Dice) -> None:
    if craft.state.astray:
        if dice.roll(100) <= craft.battle.settings["accident"]:
            hits.crash(craft, craft.kmh, dice)
    elif craft.kmh and helm.ground_dm(craft):
        hits.ask_control(craft, "is going too fast for the ground")


def _flood(craft: Craft, dice: Dice) -> None:
    state, hull = craft.state, craft.hull
    if not state.leaks:
        return
    before = _stage_of_flooding(state.flooded, hull)
    water = max(sum(dice.roll(6) for _ in range(state.leaks)) * hull // 100, 1)
    state.flooded += water
    state.hull_lost += water
    craft.battle.tell(f"{craft.name} takes on water.")
    now = _stage_of_flooding(state.flooded, hull)
    if 2 * state.flooded > hull:
        hits.finish(craft, "Sunk")
    elif now > before and dice.roll(4) <= now:
        hits.finish(craft, "Capsized")


def _stage_of_flooding(flooded: int, hull: int) -> int:
    return max(ceil(100 * flooded / (15 * hull)) - 1, 0)
