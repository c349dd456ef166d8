"""Moving, guarding and handling weapons (OMNIROLE, 5.15, 5.16 and 5.20)."""

from collections.abc import Iterator
from math import copysign

from rules.engine.checks import Check, Result
from rules.engine.conflict import AnyConflict, turns
from rules.engine.dice import Dice
from rules.engine.fields import Choice, Field, Option
from rules.games.omnirole.combat import defence, fray, gear, vitals
from rules.games.omnirole.combat.fray import Battle, Deed, Fighter, Move
from rules.games.omnirole.combat.melee import ATTACKS

MOVING, GUARDING, WEAPONS = "Move", "Defend and wait", "Weapons"
AWAY = "away"


def _ways(deed: Deed) -> list[Field]:
    """Only the fighters whom everyone can see are offered, since the form is not filtered."""
    battle = deed.battle
    seen = [each for each in battle.others(deed.actor) if not each.hidden]
    options = [
        *(Option(f"to:{each.key}", f"Towards {each.name}") for each in seen),
        *(Option(f"zone:{n}", f"Towards {zone.name}") for n, zone in enumerate(battle.zones)),
        Option(AWAY, "Away from the enemy"),
    ]
    return [Choice.among("way", "Which way", options)]


def _go(deed: Deed, metres: float) -> None:
    battle, actor = deed.battle, deed.actor
    sort, _, key = deed.values["way"].partition(":")
    if sort == AWAY:
        there = next((battle.position(e) for e in fray.enemies(battle, actor)), actor.position + 1)
        step = copysign(metres, actor.position - there or (-1 if actor.side == "heroes" else 1))
    else:
        there = (
            battle.zones[int(key)].position
            if sort == "zone"
            else battle.position(battle.fighters[key])
        )
        room = max(abs(there - actor.position) - (sort == "to"), 0)
        step = copysign(min(metres, room), there - actor.position)
    actor.position += step
    battle.tell(f"{actor.name} moves {abs(step):g} m.")


def _pace(fighter: Fighter, key: str, label: str, cost: int, metres: float, dm: int) -> Move:
    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        turn = deed.actor.state.turn
        turn.pace, turn.stepped = min(turn.pace, dm), True
        _go(deed, metres)

    hint = f"Up to {metres:g} m." + f" Other actions this turn are at −{-dm}." * bool(dm)
    barred = "The free step is taken." * (not cost and fighter.state.turn.stepped)
    return fray.act(
        fighter, key, label, cost, resolve, group=MOVING, hint=hint, barred=barred, fields=_ways
    )


def _posture(fighter: Fighter, key: str, label: str, cost: int, becomes: str) -> Move:
    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        for slug in (fray.PRONE, fray.KNEELING):
            deed.actor.conditions.pop(slug, None)
        if becomes:
            fray.afflict(deed.actor, becomes)

    return fray.act(fighter, key, label, cost, resolve, group=MOVING, spills=True)


def _untangle(deed: Deed, result: Result | None, dice: Dice) -> None:
    if result and result.outcome.success:
        del deed.actor.conditions[fray.ENTANGLED]
        deed.battle.tell(f"{deed.actor.name} gets free.")


def moving(battle: Battle, fighter: Fighter) -> Iterator[Move]:
    figures, conditions = fray.figures(battle, fighter), fighter.conditions
    load = gear.encumbrance(figures)
    speed, effort = gear.speed(figures), 1 + (load.level if load else 0)
    if fray.holder(battle, fighter):
        return
    if fray.ENTANGLED in conditions:

        def check(deed: Deed) -> Check:
            return fray.attempt(battle, fighter, fray.DEXTERITY, asked={"difficulty": "difficult"})

        yield fray.act(fighter, "untangle", "Wriggle free", 2, _untangle, group=MOVING, check=check)
    if fray.PRONE in conditions:
        yield _pace(fighter, "crawl", "Crawl", 1, 1, 0)
    if fray.PRONE in conditions or fray.KNEELING in conditions:
        if not vitals.disabled(fighter.sheet, "right-leg", "left-leg"):
            yield _posture(
                fighter, "stand", "Stand up", effort * (1 + (fray.PRONE in conditions)), ""
            )
        return
    yield _pace(fighter, "step", "Step", 0, 1, 0)
    yield _pace(fighter, "walk", "Walk", 1, gear.stride(figures), 0)
    lame, limping = vitals.lame(figures), vitals.disabled(fighter.sheet, "foot")
    if not (lame or fray.ENTANGLED in conditions or fray.CONFUSED in conditions):
        yield _pace(fighter, "hurry", "Walk quickly", 1, speed / (4 if limping else 2), -25)
        if not limping:
            yield _pace(fighter, "run", "Run", 2, 2 * speed, -40)
        if not limping and fighter.state.ran:
            yield _pace(fighter, "sprint", "Run flat out", 2, 2 * (speed + 4), -40)
    yield _posture(fighter, "kneel", "Kneel", effort, fray.KNEELING)
    yield _posture(fighter, "drop", "Drop to the ground", 1, fray.PRONE)


