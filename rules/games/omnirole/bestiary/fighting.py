"""Creatures as foes in a fight, and the moves that only they have."""

from collections.abc import Sequence
from functools import partial

from rules.engine.checks import Check, Result
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Field, Option, Values, signed
from rules.games.omnirole.bestiary import catalogue
from rules.games.omnirole.bestiary.chapter import POWER
from rules.games.omnirole.combat import fray
from rules.games.omnirole.combat.fray import Ally, Battle, Deed, Fighter, Move, Recruit
from rules.games.omnirole.options import Rules

GROUP = "Its nature"

_HOLDS = {
    "hug": ("Hug", "After both paws have landed: a duel of ST + RE."),
    "pounce": ("Bear down", "After a paw has landed: a duel of ST + RE."),
}


def _hold(deed: Deed, _: Result | None, dice: Dice) -> None:
    battle, actor, target = deed.battle, deed.actor, deed.target

    def might(fighter: Fighter) -> int:
        figures = fray.figures(battle, fighter)
        return figures.score("strength") + figures.score("reaction")

    if fray.duel(deed, might(actor), might(target), dice) > 0:
        target.state.held_by = actor.key
        battle.tell(f"{target.name} is held fast.")
        if actor.sheet.creature.hold == "pounce":
            fray.befall(battle, target, fray.PRONE)


def _within_reach(deed: Deed) -> None:
    if deed.battle.distance(deed.actor, deed.target) > 1:
        raise RuleError(f"{deed.target.name} is out of reach.")


def _power_check(row: str, deed: Deed) -> Check:
    return fray.attempt(deed.battle, deed.actor, f"{POWER}:{row}", asked=fray.asked(deed))


def _use_power(name: str, deed: Deed, result: Result | None, dice: Dice) -> None:
    assert result
    if result.outcome.success:
        deed.battle.tell(f"{name} works, unless it is resisted with {100 + result.margin}.")


class Creatures(Ally):
    def foes(self, rules: Rules) -> Sequence[Option]:
        return catalogue.options(rules)

    def recruit(self, rules: Rules, foe: str, dice: Dice) -> Recruit | None:
        sheet = catalogue.sheet_of(rules, foe, {}, dice)
        if sheet is None:
            return None
        sheet.creature.listed_as = foe
        return Recruit(sheet.name, sheet)

    def joining(self, rules: Rules) -> Sequence[Field]:
        return catalogue.VARIATIONS

    def welcome(self, battle: Battle, fighter: Fighter, how: Values, dice: Dice) -> None:
        """`recruit` is not told what the referee asked for, so the average is made over here."""
        foe, fighter.sheet.creature.listed_as = fighter.sheet.creature.listed_as, ""
        if foe and (made := catalogue.sheet_of(battle.rules, foe, how, dice)):
            sheet = fighter.sheet
            sheet.scores, sheet.combat, sheet.creature = made.scores, made.combat, made.creature

    def moves(self, battle: Battle, fighter: Fighter) -> Sequence[Move]:
        own, moves = fighter.sheet.creature, []
        if own.hold in _HOLDS:
            label, hint = _HOLDS[own.hold]
            moves.append(
                fray.act(
                    fighter,
                    "creature-hold",
                    label,
                    0,
                    _hold,
                    group=GROUP,
                    hint=hint,
                    targets=fray.enemies(battle, fighter),
                    check=_within_reach,
                )
            )
        for row, power in own.powers.items():
            if not power.passive:
                spell = battle.rules.lookup("spell", power.spell)
                moves.append(
                    fray.act(
                        fighter,
                        f"{POWER}:{row}",
                        power.name,
                        1,
                        partial(_use_power, power.name),
                        group=GROUP,
                        hint=f"{signed(power.value)}. {spell.description if spell else ''}".strip(),
                        targets=[*battle.others(fighter), fighter],
                        fields=fray.luck_fields,
                        check=partial(_power_check, row),
                    )
                )
        return moves
