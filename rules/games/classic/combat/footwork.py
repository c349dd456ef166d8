"""Getting about: moving, stance, cover and the saddle."""

from collections.abc import Sequence

from rules.engine.checks import Result
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Flag, Option, signed
from rules.games.classic.combat import chases, edge, wounds
from rules.games.classic.combat.kinds import Cover
from rules.games.classic.combat.poise import (
    CLOSE,
    PERSONAL,
    Battle,
    Deed,
    Fighter,
    Move,
    carrier,
    lose_aim,
    machine,
    minor,
    standing,
)
from rules.games.classic.gear.kinds import Conveyance
from rules.games.classic.gear.kit import of_kind
from rules.games.classic.gear.load import burden_of
from rules.games.classic.species.traits import ignores_load, speeds

GROUP = "Movement"
ROUND_SECONDS = 6
CRAWL = 1.5
AWAY = "away"
ROUGH = Flag("rough", "Over difficult ground (half speed)", folded=True)


def pace(battle: Battle, fighter: Fighter) -> float:
    """Metres in one move, for a driver those of the vehicle in a round."""
    rules, sheet, state = battle.rules, fighter.sheet, fighter.state
    if craft := carrier(battle, fighter):
        return round(machine(battle, craft).speed / 3.6 * ROUND_SECONDS)
    metres = sheet.beast.speed if sheet.beast else speeds(rules, sheet)["land"].metres
    if state.mounted:
        return 2 * metres
    if not rules.options.fantasy_rules and wounds.seriously_wounded(rules, sheet):
        return CRAWL
    load = burden_of(rules, sheet).load
    if load and load.slug == "maximum-load":
        return CRAWL
    metres *= 0.75 if load and load.slows and not ignores_load(rules, sheet) else 1
    halvings = (state.stance != "standing") + sheet.condition.lost_leg
    return metres / (1 << halvings)


def shift(mover: Fighter, goal: float, most: float) -> float:
    step = max(-most, min(goal - mover.position, most))
    mover.position = round(mover.position + step, 2)
    mover.state.cover = "" if step else mover.state.cover
    return round(abs(step), 2)


def _go(deed: Deed, goal: float, where: str) -> None:
    battle, actor = deed.battle, deed.actor
    mover = chases.runner(battle, actor)
    most = pace(battle, actor) / (2 if deed.values.get("rough") else 1)
    metres = shift(mover, goal, most - mover.state.moved if mover.craft else most)
    if not metres:
        raise RuleError(f"{mover.name} would get no farther by that move.")
    mover.state.moved += metres
    lose_aim(actor)
    battle.tell(f"{mover.name} moves {metres:g} m {where}.")


def _approach_fields(deed: Deed) -> Sequence[Field]:
    arms = edge.arms_in_hand(deed.battle, deed.actor)
    at_length = arms and arms[0].weapon.weapon_class in ("extended-reach", "pistol", "shotgun")
    options = [Option("0", "Personal range"), Option(str(PERSONAL), "Close range")]
    return [Choice("gap", "Stop at", options, default=options[bool(at_length)].value), ROUGH]


def _approach(deed: Deed, result: Result | None, dice: Dice) -> None:
    here, there = deed.battle.position(deed.actor), deed.battle.position(deed.target)
    gap = float(deed.values["gap"])
    _go(deed, there - gap if here <= there else there + gap, f"to close with {deed.target.name}")


def _travel_fields(deed: Deed) -> Sequence[Field]:
    here = deed.battle.position(deed.actor)
    zones = [
        Option(str(number), f"{zone.name}, {abs(zone.position - here):g} m")
        for number, zone in enumerate(deed.battle.zones)
        if zone.position != here
    ]
    options = [*zones, Option(AWAY, "Away from the nearest enemy")]
    return [Choice.among("to", "Towards", options), ROUGH]


def away(battle: Battle, fighter: Fighter) -> float:
    """A point farther from the nearest enemy than any move can reach."""
    here = battle.position(fighter)
    foes = [battle.position(e) for e in standing(battle, fighter) if e.side != fighter.side]
    return here + (1e6 if foes and foes[0] < here else -1e6)


def _travel(deed: Deed, result: Result | None, dice: Dice) -> None:
    if deed.values["to"] == AWAY:
        _go(deed, away(deed.battle, deed.actor), "away")
    else:
        zone = deed.battle.zones[int(deed.values["to"])]
        _go(deed, zone.position, f"towards {zone.name}")


