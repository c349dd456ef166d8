"""In a fight, between the magic check and the effect: more power, magic points and a touch."""

from dataclasses import replace
from typing import Any

from rules.engine import notation
from rules.engine.checks import Result
from rules.engine.conflict import Pending
from rules.engine.dice import Dice
from rules.engine.fields import Field
from rules.engine.time import counted
from rules.games.omnirole.combat import vitals
from rules.games.omnirole.combat.fray import Battle, Deed, Move
from rules.games.omnirole.magic import striking
from rules.games.omnirole.magic.shaping import Shape, push_field
from rules.games.omnirole.magic.state import Casting
from rules.games.omnirole.rolling import TARGET

SHAPING = "magic-points"
HELD = "spells-held"
"""In the battle's notes: by caster, a touch spell that has yet to find its mark."""
TOUCH_TRIES = 3


def stored(deed: Deed, casting: Casting) -> dict[str, Any]:
    targets = [each.key for each in deed.targets]
    return {"casting": casting.model_dump(), "targets": targets, "reactions": deed.reactions}


def _restored(deed: Deed, data: dict[str, Any]) -> Deed:
    targets = [each for key in data["targets"] if (each := deed.battle.fighters.get(key))]
    return replace(deed, targets=targets, reactions=data["reactions"])


def _release(deed: Deed, shape: Shape, dice: Dice, tries: int = TOUCH_TRIES) -> None:
    battle = deed.battle
    if tries == TOUCH_TRIES:
        battle.tell(shape.sentence())
    if not shape.reaches:
        return
    if not striking.needs_touch(deed, shape) or striking.touches(deed, shape, dice):
        striking.strike(deed, shape, dice)
    elif tries > 1:
        held = stored(deed, shape.casting) | {"spent": shape.spent, "tries": tries - 1}
        battle.notes.setdefault(HELD, {})[deed.actor.key] = held
        battle.tell(f"No touch. {deed.actor.name} holds the spell, and may try again.")
    else:
        battle.tell(f"No touch, and {shape.name} fades.")


def offer(deed: Deed, casting: Casting, dice: Dice) -> None:
    shape = Shape(deed.battle.rules, casting)
    if shape.open:
        text = f"{counted(shape.points, 'magic point')} to spend on {shape.name}"
        deed.battle.ask(Pending(SHAPING, deed.actor.key, text, data=stored(deed, casting)))
    else:
        _release(deed, shape, dice)


def touch_again(deed: Deed, result: Result | None, dice: Dice) -> None:
    data = deed.battle.notes[HELD].pop(deed.actor.key)
    shape = Shape(deed.battle.rules, Casting(**data["casting"]), data["spent"])
    _release(deed, shape, dice, data["tries"])


def answer(battle: Battle, pending: Pending) -> Move:
    rules, casting = battle.rules, Casting(**pending.data["casting"])

    def spend(deed: Deed, result: Result | None, dice: Dice) -> None:
        shape = Shape(rules, casting, deed.values)
        shape.ledger().require_balance()
        _release(_restored(deed, pending.data), shape, dice)

    def push(deed: Deed, result: Result | None, dice: Dice) -> None:
        if payments := deed.values.get("payments", 0):
            vitals.charge(rules, deed.actor.sheet, ed=payments * casting.cost)
            casting.total += notation.roll(f"{payments}d20", dice)
            deed.battle.tell(f"{payments * casting.cost} more ED bring it to {casting.total}.")
        if casting.total >= TARGET:
            offer(_restored(deed, pending.data), casting, dice)

    def payments(deed: Deed) -> list[Field]:
        return [field] if (field := push_field(rules, deed.actor.sheet, casting)) else []

    if casting.total < TARGET:
        return Move(SHAPING, "Pay, or let it fail", push, fields=payments, any_time=True)
    shape = Shape(rules, casting)
    hint = f"The result is {casting.total}. Each point spent makes it 5 easier to resist."
    return Move(
        SHAPING, "Release it", spend, hint=hint, fields=lambda _: shape.fields(), any_time=True
    )
