"""When the referee's fighters lose heart (OMNIROLE, 8.29.3)."""

from collections.abc import Iterator

from rules.engine.checks import Check, Modifier, Result
from rules.engine.conflict import Pending
from rules.engine.dice import Dice
from rules.engine.fields import Field, Number
from rules.games.omnirole.combat import fray, vitals
from rules.games.omnirole.combat.actions import GUARDING
from rules.games.omnirole.combat.fray import Battle, Deed, Fighter, Move
from rules.games.omnirole.rolling import D100Check

MORALE = "morale"
USUAL = 50
ROUTED = "Fled or surrendered"

_LOSSES = (25, 50, 75, 90)


def _can_break(fighter: Fighter) -> bool:
    block = fighter.sheet.combat.block
    return not fighter.player and (block is None or block.morale is not None)


def _standing(battle: Battle, side: str) -> list[Fighter]:
    return [e for e in battle.side(side) if _can_break(e) and not fray.plight(battle.rules, e)]


def _notes(battle: Battle, side: str) -> dict[str, int]:
    """`worn` is the morale that checks have cost the side, and `losses` the last mark passed."""
    return dict(battle.notes.get(f"{MORALE}:{side}", {"worn": 0, "losses": 0}))


def _wear(battle: Battle, side: str, points: int) -> None:
    notes = _notes(battle, side)
    battle.notes[f"{MORALE}:{side}"] = notes | {"worn": max(notes["worn"] + points, 0)}


def _losses(battle: Battle, fighters: list[Fighter]) -> float:
    return 100 * sum(bool(fray.plight(battle.rules, e)) for e in fighters) / max(len(fighters), 1)


def watch(battle: Battle) -> None:
    """Call for a check at a side's first death, and at each mark of losses that it passes."""
    for side in sorted({each.side for each in battle.fighters.values()}):
        group, notes = battle.side(side), _notes(battle, side)
        lost = _losses(battle, group)
        losing = lost > _losses(battle, [e for e in battle.fighters.values() if e.side != side])
        death = int(any(vitals.is_dead(battle.rules, each.sheet) for each in group))
        mark = max([death, *(each for each in _LOSSES if losing and lost >= each)])
        left = _standing(battle, side)
        if mark > notes["losses"] and left and not any(each.player for each in group):
            battle.notes[f"{MORALE}:{side}"] = notes | {"losses": mark}
            battle.ask(Pending(MORALE, left[0].key, "A morale check for this side", referee=True))


def check(fighter: Fighter) -> Move:
    def fields(deed: Deed) -> list[Field]:
        block, hint = fighter.sheet.combat.block, "Halve it if their leader is down."
        value = block.morale if block and block.morale is not None else USUAL
        return [Number(MORALE, "Morale", -100, 300, default=value, help=hint)]

    def made(deed: Deed) -> Check:
        worn = _notes(deed.battle, fighter.side)["worn"]
        shaken = [Modifier("Earlier checks", -worn)] if worn else []
        return D100Check((Modifier("Morale", deed.values[MORALE]), *shaken))

    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        battle = deed.battle
        if result and result.outcome.success:
            _wear(battle, fighter.side, dice.roll(6))
            battle.tell("They fight on.")
            return
        for each in _standing(battle, fighter.side):
            each.state.out = ROUTED
        battle.tell("They retreat, or surrender if they cannot.")

    return Move(
        MORALE,
        "Check morale",
        resolve,
        group="Referee",
        fields=fields,
        check=made,
        any_time=True,
        referee=True,
    )


def _rally(deed: Deed, result: Result | None, dice: Dice) -> None:
    if result and result.outcome.success:
        _wear(deed.battle, deed.actor.side, -dice.roll(6))
        deed.battle.tell(f"{deed.actor.name} puts heart into the others.")


def _return(deed: Deed, result: Result | None, dice: Dice) -> None:
    deed.actor.state.out = ""


def _yield(deed: Deed, result: Result | None, dice: Dice) -> None:
    deed.actor.state.out = ROUTED


def moves(battle: Battle, fighter: Fighter) -> Iterator[Move]:
    if _notes(battle, fighter.side)["worn"]:
        yield fray.act(
            fighter,
            "rally",
            "Rally your side",
            2,
            _rally,
            group="Help",
            check=lambda _: fray.attempt(battle, fighter, "skill:leadership"),
        )
    if fighter.state.out:
        yield Move("return", "Return to the fight", _return, any_time=True, referee=True)
    else:
        yield Move("yield", "Flee or surrender", _yield, group=GUARDING, ends_turn=True)
    if _can_break(fighter):
        yield check(fighter)
