"""Psionics, wonders and inborn spells in a fight."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import ceil, log2
from typing import Any

from rules.engine import notation
from rules.engine.checks import Modifier, Result
from rules.engine.conflict.moves import SheetCheck
from rules.engine.dice import Dice
from rules.engine.fields import Field, Flag
from rules.games.omnirole.checks import CHECKS
from rules.games.omnirole.combat import blows, fray, vitals
from rules.games.omnirole.combat.fray import Ally, Battle, Deed, Fighter, Move
from rules.games.omnirole.combat.state import Footing
from rules.games.omnirole.magic.kinds import Working
from rules.games.omnirole.options import OmniOptions
from rules.games.omnirole.powers import psionics, wonders
from rules.games.omnirole.powers.kinds import PsiPower, Wonder
from rules.games.omnirole.races.chapter import Innate, innates
from rules.games.omnirole.rolling import TARGET
from rules.games.omnirole.sheet import OmniSheet
from rules.games.omnirole.trials import STANDARD_MULTIPLIER

LONGEST = 30
"""The seconds of concentration beyond which a power is not offered in a fight."""
BOLT_DODGE = -40
PER_RESISTANCE = -5
SHIELD, RESISTANCE = "mind-shield", "psionic-resistance"

_ASKED = {"used", "sacred", "invested", "modifier", "luck", "retries"}
_RESISTS_WITH = {
    "physical": ("health",),
    "mental": ("willpower",),
    "either": ("health", "willpower"),
}
_INJURE = Flag("injure", "Injure, rather than heal")

Effect = Callable[[Deed, Result, Dice], None]


def _total(result: Result) -> int:
    """From the margin, since the referee may have overruled the roll."""
    return TARGET + result.margin


def _level(battle: Battle, fighter: Fighter, slug: str) -> int:
    gifts = psionics.gifts(battle.rules, fighter.sheet.powers.psi)
    return max((each.talent.level for each in gifts if each.power.slug == slug), default=0)


def _move(
    battle: Battle,
    fighter: Fighter,
    key: str,
    label: str,
    seconds: int,
    effect: Effect,
    more_fields: Sequence[Field] = (),
    **more: Any,
) -> Move:
    """One of the sheet's own checks, paid for as on the sheet, with an `effect` if it succeeds."""

    def extra(deed: Deed) -> list[Modifier]:
        found = [*fray.distress(deed.actor), Modifier("Pain", deed.actor.state.pain)]
        if key.startswith("psi:") and deed.targets:
            levels = _level(battle, deed.target, RESISTANCE)
            found.append(Modifier("Psionic resistance", PER_RESISTANCE * levels))
        return found

    tried: SheetCheck[OmniOptions, OmniSheet, Footing] = SheetCheck(
        CHECKS, key, extra, lambda _: {wonders.IN_A_FIGHT: True}
    )

    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        assert result is not None
        tried.settle(deed, result, dice)
        deed.actor.state.turn.used_psi |= key.startswith("psi:")
        if result.outcome.success:
            effect(deed, result, dice)

    def fields(deed: Deed) -> list[Field]:
        return [*more_fields, *(each for each in tried.fields(deed) if each.name in _ASKED)]

    return fray.act(fighter, key, label, seconds, resolve, fields=fields, check=tried.check, **more)


def _friends(battle: Battle, fighter: Fighter) -> list[Fighter]:
    return [fighter, *battle.friends(fighter)]


def _aimed(battle: Battle, fighter: Fighter, *, kindly: bool) -> list[Fighter]:
    friends, foes = _friends(battle, fighter), fray.enemies(battle, fighter)
    return [*friends, *foes] if kindly else [*foes, *friends[1:]] or friends


def _best(battle: Battle, fighter: Fighter, scores: Sequence[str]) -> str:
    return f"attribute:{max(scores, key=fray.figures(battle, fighter).score)}"


def _resists(
    battle: Battle, target: Fighter, scores: Sequence[str], total: int, dice: Dice
) -> bool:
    own = fray.attempt(battle, target, _best(battle, target, scores)).roll(dice).total
    battle.tell(f"{target.name} {'resists' if own >= total else 'yields'}: {own} against {total}.")
    return own >= total


def _mend(battle: Battle, target: Fighter, points: int, *, lifeforce: bool = True) -> None:
    vitals.heal(battle.rules, target.sheet, lf=points * lifeforce, ed=points)
    battle.tell(f"{target.name} regains up to {points} {'LF and ED' if lifeforce else 'ED'}.")


def _prevails(deed: Deed, used: int, against: int, dice: Dice) -> bool:
    return fray.duel(deed, STANDARD_MULTIPLIER * used, STANDARD_MULTIPLIER * against, dice) > 0


def _psi_effect(power: PsiPower, deed: Deed, result: Result, dice: Dice) -> None:
    battle = deed.battle
    used = deed.values.get("used") or _level(battle, deed.actor, power.slug)
    count, source = psionics.dice_of(power, used), f"{deed.actor.name} ({power.name})"

    def rolled() -> int:
        return sum(dice.roll(6) for _ in range(count))

    if power.harm == "blast":
        battle.tell(f"Blast {rolled()} and heat {rolled()}, each against doubled armor.")
    elif power.harm == "bolt":
        count -= ceil(log2(max(battle.distance(deed.actor, deed.target), 1)))
        if count > 0:
            blows.bolt(deed, power.name, _total(result), f"{count}d6", "energy", dice, BOLT_DODGE)
        else:
            battle.tell("The bolt dies before it arrives.")
    elif power.harm == "mind" and count:
        shield = _level(battle, deed.target, SHIELD)
        if not shield or _prevails(deed, used, shield, dice):
            fray.wound(battle, deed.target, rolled(), source)
            key = _best(battle, deed.target, _RESISTS_WITH["either"])
            if not fray.resists(battle, deed.target, key, dice).outcome.success:
                fray.befall(battle, deed.target, fray.UNCONSCIOUS, dice.roll(6))
    elif power.cost == "dice":
        if not deed.values.get("injure"):
            _mend(battle, deed.target, rolled())
        elif _prevails(deed, used, fray.figures(battle, deed.target).score("health"), dice):
            fray.wound(battle, deed.target, rolled(), source)


