"""An attack, from the choice of maneuver to the roll."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import ceil

from rules.engine.checks import Modifier, Result
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Number, Option, signed
from rules.engine.time import counted
from rules.games.coda import vitals
from rules.games.coda.checks import CHECKS
from rules.games.coda.combat import arms, blows, fray
from rules.games.coda.combat.fray import Battle, Deed, Fighter, Move
from rules.games.coda.combat.kinds import EnergySetting, Location, Maneuver, Weapon
from rules.games.coda.combat.state import Blow
from rules.games.coda.courage import COURAGE, Courage, courage_worth
from rules.games.coda.effects import level_of
from rules.games.coda.rolling import CodaCheck
from rules.games.coda.situation import EXTRA_ACTION_PENALTY, MODIFIER, TN_PER_SIZE
from rules.games.coda.subjects import Particulars

BASIC, CHARGE, POWER, SWEEP = "basic-attack", "charge", "power-attack", "sweep-attack"
SHORTEST_CHARGE = 3
WOUNDED = 3
SADDLE_TN = 4


def moves(battle: Battle, fighter: Fighter) -> Iterator[Move]:
    targets = fray.enemies(battle, fighter)
    for arm in arms.weapons(battle.rules, fighter.sheet):
        barred = "" if targets else "There is nobody left to attack."
        move = fray.act(
            fighter,
            f"attack:{arm.slug}",
            arm.name,
            1,
            partial(_resolve, arm),
            group="Attack",
            hint=f"Damage {arms.damage_in_words(fighter.sheet, arm)}",
            barred="It lies on the ground." if arm.slug in fighter.state.dropped else barred,
            targets=targets,
            provokes=True,
            fields=partial(_fields, arm),
            check=partial(_check, arm),
        )
        # What an attack costs depends on the maneuver, so it pays for itself.
        yield replace(move, resolve=partial(_resolve, arm))
    miss = fighter.state.round.missed
    held = {each.slug for each in arms.weapons(battle.rules, fighter.sheet)}
    if miss and miss.target in battle.fighters and miss.weapon in held:
        yield from _courage(battle, fighter, miss)


def _courage(battle: Battle, fighter: Fighter, miss: Blow) -> Iterator[Move]:
    rules, sheet = battle.rules, fighter.sheet
    subject = CHECKS.subject(rules, sheet, f"weapon:{miss.weapon}")
    if COURAGE not in {each.value for each in Courage().offers(rules, sheet, subject, {})}:
        return
    worth = courage_worth(rules, sheet, Particulars.of(subject))
    points = ceil(-miss.margin / worth)
    this_round = vitals.courage_limit(rules, sheet) - fighter.state.round.courage

    def land(deed: Deed, result: Result | None, dice: Dice) -> None:
        deed.actor.sheet.courage_spent += points
        deed.actor.state.round.courage += points
        deed.actor.state.round.missed = None
        deed.battle.tell(f"{deed.actor.name} spends {points} Courage.")
        blow = miss.model_copy(update={"margin": miss.margin + worth * points})
        blows.land(deed.battle, deed.actor, blow, dice)

    if points <= min(vitals.courage_left(rules, sheet), this_round):
        hint = "The attack that just missed hits after all."
        yield Move("courage", f"Spend {points} Courage", land, group="Attack", hint=hint)


def _maneuvers(deed: Deed, arm: Weapon) -> list[Option]:
    return [
        Option(each.slug, f"{each.name} ({counted(each.cost, 'action')})", each.description)
        for each in deed.battle.rules.all(Maneuver)
        if each.slug not in arm.bars and (each.ranged or arm.parry is not None)
    ]


def _fields(arm: Weapon, deed: Deed) -> list[Field]:
    rules, sheet = deed.battle.rules, deed.actor.sheet
    places = [Option(e.slug, f"{e.name} ({signed(e.target)} TN)") for e in rules.all(Location)]
    asked: list[Field] = [Choice("maneuver", "Maneuver", _maneuvers(deed, arm), default=BASIC)]
    if arm.settings:
        settings = [Option(slug, rules.name(EnergySetting, slug)) for slug in arm.settings]
        asked.append(Choice("setting", "Setting", settings, default=arm.settings[0]))
    if places:
        first = places[0].value
        asked.append(Choice("location", "Called shot at", places, default=first, folded=True))
    if arm.parry is not None:
        most = max(vitals.defense(rules, sheet) - 5, 1)
        asked.append(Number("power", "Power Attack bonus", 1, most, default=1, folded=True))
    usual = CHECKS.situation(rules, CHECKS.subject(rules, sheet, f"weapon:{arm.slug}"))
    offers = [each for each in usual if each.name.startswith(("offer-", "shift-"))]
    return [*asked, MODIFIER, *offers]


def _blow(arm: Weapon, deed: Deed) -> Blow:
    """What is declared. A band of −1 is hand to hand."""
    battle, actor, target, values = deed.battle, deed.actor, deed.target, deed.values
    maneuver = battle.rules.get(Maneuver, values["maneuver"])
    yards = battle.distance(actor, target)
    close = arm.parry is not None and fray.in_reach(battle, actor, target)
    if maneuver.slug == CHARGE:
        furthest = maneuver.cost * fray.pace(battle.rules, actor)
        if not SHORTEST_CHARGE <= yards <= furthest:
            raise RuleError(f"A charge covers {SHORTEST_CHARGE} to {furthest:g} yards.")
        close = True
    if not (close or (arm.ranges and maneuver.ranged)):
        raise RuleError(f"{target.name} is out of reach: move closer, or charge.")
    if (
        maneuver.slug == blows.COUP
        and vitals.wound_level(battle.rules, target.sheet).step < WOUNDED
    ):
        raise RuleError("A coup de grace needs a foe who is Wounded or worse.")
    if maneuver.slug == SWEEP and target.key in actor.state.round.swept:
        raise RuleError("A sweep strikes at each foe once.")
    return Blow(
        weapon=arm.slug,
        target=target.key,
        maneuver=maneuver.slug,
        location=values.get("location", "") if maneuver.slug == "called-shot" else "",
        setting=values.get("setting", ""),
        power=values["power"] if maneuver.slug == POWER else 0,
        band=-1 if close else arms.range_band(actor.sheet, arm, yards),
        reaction=deed.reactions.get(target.key, target.reaction),
    )


def _cost(deed: Deed, blow: Blow) -> int:
    if blow.maneuver == SWEEP and deed.actor.state.round.swept:
        return 0
    return deed.battle.rules.get(Maneuver, blow.maneuver).cost


def _shot(deed: Deed, arm: Weapon, blow: Blow) -> int:
    """The rounds or charges that it takes."""
    setting = deed.battle.rules.find(EnergySetting, blow.setting)
    return arm.spends or (setting.charges if setting else 1)


def _shifts(deed: Deed, arm: Weapon, blow: Blow) -> Iterator[Modifier]:
    rules, actor, target = deed.battle.rules, deed.actor, deed.target
    larger = vitals.size_of(rules, target.sheet).step - vitals.size_of(rules, actor.sheet).step
    yield Modifier("Size", -TN_PER_SIZE * larger)
    if blow.band >= 0:
        yield Modifier(f"{arms.RANGES[min(blow.band, 4)]} range", 2 * (blow.band - 1))
        if actor.state.mounted and not level_of(rules, actor.sheet, "Mounted Archer"):
            yield Modifier("From the saddle", SADDLE_TN)
    if fray.PRONE in target.conditions:
        yield Modifier("Prone", 5 if blow.band >= 0 else -5)
    if place := rules.find(Location, blow.location):
        yield Modifier(place.name, place.target)
    if blow.maneuver == blows.COUP:
        yield Modifier("Coup de grace", -(rules.options.base_defense // 2))
    blunt = arm.blunt or level_of(rules, actor.sheet, "Blunt Attack")
    if blow.maneuver == blows.STUN and not blunt:
        yield Modifier("Head", rules.get(Location, "head").target)
    if blow.maneuver == blows.DISARM and blow.band >= 0:
        yield Modifier("Arms", rules.get(Location, "arms").target)


def defense(battle: Battle, fighter: Fighter, *, ranged: bool = False) -> int:
    rules, sheet, now = battle.rules, fighter.sheet, fighter.state.round
    standing = vitals.defense(rules, sheet) + arms.shield_bonus(rules, sheet, ranged=ranged)
    return max(standing - now.exposed, now.dodge)


def _check(arm: Weapon, deed: Deed) -> CodaCheck:
    battle, actor, blow = deed.battle, deed.actor, _blow(arm, deed)
    maneuver, cost, ranged = (
        battle.rules.get(Maneuver, blow.maneuver),
        _cost(deed, blow),
        blow.band >= 0,
    )
    fray.require_actions(actor, cost)
    if arm.rounds and actor.state.fired.get(arm.slug, 0) + _shot(deed, arm, blow) > arm.rounds:
        raise RuleError(f"{arm.name} must be reloaded first.")
    sweeps = len(actor.state.round.swept) + 1 if blow.maneuver == SWEEP else 1
    return fray.attempt(
        battle,
        actor,
        f"{'thrown' if ranged and arm.parry is not None else 'weapon'}:{arm.slug}",
        defense(battle, deed.target, ranged=ranged),
        Modifier(maneuver.name, maneuver.attack * sweeps + blow.power),
        Modifier("Aim", actor.state.aiming * (3 if ranged else 1)),
        Modifier("Defensive Attack", -blows.DEFENSIVE_BONUS * actor.state.defensive),
        fray.strain(actor, cost, EXTRA_ACTION_PENALTY + arm.quick),
        shifts=list(_shifts(deed, arm, blow)),
        asked=deed.values,
    )


def _resolve(arm: Weapon, deed: Deed, result: Result | None, dice: Dice) -> None:
    assert result
    actor, footing, blow = deed.actor, deed.actor.state, _blow(arm, deed)
    blow.tn, blow.margin = _check(arm, deed).target, result.margin
    fray.spend(actor, _cost(deed, blow))
    footing.aiming = footing.defensive = False
    footing.round.exposed += ceil(blow.power / 2)
    if arm.rounds:
        footing.fired[arm.slug] = footing.fired.get(arm.slug, 0) + _shot(deed, arm, blow)
    if blow.band >= 0 and arm.parry is not None:
        footing.dropped.append(arm.slug)
    if blow.maneuver == CHARGE:
        actor.position, footing.round.charged = deed.target.position, True
        footing.cover = ""
    swept, footing.round.swept = footing.round.swept, []
    if not result.outcome.success:
        footing.round.missed = blow
        deed.battle.tell(f"{actor.name} misses {deed.target.name}.")
    elif blows.land(deed.battle, actor, blow, dice) and blow.maneuver == SWEEP:
        footing.round.swept = [*swept, blow.target]
