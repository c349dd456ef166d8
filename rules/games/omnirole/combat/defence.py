"""Parry and dodge, and the odds of an attack against them (OMNIROLE, 5.4)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from math import prod

from rules.engine.checks import Odds, Outcome, total_of
from rules.engine.dice import Dice
from rules.engine.fields import Option
from rules.games.omnirole.checks import CHECKS
from rules.games.omnirole.combat import fray, gear, sight, vitals
from rules.games.omnirole.combat.attack import Attack
from rules.games.omnirole.combat.chapter import attack_trial, dodge_trial
from rules.games.omnirole.combat.fray import Battle, Fighter
from rules.games.omnirole.combat.kinds import Location
from rules.games.omnirole.combat.unarmed import KICK, UNARMED
from rules.games.omnirole.prices import half_up
from rules.games.omnirole.rolling import SUCCESS, D100Check, chance_of, throw
from rules.games.omnirole.trials import Trial

BEST, PARRY, DODGE, NONE, LUCKY = "best", "parry", "dodge", "none", "lucky"
REACTIONS = (
    Option(BEST, "Parry or dodge", "Whichever is likelier."),
    Option(PARRY, "Parry", "Dodge only what cannot be parried."),
    Option(DODGE, "Dodge"),
    Option(NONE, "No defence", "Trust to armor."),
)
WITH_LUCK = Option(LUCKY, "Defend with luck", "1 luck for each attack buys a second roll.")
RECKLESS, GUARDED, TIRELESS, EVASIVE = "reckless", "guarded", "tireless", "evasive"
FULL_DODGES = 3
BASHED = 99
"""Stands for the parries of a shield that has struck in this turn."""

LIGHT = Outcome("light-hit", "Light hit", success=True)
HEAVY = Outcome("heavy-hit", "Heavy hit", success=True)

_HORIZON = 600
"""Both rolls are open-ended. A throw above this, less than 1 in a billion, counts as this."""
_TYPICAL_ATTACK = 140


@dataclass(frozen=True)
class Blow:
    """An attack as it comes at its target.

    `approach` is "side", "rear", "surprise", "unaware" or blank, and `dm` is added to the defence.
    `power` adds a quarter to the damage. A blow that `spares` costs only ED.
    """

    attack: Attack
    approach: str = ""
    place: Location | None = None
    aimed: bool = False
    dm: int = 0
    bullets: int = 1
    beams: int = 1
    power: bool = False
    spares: bool = False
    enchanted: bool = False


@dataclass(frozen=True)
class Try:
    """One defence check. A dodge has no `arm`."""

    value: int
    bias: int
    arm: Attack | None = None


@dataclass(frozen=True)
class Defence:
    """The best of the `tries` counts. Without any, the result is the `passive` DMs alone."""

    tries: tuple[Try, ...]
    passive: int
    lucky: bool = False

    @property
    def shape(self) -> tuple[tuple[tuple[int, int], ...], int]:
        return tuple((each.value, each.bias) for each in self.tries), self.passive


@dataclass(frozen=True)
class Met:
    total: int
    by: Try | None = None

    @property
    def parried(self) -> bool:
        return bool(self.by and self.by.arm)


def shield(battle: Battle, fighter: Fighter) -> Attack | None:
    held = (each for each in fray.ready(battle, fighter) if each.melee and each.melee.cover)
    return max(held, key=lambda each: each.melee.cover if each.melee else 0, default=None)


def _try(battle: Battle, fighter: Fighter, trial: Trial, divisor: int, dm: int) -> Try:
    trial = replace(trial, tags=trial.tags | {"defence"})
    subject = CHECKS.subject_for(battle.rules, fighter.sheet, trial).plus(*fray.distress(fighter))
    own = total_of(trial.modifiers)
    return Try(total_of(subject.modifiers) - own + half_up(own / divisor) + dm, trial.bias)


def _against_fists(threat: Attack) -> int:
    """The DM for parrying with bare hands and no martial art."""
    if threat.key == KICK or threat.skill in ("spear", "lance", "polearm", "staff"):
        return -10
    return -30 * bool(threat.row)


def _parries(battle: Battle, fighter: Fighter, blow: Blow, dm: int) -> Iterator[Try]:
    footing, figures, threat = fighter.state, fray.figures(battle, fighter), blow.attack
    if threat.at is None or blow.approach == "rear" or fray.holder(battle, fighter):
        return
    stance = {fray.PRONE: -25, fray.KNEELING: -10}
    dm += sum(value for slug, value in stance.items() if slug in fighter.conditions)
    dm += sight.to_parry(battle, fighter)
    dm += -20 * (blow.approach == "side") - 40 * (footing.turn.pace <= -40)
    for arm in fray.ready(battle, fighter):
        allowed = (arm.melee.parries if arm.melee else 1) * (1 + (footing.turn.stance == TIRELESS))
        made = footing.turn.parries.get(arm.row or arm.key, 0)
        unready = footing.readying and arm.key == footing.wielding
        if arm.par is None or unready or made >= allowed * (1 + battle.rules.options.second_parry):
            continue
        bare = not arm.row and arm.value is None and not figures.level(UNARMED)
        boxed = _against_fists(threat) * bare
        trial, codes = attack_trial(figures, arm), 5 * (arm.par - threat.at)
        found = _try(battle, fighter, trial, 1 + (made >= allowed), dm + codes + boxed)
        yield replace(found, arm=arm)


def _dodge(battle: Battle, fighter: Fighter, blow: Blow, dm: int) -> Try:
    turn, held = fighter.state.turn, shield(battle, fighter)
    allowed = FULL_DODGES * (1 + (turn.stance == TIRELESS))
    divisor = 1 + (turn.dodges >= allowed and not battle.rules.options.easy_dodge)
    if vitals.lame(fray.figures(battle, fighter)):
        divisor *= 4
    elif vitals.disabled(fighter.sheet, "foot"):
        divisor *= 2
    stance = {fray.PRONE: -25, fray.KNEELING: -25}
    dm += sum(value for slug, value in stance.items() if slug in fighter.conditions)
    dm += blow.attack.dodge_dm - 20 * (blow.approach == "rear")
    dm -= half_up(-sight.to_parry(battle, fighter) / 2)
    if fray.holder(battle, fighter):
        dm -= 40
    elif held and held.melee:
        dm += half_up(held.melee.cover / (1 + (turn.parries.get(held.row) == BASHED)))
    return _try(battle, fighter, dodge_trial(fray.figures(battle, fighter)), divisor, dm)


def plan(battle: Battle, attacker: Fighter, target: Fighter, blow: Blow, reaction: str) -> Defence:
    """How the target would meet this blow. It changes nothing."""
    attack, stance = blow.attack, target.state.turn.stance
    area = blow.place.area if blow.place else "torso"
    armor = gear.guard(battle.rules, target.sheet, attack.versus, area, pointed=attack.pointed).dm
    caught = blow.approach == "unaware" or target.key in attacker.state.openings
    if reaction == NONE or stance == RECKLESS or caught or fray.helpless(battle, target):
        return Defence((), armor)
    dm = armor + blow.dm + target.state.feint.get(attacker.key, 0) + 30 * (stance == GUARDED)
    dm -= 25 * (blow.approach == "surprise" or target.surprised)

    def likelihood(each: Try) -> Fraction:
        return chance_of(_TYPICAL_ATTACK - each.value, each.bias)

    parry = max(_parries(battle, target, blow, dm), key=likelihood, default=None)
    dodge = _dodge(battle, target, blow, dm)
    chosen = dodge
    if parry and reaction != DODGE:
        chosen = parry if reaction == PARRY else max(parry, dodge, key=likelihood)
    tries = (chosen,) * (1 + (blow.aimed and not attack.bands))
    if parry and stance in (GUARDED, TIRELESS):
        tries = (parry, dodge)
    lucky = reaction == LUCKY and fray.figures(battle, target).luck_left > 0
    return Defence(tries + (chosen,) * lucky, armor, lucky)


def meet(attacker: Fighter, target: Fighter, defence: Defence, dice: Dice) -> Met:
    """Roll the defence, and use it up."""
    turn = target.state.turn
    for each in {(t.arm.row or t.arm.key) if t.arm else "" for t in defence.tries}:
        if each:
            turn.parries[each] = turn.parries.get(each, 0) + 1
        else:
            turn.dodges += 1
    target.state.feint.pop(attacker.key, None)
    target.sheet.luck_spent += defence.lucky
    rolled = [Met(throw(dice, each.bias).value + each.value, each) for each in defence.tries]
    return max(rolled, key=lambda each: each.total, default=Met(defence.passive))


@dataclass(frozen=True)
class AttackCheck(D100Check):
    """Only the attacker rolls, but the odds go on to the defence.

    `defences` are weighted by the part that may be hit. `slack` is how far a defence must beat a
    burst before no bullet lands.
    """

    defences: tuple[tuple[Fraction, Defence], ...] = ()
    slack: int = 0

    def odds(self) -> Odds:
        chances = dict(super().odds().chances)
        value = total_of(self.modifiers)
        own = (value, self.bias, self.luck, max(self.target, 1), self.slack)
        heavy = sum((p * _heavy(*own, *each.shape) for p, each in self.defences), Fraction(0))
        chances |= {LIGHT: chances.pop(SUCCESS, Fraction(0)) - heavy, HEAVY: heavy}
        return Odds({outcome: chance for outcome, chance in chances.items() if chance})


@lru_cache(maxsize=512)
def _heavy(
    value: int,
    bias: int,
    luck: int,
    target: int,
    slack: int,
    tries: tuple[tuple[int, int], ...],
    passive: int,
) -> Fraction:
    def reaches(total: int) -> Fraction:
        return 1 - (1 - chance_of(total - value, bias)) ** (luck + 1)

    if not tries:
        return reaches(max(target, passive - slack + 1))
    first = max(target, value - _HORIZON // 2)
    last = max(value + _HORIZON, first)
    chance, above = Fraction(0), reaches(target)
    for total in range(first, last + 1):
        beyond = reaches(total + 1) if total < last else Fraction(0)
        beaten = prod(1 - chance_of(total + slack - dm, lean) for dm, lean in tries)
        chance, above = chance + (above - beyond) * beaten, beyond
    return chance