def travel_moves(battle: Battle, fighter: Fighter, barred: str = "") -> list[Move]:
    if chases.is_on(battle):
        return []
    verb = "Drive" if fighter.aboard else "Move"
    hint, cost = f"Up to {pace(battle, fighter):g} m", minor(battle.rules)
    own = chases.runner(battle, fighter)
    others = [e for e in battle.others(fighter) if chases.runner(battle, e) is not own]
    others.sort(key=lambda each: each not in standing(battle, fighter))
    return [
        Move(
            "approach",
            "Close in",
            _approach,
            group=GROUP,
            hint=hint,
            cost=cost,
            barred=barred,
            targets=others,
            fields=_approach_fields,
        ),
        Move(
            "travel",
            verb,
            _travel,
            group=GROUP,
            hint=hint,
            cost=cost,
            barred=barred,
            fields=_travel_fields,
        ),
    ]


def _stance_fields(deed: Deed) -> Sequence[Field]:
    names = {"standing": "Stand", "crouched": "Crouch", "prone": "Lie prone"}
    options = [
        Option(slug, name) for slug, name in names.items() if slug != deed.actor.state.stance
    ]
    return [Choice.among("stance", "Stance", options)]


def _change_stance(deed: Deed, result: Result | None, dice: Dice) -> None:
    deed.actor.state.stance = deed.values["stance"]
    lose_aim(deed.actor)
    deed.battle.tell(f"{deed.actor.name} is now {deed.actor.state.stance}.")


def _cover_fields(deed: Deed) -> Sequence[Field]:
    covers = [Option(c.slug, f"{c.name} ({signed(c.dm)})") for c in deed.battle.rules.all(Cover)]
    options = [Option("", "In the open"), *covers]
    return [Choice("cover", "Cover", options, default=options[len(options) // 2].value)]


def _take_cover(deed: Deed, result: Result | None, dice: Dice) -> None:
    cover = deed.actor.state.cover = deed.values["cover"]
    where = f"in {deed.battle.rules.name(Cover, cover).lower()}" if cover else "in the open"
    deed.battle.tell(f"{deed.actor.name} is {where}.")


def _mount(deed: Deed, result: Result | None, dice: Dice) -> None:
    state = deed.actor.state
    state.mounted, state.stance = not state.mounted, "standing"
    deed.battle.tell(f"{deed.actor.name} {'is in the saddle' if state.mounted else 'dismounts'}.")


def _leave(deed: Deed, result: Result | None, dice: Dice) -> None:
    state = deed.actor.state
    state.left = "" if state.left else deed.values["how"]
    deed.battle.tell(f"{deed.actor.name} has {state.left.lower() or 'rejoined the fight'}.")


def leaving(fighter: Fighter) -> Move:
    if fighter.state.left:
        return Move("leave", "Rejoin the fight", _leave, group="More", any_time=True, referee=True)
    ways = [Option("Surrendered", "Surrender"), Option("Fled", "Flee, with the referee's leave")]
    how = Choice("how", "How", ways, default="Surrendered")
    return Move(
        "leave",
        "Leave the fight",
        _leave,
        group="More",
        fields=lambda _: [how],
        any_time=True,
        ends_turn=True,
    )


def moves(battle: Battle, fighter: Fighter) -> list[Move]:
    rules, state = battle.rules, fighter.state
    cost = minor(rules) if battle.round else 0
    early = not battle.round
    load = burden_of(rules, fighter.sheet).load
    laden = load and load.measure == "items" and load.dm and not ignores_load(rules, fighter.sheet)
    spent = laden and state.moved and not state.mounted
    made = travel_moves(battle, fighter, "That load allows one move a round." if spent else "")
    if not state.mounted:
        made += [
            Move(
                "stance",
                "Change stance",
                _change_stance,
                group=GROUP,
                cost=cost,
                fields=_stance_fields,
                any_time=early,
            ),
            Move(
                "cover",
                "Take cover",
                _take_cover,
                group=GROUP,
                hint="Whatever is here, until you move",
                fields=_cover_fields,
                any_time=early,
            ),
        ]
    stable = (beast for _, beast in of_kind(rules, fighter.sheet, Conveyance))
    rides = any(beast.agility is None for beast in stable) or "riding" in fighter.sheet.skills
    if state.mounted or rides:
        label = "Dismount" if state.mounted else "Mount"
        made.append(Move("mount", label, _mount, group=GROUP, cost=cost, any_time=early))
    return made


def within_reach(deed: Deed, metres: float = CLOSE) -> None:
    distance = deed.battle.distance(deed.actor, deed.target)
    if distance > metres and not chases.is_on(deed.battle):
        raise RuleError(f"{deed.target.name} is {distance:g} m away: get within {metres:g} m.")
