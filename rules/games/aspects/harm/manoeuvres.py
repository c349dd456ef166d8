"""The ounce's other actions."""

from collections.abc import Iterator
from functools import partial

from rules.engine.checks import Result
from rules.engine.conflict import AnyConflict, turns
from rules.engine.dice import Dice
from rules.engine.fields import Choice, Field, Number, Option, Text
from rules.games.aspects.checks import CHECKS
from rules.games.aspects.harm import fray, wounds
from rules.games.aspects.harm.fray import Battle, Deed, Fighter, Move
from rules.games.aspects.harm.kinds import DamageTrack, OunceAction
from rules.games.aspects.kinds import Aspect

_ANY_SKILL = fray.Effort(
    lambda deed: sorted(
        CHECKS.subjects(deed.battle.rules, deed.actor.sheet), key=lambda o: o.group != "Skills"
    )
)
_HEALING = fray.Effort(
    lambda deed: fray.skills(deed.battle.rules, deed.actor.sheet, [wounds.HEALING])
)


def moves(conflict: AnyConflict, battle: Battle, fighter: Fighter) -> list[Move]:
    """An action that the campaign's own rules hide is left out."""
    offered = {each.slug for each in battle.rules.all(OunceAction)}
    every = (*_manoeuvres(battle, fighter), *_rarities(conflict, battle, fighter))
    return [move for move in every if move.key in offered]


def _manoeuvres(battle: Battle, fighter: Fighter) -> Iterator[Move]:
    action = partial(fray.action, battle.rules, group="Manoeuvre")
    alone = "There is nowhere else to go." if len(battle.zones) < 2 else ""
    yield action("gain-ground", _gain_ground, fields=_ground_fields, barred=alone)
    yield action(
        "secure-an-advantage",
        _secure,
        targets=[each for each in fray.friends(battle, fighter) if not fray.is_out(each)],
        fields=_ANY_SKILL.fields,
        check=_ANY_SKILL.check,
    )
    yield action("take-defensive-action", _guard)


def _rarities(conflict: AnyConflict, battle: Battle, fighter: Fighter) -> Iterator[Move]:
    action = partial(fray.action, battle.rules, group=fray.RARE)
    patients = [
        each
        for each in fray.friends(battle, fighter)
        if battle.distance(fighter, each) < 1
        and not (wounds.aid_barred(each.sheet) or wounds.is_lost(each.sheet))
    ]
    yield action(
        "first-aid",
        _first_aid,
        targets=patients,
        barred="" if patients else "Nobody here can be helped by it.",
        fields=_HEALING.fields,
        check=_HEALING.check,
    )
    for slug in ("minor-action", "significant-action", "extended-action"):
        yield action(slug, _attempt, fields=_attempt_fields, check=_ANY_SKILL.check)
    empty = "" if fighter.sheet.supply > 0 else "There is no Supply left."
    yield action("sacrifice-a-resource", _sacrifice, barred=empty)
    tide = partial(_turn_the_tide, conflict)
    yield action("turn-the-tide", tide, any_time=True, barred=_tide_barred(battle, fighter))
    gone = f"{fighter.name} is out already." if fray.is_out(fighter) else ""
    yield action("face-defeat", _face_defeat, any_time=True, ends_turn=True, barred=gone)
    ruling = partial(fray.action, battle.rules, group="The referee", any_time=True, referee=True)
    yield ruling("pay-the-price", _pay_the_price, fields=_price_fields)
    yield ruling("lose-momentum", _lose_momentum)
    if fighter.state.out:
        yield ruling("rally", _rally)


def _ground_fields(deed: Deed) -> list[Field]:
    battle = deed.battle
    zones = sorted(battle.zones, key=lambda zone: zone.position)
    here = zones.index(battle.zone(deed.actor))
    beside = [zones[number] for number in (here + 1, here - 1) if 0 <= number < len(zones)]
    if seen := [each for each in fray.enemies(battle, deed.actor) if not each.hidden]:
        beside.sort(key=lambda zone: abs(zone.position - seen[0].position))
    options = [Option(str(battle.zones.index(zone)), zone.name) for zone in beside]
    return [Choice.among("zone", "To", options)]


