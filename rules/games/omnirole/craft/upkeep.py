"""What the end of a turn brings to a craft, and repairs (OMNIROLE, 10.3.11, 10.4.14 and 13.21)."""

from collections.abc import Iterator, Sequence
from math import ceil

from rules.engine.checks import Check, Modifier, Result
from rules.engine.dice import Dice
from rules.engine.fields import Choice, Field, Flag, Option
from rules.games.omnirole.craft import helm, hits
from rules.games.omnirole.craft.craft import Craft
from rules.games.omnirole.craft.people import Deed, Hand, Move
from rules.games.omnirole.craft.state import Repair
from rules.games.omnirole.rolling import time_taken

HINDERED_DM = -30

_TURNS = {"restart": 5, "mend": 10, "hull": 20, "leak": 20}


def end_round(craft: Craft, seconds: float, dice: Dice) -> None:
    battle, state = craft.battle, craft.state
    _travel(craft, seconds)
    if not state.field_struck:
        state.burden = max(state.burden - craft.absorption // 10, 0)
    if state.repair and state.repair.done <= battle.round:
        _complete(craft, state.repair.job, dice)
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
        fighter.position += state.velocity
        return
    quarry = craft.battle.fighters.get(state.quarry)
    if quarry is None or state.course == "hold":
        return
    step = craft.kmh / 3.6 * seconds / (100 if craft.medium == "sea" else 1)
    step = min(step, craft.battle.distance(fighter, quarry)) if state.course == "close" else -step
    fighter.position = round(fighter.position + step * helm.bearing(craft, state.quarry), 1)


def _bump(craft: Craft, dice: Dice) -> None:
    ground = helm.ground_of(craft)
    if craft.state.astray:
        if dice.roll(100) <= craft.battle.settings["accident"]:
            helm.crash(craft, dice)
    elif craft.kmh and (dm := ground[min(craft.state.level, len(ground) - 1)]):
        hits.ask_control(craft, "is going too fast for the ground", dm)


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


def _jobs(craft: Craft) -> Iterator[Option]:
    if craft.state.leaks:
        yield Option("leak:", "Seal a leak (20 turns)")
    if craft.state.field_broken:
        yield Option("restart:", "Restart the field (5 turns)")
    for part in craft.parts.values():
        harm = craft.harm(part)
        if (harm.disabled or harm.dm) and not harm.destroyed:
            yield Option(f"restart:{part.key}", f"Restart {part.name} (5 turns)")
        if harm.lost and not harm.destroyed:
            yield Option(f"mend:{part.key}", f"Mend 1d6% of {part.name} (10 turns)")
    if craft.state.hull_lost:
        yield Option("hull:", "Mend 1d6% of the hull (20 turns)")


def repair(craft: Craft, hand: Hand) -> Move:
    state, jobs = craft.state, list(_jobs(craft))

    def fields(deed: Deed) -> Sequence[Field]:
        job = Choice("job", "Job", jobs, default=jobs[0].value)
        return [job, Flag("bare", "No spare parts (−30)"), *hand.fields(deed)]

    def check(deed: Deed) -> Check:
        job = deed.values["job"]
        part = craft.parts.get(job.partition(":")[2])
        wrecked = craft.harm(part).lost > part.points if part else state.hull_lost > craft.hull
        return hand.check(
            deed,
            Modifier("No spare parts", HINDERED_DM * deed.values["bare"]),
            Modifier("Below 0 points", HINDERED_DM * wrecked),
            Modifier("Patched before", HINDERED_DM * state.repaired.get(job, 0)),
        )

    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        assert result
        hand.settle(deed, result, dice)
        job = deed.values["job"]
        turns = ceil(time_taken(_TURNS[job.partition(":")[0]], result.margin))
        done = deed.battle.round + turns - 1
        state.repair = Repair(job=job if result.outcome.success else "", done=done)
        deed.battle.tell(f"The repair crew of {craft.name} is busy until round {done} ends.")

    busy = f"They are busy until round {state.repair.done} ends." if state.repair else ""
    return Move(
        "repair",
        "Repair",
        resolve,
        group="Engineering",
        cost=0 if hand.fighter.craft else 1,
        barred=busy or ("" if jobs else "Nothing needs it."),
        fields=fields,
        check=check,
    )


def _complete(craft: Craft, job: str, dice: Dice) -> None:
    state, (task, _, key) = craft.state, job.partition(":")
    state.repair, part = None, craft.parts.get(key)
    if not job:
        craft.battle.tell(f"The repair on {craft.name} has failed.")
        return
    state.repaired[job] = state.repaired.get(job, 0) + 1
    if task == "leak":
        state.leaks = max(state.leaks - 1, 0)
    elif task == "hull":
        state.hull_lost = max(state.hull_lost - ceil(craft.hull * dice.roll(6) / 100), 0)
    elif part is None:
        state.field_broken = False
    elif task == "mend":
        harm = craft.mark(part)
        harm.lost = max(harm.lost - ceil(part.points * dice.roll(6) / 100), 0)
    else:
        harm = craft.mark(part)
        harm.disabled, harm.dm = harm.destroyed, 0
    craft.battle.tell(f"The repair on {craft.name} is done, and will hold for {dice.roll(6)} h.")
