"""What those aboard a vehicle can do with it."""

from collections.abc import Sequence
from dataclasses import replace

from rules.engine import notation
from rules.engine.checks import Check, Modifier, Result
from rules.engine.conflict import Pending
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Flag, Number, Option, signed
from rules.games.classic import tasks
from rules.games.classic.combat import blows, chases, edge, footwork, strikes, wrecking
from rules.games.classic.combat.machines import mountings
from rules.games.classic.combat.poise import (
    DRIVER,
    Battle,
    Deed,
    Fighter,
    Move,
    machine,
    minor,
    other_dm,
    significant,
    standing,
)
from rules.games.classic.gear.arms import mounted_arm
from rules.games.classic.gear.kinds import Weapon
from rules.games.classic.throws import OTHER_DM, effect_of, succeeded

GROUP = "Vehicle"
RAMMING_SPEED = 40
BELTED = Flag("belted", "Those aboard are strapped in", default=True)


def stations(battle: Battle, craft: Fighter) -> list[Option]:
    gunner = [Option("gunner", "Gunner")] if mountings(battle.rules, machine(battle, craft)) else []
    return [Option(DRIVER, "Driver"), *gunner, Option("passenger", "Passenger")]


def _craft(deed: Deed) -> Fighter:
    return deed.battle.fighters[deed.actor.aboard]


def _control(deed: Deed) -> Check:
    return chases.handling(deed.battle, deed.actor, other_dm(deed))


def _evade(deed: Deed, result: Result | None, dice: Dice) -> None:
    craft = _craft(deed)
    craft.state.evasion = max(effect_of(result), 0)
    dm = signed(-craft.state.evasion)
    told = f"jinks: DM{dm} on attacks at it or from it" if craft.state.evasion else "gains nothing"
    deed.battle.tell(f"{craft.name} {told}.")


def _stunt(deed: Deed, result: Result | None, dice: Dice) -> None:
    deed.battle.tell(f"The stunt {'comes off' if succeeded(result) else 'fails'}.")


def _speed_field(deed: Deed) -> Number:
    top = max(machine(deed.battle, _craft(deed)).speed, 1)
    return Number("speed", "Speed in km/h", 1, top, default=min(top, RAMMING_SPEED))


