"""Chases and skirmishes, in which a throw for advantage takes the place of range and initiative."""

from rules.engine.checks import Modifier, Result
from rules.engine.conflict import FOES, HEROES
from rules.engine.dice import Dice
from rules.engine.entries import band_for
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Option
from rules.games.classic.combat.kinds import ChaseTable
from rules.games.classic.combat.poise import (
    Battle,
    Deed,
    Fighter,
    Move,
    carrier,
    driver_of,
    is_out,
    machine,
    significant,
    skill_check,
)
from rules.games.classic.throws import TARGET, Task, succeeded

SKIRMISH = "skirmish"
DISENGAGING = 10
KIND = Choice(
    "kind",
    "Kind of fight",
    [
        Option("fight", "A fight"),
        Option(HEROES, "A chase: the heroes pursue"),
        Option(FOES, "A chase: the heroes flee"),
        Option(SKIRMISH, "A skirmish or joust"),
    ],
    default="fight",
)


def is_on(battle: Battle) -> bool:
    return bool(battle.settings.get(KIND.name, "fight") != "fight")


def _table(battle: Battle) -> ChaseTable:
    return battle.rules.get(ChaseTable, "chases")


def runner(battle: Battle, fighter: Fighter) -> Fighter:
    return carrier(battle, fighter) or fighter


def rank(battle: Battle, fighter: Fighter) -> tuple[int, int]:
    """Pursuers win ties."""
    own = runner(battle, fighter)
    return own.state.advantage or 0, int(fighter.side == battle.settings.get(KIND.name))


def handling(battle: Battle, fighter: Fighter, *extra: Modifier, target: int = TARGET) -> Task:
    """The throw to steer whatever carries this fighter, be it their own legs."""
    if craft := carrier(battle, fighter):
        vehicle = machine(battle, craft)
        own = [
            Modifier("Agility", vehicle.entry.agility or 0),
            Modifier("Damaged drive", vehicle.handling),
        ]
        return skill_check(battle, fighter, vehicle.skill, None, *own, *extra, target=target)
    skill = "riding" if fighter.state.mounted else "athletics"
    return skill_check(battle, fighter, skill, "dexterity", *extra, target=target)


def begin_round(battle: Battle, dice: Dice) -> None:
    thrown = []
    for each in battle.fighters.values():
        each.state.advantage = None
        if not is_on(battle) or each.aboard or is_out(battle, each):
            continue
        steering = driver_of(battle, each) if each.craft else each
        if steering and not (each.craft and machine(battle, each).disabled):
            each.state.advantage = handling(battle, steering).roll(dice).total
            thrown += [] if each.hidden else [each]
    if thrown:
        thrown.sort(key=lambda each: rank(battle, each), reverse=True)
        ladder = ", ".join(f"{each.name} {each.state.advantage}" for each in thrown)
        battle.tell(f"Advantage: {ladder}.")


def end_round(battle: Battle) -> None:
    pursuers = battle.settings.get(KIND.name)
    turns = battle.notes["chased"] = battle.notes.get("chased", 0) + 1 if is_on(battle) else 0
    if pursuers not in (HEROES, FOES) or turns != _table(battle).turns:
        return
    for each in battle.fighters.values():
        running = each.state.advantage is not None and not is_out(battle, each)
        stopped = each.craft and (machine(battle, each).disabled or not driver_of(battle, each))
        if each.side != pursuers and running and not stopped:
            _escape(battle, each)


def _escape(battle: Battle, own: Fighter) -> None:
    for each in (own, *battle.crew(own)):
        each.state.left = "Escaped"
    battle.tell(f"{own.name} gets away.")


def angle(deed: Deed) -> list[Modifier]:
    battle = deed.battle
    if not is_on(battle) or runner(battle, deed.actor) is runner(battle, deed.target):
        return []
    own, theirs = rank(battle, deed.actor), rank(battle, deed.target)
    if own <= theirs:
        raise RuleError(f"You have no advantage over {deed.target.name} this turn.")
    return [Modifier("Advantage", band_for(_table(battle).rows, own[0] - theirs[0]).dm)]


def _disengage(deed: Deed, result: Result | None, dice: Dice) -> None:
    if succeeded(result):
        _escape(deed.battle, runner(deed.battle, deed.actor))
    else:
        deed.battle.tell(f"{deed.actor.name} cannot break away.")


def moves(battle: Battle, fighter: Fighter) -> list[Move]:
    craft = carrier(battle, fighter)
    if battle.settings.get(KIND.name) != SKIRMISH or (
        craft and driver_of(battle, craft) != fighter
    ):
        return []
    rivals = (each for each in battle.fighters.values() if each.side != fighter.side)
    ahead = all(rank(battle, fighter) > rank(battle, each) for each in rivals)
    return [
        Move(
            "disengage",
            "Disengage",
            _disengage,
            group="Movement",
            cost=significant(battle.rules),
            barred="" if ahead else "It takes the advantage.",
            check=lambda deed: handling(deed.battle, deed.actor, target=DISENGAGING),
        )
    ]
