"""What a unit can do with its one action (OMNIROLE, 10.5.3 to 10.5.11)."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import copysign

from rules.engine.checks import Check, Modifier, Result
from rules.engine.conflict import HEROES, Pending
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Flag, Option, signed
from rules.games.omnirole import situation
from rules.games.omnirole.combat import damage
from rules.games.omnirole.craft.engagement import Salvo, reloading, salvo_hits
from rules.games.omnirole.craft.kinds import Arm, key_of
from rules.games.omnirole.craft.people import FLED, Deed, Fighter, Hand, Move, counted
from rules.games.omnirole.craft.units import LOSSES, Troops, troops_of
from rules.games.omnirole.prices import half_up
from rules.games.omnirole.rolling import TARGET, D100Check, throw

MELEE_REACH = 2
MOST_AGAINST_ONE = 3
FOCUSED_DM = -30
ORDERED = "ordered"

_WAYS = (Option("close", "Advance"), Option("open", "Fall back"))


def _barred(troops: Troops) -> str:
    return "It has had its action this turn." if ORDERED in troops.state.did else ""


def _use_action(troops: Troops) -> None:
    """A unit that acts on its commander's turn needs none of its own."""
    troops.state.did.append(ORDERED)
    troops.fighter.acted = troops.battle.turn != troops.fighter.key


def _target(deed: Deed) -> Troops:
    if (target := troops_of(deed.battle, deed.target)) is None:
        raise RuleError("Choose a unit.")
    return target


@dataclass(frozen=True)
class Volley:
    troops: Troops
    arm: Arm

    def move(self) -> Move:
        troops, arm = self.troops, self.arm
        harm = f"P{arm.penetration} × {arm.damage}" if arm.penetration else arm.damage
        return Move(
            f"attack:{key_of(arm.name)}",
            arm.name,
            self._resolve,
            group="Attacks",
            hint=f"{signed(arm.attack)}, {harm}, {f'{arm.reach:,} m' if arm.reach else 'melee'}",
            cost=1,
            barred=_barred(troops) or self._unready(),
            targets=[each.fighter for each in troops.foes()],
            fields=self._fields,
            check=self._check,
        )

    def _unready(self) -> str:
        battle, fighter, arm = self.troops.battle, self.troops.fighter, self.arm
        gaps = [battle.distance(fighter, foe.fighter) for foe in self.troops.foes()]
        if min(gaps, default=0) > (arm.reach or MELEE_REACH):
            return f"No foe is in {'range' if arm.reach else 'reach'}. Move first."
        return reloading(battle, fighter, key_of(arm.name))

    def _fields(self, deed: Deed) -> Sequence[Field]:
        focus = Flag("focus-fire", "Focus the fire on their fields (−30)")
        return [situation.MODIFIER, *[focus] * bool(self.arm.reach and _target(deed).absorption)]

    def _shots(self, target: Troops) -> int:
        bearers = max(half_up(self.troops.strength * self.arm.share / 100), 1)
        if not self.arm.reach:
            bearers = min(bearers, MOST_AGAINST_ONE * target.strength)
        return bearers * self.arm.shots

    def _defence(self, target: Troops) -> int:
        parry = 0 if self.arm.reach else target.unit.parry
        dodge = target.unit.dodge + self.arm.dodge_dm
        return (max(parry, dodge) if parry else dodge) + target.weariness

    def _check(self, deed: Deed) -> Check:
        arm, target = self.arm, _target(deed)
        metres = deed.battle.distance(self.troops.fighter, target.fighter)
        if metres > (arm.reach or MELEE_REACH):
            raise RuleError(f"{target.name} is out of {'range' if arm.reach else 'reach'}.")
        added = counted(
            Modifier("Range", damage.shot_dm(metres, 1) if arm.reach else 0),
            Modifier("Weariness", self.troops.weariness),
            Modifier("Focused", FOCUSED_DM * deed.values.get("focus-fire", False)),
            Modifier("Modifier", deed.values["modifier"]),
        )
        attack = D100Check((Modifier(arm.name, arm.attack), *added))
        return Salvo(attack, self._shots(target), self._defence(target))

    def _resolve(self, deed: Deed, result: Result | None, dice: Dice) -> None:
        assert result
        battle, troops, arm, target = deed.battle, self.troops, self.arm, _target(deed)
        _use_action(troops)
        troops.state.ready[key_of(arm.name)] = battle.round + 1 + arm.reload
        hits, shots = 0, self._shots(target)
        if result.outcome.success:
            attack, defence = TARGET + result.margin, throw(dice).value + self._defence(target)
            battle.tell(f"Attack {attack} against defence {defence}.", secret=True)
            hits = salvo_hits(attack, defence, shots)
        battle.tell(f"{hits:,} of {shots:,} hit {target.name}.")
        if not hits:
            return
        rolled, armour = damage.roll(arm.damage, dice), getattr(target.unit, arm.against)
        each = rolled - armour
        if arm.penetration:
            each = (arm.penetration - half_up(armour / damage.piercing(dice))) * rolled
        focused = deed.values.get("focus-fire", False)
        hits = target.past_field(hits, rolled * max(arm.penetration, 1), dice, focused=focused)
        if each > 0 and hits:
            text = f"LF and ED from {troops.name}: {hits:,} hits of {each:,}"
            battle.ask(Pending(LOSSES, target.fighter.key, text, each * hits))
        else:
            battle.tell("Nothing gets through.")


def march(troops: Troops) -> Move:
    fighter, speed = troops.fighter, troops.unit.speed

    def fields(_: Deed) -> Sequence[Field]:
        paces = [
            Option(str(speed), f"March {speed} m"),
            Option(str(2 * speed), f"Run {2 * speed} m"),
        ]
        return [
            Choice("way", "Way", _WAYS, default="close"),
            Choice("pace", "Pace", paces, default=str(2 * speed)),
        ]

    def resolve(deed: Deed, _: Result | None, dice: Dice) -> None:
        gap, step = deed.target.position - fighter.position, int(deed.values["pace"])
        towards = copysign(1, gap or (1 if fighter.side == HEROES else -1))
        fighter.position += towards * (
            min(step, abs(gap)) if deed.values["way"] == "close" else -step
        )
        _use_action(troops)
        metres = deed.battle.distance(fighter, deed.target)
        how_far = f"{metres:,.0f} metres from" if metres > MELEE_REACH else "within reach of"
        deed.battle.tell(f"{troops.name} is {how_far} {deed.target.name}.")

    return Move(
        "march",
        "Move",
        resolve,
        group="Orders",
        hint=f"Up to {2 * speed} metres",
        cost=1,
        barred=_barred(troops) or ("" if speed else "It cannot move."),
        targets=[each for each in troops.battle.others(fighter) if each.craft],
        fields=fields,
    )


def rally(troops: Troops, actor: Fighter) -> Move:
    """It is the leader's action, so the unit keeps its own. A fleeing unit has no turn to use."""
    hand, state = Hand(troops.battle, actor, "leadership", troops.unit.leadership), troops.state

    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        hand.settle(deed, result, dice)
        state.did.append("rally")
        if result and result.outcome.success:
            deed.battle.tell(f"{troops.name} takes heart.")
            troops.rally(dice)

    barred = "It has no leader." if state.leaderless and actor.craft else ""
    return Move(
        "rally",
        "Rally",
        resolve,
        group="Orders",
        hint="Leadership: 1d6 morale, and no flight next turn",
        barred=barred or ("That has been tried this turn." if "rally" in state.did else ""),
        fields=hand.fields,
        check=hand.check,
        any_time=state.fate == FLED,
    )
