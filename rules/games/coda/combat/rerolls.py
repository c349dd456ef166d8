"""Abilities that roll a failed move again."""

from dataclasses import replace

from rules.engine.checks import Check, Modifier, Result
from rules.engine.dice import Dice, ResumedDice
from rules.engine.errors import RuleError
from rules.engine.fields import Option
from rules.games.coda import courage
from rules.games.coda.checks import CHECKS
from rules.games.coda.combat.fray import Battle, Deed, Fighter, Move
from rules.games.coda.effects import InForce
from rules.games.coda.rolling import CodaCheck
from rules.games.coda.subjects import Particulars


def noting_failure(move: Move) -> Move:
    """A result does not say what was tested, so the fighter has to remember."""

    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        check = move.check(deed) if result and not result.outcome.success else None
        deed.actor.state.round.failed = check.key if isinstance(check, CodaCheck) else ""
        move.resolve(deed, result, dice)

    return replace(move, resolve=resolve)


def _open(battle: Battle, fighter: Fighter, key: str) -> list[tuple[Option, InForce]]:
    try:
        test = Particulars.of(CHECKS.subject(battle.rules, fighter.sheet, key))
    except RuleError:
        # The weapon or spell has left the sheet since it was rolled.
        return []
    return list(courage.rerolls(battle.rules, fighter.sheet, test, {}))


def offers(battle: Battle, fighter: Fighter) -> list[Option]:
    key = fighter.state.round.failed
    return [option for option, _ in _open(battle, fighter, key)] if key else []


def try_again(deed: Deed, check: Check, result: Result, offer: str, dice: Dice) -> Result:
    assert isinstance(check, CodaCheck)
    for option, each in _open(deed.battle, deed.actor, check.key):
        if option.value == offer:
            courage.use_up(each)
            deed.battle.tell(f"{deed.actor.name} rolls again with {each.origin}.")
            again = replace(check, rerolls=(Modifier(each.origin, each.amount),))
            return again.roll(ResumedDice((die.face for die in result.dice), dice))
    raise RuleError("That ability cannot help here.")