def _gain_ground(deed: Deed, result: Result | None, dice: Dice) -> None:
    zone = deed.battle.zones[int(deed.values["zone"])]
    deed.actor.position = zone.position
    deed.battle.tell(f"{deed.actor.name} moves: {zone.name}.")


def _secure(deed: Deed, result: Result | None, dice: Dice) -> None:
    if result and result.outcome.success:
        deed.target.state.advantage = True
        deed.battle.tell(f"{deed.target.name}’s next Strike has advantage.")
    else:
        deed.battle.tell("No opening comes of it.")


def _guard(deed: Deed, result: Result | None, dice: Dice) -> None:
    deed.actor.state.guarded = True
    deed.battle.tell(f"Strikes at {deed.actor.name} have disadvantage until their next turn.")


def _first_aid(deed: Deed, result: Result | None, dice: Dice) -> None:
    assert result
    told = wounds.first_aid(deed.target.sheet, result.margin, success=result.outcome.success)
    deed.battle.tell(told)


def _attempt_fields(deed: Deed) -> list[Field]:
    return [Text("aim", "To do what?", 200), *_ANY_SKILL.fields(deed)]


def _attempt(deed: Deed, result: Result | None, dice: Dice) -> None:
    if aim := deed.values["aim"]:
        deed.battle.tell(aim)


def _sacrifice(deed: Deed, result: Result | None, dice: Dice) -> None:
    deed.actor.sheet.supply -= 1
    deed.actor.state.advantage = True
    deed.battle.tell(f"{deed.actor.name} spends 1 Supply, and their next Strike has advantage.")


def _tide_barred(battle: Battle, fighter: Fighter) -> str:
    if fighter.state.turned_the_tide:
        return "It can be done once in a fight."
    waiting = battle.round and not (fighter.begun or fighter.surprised or fray.is_out(fighter))
    return "" if waiting else "It is for one whose turn is still to come this round."


def _turn_the_tide(conflict: AnyConflict, deed: Deed, result: Result | None, dice: Dice) -> None:
    turns.give_turn(conflict, deed.battle, deed.actor, dice)
    deed.actor.state.turned_the_tide = deed.actor.state.exposed = True
    deed.battle.tell(f"{deed.actor.name} seizes the turn, and has no defence until their next.")


def _face_defeat(deed: Deed, result: Result | None, dice: Dice) -> None:
    deed.actor.state.out = "Yielded"
    deed.battle.tell(f"{deed.actor.name} gives up the fight.")


def _price_fields(deed: Deed) -> list[Field]:
    rules = deed.battle.rules
    tracks = [Option(each.slug, rules.name(Aspect, each.slug)) for each in rules.all(DamageTrack)]
    return [
        Choice("aspect", "Damage to", tracks, default=wounds.PHYSICAL),
        Number("points", "Points", 1, 99, default=1),
        Text("source", "From", 80, default="ill luck", required=True),
    ]


def _pay_the_price(deed: Deed, result: Result | None, dice: Dice) -> None:
    values = deed.values
    fray.wound(deed.battle, deed.actor, values["aspect"], values["points"], values["source"])


def _lose_momentum(deed: Deed, result: Result | None, dice: Dice) -> None:
    deed.actor.initiative = min(each.initiative for each in deed.battle.fighters.values()) - 1
    deed.actor.state.advantage = False
    deed.battle.tell(f"{deed.actor.name} falls to the end of the order.")


def _rally(deed: Deed, result: Result | None, dice: Dice) -> None:
    deed.actor.state.out = ""
    deed.battle.tell(f"The referee brings {deed.actor.name} back into the fight.")