def _psi_moves(battle: Battle, fighter: Fighter) -> Iterator[Move]:
    for gift in psionics.gifts(battle.rules, fighter.sheet.powers.psi):
        power = gift.power
        if power.difficulty is None or power.seconds > LONGEST:
            continue
        if psionics.asleep(battle.rules, fighter.sheet, gift):
            key, label = f"activate:{power.slug}", f"Activate {power.name}"
            yield _move(
                battle, fighter, key, label, power.seconds, lambda *_: None, group="Psionics"
            )
            continue
        hostile = power.harm is not None
        yield _move(
            battle,
            fighter,
            f"psi:{power.slug}",
            power.name,
            power.seconds,
            partial(_psi_effect, power),
            [_INJURE] * (power.cost == "dice"),
            group="Psionics",
            hint=power.description.partition(". ")[0],
            targets=_aimed(battle, fighter, kindly=not hostile),
            provokes=power.harm == "bolt",
            barred="Only one psionic power a turn." * fighter.state.turn.used_psi,
        )


def _wonder_effect(wonder: Wonder, deed: Deed, result: Result, dice: Dice) -> None:
    """Added investments go into the dice."""
    battle, source = deed.battle, f"{deed.actor.name} ({wonder.name})"
    points = "+".join([wonder.dice or "0"] * (1 + deed.values.get("invested", 0)))
    if wonder.dice and not wonder.does:
        battle.tell(f"{wonder.name}: {notation.roll(points, dice)} {wonder.counting}.")
    for target in deed.targets:
        scores = _RESISTS_WITH.get(wonder.resisted or "")
        if scores and _resists(battle, target, scores, _total(result), dice):
            continue
        if wonder.does in ("heal", "refresh"):
            _mend(battle, target, notation.roll(points, dice), lifeforce=wonder.does == "heal")
            target.sheet.combat.bleeding *= wonder.does != "heal"
        elif wonder.does == "harm":
            one = Deed(battle, deed.actor, [target], deed.values, deed.reactions)
            aim = wonder.dodge, wonder.attack_code
            blows.bolt(one, wonder.name, _total(result), points, wonder.harm, dice, *aim)
        elif wonder.does == "sleep":
            fray.befall(battle, target, "asleep")
        elif wonder.does == "confuse":
            fray.befall(battle, target, fray.CONFUSED, notation.roll(points, dice) or None)
        elif wonder.does == "kill":
            figures = fray.figures(battle, target)
            fray.wound(battle, target, figures.lifeforce_left + figures.lifeforce, source)


def _wonder_moves(battle: Battle, fighter: Fighter) -> Iterator[Move]:
    for wonder in wonders.granted(battle.rules, fighter.sheet):
        if wonder.seconds and not fighter.sheet.powers.ban:
            hostile = bool(wonder.resisted) or wonder.does == "harm"
            yield _move(
                battle,
                fighter,
                f"wonder:{wonder.slug}",
                f"{wonder.name} ({wonder.cost} faith)",
                wonder.seconds,
                partial(_wonder_effect, wonder),
                group="Wonders",
                hint=wonder.description.partition(". ")[0],
                targets=_aimed(battle, fighter, kindly=not hostile),
                most_targets=wonder.targets,
                provokes=wonder.does == "harm",
            )


def _inborn_effect(innate: Innate, deed: Deed, result: Result, dice: Dice) -> None:
    battle, target, name = deed.battle, deed.target, innate.spell.name
    working = innate.spell.effect or Working()
    if working.damage and working.harm and not working.penetration:
        aim = working.resistance_dm, working.attack_code
        blows.bolt(deed, name, _total(result), innate.dice, working.harm, dice, *aim)
    elif working.healing:
        _mend(
            battle, target, notation.roll(innate.dice, dice), lifeforce=not working.endurance_only
        )
    elif working.resisted_by in ("health", "willpower"):
        if _resists(
            battle, target, [working.resisted_by], _total(result) - working.resistance_dm, dice
        ):
            return
        if working.damage:
            points, source = notation.roll(innate.dice, dice), f"{deed.actor.name} ({name})"
            fray.wound(battle, target, points, source, lf=not working.endurance_only)
        if working.condition:
            fray.befall(battle, target, working.condition)


class Gifted(Ally):
    def moves(self, battle: Battle, fighter: Fighter) -> Sequence[Move]:
        inborn = (
            _move(
                battle,
                fighter,
                each.key,
                each.spell.name,
                each.seconds,
                partial(_inborn_effect, each),
                group="Inborn spells",
                targets=_aimed(battle, fighter, kindly=not each.hostile),
                provokes=bool(each.spell.effect and each.spell.effect.harm),
            )
            for each in innates(battle.rules, fighter.sheet)
        )
        return [*_psi_moves(battle, fighter), *_wonder_moves(battle, fighter), *inborn]
