"""The referee's hand: anything about a fighter or a pending result can be set outright."""

from collections.abc import Iterator
from dataclasses import replace

from campaigns.conflict import steps
from campaigns.conflict.mustering import SIDES
from campaigns.conflict.scene import Scene
from campaigns.models import Member
from rules.engine.conflict import Condition, Pending, turns
from rules.engine.conflict.battle import AnyFighter
from rules.engine.dice import Dice
from rules.engine.entries import slugify
from rules.engine.errors import RuleError
from rules.engine.fields import Answer, Choice, Field, Flag, Number, Option, Text, read_answer
from rules.engine.time import counted

MOST_CONDITIONS = 20
_FAR = 999_999
_PLAIN = ("side", "initiative", "actions", "surprised", "minor")


def fighter_fields(scene: Scene, fighter: AnyFighter) -> list[Field]:
    """Each field's default is what holds now."""
    battle = scene.battle
    zones = [Option(str(number), zone.name) for number, zone in enumerate(battle.zones)]
    here = str(battle.zones.index(battle.zone(fighter)))
    along = f"Or {scene.conflict.unit} along"
    suggestions = scene.conflict.conditions(battle.rules)
    return [
        Text("condition", "New condition", 40, suggestions=suggestions),
        Number("rounds", "For rounds", 1, 999, default=None, optional=True),
        *(Flag(f"lift-{slug}", f"Lift {each.name}") for slug, each in fighter.conditions.items()),
        Choice("zone", "Zone", zones, default=here),
        Number("position", along, -_FAR, _FAR, default=round(fighter.position)),
        *_berths(scene, fighter),
        Choice("side", "Side", SIDES, default=fighter.side),
        *(() if fighter.craft else _turn_fields(fighter)),
        Flag("hidden", "Hidden from the players", default=fighter.hidden),
    ]


def _turn_fields(fighter: AnyFighter) -> Iterator[Field]:
    yield Number("initiative", "Initiative", -999, 999, default=fighter.initiative)
    yield Number("actions", "Action points left", 0, 99, default=fighter.actions)
    yield Flag("surprised", "Surprised: no turn this round", default=fighter.surprised)
    if not fighter.player:
        yield Flag("minor", "One of a crowd", default=fighter.minor)


def _berths(scene: Scene, fighter: AnyFighter) -> Iterator[Field]:
    berths = [
        Option(f"{craft.key}:{station.value}", f"{craft.name}: {station.label}")
        for craft in scene.battle.fighters.values()
        if craft.craft and not fighter.craft
        for station in scene.conflict.stations(scene.battle, craft)
    ]
    if berths:
        now = f"{fighter.aboard}:{fighter.station}"
        held = now if any(berth.value == now for berth in berths) else ":"
        yield Choice("berth", "Aboard", [Option(":", "On foot"), *berths], default=held)


def adjust(referee: Member, key: str, typed: Answer) -> None:
    """A field counts only if it differs from its `was:`, so a form left open undoes no play."""
    with steps.taking(referee, "") as taken:
        scene, battle = taken.scene, taken.battle
        fighter = scene.fighter_for(referee, key)
        taken.what, taken.ruling = f"{fighter.name} was adjusted", bool(battle.round)
        touched = {name: raw for name, raw in typed.items() if raw != typed.get(f"was:{name}")}
        fields = fighter_fields(scene, fighter)
        values = read_answer(fields, touched)
        for field in fields:
            if values[field.name] != field.default:
                _set(scene, fighter, field, values[field.name])
        if name := values["condition"]:
            _afflict(scene, fighter, Condition(name, values["rounds"]))


