"""Walking and running, toward someone or away from them."""

from math import ceil, copysign

from rules.engine.checks import Check, Modifier, Result
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Number, Option
from rules.engine.generators import entry_choice
from rules.engine.time import counted
from rules.games.coda.combat import arms, fray
from rules.games.coda.combat.fray import Battle, Deed, Fighter
from rules.games.coda.combat.kinds import CombatAction, Cover, Load

RUN_TN = 5
FEET_A_POINT = 5
RUN_ACTIONS = 2
SPRINT_ACTIONS = 3
"""A sprint goes as far as this many actions of running."""
ENGAGED_PENALTY = -5

_WAYS = (Option("toward", "Toward them"), Option("away", "Away from them"))
_WAY = Choice("way", "Which way", _WAYS, default="toward")


def _pace(deed: Deed) -> float:
    if not (pace := fray.pace(deed.battle.rules, deed.actor)):
        raise RuleError(f"{deed.actor.name} cannot move under this load.")
    return pace


def _go(deed: Deed, yards: float) -> str:
    actor, gap = deed.actor, deed.target.position - deed.actor.position
    toward = deed.values["way"] == "toward"
    yards = min(yards, abs(gap)) if toward else yards
    actor.position += copysign(yards, gap) * (1 if toward else -1)
    actor.state.cover, actor.state.moved = "", actor.state.moved + yards
    direction = "toward" if toward else "away from"
    return f"moves {counted(round(yards, 1), 'yard')} {direction} {deed.target.name}"


def walk_fields(deed: Deed) -> list[Field]:
    pace = ceil(_pace(deed))
    return [_WAY, Number("yards", "Yards, at most", 1, pace, default=pace)]


def walk(deed: Deed) -> str:
    crawling = fray.PRONE in deed.actor.conditions
    return _go(deed, min(deed.values["yards"], _pace(deed) / (1 + crawling)))


def run_fields(deed: Deed) -> list[Field]:
    return [_WAY]


def running(cost: int, deed: Deed) -> Check:
    battle, actor = deed.battle, deed.actor
    if fray.PRONE in actor.conditions or not arms.walk(battle.rules, actor.sheet):
        raise RuleError(f"{actor.name} cannot run while prone or overloaded.")
    engaged = any(
        fray.in_reach(battle, each, actor) and not fray.plight(battle.rules, each)
        for each in fray.enemies(battle, actor)
    )
    extra = Modifier("A foe in reach", ENGAGED_PENALTY * engaged), fray.strain(actor, cost)
    return fray.attempt(battle, actor, "skill:athletics:run", RUN_TN, *extra)


def run(cost: int, deed: Deed, result: Result | None, dice: Dice) -> None:
    if result and result.outcome.success:
        feet = (RUN_TN + result.margin) * FEET_A_POINT * cost // RUN_ACTIONS
        yards = fray.quickened(
            deed.battle.rules, deed.actor, feet // 3, feet=15 if cost > 1 else 10
        )
        deed.battle.tell(f"{deed.actor.name} {_go(deed, yards)}.")
    else:
        deed.battle.tell(f"{deed.actor.name} stumbles and gets nowhere.")


def burdened(battle: Battle, fighter: Fighter, gait: str) -> str:
    load = battle.rules.find(Load, fighter.sheet.condition.load)
    name = battle.rules.name(CombatAction, gait).lower()
    return f"Nobody can {name} under such a burden." if load and gait in load.bars else ""


def sprint_barred(battle: Battle, fighter: Fighter) -> str:
    if fighter.state.round.actions:
        return "A sprint takes the whole round."
    return burdened(battle, fighter, "sprint")


def sprint(deed: Deed, result: Result | None, dice: Dice) -> None:
    deed.actor.state.round.actions = fray.allowance(deed.actor) + fray.MOST_EXTRA
    run(SPRINT_ACTIONS, deed, result, dice)


def cover_fields(deed: Deed) -> list[Field]:
    return [entry_choice("cover", "Behind", deed.battle.rules.all(Cover))]


def take_cover(deed: Deed) -> str:
    cover = deed.battle.rules.get(Cover, deed.values["cover"])
    deed.actor.state.cover, deed.actor.state.cover_damage = cover.slug, 0
    return f"takes cover: {cover.name.lower()}"


def change_seat(deed: Deed) -> str:
    footing = deed.actor.state
    footing.mounted, footing.cover = not footing.mounted, ""
    return "mounts" if footing.mounted else "dismounts"