def _stance(fighter: Fighter, stance: str, label: str, hint: str) -> Move:
    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        deed.actor.state.turn.stance = stance

    cost = 1 if stance == defence.EVASIVE else fray.ACTION_POINTS
    return fray.act(fighter, stance, label, cost, resolve, group=GUARDING, hint=hint)


def _wait(deed: Deed, result: Result | None, dice: Dice) -> None:
    deed.actor.state.turn.waited = deed.actor.state.turn.waiting = True


def guarding(conflict: AnyConflict, battle: Battle, fighter: Fighter) -> Iterator[Move]:
    def interrupt(deed: Deed, result: Result | None, dice: Dice) -> None:
        turns.give_turn(conflict, deed.battle, deed.actor, dice)

    acting = battle.fighters.get(battle.turn)
    if not fighter.state.turn.waited:
        hint = "Let slower fighters begin. You may break in on any of them."
        yield Move("wait", "Wait and see", _wait, group=GUARDING, hint=hint, ends_turn=True)
    elif acting and acting.initiative < fighter.initiative and not fighter.acted:
        barred = fray.plight(battle.rules, fighter)
        yield Move(
            "interrupt",
            "Take the initiative",
            interrupt,
            group=ATTACKS,
            any_time=True,
            barred=barred,
        )
    both = "Parry and dodge each blow, "
    yield _stance(fighter, defence.GUARDED, "All-out defence", both + "at +30.")
    yield _stance(fighter, defence.TIRELESS, "Defend against many", both + "twice as often.")
    yield _stance(fighter, defence.EVASIVE, "Weave", "Blows at you are at −25, and shots at −35.")


def _change(battle: Battle, fighter: Fighter, options: list[Option], *, quick: bool) -> Move:
    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        footing = deed.actor.state
        footing.wielding = deed.values["weapon"]
        if result and not result.outcome.success:
            paid = min(deed.actor.actions, fray.ACTION_POINTS)
            deed.actor.actions -= paid
            footing.busy += fray.ACTION_POINTS - paid

    return fray.act(
        fighter,
        "draw" if quick else "change",
        "Draw in a flash" if quick else "Change weapon",
        0 if quick else fray.ACTION_POINTS,
        resolve,
        spills=True,
        group=WEAPONS,
        hint="A failure takes the usual 2 AP." * quick,
        fields=lambda _: [Choice.among("weapon", "To", options)],
        check=lambda _: fray.attempt(battle, fighter, "skill:draw-weapon") if quick else None,
    )


def _pick_up(deed: Deed, result: Result | None, dice: Dice) -> None:
    if result and result.outcome.success:
        deed.actor.state.dropped.clear()


def weapons(battle: Battle, fighter: Fighter) -> Iterator[Move]:
    footing = fighter.state
    carried = [each for each in fray.at_hand(battle, fighter) if each.row]
    others = [
        Option(each.key, each.name)
        for each in carried
        if each.key != footing.wielding and not (each.off_hand or each.thrown)
    ]
    if others and any(each.key == footing.wielding for each in carried):
        yield _change(battle, fighter, others, quick=False)
        if fray.figures(battle, fighter).level("draw-weapon"):
            yield _change(battle, fighter, others, quick=True)
    if footing.dropped:
        yield fray.act(
            fighter,
            "pick-up",
            "Pick up your weapon",
            1,
            _pick_up,
            group=ATTACKS,
            check=lambda _: fray.attempt(battle, fighter, "attribute:reaction"),
        )
