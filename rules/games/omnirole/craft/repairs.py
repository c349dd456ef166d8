"""Repairs under fire (OMNIROLE, 10.4.15 and 13.21)."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from math import ceil

from rules.engine.checks import Check, Modifier, Result
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Flag, Option
from rules.games.omnirole.craft.craft import Craft
from rules.games.omnirole.craft.figures import Part
from rules.games.omnirole.craft.people import Deed, Hand, Move
from rules.games.omnirole.craft.state import Repair
from rules.games.omnirole.rolling import DISASTER, time_taken

HINDERED_DM = -30
HANDS_DM = 20

_TURNS = {"restart": 5, "mend": 10, "hull": 20, "leak": 20}
_FIELD = "restart:"
_PARTIES = (
    Option("-1", "Half the usual hands"),
    Option("0", "The usual hands"),
    *(Option(str(doublings), f"{2**doublings} times as many") for doublings in (1, 2, 3)),
)
_EFFECTS = (Option("time", "Halves the time"), Option("check", "Gives +20"))


def _jobs(craft: Craft) -> Iterator[Option]:
    if craft.state.leaks:
        yield Option("leak:", "Seal a leak (20 turns)")
    if craft.state.field_broken:
        yield Option(_FIELD, "Restart the field (5 turns)")
    for part in craft.parts.values():
        harm = craft.harm(part)
        if (harm.disabled or harm.dm or harm.barrels_jammed) and not harm.destroyed:
            yield Option(f"restart:{part.key}", f"Restart {part.name} (5 turns)")
        if harm.lost and not harm.destroyed:
            yield Option(f"mend:{part.key}", f"Mend 1d6% of {part.name} (10 turns)")
    if craft.state.hull_lost:
        yield Option("hull:", "Mend 1d6% of the hull (20 turns)")


def _part(craft: Craft, job: str) -> Part | None:
    return craft.parts.get(job.partition(":")[2])


def _on_the_hull(job: str) -> bool:
    return job in ("hull:", "leak:")


def _patches(craft: Craft, job: str) -> int:
    """Earlier repairs of the same system, whatever they were."""
    key = job.partition(":")[2]
    alike = ("hull:", "leak:") if _on_the_hull(job) else (f"restart:{key}", f"mend:{key}")
    return sum(craft.state.repaired.get(each, 0) for each in alike)


def _party(craft: Craft, job: str, doublings: int) -> int:
    """The usual party is half a system's crew, or for the hull a tenth of the ship's.

    One such party can always be found, since a design need not list its crew.
    """
    state, part = craft.state, _part(craft, job)
    whole = sum(each.crew for each in craft.parts.values())
    usual = max(ceil(whole / 10 if _on_the_hull(job) else part.crew / 2 if part else 0), 1)
    needed = ceil(usual * 2.0**doublings)
    free = whole - sum(harm.crew_lost for harm in state.systems.values())
    free = max(free - sum(each.hands for each in state.repairs), 0)
    if (doublings > 0 or state.repairs) and needed > free:
        raise RuleError(f"That takes {needed:,} hands, and the crew has {free:,} to spare.")
    return needed


def repair(craft: Craft, hand: Hand) -> Move:
    state = craft.state
    begun = {each.job or each.tried for each in state.repairs}
    jobs = [each for each in _jobs(craft) if each.value not in begun]

    def fields(deed: Deed) -> Sequence[Field]:
        return [
            Choice.among("job", "Job", jobs),
            Choice("party", "Repair party", _PARTIES, default="0"),
            Choice("effect", "Doubling the hands", _EFFECTS, default="time"),
            Flag("bare", "No spare parts (−30)"),
            *hand.fields(deed),
        ]

    def doublings(deed: Deed, effect: str) -> int:
        return int(deed.values["party"]) if deed.values["effect"] == effect else 0

    def check(deed: Deed) -> Check:
        job = deed.values["job"]
        _party(craft, job, int(deed.values["party"]))
        if part := _part(craft, job):
            wrecked = craft.harm(part).lost > part.points
        else:
            wrecked = _on_the_hull(job) and state.hull_lost > craft.hull
        return hand.check(
            deed,
            Modifier("Repair party", HANDS_DM * doublings(deed, "check")),
            Modifier("No spare parts", HINDERED_DM * deed.values["bare"]),
            Modifier("Below 0 points", HINDERED_DM * wrecked),
            Modifier("Patched before", HINDERED_DM * _patches(craft, job)),
            Modifier("Hull damage", craft.simplified[0]),
        )

    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        assert result
        hand.settle(deed, result, dice)
        job = deed.values["job"]
        base = _TURNS[job.partition(":")[0]] * 0.5 ** doublings(deed, "time")
        base *= dice.roll(3) if result.outcome == DISASTER else 1
        done = deed.battle.round + ceil(time_taken(base, result.margin)) - 1
        hands = _party(craft, job, int(deed.values["party"]))
        work = Repair(job=job if result.outcome.success else "", tried=job, hands=hands, done=done)
        state.keep_repairs([*state.repairs, work])
        state.did.append("repair")
        deed.battle.tell(f"A repair party of {craft.name} is busy until round {done} ends.")
        if not result.outcome.success:
            _accident(craft, job, result, dice)

    idle = "" if jobs else "All that can be done is in hand." if begun else "Nothing needs it."
    return Move(
        "repair",
        "Repair",
        resolve,
        group="Engineering",
        hint="A failure may do more harm",
        cost=0 if hand.fighter.craft else 1,
        barred="That has been done this turn." if "repair" in state.did else idle,
        fields=fields,
        check=check,
    )


def _accident(craft: Craft, job: str, result: Result, dice: Dice) -> None:
    """Each level of an accident costs what a repair would have mended (4.2.3)."""
    if dice.roll(100) > -result.margin:
        return
    levels = bisect_left((3, 8, 11), dice.roll(12)) * (2 if result.outcome == DISASTER else 1)
    percent, part = sum(dice.roll(6) for _ in range(levels)), _part(craft, job)
    if part:
        craft.mark(part).lost += ceil(part.points * percent / 100)
    elif _on_the_hull(job):
        craft.state.hull_lost += ceil(craft.hull * percent / 100)
    if percent and job != _FIELD:
        craft.battle.tell(f"An accident costs {part.name if part else 'the hull'} {percent}%.")


def end_round(craft: Craft, dice: Dice) -> None:
    repairs, now = craft.state.repairs, craft.battle.round
    craft.state.keep_repairs([each for each in repairs if each.done > now])
    for each in repairs:
        if each.done <= now:
            _complete(craft, each.job, dice)


def _complete(craft: Craft, job: str, dice: Dice) -> None:
    state, task, part = craft.state, job.partition(":")[0], _part(craft, job)
    if not job or (part and craft.harm(part).destroyed):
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
        harm.disabled, harm.dm, harm.barrels_jammed = False, 0, 0
    craft.battle.tell(f"The repair on {craft.name} is done, and will hold for {dice.roll(6)} h.")
