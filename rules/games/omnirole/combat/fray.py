"""What every move of an OMNIROLE fight is built from."""

from collections.abc import Callable, Sequence
from typing import Any

from rules.engine import conflict
from rules.engine.checks import Modifier, Result, Subject, nonzero
from rules.engine.dice import Dice
from rules.engine.entries import as_words
from rules.engine.fields import Field, Option, Values
from rules.engine.time import counted
from rules.engine.wording import numeral
from rules.games.omnirole import situation
from rules.games.omnirole.checks import CHECKS
from rules.games.omnirole.combat import arms, vitals
from rules.games.omnirole.combat.attack import Attack
from rules.games.omnirole.combat.state import Footing
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.options import OmniOptions, Rules
from rules.games.omnirole.rolling import D100Check, throw
from rules.games.omnirole.sheet import OmniSheet

Battle = conflict.Battle[OmniOptions, OmniSheet, Footing]
Fighter = conflict.Fighter[OmniSheet, Footing]
Deed = conflict.Deed[OmniOptions, OmniSheet, Footing]
Move = conflict.Move[OmniOptions, OmniSheet, Footing]
Recruit = conflict.Recruit[OmniSheet, Footing]
Resolve = Callable[[Deed, Result | None, Dice], None]

ACTION_POINTS = 2
TURNS_A_MINUTE = 30
UNCONSCIOUS, STUNNED, CONFUSED, DAZED = "unconscious", "stunned", "confused", "dazed"
PRONE, KNEELING, ENTANGLED, BLIND, TRIPPED = "prone", "kneeling", "entangled", "blind", "tripped"
HELPLESS = (STUNNED, "paralysed", "asleep")
HEALTH, STRENGTH, DEXTERITY = "attribute:health", "attribute:strength", "attribute:dexterity"

_CONDITION_DMS = {CONFUSED: -20, DAZED: -10, ENTANGLED: -30}


class Ally:
    """Another part of the book that brings foes or moves to a fight. See `allies`."""

    def foes(self, rules: Rules) -> Sequence[Option]:
        return ()

    def recruit(self, rules: Rules, foe: str, dice: Dice) -> Recruit | None:
        return None

    def joining(self, rules: Rules) -> Sequence[Field]:
        return ()

    def welcome(self, battle: Battle, fighter: Fighter, how: Values, dice: Dice) -> None: ...

    def moves(self, battle: Battle, fighter: Fighter) -> Sequence[Move]:
        return ()

    def answer(self, battle: Battle, pending: conflict.Pending) -> Move | None:
        return None

    def end_round(self, battle: Battle, dice: Dice) -> None: ...


def figures(battle: Battle, fighter: Fighter) -> Figures:
    return Figures(battle.rules, fighter.sheet)


def plight(rules: Rules, fighter: Fighter) -> str:
    """Why a fighter is out, or nothing."""
    if vitals.is_dead(rules, fighter.sheet):
        return vitals.in_words(rules, fighter.sheet)
    if UNCONSCIOUS in fighter.conditions or fighter.sheet.combat.unconscious:
        return "Unconscious"
    return fighter.state.out


def helpless(battle: Battle, fighter: Fighter) -> bool:
    return bool(plight(battle.rules, fighter)) or any(c in fighter.conditions for c in HELPLESS)


def enemies(battle: Battle, fighter: Fighter) -> list[Fighter]:
    """Those still fighting come first."""
    rules = battle.rules
    living = (each for each in battle.enemies(fighter) if not vitals.is_dead(rules, each.sheet))
    return sorted(living, key=lambda each: bool(plight(rules, each)))


def beside(battle: Battle, fighter: Fighter) -> Fighter | None:
    """A friend near enough to be hit by mistake."""
    near = (each for each in battle.friends(fighter) if battle.distance(fighter, each) <= 1)
    return next((each for each in near if not plight(battle.rules, each)), None)


def holder(battle: Battle, fighter: Fighter) -> Fighter | None:
    other = battle.fighters.get(fighter.state.held_by)
    return other if other and not helpless(battle, other) else None


def at_hand(battle: Battle, fighter: Fighter) -> list[Attack]:
    every = arms.attacks(figures(battle, fighter))
    return [each for each in every if each.row not in fighter.state.dropped]


def ready(battle: Battle, fighter: Fighter) -> list[Attack]:
    """What can be used without changing weapons. Until the first attack, that is everything."""
    every = at_hand(battle, fighter)
    maimed = vitals.disabled(fighter.sheet, "shield-arm", "shield-hand", "weapon-arm", "hand")
    main = next((each for each in every if each.key == fighter.state.wielding), None)
    both = main is not None and main.hands == 2
    own = figures(battle, fighter)
    paired = own.level("two-handed-combat") > 0
    armless, handless = maimed or own.handicap("one-arm"), own.handicap("one-hand")

    def usable(each: Attack) -> bool:
        if armless and (each.hands == 2 or each.off_hand):
            return False
        # A shield is strapped to the arm.
        if handless and (each.hands == 2 or (each.off_hand and each.skill != "shield")):
            return False
        if main is None or not each.row or each.row == main.row or each.thrown:
            return True
        return not both and each.hands == 1 and (each.off_hand or paired)

    return [each for each in every if usable(each)]


