"""An attack that is on target: the defence, the hit and what follows from it."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

from rules.engine.checks import Check
from rules.engine.dice import Dice
from rules.engine.time import counted
from rules.engine.wording import numeral
from rules.games.omnirole.combat import damage, defence, fray, hits, mishaps, vitals
from rules.games.omnirole.combat.attack import Attack, Band, versus
from rules.games.omnirole.combat.defence import AttackCheck, Blow, Met
from rules.games.omnirole.combat.fray import Battle, Deed, Fighter
from rules.games.omnirole.combat.hits import Loss
from rules.games.omnirole.combat.state import Harm
from rules.games.omnirole.prices import half_up
from rules.games.omnirole.races import constitution
from rules.games.omnirole.rolling import D100Check

CRITICAL = 200
PELLETS = 3
"""Shot is met as a burst of this many, each with its share of the damage."""


def _spread(blow: Blow) -> int:
    return PELLETS if blow.attack.effect == "scatter" and blow.bullets == 1 else blow.bullets


def against(deed: Deed, check: D100Check, blow: Blow) -> Check:
    """The attacker's check, with the odds of a light and of a heavy hit."""
    battle, target = deed.battle, deed.target
    weights: Counter[str] = Counter()
    places = {"": blow.place}
    for place in () if blow.place else hits.random_places(battle.rules, target.sheet):
        weights[place.area] += place.chance
        places[place.area] = place
    weights, reaction = weights or Counter([""]), deed.reactions.get(target.key, "")
    defences = tuple(
        (
            Fraction(weight, weights.total()),
            defence.plan(battle, deed.actor, target, replace(blow, place=places[area]), reaction),
        )
        for area, weight in weights.items()
    )
    bullets = min(_spread(blow), damage.BURST)
    return AttackCheck(**vars(check), defences=defences, slack=(5 * bullets - 9) * (bullets > 1))


def defend(deed: Deed, blow: Blow, total: int, dice: Dice) -> Met:
    battle, actor, target = deed.battle, deed.actor, deed.target
    planned = defence.plan(battle, actor, target, blow, deed.reactions.get(target.key, ""))
    met = defence.meet(actor, target, planned, dice)
    actor.state.openings = [key for key in actor.state.openings if key != target.key]
    if met.by is None:
        battle.tell(f"{target.name} makes no defence: {met.total} against {total}.")
    else:
        how = f"parries ({met.by.arm.name})" if met.by.arm else "dodges"
        how += ", for 1 luck" * planned.lucky
        battle.tell(f"{target.name} {how}: {numeral(met.total)} against {total}.")
    return met


def land(deed: Deed, blow: Blow, total: int, dice: Dice) -> Loss | None:
    """Settle an attack of this total. Only a heavy hit gives its loss."""
    battle, actor, target = deed.battle, deed.actor, deed.target
    aimed_at = blow.place
    blow = replace(blow, place=aimed_at or hits.locate(battle.rules, target.sheet, dice))
    met = defend(deed, blow, total, dice)
    if met.by and met.total <= 0:
        table = mishaps.PARRY if met.parried else mishaps.DODGE
        worse = mishaps.roll(battle, table, target, met.by.arm, actor, dice, blow.attack)
        blow = replace(blow, power=blow.power or worse)
    elif met.parried and met.total >= total + CRITICAL and not blow.attack.bands:
        mishaps.roll(battle, mishaps.CRITICAL, actor, blow.attack, target, dice)
    margin = total - max(met.total, 0)
    if _spread(blow) > 1:
        return _burst(deed, blow, margin, dice, fixed=aimed_at is not None)
    battle.tell(
        f"A heavy hit{f' ({blow.place.name.lower()})' if blow.place else ''}."
        if margin > 0
        else "A light hit."
    )
    heavy, rules = margin > 0, battle.rules
    lost = hits.loss(rules, target.sheet, blow, abs(margin), dice, heavy=heavy, parried=met.parried)
    inflict(battle, target, blow, lost, _source(deed, blow))
    if not heavy:
        return None
    _aftermath(battle, target, blow, lost, dice)
    return lost


def bolt(
    deed: Deed,
    name: str,
    total: int,
    points: str,
    harm: Harm,
    dice: Dice,
    dodge_dm: int = 0,
    at: int | None = None,
) -> None:
    """A spell or a power that is met like a missile."""
    attack = Attack("", name, points, harm, at=at, dodge_dm=dodge_dm, versus=versus(harm))
    land(deed, Blow(replace(attack, bands=(Band(0),))), total, dice)


