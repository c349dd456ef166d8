"""Conflict in OMNIROLE."""

from collections.abc import Sequence

from rules.engine.conflict import Pending, Status, Verdict, Zone
from rules.engine.conflict.opening import facing
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.feature import Feature
from rules.engine.fields import Choice, Field, Flag, Number, Option, Values
from rules.engine.procedure import Procedure
from rules.engine.sheet import Fact
from rules.engine.wording import all_of
from rules.games.omnirole.combat import (
    actions,
    defence,
    display,
    fray,
    gear,
    melee,
    morale,
    nerve,
    outfitting,
    perils,
    recovery,
    reflexes,
    shooting,
    tending,
    vitals,
    wounds,
)
from rules.games.omnirole.combat.allies import ALLIES
from rules.games.omnirole.combat.fray import Battle, Fighter, Move, Recruit
from rules.games.omnirole.combat.kinds import KINDS
from rules.games.omnirole.combat.luck import WithLuck
from rules.games.omnirole.combat.state import Footing, Turn
from rules.games.omnirole.options import Rules
from rules.games.omnirole.rolling import DISASTER, FAILURE, SUCCESS, TARGET, throw

_LIGHT = (
    Option("", "Good"),
    Option("-10", "Full moon: −10"),
    Option("-20", "A few far lamps: −20"),
    Option("-30", "Moonlight: −30"),
    Option("-40", "Faint moonlight: −40"),
    Option("-100", "Total darkness"),
)
_FOG = (
    Option("", "None"),
    Option("-10", "Mist: −10"),
    Option("-20", "Fog: −20"),
    Option("-30", "Thick fog: −30"),
)
_STANCES = {
    defence.RECKLESS: "Attacking all-out",
    defence.GUARDED: "Defending",
    defence.TIRELESS: "Defending",
    defence.EVASIVE: "Weaving",
}