def _collision(deed: Deed, dice: Dice) -> int:
    count = -(-deed.values["speed"] // 10)
    damage = sum(dice.roll(6) for _ in range(count))
    deed.battle.tell(f"The collision does {damage} damage, on {count}D6.")
    return damage


def _crash(deed: Deed, craft: Fighter, damage: int, dice: Dice) -> None:
    wrecking.land(deed.battle, craft, damage, "the collision")
    share = damage // 4 if deed.values["belted"] else damage
    for each in deed.battle.crew(craft):
        blows.land(deed.battle, each, share, "the collision", dice)


def _ramming(deed: Deed) -> Check:
    footwork.within_reach(deed, footwork.pace(deed.battle, deed.actor))
    evasion = Modifier("Evasive action", -edge.evasion(deed.battle, deed.target))
    extra = [evasion, edge.reaction(deed, melee=False), other_dm(deed), *chases.angle(deed)]
    return chases.handling(deed.battle, deed.actor, *extra)


def _ram(deed: Deed, result: Result | None, dice: Dice) -> None:
    battle, craft, target = deed.battle, _craft(deed), deed.target
    if edge.reaction(deed, melee=False).value:
        edge.react(target)
    craft.position = craft.position if chases.is_on(battle) else target.position
    battle.tell(f"{craft.name} {'rams' if succeeded(result) else 'misses'} {target.name}.")
    if not succeeded(result):
        return
    damage = _collision(deed, dice)
    if target.craft:
        _crash(deed, target, damage, dice)
        _crash(deed, craft, damage, dice)
    else:
        blows.land(battle, target, damage, craft.name, dice)


def _challenge(deed: Deed) -> int:
    """The weaving number that a pursuer must match."""
    rivals = (each for each in deed.battle.fighters.values() if each.side != deed.actor.side)
    return max((each.state.weaving for each in rivals), default=0)


def _weave_fields(deed: Deed) -> Sequence[Field]:
    number = Number(
        "number",
        "Weaving number",
        1,
        99,
        default=_challenge(deed) or 1,
        help="At most 1 for each 20 km/h.",
    )
    return [number, _speed_field(deed), BELTED, OTHER_DM]


def _weaving(deed: Deed) -> Check:
    number, most = deed.values["number"], -(-deed.values["speed"] // 20)
    if number > max(most, _challenge(deed)):
        raise RuleError(f"At that speed the weaving number is at most {most}.")
    return chases.handling(deed.battle, deed.actor, Modifier("Weaving", -number), other_dm(deed))


def _weave(deed: Deed, result: Result | None, dice: Dice) -> None:
    craft, number = _craft(deed), deed.values["number"]
    if not succeeded(result):
        deed.battle.tell(f"{craft.name} crashes.")
        _crash(deed, craft, _collision(deed, dice), dice)
    elif _challenge(deed):
        deed.battle.tell(f"{craft.name} stays on the tail.")
    else:
        craft.state.weaving = number
        deed.battle.tell(f"{craft.name} weaves: pursuers must follow at −{number}, or give up.")


def _driver_moves(battle: Battle, fighter: Fighter, craft: Fighter) -> list[Move]:
    stalled = "Its power is out for this turn." if craft.state.stalled else ""
    barred = f"{craft.name} cannot move." if machine(battle, craft).disabled else stalled
    base = Move(
        "evade",
        "Evasive action",
        _evade,
        group=GROUP,
        cost=significant(battle.rules),
        barred=barred,
        fields=lambda _: [OTHER_DM],
        check=_control,
    )
    targets = [each for each in standing(battle, fighter) if each is not craft and not each.aboard]
    return [
        *footwork.travel_moves(battle, fighter, barred),
        base,
        replace(
            base,
            key="ram",
            label="Ram",
            resolve=_ram,
            targets=targets,
            provokes=True,
            fields=lambda deed: [_speed_field(deed), BELTED, OTHER_DM],
            check=_ramming,
        ),
        replace(
            base, key="weave", label="Weave", resolve=_weave, fields=_weave_fields, check=_weaving
        ),
        replace(base, key="stunt", label="Stunt", resolve=_stunt),
    ]


def _gunnery(battle: Battle, fighter: Fighter, craft: Fighter) -> list[Move]:
    vehicle, made = machine(battle, craft), []
    for mount in mountings(battle.rules, vehicle):
        weapon = battle.rules.get(Weapon, mount.weapon)
        weapon = weapon.model_copy(
            update={"name": mount.name, "damage": mount.damage or weapon.damage}
        )
        shot = strikes.move(battle, fighter, strikes.Strike(mounted_arm(weapon), mount.barrels))
        broken = vehicle.wrecked or vehicle.hits("weapon") >= 2
        made.append(replace(shot, barred="It is destroyed.") if broken else shot)
    return made


def _alight(deed: Deed, result: Result | None, dice: Dice) -> None:
    craft, actor = _craft(deed), deed.actor
    actor.position, actor.aboard, actor.station = craft.position, "", ""
    deed.battle.tell(f"{actor.name} gets out of {craft.name}.")


def _douse(deed: Deed, result: Result | None, dice: Dice) -> None:
    craft = _craft(deed)
    craft.state.wear.fire *= not succeeded(result)
    deed.battle.tell(f"The fire on {craft.name} {'is out' if succeeded(result) else 'burns on'}.")


def moves(battle: Battle, fighter: Fighter, craft: Fighter) -> list[Move]:
    rules = battle.rules
    made = _gunnery(battle, fighter, craft) if fighter.station in (DRIVER, "gunner") else []
    made += _driver_moves(battle, fighter, craft) if fighter.station == DRIVER else []
    if fire := craft.state.wear.fire:
        hands = len(battle.crew(craft)) + machine(battle, craft).entry.crew - 1
        short = f"It takes {fire} people by now." if hands < fire else ""
        made.append(
            Move(
                "douse",
                "Fight the fire",
                _douse,
                group=GROUP,
                cost=significant(rules),
                barred=short,
                check=lambda deed: tasks.throw(deed.battle.rules, []),
            )
        )
    return [*made, Move("alight", "Get out", _alight, group=GROUP, cost=minor(rules))]


def _boarding_fields(deed: Deed) -> Sequence[Field]:
    options = stations(deed.battle, deed.target)
    if any(
        each.station == DRIVER
        for each in standing(deed.battle, deed.target)
        if each.aboard == deed.target.key
    ):
        options = options[1:]
    return [Choice.among("station", "As", options)]


def _board(deed: Deed, result: Result | None, dice: Dice) -> None:
    actor = deed.actor
    actor.aboard, actor.station = deed.target.key, deed.values["station"]
    actor.state.cover, actor.state.stance, actor.state.mounted = "", "standing", False
    deed.battle.tell(f"{actor.name} boards {deed.target.name} as {actor.station}.")


def boarding(battle: Battle, fighter: Fighter) -> list[Move]:
    craft = [each for each in standing(battle, fighter) if each.craft]
    board = Move(
        "board",
        "Board",
        _board,
        group=footwork.GROUP,
        cost=minor(battle.rules) if battle.round else 0,
        targets=craft,
        fields=_boarding_fields,
        check=footwork.within_reach,
        any_time=not battle.round,
    )
    return [board] if craft else []


def take_the_wheel(driver: Fighter, craft: Fighter) -> None:
    """A vehicle's first hero to drive it brings the damage that their sheet remembers."""
    state = craft.state
    state.evasion = state.weaving = 0
    state.moved = 0
    if driver.player and not state.keeper:
        state.keeper = driver.key
        if wear := driver.sheet.condition.vehicles.get(state.vehicle):
            for location, hits in wear.hits.items():
                state.wear.hits[location] = state.wear.hits.get(location, 0) + hits


def hand_back(battle: Battle) -> None:
    for craft in battle.fighters.values():
        if (keeper := battle.fighters.get(craft.state.keeper)) and craft.state.wear.hits:
            wear = craft.state.wear.model_copy(update={"fire": 0}, deep=True)
            keeper.sheet.condition.vehicles[craft.state.vehicle] = wear
            battle.tell(f"The damage to {craft.name} is noted on {keeper.name}’s sheet.")


def burn(battle: Battle, craft: Fighter, dice: Dice) -> None:
    if craft.state.wear.fire and not machine(battle, craft).wrecked:
        damage = notation.roll("2d6", dice)
        battle.ask(Pending("wreck", craft.key, "damage from the fire", damage, {"flaming": True}))
