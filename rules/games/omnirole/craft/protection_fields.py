"""What a spacecraft's protection field stops (OMNIROLE, 13.16)."""

from rules.engine.dice import Dice
from rules.games.omnirole.craft.craft import Craft


def through_field(target: Craft, burden: int, divisor: int, dice: Dice, *, focused: int = 0) -> int:
    """Load a protection field, and return how much of the burden gets past it.

    `focused` is the burden of all the hits that were focused on this spot together.
    """
    state, battle, most = target.state, target.battle, target.absorption
    if not most:
        return burden
    state.field_struck = True
    if state.burden + burden >= most:
        over, state.burden = min(state.burden + burden - most, burden), 0
        state.field_back = battle.round + 1 + dice.roll(3)
        state.field_broken = dice.roll(100) <= 25
        battle.tell(f"The field of {target.name} {'burns out' if state.field_broken else 'falls'}.")
        return over
    past = 0
    if focused or 10 * burden * divisor >= most:
        load = (focused or burden) + state.burden * battle.settings.get("weakened", False)
        if dice.roll(100) + 10 * (10 * load * divisor // most) >= 100:
            past = burden // 10
    state.burden += burden - past
    return past


def has_weak_spot(target: Craft) -> bool:
    """A field opens for its own guns. Craft act in turn, so the last round's fire counts too."""
    ready, last = target.state.ready, target.battle.round - 1
    firing = any(
        part.mount and part.key in ready and ready[part.key] - 1 - part.mount.reload >= last
        for part in target.parts.values()
    )
    return firing or 4 * target.state.burden > 3 * target.absorption
