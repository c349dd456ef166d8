"""Harm on its way to a body: armour first, then one confirmation."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from rules.engine import notation
from rules.engine.checks import Check, Modifier, Result
from rules.engine.conflict import Condition, Pending
from rules.engine.dice import Dice
from rules.engine.entries import slugify
from rules.engine.fields import Choice, Field, Option
from rules.engine.prompts import Steps
from rules.games.classic.combat import armour, edge, hazards, healing, wounds
from rules.games.classic.combat.poise import (
    CLOSE,
    PERSONAL,
    Battle,
    Deed,
    Fighter,
    Move,
    carrier,
    is_out,
    lose_aim,
    machine,
    skill_check,
    standing,
    undergo,
)
from rules.games.classic.combat.rolls import characteristic_throw
from rules.games.classic.rules import ClassicTale
from rules.games.classic.sheet import PHYSICAL
from rules.games.classic.skills.levels import level
from rules.games.classic.throws import succeeded

STAYING_MOUNTED = 6


def land(
    battle: Battle,
    target: Fighter,
    damage: int,
    cause: str,
    dice: Dice,
    *,
    effect: int = 0,
    laser: bool = False,
    **data: Any,
) -> None:
    """A physical blow. `data` is what `answer` should know of it."""
    target.state.deadly_aim = 0
    passed = armour.penetrating(
        damage, armour.protection(battle.rules, target.sheet, laser=laser), effect
    )
    if passed:
        battle.ask(Pending("harm", target.key, f"damage from {cause}", passed, data))
    else:
        battle.tell(f"{target.name} is not hurt by it.")
    if not data.get("stuns"):
        _knock_down(battle, target, damage, dice)


def _knock_down(battle: Battle, target: Fighter, damage: int, dice: Dice) -> None:
    state, sheet = target.state, target.sheet
    state.battered += damage
    bulk = sum(sorted(sheet.scores[slug] for slug in PHYSICAL)[1:])
    if state.mounted and damage >= sheet.scores["strength"]:
        seat = skill_check(battle, target, "riding", None, target=STAYING_MOUNTED)
        if not seat.roll(dice).outcome.success:
            state.mounted, state.stance = False, "prone"
            battle.tell(f"{target.name} is knocked from the saddle.")
            battle.ask(Pending("harm", target.key, "damage from the fall", dice.roll(6)))
    elif state.battered > bulk and state.stance != "prone" and not target.aboard:
        state.mounted, state.stance = False, "prone"
        battle.tell(f"{target.name} is knocked down.")


def can_duck(battle: Battle, fighter: Fighter) -> bool:
    craft = carrier(battle, fighter)
    return not (is_out(battle, fighter) or (craft and machine(battle, craft).closed))


def _fields(pending: Pending, deed: Deed) -> Sequence[Field]:
    fields: list[Field] = []
    if (
        pending.data.get("blast")
        and not pending.data.get("throw")
        and can_duck(deed.battle, deed.actor)
    ):
        options = [
            Option("none", "Stand and take it"),
            Option("dodge", "Dodge: 1D6 less, as a reaction"),
            Option("dive", "Dive: half, then prone and a significant action short"),
        ]
        fields.append(Choice("duck", "Against the blast", options, default="none"))
    if deed.actor.player and pending.amount and not pending.data.get("stuns"):
        fields.append(armour.guard_field(deed.actor.sheet))
    return fields


def _check(pending: Pending, deed: Deed) -> Check | None:
    rules, sheet = deed.battle.rules, deed.actor.sheet
    if pending.data.get("stuns"):
        shock = Modifier("Stun", -(pending.amount or 0))
        return characteristic_throw(rules, sheet, "endurance", shock)
    if throw := pending.data.get("throw"):
        return characteristic_throw(rules, sheet, throw, target=pending.data["target"])
    return None


def _ducked(deed: Deed, damage: int, dice: Dice) -> int:
    choice, state = deed.values.get("duck", "none"), deed.actor.state
    if choice == "none":
        return damage
    edge.react(deed.actor)
    if choice == "dodge":
        return damage - notation.roll("1d6", dice)
    state.stance, state.off_balance = "prone", True
    return _halved(deed, damage)


def _halved(deed: Deed, passed: int) -> int:
    """A blast is halved before armour is taken off."""
    protection = armour.protection(deed.battle.rules, deed.actor.sheet)
    return (passed + protection) // 2 - protection


def _assault(tale: ClassicTale, damage: int) -> Steps[None]:
    sheet = tale.sheet
    sheet.condition.unconscious = True
    drained = min(damage, max((sheet.psionics.strength or 0) - sheet.psionics.spent, 0))
    sheet.psionics.spent += drained
    left = wounds.drain(sheet, "intelligence", damage - drained)
    tale.tell(f"Is struck senseless, and the mind takes {damage - left} damage.")
    if left:
        yield from wounds.hurt(tale, "assault", left, "endurance")


def _take(pending: Pending, deed: Deed, result: Result | None, dice: Dice) -> None:
    battle, victim, data = deed.battle, deed.actor, pending.data
    damage, was_up = pending.amount or 0, not is_out(deed.battle, deed.actor)
    condition = victim.sheet.condition
    if data.get("stuns"):
        condition.unconscious |= not succeeded(result)
        battle.tell(f"{victim.name} {'shakes it off' if succeeded(result) else 'is knocked out'}.")
        return
    if succeeded(result):
        damage = _halved(deed, damage) if data.get("blast") else data.get("resisted", 0)
        battle.tell(f"{victim.name} {'escapes the worst' if damage > 0 else 'resists'}.")
    elif spell := data.get("condition"):
        victim.conditions[slugify(spell)] = Condition(spell)
        battle.tell(f"{spell} takes hold of {victim.name}.")
    damage = _ducked(deed, damage, dice)
    if damage <= 0:
        return
    condition.guard = deed.values.get("guard", condition.guard)
    condition.blasted |= bool(data.get("blast"))
    lose_aim(victim)
    hurt = partial(wounds.hurt, key="blow", points=damage)
    undergo(battle, victim, partial(_assault, damage=damage) if data.get("mind") else hurt, dice)
    if was_up and is_out(battle, victim) and (slayer := battle.fighters.get(data.get("melee", ""))):
        _frenzy(battle, slayer)


def _frenzy(battle: Battle, slayer: Fighter) -> None:
    skill = level(battle.rules, slayer.sheet, "melee-combat") or 0
    foes = [each for each in standing(battle, slayer, craft=False) if each.side != slayer.side]
    near = [foe for foe in foes if battle.distance(slayer, foe) <= CLOSE + PERSONAL]
    if battle.turn != slayer.key or slayer.state.frenzies >= skill or not near:
        return
    slayer.state.frenzies += 1
    slayer.state.frenzied = True
    if battle.distance(slayer, near[0]) > CLOSE:
        slayer.position += PERSONAL if battle.position(near[0]) > slayer.position else -PERSONAL
    battle.tell(f"{slayer.name} may strike again at once.")


def take(pending: Pending) -> Move:
    resists = pending.data.get("stuns") or pending.data.get("throw")
    return Move(
        "take",
        "Resist" if resists else "Take the damage",
        partial(_take, pending),
        fields=partial(_fields, pending),
        check=partial(_check, pending),
        any_time=True,
    )


def recover(pending: Pending) -> Move:
    def heal(deed: Deed, result: Result | None, dice: Dice) -> None:
        if reason := healing.obstacle(deed.battle.rules, deed.actor.sheet):
            deed.battle.tell(f"{deed.actor.name} is no better. {reason}")
        else:
            steps = partial(healing.knit, days=pending.amount or 0, resting=True)
            undergo(deed.battle, deed.actor, steps, dice)

    return Move("recover", "Take the healing", heal, any_time=True)


def flames(pending: Pending) -> Move:
    def burn(deed: Deed, result: Result | None, dice: Dice) -> None:
        if deed.values["way"] == "douse":
            deed.actor.sheet.condition.burning = False
            deed.battle.tell(f"{deed.actor.name} is doused.")
        else:
            steps = partial(hazards.burn, smothering=deed.values["way"] == "smother")
            undergo(deed.battle, deed.actor, steps, dice)

    way = Choice("way", "Against the flames", hazards.QUENCHING, default="beat")
    return Move("flames", "Fight the flames", burn, fields=lambda _: [way], any_time=True)