def _set(scene: Scene, fighter: AnyFighter, field: Field, value: object) -> None:
    battle = scene.battle
    if field.name.startswith("lift-"):
        lifted = fighter.conditions.pop(field.name.removeprefix("lift-"))
        battle.tell(f"{lifted.name} ends for {fighter.name}.")
    elif field.name == "hidden":
        fighter.hidden = bool(value)
        battle.tell(f"{fighter.name} {'is hidden' if value else 'appears'}.")
    elif field.name in ("zone", "position"):
        number = int(str(value))
        fighter.position = battle.zones[number].position if field.name == "zone" else number
        battle.tell(f"{fighter.name} is placed at {battle.zone(fighter).name}.")
    elif field.name == "berth":
        fighter.position = battle.position(fighter)
        fighter.aboard, fighter.station = str(value).split(":", 1)
        battle.tell(f"{fighter.name}’s place: {field.describe(value)}.")
    elif field.name in _PLAIN:
        setattr(fighter, field.name, value)
        told = f"{fighter.name} · {field.label.partition(':')[0]}: {field.describe(value)}."
        battle.tell(told, secret=field.name == "minor")


def _afflict(scene: Scene, fighter: AnyFighter, condition: Condition) -> None:
    if len(fighter.conditions) >= MOST_CONDITIONS:
        raise RuleError(f"A combatant can have {MOST_CONDITIONS} conditions.")
    fighter.conditions[slugify(condition.name) or condition.name.encode().hex()] = condition
    lasting = f", for {counted(condition.rounds, 'round')}" if condition.rounds else ""
    scene.battle.tell(f"{fighter.name}: {condition.name}{lasting}.")


def give_turn(referee: Member, key: str, dice: Dice) -> None:
    with steps.taking(referee, "", dice) as taken:
        fighter = taken.scene.fighter_for(referee, key)
        if not taken.battle.round or not fighter.takes_turns:
            raise RuleError(f"{fighter.name} cannot take a turn now.")
        taken.what, taken.ruling = f"{fighter.name} was given the turn", True
        taken.battle.tell(f"The turn passes to {fighter.name}.")
        turns.give_turn(taken.scene.conflict, taken.battle, fighter, taken.dice)


def remove(referee: Member, key: str) -> None:
    with steps.taking(referee, "") as taken:
        battle, fighter = taken.battle, taken.scene.fighter_for(referee, key)
        taken.what = f"{fighter.name} left"
        battle.tell(f"{fighter.name} leaves the fight.")
        for passenger in battle.crew(fighter):
            passenger.position, passenger.aboard, passenger.station = fighter.position, "", ""
        # Once a hidden fighter is gone, nothing else would know to mask their name.
        worded = taken.scene.masked if fighter.hidden else str
        battle.pending = {
            number: replace(each, text=worded(each.text))
            for number, each in battle.pending.items()
            if each.fighter != key
        }
        del battle.fighters[key]
        if battle.turn == key:
            turns.end_turn(taken.scene.conflict, battle, taken.dice)


def pending_at(scene: Scene, key: str) -> Pending:
    if key not in scene.battle.pending:
        raise RuleError("That has been settled already.")
    return scene.battle.pending[key]


def amount_fields(pending: Pending) -> list[Field]:
    if pending.amount is None:
        return []
    return [Number("amount", "The amount instead", 0, 99_999, default=pending.amount)]


def overrule_pending(referee: Member, key: str, typed: Answer) -> None:
    """Change its amount or, with `waive`, strike it out."""
    with steps.taking(referee, "") as taken:
        battle, pending = taken.battle, pending_at(taken.scene, key)
        name = battle.fighters[pending.fighter].name
        was = pending.text if pending.amount is None else f"{pending.amount} {pending.text}"
        taken.what, taken.ruling = f"Overruled for {name}: {was}", True
        if "waive" in typed or pending.amount is None:
            del battle.pending[key]
            battle.tell(f"The referee waives this for {name}: {was}.")
        else:
            amount = read_answer(amount_fields(pending), typed)["amount"]
            battle.pending[key] = replace(pending, amount=amount)
            battle.tell(f"The referee overrules {was}, and makes it {amount} for {name}.")
