"""Hits that wait in the tracker, and what follows when they are taken."""

from dataclasses import asdict, replace

from rules.engine.checks import Result
from rules.engine.conflict import Pending
from rules.engine.dice import Dice
from rules.games.universe.combat import fray, hits, toxins
from rules.games.universe.combat.fray import Battle, Deed, Fighter, Move
from rules.games.universe.combat.hits import Blow
from rules.games.universe.combat.kinds import Toxin
from rules.games.universe.gear.state import Damage

HIT, STUN, GAS = "hit", "stun", "gas"


def _wait(battle: Battle, pending: Pending) -> None:
    battle.ask(replace(pending, data={**pending.data, "round": battle.round}))


def strike(battle: Battle, target: Fighter, blow: Blow, source: str, **more: str) -> None:
    """`more` may give a `toxin`, and the key of a `captor` who means to restrain."""
    data = {"blow": asdict(blow), **more}
    _wait(battle, Pending(HIT, target.key, f"on the Hit Table from {source}", blow.total, data))


def stun(battle: Battle, target: Fighter, strength: int, source: str) -> None:
    if target.craft:
        battle.tell(f"A stun pulse does nothing to {target.name}.")
    else:
        _wait(battle, Pending(STUN, target.key, f"stun strength from {source}", strength))


def gas(battle: Battle, target: Fighter, toxin: str, source: str) -> None:
    if not (target.craft or toxins.breathes_own_air(battle.rules, target.sheet)):
        _wait(battle, Pending(GAS, target.key, f"Gas from {source}", data={"toxin": toxin}))


def is_hit(battle: Battle, fighter: Fighter) -> bool:
    """In this round, whether or not it has been confirmed yet."""
    waiting = any(each.fighter == fighter.key for each in battle.pending.values())
    return waiting or fighter.state.round.hurt


def _dose(battle: Battle, fighter: Fighter, toxin: Toxin, late: int, dice: Dice) -> hits.Wound:
    effect = toxins.dose(battle.rules, fighter.sheet, toxin, dice.roll(10), dice.roll(10))
    fray.report(battle, fighter, effect.wound.told)
    if effect.stunned:
        fray.knock_down(fighter, fray.STUNNED, effect.stunned - late)
        fighter.state.enraged_in = (battle.round + effect.stunned - late + 1) * effect.rage
    elif effect.rage:
        fighter.state.round.raging = True
    return effect.wound


def _suffer(battle: Battle, fighter: Fighter, pending: Pending, dice: Dice) -> None:
    rules, sheet, wound = battle.rules, fighter.sheet, hits.Wound({}, [])
    # The round may have turned while the hit waited, and then one round of its effect is past.
    late = int(battle.round > pending.data["round"])
    if pending.kind == STUN:
        rounds = hits.stun_rounds(rules, sheet, pending.amount or 0, dice.roll(10))
        fray.report(battle, fighter, [toxins.stun_in_words(fighter.name, rounds)])
        if rounds:
            fray.knock_down(fighter, fray.STUNNED, rounds - late)
    elif pending.kind == HIT:
        blow = _blow(pending)
        wound = hits.take(rules, sheet, blow)
        fray.report(battle, fighter, wound.told)
        if pending.data.get("captor") and hits.row_for(rules, blow.total).points >= blow.spared:
            fighter.state.held_by = pending.data["captor"]
            battle.tell(f"{fighter.name} is restrained.")
    toxin = rules.find(Toxin, pending.data.get("toxin", ""))
    if toxin and (wound.lost or pending.kind == GAS) and not sheet.harm.dead:
        wound = hits.Wound(wound.lost | _dose(battle, fighter, toxin, late, dice).lost, [])
    fighter.state.round.hurt |= bool(wound.lost)
    if hits.checks_for_shock(sheet, wound):
        face = dice.roll(10)
        fray.report(battle, fighter, [f"{fighter.name}’s shock check: {face}."])
        if hits.is_shocked(sheet, face):
            fray.knock_down(fighter, fray.SHOCKED, 1 - late)
    battle.tell(f"{fighter.name} is {(fray.plight(fighter) or hits.in_words(sheet)).lower()}.")


def _blow(pending: Pending) -> Blow:
    return replace(Blow(**pending.data["blow"]), total=pending.amount or 0)


def _shake_riders(battle: Battle, craft: Fighter, wreck: Damage, dice: Dice) -> None:
    for rider in battle.fighters.values():
        if rider.aboard == craft.key and not (rider.craft or rider.sheet.harm.dead):
            blow = hits.crash(rider.sheet, wreck, dice.roll(10))
            strike(battle, rider, blow, f"the wreck of {craft.name}")


def answer(battle: Battle, pending: Pending) -> Move:
    def take(deed: Deed, result: Result | None, dice: Dice) -> None:
        rules, fighter = deed.battle.rules, deed.actor
        thing, model = fray.machine(fighter), fray.model(rules, fighter)
        if thing is None:
            _suffer(deed.battle, fighter, pending, dice)
        elif model:
            before = thing.damage
            done = hits.batter(rules, thing, model.projectile, model.beam, _blow(pending))
            deed.battle.tell(f"{fighter.name}: {done}")
            if thing.damage != before and thing.damage in hits.WRECKS:
                _shake_riders(deed.battle, fighter, thing.damage, dice)

    labels = {HIT: "Take the hit", STUN: "Take the pulse", GAS: "Breathe it"}
    return Move(pending.kind, labels[pending.kind], take, any_time=True)