def act(
    fighter: Fighter,
    key: str,
    label: str,
    cost: int,
    resolve: Resolve,
    *,
    spills: bool = False,
    shooting: bool = False,
    **more: Any,
) -> Move:
    """A move that takes effect at once. One that outlasts the turn is paid from later turns.

    Any action but `shooting` steadies a gun, spoils an aim and ends a flurry of blows.
    """
    now = min(cost, max(fighter.actions, 1)) if spills or cost > ACTION_POINTS else cost

    def paid(deed: Deed, result: Result | None, dice: Dice) -> None:
        footing = deed.actor.state
        footing.busy += cost - now
        if cost and any(footing.turn.owed.values()):
            footing.turn.owed.clear()
            footing.aim = 0
        if cost and not shooting:
            footing.recoil = footing.aim = 0
        resolve(deed, result, dice)

    if cost > now:
        more["hint"] = f"{more.get('hint', '')} Takes {cost} AP in all.".strip()
    if held := next((each for each in HELPLESS if each in fighter.conditions), ""):
        more["barred"] = f"{fighter.name} is {held}."
    return conflict.Move(key, label, paid, cost=now, **more)


def distress(fighter: Fighter) -> list[Modifier]:
    """What the fight has done to all of a fighter's checks."""
    held = (slug for slug in _CONDITION_DMS if slug in fighter.conditions)
    found = [Modifier(as_words(slug), _CONDITION_DMS[slug]) for slug in held]
    return found + [Modifier("Burnt out", fighter.state.burnt_out)] * bool(fighter.state.burnt_out)


def subject(battle: Battle, fighter: Fighter, key: str, *extra: Modifier) -> Subject:
    footing = fighter.state
    own = [Modifier("Pain", footing.pain), Modifier("On the move", footing.turn.pace)]
    added = nonzero((*distress(fighter), *own, *extra))
    return CHECKS.subject(battle.rules, fighter.sheet, key).plus(*added)


def attempt(
    battle: Battle, fighter: Fighter, key: str, *extra: Modifier, asked: Values | None = None
) -> D100Check:
    """One of the sheet's checks, under whatever the fight has done to the fighter."""
    check = CHECKS.check(battle.rules, subject(battle, fighter, key, *extra), asked or {})
    assert isinstance(check, D100Check)
    return check


def luck_fields(deed: Deed) -> list[Field]:
    """For the player, who may also be given a modifier."""
    left = Subject("", "", facts={"luck": figures(deed.battle, deed.actor).luck_left})
    return [situation.MODIFIER, *(situation.luck_fields(left) if deed.actor.player else ())]


def asked(deed: Deed) -> Values:
    return {name: deed.values.get(name, 0) for name in ("modifier", "luck")}


def pay_luck(deed: Deed) -> None:
    deed.actor.sheet.luck_spent += deed.values.get("luck", 0)


def resists(
    battle: Battle, fighter: Fighter, key: str, dice: Dice, dm: int = 0, *, difficult: bool = False
) -> Result:
    """A check that the fight forces on someone."""
    tried = CHECKS.subject(battle.rules, fighter.sheet, key).plus(*distress(fighter))
    values = {"modifier": dm, "difficulty": "difficult" if difficult else situation.STANDARD}
    result = CHECKS.check(battle.rules, tried, values).roll(dice)
    total, outcome = numeral(result.total), result.outcome.name.lower()
    battle.tell(f"{fighter.name}, {tried.title}: {total}, {outcome}.")
    return result


def duel(deed: Deed, mine: int, theirs: int, dice: Dice) -> int:
    """How far the actor beats the target, with these values added to d100."""
    mine, theirs = mine + throw(dice).value, theirs + throw(dice).value
    deed.battle.tell(f"{deed.actor.name} rolls {mine} against {deed.target.name}’s {theirs}.")
    return mine - theirs


def afflict(fighter: Fighter, slug: str, rounds: int | None = None) -> None:
    if slug in (UNCONSCIOUS, STUNNED, CONFUSED, DAZED) and not vitals.feels(fighter.sheet):
        return
    fighter.afflict(slug, rounds)


def befall(battle: Battle, fighter: Fighter, slug: str, rounds: int | None = None) -> None:
    """Afflict a fighter, and say so."""
    if slug in fighter.conditions and fighter.conditions[slug].rounds is None:
        return
    if slug != UNCONSCIOUS or vitals.faints(battle.rules, fighter.sheet):
        afflict(fighter, slug, rounds)
    if slug in fighter.conditions:
        length = f" for {counted(rounds, 'turn')}" if rounds else ""
        battle.tell(f"{fighter.name} is {slug}{length}.")


def wound(
    battle: Battle, target: Fighter, points: int, source: str, lf: bool = True, **data: Any
) -> None:
    """Ask for a loss of LF and ED, or of ED alone. `wounds` says what `data` may hold."""
    if points > 0 and (lf or vitals.tires(target.sheet)):
        lost = "ED" if not lf else "LF and ED" if vitals.tires(target.sheet) else "LF"
        text = f"{lost} from {source}"
        battle.ask(conflict.Pending("harm", target.key, text, points, {"lf": lf, **data}))
