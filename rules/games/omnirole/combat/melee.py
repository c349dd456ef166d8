"""Attacks in close combat, and the maneuvers that are made with them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from math import copysign

from rules.engine.checks import Check, Modifier, Result
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Flag, Option
from rules.games.omnirole.combat import attacking, blows, defence, fray, gear, grappling
from rules.games.omnirole.combat.attack import Attack, mastery, melee_damage
from rules.games.omnirole.combat.fray import Battle, Deed, Fighter, Move
from rules.games.omnirole.combat.grappling import DISARM, ENTANGLE, HOLD, STRANGLE, THROW
from rules.games.omnirole.combat.kinds import Maneuver
from rules.games.omnirole.combat.unarmed import FIST
from rules.games.omnirole.figures import PER_LEVEL

ATTACKS, MANEUVERS = "Attack", "Maneuvers"
QUICK, CHARGE = "quick-attack", "charge"
RUN_UP = 5
BOWLING_SHIELD = "large-shield"
PAIRED = "two-handed-combat"

_EFFORTS = (
    Option("", "Usual"),
    Option("sure", "All-out: +30, and no defence"),
    Option("hard", "All-out: a quarter more damage, and no defence"),
    Option("twice", "All-out: two attacks, and no defence"),
)


@dataclass(frozen=True)
class Swing:
    """One attack move. Where it has several `choices` of weapon, the form asks which."""

    choices: list[Attack]
    maneuver: Maneuver | None = None
    free: bool = False

    @property
    def slug(self) -> str:
        return self.maneuver.slug if self.maneuver else ""

    def attack(self, deed: Deed) -> Attack:
        wanted = deed.values.get("weapon")
        return next((each for each in self.choices if each.key == wanted), self.choices[0])

    def fields(self, deed: Deed) -> list[Field]:
        more: list[Field] = []
        if len(self.choices) > 1:
            options = [Option(each.key, each.name) for each in self.choices]
            more.append(Choice.among("weapon", "With", options))
        if not (self.maneuver or self.free):
            more.append(Choice("effort", "Effort", _EFFORTS, folded=True))
            boxer = fray.figures(deed.battle, deed.actor).level("boxing")
            if boxer and self.choices[0].key == FIST:
                more.append(Flag("both", "Both fists, at −10 each"))
        if not self.maneuver and not self.choices[0].row and self.choices[0].value is None:
            more.append(Flag("spare", "Only to tire, not to wound"))
        return attacking.fields(deed, *more)

    def blow(self, deed: Deed) -> defence.Blow:
        attack, figures = self.attack(deed), fray.figures(deed.battle, deed.actor)
        arm = attack.melee
        if self.slug == CHARGE and arm and arm.hands == 2 and arm.table == "T3":
            dice = melee_damage(figures, arm, force=int(gear.speed(figures)))
            attack = replace(attack, dice=dice)
        blow = attacking.blow(deed, attack)
        if self.slug == DISARM:
            attack = replace(attack, share=attack.share * Fraction(1, 2))
            return replace(blow, attack=attack, spares=True, dm=-30 if attack.row else -40)
        return replace(blow, spares=blow.spares or self.slug in grappling.FOLLOW_UPS)

    def check(self, deed: Deed) -> Check | None:
        battle, attack, blow = deed.battle, self.attack(deed), self.blow(deed)
        _require_reach(deed, attack, charging=self.slug == CHARGE)
        if attack.automatic:
            return None
        if self.slug == DISARM:
            grappling.require_disarmable(deed, attack)
        held, extra = defence.shield(battle, deed.actor), []
        if self.maneuver and not (self.slug == DISARM and attack.key.endswith(grappling.DISARMERS)):
            extra.append(Modifier(self.maneuver.name, self.maneuver.dm))
        if attack.skill == "shield":
            extra.append(Modifier("Shield bash", -10))
        elif held and held.melee and attack.hands < 2:
            extra.append(Modifier(held.name, held.melee.hindrance))
        if attack.skill != "shield" and attacking.is_second(deed, attack):
            extra.append(_second_weapon(deed, attack))
        if deed.values.get("both") or (self.free and deed.actor.state.turn.both_fists):
            extra.append(Modifier("Both fists", -10))
        if blow.place:
            extra.append(Modifier(f"Aimed: {blow.place.name.lower()}", blow.place.aimed))
        return blows.against(deed, attacking.check(deed, attack, extra), blow)

    def resolve(self, deed: Deed, result: Result | None, dice: Dice) -> None:
        battle, actor, attack, blow = deed.battle, deed.actor, self.attack(deed), self.blow(deed)
        _close_in(deed, attack)
        if attack.automatic:
            blows.strike(battle, deed.target, blow, f"{actor.name} ({attack.name})", dice)
            return
        total = attacking.settle(deed, attack, result, dice)
        self._follow_through(deed, attack)
        if total is None or (lost := blows.land(deed, blow, total, dice)) is None:
            return
        if follow := grappling.FOLLOW_UPS.get(self.slug):
            follow(deed, attack, dice)
        elif attack.key == FIST and attack.skill == "boxing":
            grappling.knock_out(deed, blow, lost, dice)
        elif attack.melee and attack.melee.slug == BOWLING_SHIELD:
            grappling.bowl_over(deed, dice)

    def _follow_through(self, deed: Deed, attack: Attack) -> None:
        """Note the blows still to come in this action, and the time that a heavy weapon needs."""
        footing, figures = deed.actor.state, fray.figures(deed.battle, deed.actor)
        owed, arm = footing.turn.owed, attack.melee
        if self.free:
            owed[attack.key] = max(owed.get(attack.key, 0) - 1, 0)
        elif not self.maneuver:
            footing.turn.both_fists = deed.values.get("both", False)
            owed |= _flurry(deed, attack)
        if attack.off_hand:
            footing.turn.parries[attack.row] = defence.BASHED
        if arm and figures.rules.options.heavy_weapons:
            spare = figures.score("strength") / max(arm.st, 1)
            if (time := "abc".index(arm.category) - (spare >= 1.5) - (spare >= 2)) > 0:
                paid = min(time, deed.actor.actions)
                deed.actor.actions -= paid
                footing.busy += time - paid
                footing.readying = time > paid


def _flurry(deed: Deed, attack: Attack) -> dict[str, int]:
    figures, ready = fray.figures(deed.battle, deed.actor), _in_hand(deed.battle, deed.actor)
    owed = {}
    if attack.value is not None and all(each.par is None for each in ready):
        # A beast bites and claws in one action.
        owed = {each.key: each.times for each in ready if not each.automatic}
    elif attack.row and attack.hands == 1 and not attack.off_hand:
        # What has parried in this turn cannot strike as well, short of two-handed combat.
        spent = () if figures.level(PAIRED) else deed.actor.state.turn.parries
        owed = {each.key: 1 for each in ready if each.row not in ("", attack.row, *spent)}
    more = mastery(figures, attack.skill) // 10 + (deed.values.get("effort") == "twice")
    return owed | {attack.key: attack.times - 1 + more + deed.values.get("both", False)}


def _second_weapon(deed: Deed, attack: Attack) -> Modifier:
    figures = fray.figures(deed.battle, deed.actor)
    if not (level := figures.level(PAIRED)):
        return Modifier("Off hand", -20)
    return Modifier("Two weapons", PER_LEVEL * min(level - figures.level(attack.skill), 0))


def _free_step(deed: Deed) -> int:
    """The metre that anyone on their feet may cover once a turn, even while attacking."""
    actor = deed.actor
    down = fray.PRONE in actor.conditions or fray.KNEELING in actor.conditions
    own_turn = deed.battle.turn == actor.key
    return own_turn and not (down or actor.state.turn.stepped or fray.holder(deed.battle, actor))


def _close_in(deed: Deed, attack: Attack) -> None:
    actor, there = deed.actor, deed.battle.position(deed.target)
    if abs(there - actor.position) > (reach := max(attack.reach, 1)):
        actor.position = there + copysign(reach, actor.position - there)
        actor.state.turn.stepped = True
        deed.battle.tell(f"{actor.name} closes in.")


def _require_reach(deed: Deed, attack: Attack, *, charging: bool = False) -> None:
    gap = deed.battle.distance(deed.actor, deed.target) - max(attack.reach, 1)
    run = 2 * gear.speed(fray.figures(deed.battle, deed.actor))
    if charging and not RUN_UP <= gap <= run:
        raise RuleError(f"A charge needs a run of {RUN_UP} to {run:g} metres, and this is {gap:g}.")
    if gap > _free_step(deed) and not charging:
        raise RuleError(f"{deed.target.name} is out of reach by {gap:g} m. Move closer first.")


def _in_hand(battle: Battle, fighter: Fighter) -> list[Attack]:
    return [each for each in fray.ready(battle, fighter) if not each.bands]


def _move(battle: Battle, fighter: Fighter, key: str, label: str, cost: int, swing: Swing) -> Move:
    plain = swing.maneuver is None
    targets, first = fray.enemies(battle, fighter), swing.choices[0]
    hint = first.in_words() + ". Then it cannot parry this turn." * first.off_hand
    if swing.free and not fighter.state.turn.owed.get(swing.choices[0].key):
        targets = [each for each in targets if each.key in fighter.state.openings]
    return fray.act(
        fighter,
        key,
        label,
        cost,
        swing.resolve,
        spills=battle.rules.options.heavy_weapons,
        group=ATTACKS if plain else MANEUVERS,
        hint=swing.maneuver.description if swing.maneuver else hint,
        barred=attacking.restraint(fighter),
        targets=targets,
        provokes=True,
        fields=swing.fields,
        check=swing.check,
        any_time=key == "opening",
    )


def attacks(battle: Battle, fighter: Fighter) -> Iterator[Move]:
    held = _in_hand(battle, fighter)
    if fighter.state.openings and held and not fray.plight(battle.rules, fighter):
        yield _move(battle, fighter, "opening", "Use the opening", 0, Swing(held, free=True))
    for each in held:
        free = fighter.state.turn.owed.get(each.key, 0) > 0
        cost = 0 if free else fray.ACTION_POINTS
        yield _move(
            battle, fighter, f"attack:{each.key}", each.name, cost, Swing([each], free=free)
        )


def maneuvers(battle: Battle, fighter: Fighter) -> Iterator[Move]:
    held = [each for each in _in_hand(battle, fighter) if not each.automatic]
    hands = [each for each in held if each.key == FIST]
    suited = {
        QUICK: held,
        CHARGE: held,
        DISARM: [each for each in held if each.row or each in hands],
        ENTANGLE: [each for each in held if each.skill == "whip"],
        **dict.fromkeys((HOLD, THROW, STRANGLE), hands),
    }
    for slug, choices in suited.items():
        if choices and (maneuver := battle.rules.find(Maneuver, slug)):
            swing = Swing(choices, maneuver)
            yield _move(battle, fighter, slug, maneuver.name, maneuver.cost, swing)
    if held:
        yield _feint(battle, fighter, held[0])
    if captor := fray.holder(battle, fighter):
        yield fray.act(
            fighter,
            "break-free",
            "Break free",
            2,
            grappling.break_free,
            group=ATTACKS,
            targets=[captor],
        )


def _feint(battle: Battle, fighter: Fighter, attack: Attack) -> Move:
    def value(who: Fighter, arm: Attack) -> int:
        return sum(each.value for each in fray.subject(battle, who, f"attack:{arm.key}").modifiers)

    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        _require_reach(deed, attack)
        _close_in(deed, attack)
        other, figures = deed.target, fray.figures(battle, deed.target)
        wits = [5 * figures.score(slug) for slug in ("dexterity", "intelligence")]
        theirs = max(wits + [value(other, each) for each in _in_hand(battle, other)])
        other.state.feint[fighter.key] = -fray.duel(deed, value(fighter, attack), theirs, dice)

    hint = "A duel of skill. The difference moves their next defence against you."
    targets = fray.enemies(battle, fighter)
    return fray.act(
        fighter, "feint", "Feint", 1, resolve, group=MANEUVERS, hint=hint, targets=targets
    )
