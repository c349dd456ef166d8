"""Help for the fallen while the fight goes on."""

from collections.abc import Iterator

from rules.engine.checks import Check, Modifier, Result
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.games.omnirole.combat import care, fray, vitals
from rules.games.omnirole.combat.fray import Battle, Deed, Fighter, Move


def _treat(fighter: Fighter, treatment: care.Treatment, patients: list[Fighter]) -> Move:
    def check(deed: Deed) -> Check:
        if deed.battle.distance(fighter, deed.target) > 1:
            raise RuleError(f"{deed.target.name} is out of reach. Move closer first.")
        key, dm = care.best_skill(fray.figures(deed.battle, fighter), treatment)
        layman = Modifier("Without Medicine", dm)
        return fray.attempt(deed.battle, fighter, key, layman, asked=fray.asked(deed))

    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        fray.pay_luck(deed)
        if result and result.outcome.success:
            deed.battle.tell(treatment.give(deed.battle.rules, deed.target.sheet, dice))

    return fray.act(
        fighter,
        treatment.slug,
        treatment.name,
        treatment.points,
        resolve,
        group="Help",
        targets=patients,
        fields=fray.luck_fields,
        check=check,
    )


def _cheat_death(deed: Deed, result: Result | None, dice: Dice) -> None:
    deed.battle.tell(vitals.cheat_death(deed.battle.rules, deed.actor.sheet))


def moves(battle: Battle, fighter: Fighter) -> Iterator[Move]:
    friends = [each for each in battle.side(fighter.side) if vitals.feels(each.sheet)]
    needs = [(each, care.treatments(battle.rules, each.sheet)) for each in friends]
    for treatment in (care.STAUNCH, care.STABILISE, care.WAKE, care.FIRST_AID):
        if patients := [each for each, wanted in needs if treatment in wanted]:
            yield _treat(fighter, treatment, patients)


def last_chance(battle: Battle, fighter: Fighter) -> Iterator[Move]:
    if price := vitals.price_of_life(battle.rules, fighter.sheet):
        hint = f"Give up {price} luck for good, and live."
        yield Move("cheat-death", "Cheat death", _cheat_death, hint=hint, any_time=True)
