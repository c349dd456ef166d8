"""The reflex booster, which buys action points and is paid for afterwards (OMNIROLE, 11.7.2)."""

from collections.abc import Iterator

from rules.engine.checks import Result
from rules.engine.dice import Dice
from rules.engine.time import counted
from rules.games.omnirole.combat import fray, vitals
from rules.games.omnirole.combat.fray import Battle, Deed, Fighter, Move
from rules.games.omnirole.powers.body import level_of

BOOSTER = "reflex-booster"
TURNS_A_DIE = 20
MINUTES_A_TURN = 5


def extra_points(battle: Battle, fighter: Fighter) -> int:
    """For one more turn of boosting, which is counted."""
    if not fighter.state.boosted:
        return 0
    fighter.state.boosted += 1
    return fray.ACTION_POINTS * level_of(battle.rules, fighter.sheet, BOOSTER)


def _switch_on(deed: Deed, result: Result | None, dice: Dice) -> None:
    deed.actor.state.boosted = 1
    deed.actor.actions += fray.ACTION_POINTS * level_of(
        deed.battle.rules, deed.actor.sheet, BOOSTER
    )


def come_down(battle: Battle, fighter: Fighter, dice: Dice) -> None:
    footing, level = fighter.state, level_of(battle.rules, fighter.sheet, BOOSTER)
    turns, footing.boosted = footing.boosted, 0
    if not (turns and level):
        return
    footing.burnt_out = -10 * level
    lost = sum(dice.roll(6) for _ in range(turns // TURNS_A_DIE * level))
    vitals.charge(battle.rules, fighter.sheet, ed=lost)
    length = counted(MINUTES_A_TURN * turns, "minute")
    tired = f", and loses {lost} ED" * bool(lost)
    battle.tell(f"{fighter.name} is at −{10 * level} for {length} after the booster{tired}.")


def _switch_off(deed: Deed, result: Result | None, dice: Dice) -> None:
    come_down(deed.battle, deed.actor, dice)


def moves(battle: Battle, fighter: Fighter) -> Iterator[Move]:
    if fighter.state.boosted:
        yield Move("unboost", "Switch the reflex booster off", _switch_off, group="Implants")
    elif level := level_of(battle.rules, fighter.sheet, BOOSTER):
        hint = f"{fray.ACTION_POINTS * level} more AP a turn, then −{10 * level} to everything."
        barred = "It has been used in this fight." * bool(fighter.state.burnt_out)
        label = "Switch the reflex booster on"
        yield fray.act(
            fighter, "boost", label, 0, _switch_on, group="Implants", hint=hint, barred=barred
        )