class OmniConflict(WithLuck[Footing]):
    kinds = KINDS
    procedures = {
        **recovery.PROCEDURES,
        display.TAKE_UP_ARMS: Procedure("Add equipment", outfitting.take_up_arms, "changes"),
    }
    state = Footing
    unit = "metres"
    round_seconds = nerve.TURN_SECONDS

    def foes(self, rules: Rules) -> Sequence[Option]:
        return [foe for ally in ALLIES for foe in ally.foes(rules)]

    def recruit(self, rules: Rules, foe: str, dice: Dice) -> Recruit:
        for ally in ALLIES:
            if found := ally.recruit(rules, foe, dice):
                return found
        raise RuleError("These rules have no such foe.")

    def joining(self, rules: Rules) -> Sequence[Field]:
        return [field for ally in ALLIES for field in ally.joining(rules)]

    def welcome(self, battle: Battle, fighter: Fighter, how: Values, dice: Dice) -> None:
        for ally in ALLIES:
            ally.welcome(battle, fighter, how, dice)

    def settings(self, rules: Rules) -> Sequence[Field]:
        return [
            Number("apart", "Metres between the sides", 1, 10_000, default=2),
            Choice("light", "Light", _LIGHT, help="The DM is doubled for ranged attacks."),
            Choice("fog", "Fog", _FOG, help="So is this, and night vision is no help."),
            Flag("steady", "Initiative is RE alone, without dice"),
        ]

    def zones(self, rules: Rules, settings: Values) -> Sequence[Zone]:
        return facing(settings["apart"])

    def initiative(self, battle: Battle, fighter: Fighter, dice: Dice) -> int:
        figures = fray.figures(battle, fighter)
        if vitals.wound_grade(figures) == vitals.DYING or fray.plight(battle.rules, fighter):
            return 1
        load, arm = gear.encumbrance(figures), next(iter(fray.ready(battle, fighter)), None)
        arm = next((e for e in fray.ready(battle, fighter) if e.key == fighter.state.wielding), arm)
        parts = (
            0 if battle.settings.get("steady") else dice.roll(10) + dice.roll(10),
            figures.score("reaction"),
            arm.melee.initiative if arm and arm.melee else 0,
            load.initiative if load else 0,
            vitals.INITIATIVE[vitals.wound_grade(figures)],
            vitals.INITIATIVE[vitals.fatigue_grade(figures)],
        )
        return max(sum(parts), 1)

    def precedence(self, battle: Battle, fighter: Fighter) -> tuple[int, ...]:
        """Those who wait come last, and among them the slowest must begin."""
        if fighter.state.turn.waited:
            return (0, -fighter.initiative)
        return (fighter.initiative, fray.figures(battle, fighter).score("reaction"))

    def begin_round(self, battle: Battle, dice: Dice) -> None:
        for each in battle.fighters.values():
            footing = each.state
            footing.aim *= not any(footing.turn.owed.values())
            footing.ran = footing.turn.pace <= -40
            # A guard holds until the fighter's next turn, whatever the new order.
            footing.turn = Turn(stance=footing.turn.stance)
            wounds.shake_off(each)
            wounds.stay_up(battle, each, dice)
            if battle.round > 1:
                each.initiative = self.initiative(battle, each, dice)

    def begin_turn(self, battle: Battle, fighter: Fighter, dice: Dice) -> None:
        footing = fighter.state
        points = fray.ACTION_POINTS + reflexes.extra_points(battle, fighter)
        owed = min(footing.busy, points)
        fighter.actions = 0 if fray.helpless(battle, fighter) else points - owed
        footing.busy -= owed
        footing.readying &= footing.busy > 0
        footing.turn.stance = ""
        if not fray.holder(battle, fighter):
            footing.held_by, footing.choked = "", 0
        if (daze := fighter.conditions.get(fray.DAZED)) and daze.rounds is None:
            wits = 5 * fray.figures(battle, fighter).score("intelligence")
            if throw(dice).value + wits >= TARGET:
                del fighter.conditions[fray.DAZED]
                battle.tell(f"{fighter.name} is no longer dazed.")

    def end_turn(self, battle: Battle, fighter: Fighter, dice: Dice) -> None:
        footing = fighter.state
        fighter.acted, footing.turn.waiting = not footing.turn.waiting, False
        if fighter.acted:
            footing.pain = 0
            footing.openings.clear()

    def end_round(self, battle: Battle, dice: Dice) -> None:
        for each in battle.fighters.values():
            wounds.upkeep(battle, each, dice)
        for ally in ALLIES:
            ally.end_round(battle, dice)
        morale.watch(battle)

    def end(self, battle: Battle, dice: Dice) -> None:
        for each in battle.fighters.values():
            wounds.shake_off(each, all_passing=True)
            reflexes.come_down(battle, each, dice)

    def moves(self, battle: Battle, fighter: Fighter) -> Sequence[Move]:
        if vitals.is_dead(battle.rules, fighter.sheet):
            return list(tending.last_chance(battle, fighter))
        blows, shots = list(melee.attacks(battle, fighter)), list(shooting.moves(battle, fighter))
        pressed = any(battle.distance(fighter, e) <= 1 for e in fray.enemies(battle, fighter))
        return [
            *(blows + shots if pressed else shots + blows),
            *actions.moving(battle, fighter),
            *(move for ally in ALLIES for move in ally.moves(battle, fighter)),
            *melee.maneuvers(battle, fighter),
            *actions.guarding(self, battle, fighter),
            *actions.weapons(battle, fighter),
            *reflexes.moves(battle, fighter),
            *tending.moves(battle, fighter),
            *morale.moves(battle, fighter),
            *perils.moves(battle, fighter),
        ]

    def answer(self, battle: Battle, pending: Pending) -> Move:
        if pending.kind == morale.MORALE:
            return morale.check(battle.fighters[pending.fighter])
        found = (ally.answer(battle, pending) for ally in ALLIES)
        return next(filter(None, found), None) or wounds.answer(battle, pending)

    def reactions(self, battle: Battle, fighter: Fighter) -> Sequence[Option]:
        lucky = fighter.player and fray.figures(battle, fighter).luck_left > 0
        return (*defence.REACTIONS, *[defence.WITH_LUCK] * lucky)

    def verdicts(self, rules: Rules) -> Sequence[Verdict]:
        return [
            Verdict("Disaster", DISASTER, -TARGET),
            Verdict("Failure", FAILURE, -10),
            Verdict("Bare success", SUCCESS, 0),
            *(Verdict(f"Success by {margin}", SUCCESS, margin) for margin in (25, 50, 100, 200)),
        ]

    def status(self, battle: Battle, fighter: Fighter) -> Status:
        rules, sheet, footing = battle.rules, fighter.sheet, fighter.state
        armor = gear.guard(rules, sheet, "impact").protection
        facts = [
            *display.gauges(fray.figures(battle, fighter)),
            *[Fact("Armor", str(armor))] * (armor > 0),
        ]
        held = {
            _STANCES.get(footing.turn.stance, ""): footing.turn.stance,
            "Aiming": footing.aim,
            "Boosted": footing.boosted,
            "Waiting": footing.turn.waited and not fighter.acted,
            f"Busy for {footing.busy} AP": footing.busy,
            "Held": fray.holder(battle, fighter),
            "Disarmed": footing.dropped,
            "In pain": footing.pain,
            "Bleeding": sheet.combat.bleeding,
        }
        plight = fray.plight(rules, fighter)
        marks = [] if plight else all_of(held)
        return Status(plight or vitals.in_words(rules, sheet), facts, marks, bool(plight))

    def actions_in_words(self, points: int) -> str:
        return f"{points} AP"

    def range_in_words(self, rules: Rules, distance: float) -> str:
        return "in reach" if distance <= 1 else f"{round(distance, 1):g} m away"

    def conditions(self, rules: Rules) -> Sequence[str]:
        return (
            "Prone",
            "Kneeling",
            "Dazed",
            "Confused",
            "Stunned",
            "Entangled",
            "Blind",
            "Paralysed",
            "Asleep",
            "Unconscious",
        )


FEATURES: tuple[Feature, ...] = (OmniConflict(), outfitting.Equipment())
