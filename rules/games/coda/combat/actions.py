"""All that a fighter does besides attacking."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from rules.engine.checks import Check, Modifier, Result
from rules.engine.dice import Dice
from rules.engine.fields import Number, Text
from rules.engine.time import counted
from rules.games.coda import vitals
from rules.games.coda.combat import arms, fray, harm, heroics, moving, parrying, targeting
from rules.games.coda.combat.chapter import DODGE, WEARINESS
from rules.games.coda.combat.fray import Battle, Deed, Fighter, Move
from rules.games.coda.combat.kinds import CombatAction, Fear, Weapon
from rules.games.coda.situation import MODIFIER

_FOOTWORK, _OTHER = "Move and defend", "Other actions"


def moves(battle: Battle, fighter: Fighter) -> Iterator[Move]:
    yield from _wrestling(battle, fighter)
    yield from _footwork(battle, fighter)
    yield from heroics.moves(battle, fighter)
    yield from _others(battle, fighter)
    yield from _rulings(battle, fighter)


def _action(battle: Battle, fighter: Fighter, slug: str, do: fray.Resolve, **more: Any) -> Move:
    entry = battle.rules.get(CombatAction, slug)
    shown = {"group": _FOOTWORK, "hint": entry.description.partition(". ")[0], **more}
    return fray.act(fighter, slug, entry.name, entry.cost, do, **shown)


def _cost(deed: Deed, slug: str) -> int:
    return deed.battle.rules.get(CombatAction, slug).cost


def _unless_fumbled(do: Callable[[Deed], str]) -> fray.Resolve:
    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        fumbled = result and not result.outcome.success
        deed.battle.tell(f"{deed.actor.name} {'runs out of time' if fumbled else do(deed)}.")

    return resolve


def _footwork(battle: Battle, fighter: Fighter) -> Iterator[Move]:
    def simple(slug: str, do: Callable[[Deed], str], **more: Any) -> Move:
        check = partial(fray.haste, cost=battle.rules.get(CombatAction, slug).cost)
        return _action(battle, fighter, slug, _unless_fumbled(do), check=check, **more)

    held = f"{fighter.name} is held fast." if fray.holder(battle, fighter) else ""
    going = {"targets": battle.others(fighter), "barred": held}
    yield simple("walk", moving.walk, fields=moving.walk_fields, **going)
    riding = "A rider goes at the mount’s pace." if fighter.state.mounted else ""
    for slug in ("jog", "run"):
        going["barred"] = held or riding or moving.burdened(battle, fighter, slug)
        cost = battle.rules.get(CombatAction, slug).cost
        run, athletics = partial(moving.run, cost), partial(moving.running, cost)
        yield _action(
            battle, fighter, slug, run, check=athletics, fields=moving.run_fields, **going
        )
    sprint = battle.rules.get(CombatAction, "sprint")
    yield fray.act(
        fighter,
        sprint.slug,
        sprint.name,
        fray.allowance(fighter),
        moving.sprint,
        group=_FOOTWORK,
        hint=sprint.description.partition(". ")[0],
        targets=battle.others(fighter),
        barred=held or riding or moving.sprint_barred(battle, fighter),
        check=partial(moving.running, 0),
        fields=moving.run_fields,
    )
    yield simple("take-cover", moving.take_cover, fields=moving.cover_fields, barred=held)
    if not fighter.sheet.condition.natural:
        yield simple("dismount" if riding else "mount", moving.change_seat, barred=held)
    idle = fray.plight(battle.rules, fighter) or not battle.round
    barred = "It takes a fighter on their feet, once the fight has begun." if idle else ""
    barred = barred or "A dodge cannot follow a lunge." * fighter.state.lunged
    yield _action(battle, fighter, "dodge", _dodge, check=_dodging, any_time=True, barred=barred)
    yield simple("aim", _aim)
    yield simple("stand-up" if fray.PRONE in fighter.conditions else "drop-prone", _change_posture)
    for arm in arms.weapons(battle.rules, fighter.sheet):
        if arm.slug in fighter.state.dropped or fighter.state.fired.get(arm.slug):
            label = f"{'Reload' if arm.rounds else 'Recover'} the {arm.name}"
            ready = _unless_fumbled(partial(_ready, arm))
            cost = (
                0 if arms.knack(battle.rules, fighter.sheet, "lightning-reflexes") else arm.reload
            )
            check, key = partial(fray.haste, cost=cost), f"ready:{arm.slug}"
            yield fray.act(fighter, key, label, cost, ready, group="Attack", check=check)
    again = f"{fighter.name} has delayed already." if fighter.state.round.delayed else ""
    yield _action(battle, fighter, "delay", _delay, barred=again, ends_turn=True)


def _dodging(deed: Deed) -> Check:
    battle, actor = deed.battle, deed.actor
    charged = Modifier("Charged", parrying.CHARGE_PENALTY * actor.state.round.charged)
    strain = fray.strain(actor, _cost(deed, "dodge"))
    return fray.attempt(battle, actor, DODGE, targeting.defense(battle, actor), charged, strain)


def _dodge(deed: Deed, result: Result | None, dice: Dice) -> None:
    assert result
    battle, actor = deed.battle, deed.actor
    targeting.dodge(battle, actor, targeting.defense(battle, actor) + result.margin)


def _aim(deed: Deed) -> str:
    deed.actor.state.aiming = True
    return "takes aim"


def _change_posture(deed: Deed) -> str:
    if deed.actor.conditions.pop(fray.PRONE, None):
        return "stands up"
    deed.actor.afflict(fray.PRONE)
    return "drops prone"


def _ready(arm: Weapon, deed: Deed) -> str:
    footing = deed.actor.state
    footing.fired.pop(arm.slug, None)
    footing.dropped = [slug for slug in footing.dropped if slug != arm.slug]
    return f"readies the {arm.name}"


def _delay(deed: Deed, result: Result | None, dice: Dice) -> None:
    deed.actor.state.round.delayed = deed.actor.state.round.waiting = True
    deed.battle.tell(f"{deed.actor.name} waits, and will act last in this round.")


def _wrestling(battle: Battle, fighter: Fighter) -> Iterator[Move]:
    action = partial(_action, battle, fighter, group="Attack")
    if holder := fray.holder(battle, fighter):
        yield action("break-free", _break_free, targets=[holder])
    if held := [each for each in battle.others(fighter) if each.state.held_by == fighter.key]:
        yield action("squeeze", _squeeze, targets=held)


def _break_free(deed: Deed, result: Result | None, dice: Dice) -> None:
    free = (
        fray.contest(deed, fray.STRENGTH, fray.STRENGTH, dice, fray.strain_so_far(deed.actor)) >= 0
    )
    if free:
        deed.actor.state.held_by = ""
    deed.battle.tell(f"{deed.actor.name} {'breaks free' if free else 'is still held'}.")


def _squeeze(deed: Deed, result: Result | None, dice: Dice) -> None:
    points = harm.roll_damage(dice, 1, deed.actor.sheet.modifier("strength"))
    fray.strike(deed.battle, deed.target, points, f"{deed.actor.name}’s grip")


def _others(battle: Battle, fighter: Fighter) -> Iterator[Move]:
    action = partial(_action, battle, fighter, group=_OTHER)
    foes = [each for each in fray.enemies(battle, fighter) if not fray.plight(battle.rules, each)]
    nobody = "" if foes else "There is nobody left to face."
    yield action("cause-fear", _frighten, targets=foes, barred=nobody, fields=lambda _: [MODIFIER])
    yield action("contest-of-wills", _stare_down, targets=foes, barred=nobody)
    patients = [
        each
        for each in (fighter, *battle.others(fighter))
        if fray.in_reach(battle, fighter, each) and not harm.aid_barred(battle.rules, each.sheet)
    ]
    barred = "" if patients else "Nobody in reach can be helped by it."
    yield action("first-aid", _first_aid, targets=patients, barred=barred, check=_aiding)
    gone = f"{fighter.name} is out already." if fray.plight(battle.rules, fighter) else ""
    label = "Yield or flee"
    yield Move("yield", label, _yield, group=_OTHER, barred=gone, any_time=True, ends_turn=True)


def _frighten(deed: Deed, result: Result | None, dice: Dice) -> None:
    battle, target = deed.battle, deed.target
    specialties = "".join(e.specialties for e in deed.actor.sheet.skills.values()).casefold()
    key = f"skill:influence::{'fear' if 'fear' in specialties else 'intimidate'}"
    extra = Modifier("Modifier", deed.values["modifier"]), fray.strain_so_far(deed.actor)
    margin = fray.contest(deed, key, "reaction:willpower", dice, *extra)
    reached = [each for each in battle.rules.all(Fear) if margin >= each.margin]
    fear = max(reached, key=lambda each: each.margin, default=None)
    before = battle.rules.find(Fear, target.state.fear)
    if fear is None or (before and before.margin >= fear.margin):
        battle.tell(f"{target.name} is no more afraid than before.")
        return
    target.state.fear = fear.slug
    if fear.routs:
        target.state.out = fear.name
    if fear.freezes:
        target.afflict(fray.FROZEN, 1 + target.acted)
    battle.tell(f"{target.name} is {fear.name}.")


def _stare_down(deed: Deed, result: Result | None, dice: Dice) -> None:
    bearing = "attribute:bearing"
    margin = fray.contest(deed, bearing, bearing, dice, fray.strain_so_far(deed.actor))
    loser = deed.target if margin >= 0 else deed.actor
    loser.state.marks += 1 + harm.grade(abs(margin))
    deed.battle.tell(f"{loser.name} has {counted(loser.state.marks, 'mark')}.")
    if loser.state.marks >= loser.sheet.scores.get("bearing", 0):
        loser.state.out = "Faced down"
        deed.battle.tell(f"{loser.name} looks away, beaten.")


def _aiding(deed: Deed) -> Check:
    target = harm.healing_target(deed.battle.rules, deed.target.sheet)
    strain = fray.strain(deed.actor, _cost(deed, "first-aid"))
    return fray.attempt(deed.battle, deed.actor, "skill:first-aid", target, strain)


def _first_aid(deed: Deed, result: Result | None, dice: Dice) -> None:
    if result and result.outcome.success:
        deed.target.state.bleeding = 0
        deed.battle.tell(harm.first_aid(deed.battle.rules, deed.target.sheet))
    else:
        deed.battle.tell(f"{deed.target.name} is no better.")


def _yield(deed: Deed, result: Result | None, dice: Dice) -> None:
    deed.actor.state.out = "Yielded"
    deed.battle.tell(f"{deed.actor.name} gives up the fight.")


def _rulings(battle: Battle, fighter: Fighter) -> Iterator[Move]:
    ruling = partial(Move, group="The referee", any_time=True, referee=True)
    fields = [
        Number("points", "Damage", 1, 999, default=1),
        Text("from", "From", default="a hazard"),
    ]
    yield ruling("harm", "Deal damage", _harm, fields=lambda _: fields, hint="Armor does not count")
    label = "Test to wake" if vitals.is_exhausted(battle.rules, fighter.sheet) else "Test weariness"
    yield ruling("weariness", label, _tire, check=_tiring)
    if fighter.state.out or fighter.state.fear:
        yield ruling("rally", "Rally", _rally, hint="Ends fear, and brings back one who gave up")


def _harm(deed: Deed, result: Result | None, dice: Dice) -> None:
    fray.wound(deed.battle, deed.actor, deed.values["points"], deed.values["from"] or "a hazard")


def _tiring(deed: Deed) -> Check:
    return fray.attempt(deed.battle, deed.actor, WEARINESS, harm.WEARINESS_TN)


def _tire(deed: Deed, result: Result | None, dice: Dice) -> None:
    rules, sheet = deed.battle.rules, deed.actor.sheet
    if not (result and result.outcome.success):
        deed.battle.tell(harm.tire(rules, sheet))
    elif vitals.is_exhausted(rules, sheet):
        sheet.weariness -= 1
        deed.battle.tell(f"{deed.actor.name} comes round.")


def _rally(deed: Deed, result: Result | None, dice: Dice) -> None:
    footing = deed.actor.state
    footing.out, footing.fear, footing.marks = "", "", 0
    deed.battle.tell(f"{deed.actor.name} takes heart.")