def strike(battle: Battle, target: Fighter, blow: Blow, source: str, dice: Dice) -> None:
    """A heavy hit that meets armor but no defence."""
    lost = hits.loss(battle.rules, target.sheet, blow, 0, dice, heavy=True)
    inflict(battle, target, blow, lost, source)
    _aftermath(battle, target, blow, lost, dice)


def inflict(battle: Battle, target: Fighter, blow: Blow, lost: Loss, source: str) -> None:
    if lost.lf:
        sharp = blow.attack.harm in ("cutting", "impaling", "ballistic")
        place = blow.place.slug if blow.place else ""
        more = max(lost.ed - lost.lf, 0)
        fray.wound(battle, target, lost.lf, source, more_ed=more, place=place, sharp=sharp)
    elif lost.ed and vitals.tires(target.sheet):
        fray.wound(battle, target, lost.ed, source, lf=False)
    else:
        battle.tell(f"{target.name} is none the worse.")


def _source(deed: Deed, blow: Blow) -> str:
    return f"{deed.actor.name} ({blow.attack.name})"


def _burst(deed: Deed, blow: Blow, margin: int, dice: Dice, *, fixed: bool) -> Loss | None:
    """Each bullet that lands is a hit of its own, by half the margin."""
    battle, rules, target = deed.battle, deed.battle.rules, deed.target
    fired, half = _spread(blow), abs(margin) // 2
    landed = damage.burst_hits(margin, 0, fired)
    count = landed or half_up(fired / 2)
    if blow.bullets == 1:
        battle.tell(f"{counted(landed, 'third')} of the shot lands." if landed else "A light hit.")
        share = blow.attack.share * Fraction(count, fired)
        blow, count = replace(blow, attack=replace(blow.attack, share=share)), 1
    else:
        battle.tell(f"{landed} of {fired} bullets land." if landed else "A light hit.")
    by_place: dict[str, tuple[Blow, Loss]] = {}
    for number in range(count):
        if number and landed and not fixed:
            blow = replace(blow, place=hits.locate(rules, target.sheet, dice))
        each = hits.loss(
            rules, target.sheet, blow, half * (margin > 0 or not landed), dice, heavy=landed > 0
        )
        key = blow.place.slug if blow.place else ""
        was = by_place.get(key, (blow, Loss()))[1]
        by_place[key] = blow, Loss(was.lf + each.lf, was.ed + each.ed, each.force)
    for hit, lost in by_place.values():
        inflict(battle, target, hit, lost, _source(deed, blow))
    if not landed:
        return None
    _aftermath(battle, target, blow, lost, dice)
    return lost


def _aftermath(battle: Battle, target: Fighter, blow: Blow, lost: Loss, dice: Dice) -> None:
    attack = blow.attack
    if attack.effect == "entangle":
        fray.befall(battle, target, fray.ENTANGLED)
    if battle.rules.options.knockdown and vitals.nature(target.sheet) not in ("ethereal", "swarm"):
        _knock_down(battle, target, lost.force, dice)
    if not vitals.feels(target.sheet):
        return
    if attack.effect == "shock":
        stood = fray.resists(battle, target, fray.HEALTH, dice).outcome.success
        fray.befall(battle, target, fray.CONFUSED if stood else fray.UNCONSCIOUS, dice.roll(6))
        fray.wound(battle, target, damage.roll("1d6" if stood else "3d6", dice), "the shock", False)
    if (venom := attack.venom) and constitution.poison_dm(battle.rules, target.sheet) is not None:
        dm = venom.dm + 50 * (not lost.lf)
        if not fray.resists(battle, target, fray.HEALTH, dice, dm).outcome.success:
            battle.tell(f"{target.name} is poisoned. {venom.effect}".strip())
            fray.wound(battle, target, damage.roll(venom.damage, dice), "poison")


def _knock_down(battle: Battle, target: Fighter, force: int, dice: Dice) -> None:
    most = vitals.most_lifeforce(battle.rules, target.sheet)
    if 3 * force <= most or fray.PRONE in target.conditions:
        return
    dm = constitution.knockdown_dm(fray.figures(battle, target)) - 10 * (3 * force // most - 1)
    result = fray.resists(battle, target, fray.DEXTERITY, dice, dm)
    if not result.outcome.success:
        fray.befall(battle, target, fray.PRONE)
    if result.total <= 0:
        fray.wound(battle, target, damage.roll("2d6", dice), "the fall", lf=False)
