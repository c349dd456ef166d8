"""Firing a craft's weapons (OMNIROLE, 10.2.5 to 10.2.8, 10.4.16 and 13.7 to 13.16)."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.engine.checks import Check, Modifier, Result
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Flag, Option
from rules.games.omnirole.combat import damage
from rules.games.omnirole.craft import figures, hits
from rules.games.omnirole.craft.craft import Craft, craft_of
from rules.games.omnirole.craft.engagement import Salvo, reloading
from rules.games.omnirole.craft.figures import Part
from rules.games.omnirole.craft.kinds import Mount, Ship
from rules.games.omnirole.craft.people import Deed, Hand, Move
from rules.games.omnirole.prices import half_up
from rules.games.omnirole.rolling import DISASTER, TARGET, throw

AIMED_DM = FOCUSED_DM = -30
FIXED_DM = 20
OUTFLOWN = 5
LIGHT_SECOND = 300
"""In thousands of kilometres."""

_WIND = {6: (-10, 0), 7: (-30, 0), 8: (-50, -25), 9: (None, -50)}
"""The DM of each wind force, for most ships and for the largest."""


def share_of_damage(margin: int) -> Fraction:
    """By how far the attack beat the defence."""
    if margin > 0:
        return Fraction(4 + margin // 50, 4)
    return (Fraction(1, 2), Fraction(1, 4), Fraction(0))[min(-margin // 50, 2)]


def through_field(
    target: Craft, burden: int, divisor: int, dice: Dice, *, focused: bool = False
) -> int:
    """Load a protection field, and return how much of the burden gets past it."""
    state, battle, most = target.state, target.battle, target.absorption
    state.field_struck = True
    if state.burden + burden >= most:
        over, state.burden = min(state.burden + burden - most, burden), 0
        state.field_back = battle.round + 1 + dice.roll(3)
        state.field_broken = dice.roll(100) <= 25
        battle.tell(f"The field of {target.name} {'burns out' if state.field_broken else 'falls'}.")
        return over
    thresholds = 10 * burden * divisor // most
    past = (
        burden // 10 if (thresholds or focused) and dice.roll(100) + 10 * thresholds >= 100 else 0
    )
    state.burden += burden - past
    return past


def _target(deed: Deed) -> Craft:
    if (target := craft_of(deed.battle, deed.target)) is None:
        raise RuleError("Choose a craft to fire at.")
    return target


@dataclass(frozen=True)
class Gun:
    craft: Craft
    part: Part
    mount: Mount
    hand: Hand

    def move(self) -> Move:
        mount, craft = self.mount, self.craft
        many = f"{mount.barrels} barrels, " if mount.barrels > 1 else ""
        times = mount.multiplier.replace("*", " × ")
        dead = craft.down(self.part) or craft.all_down("generator") or craft.all_down("bridge")
        barred = reloading(craft.battle, craft.fighter, self.part.key)
        return Move(
            f"fire:{self.part.key}",
            mount.name,
            self._resolve,
            group="Weapons",
            hint=f"{many}P{mount.penetration} × {times}, range {mount.reach:,}",
            cost=0 if self.hand.fighter.craft else 1,
            barred="It is out of action." if dead else barred,
            targets=[each.fighter for each in craft.foes()],
            fields=self._fields,
            check=self._check,
        )

    def _fields(self, deed: Deed) -> Sequence[Field]:
        target, fields = _target(deed), list(self.hand.fields(deed))
        if not deed.battle.settings.get("simple"):
            aims = [Option(p.key, f"{p.name} (−30)") for p in target.parts.values() if p.points]
            fields.append(Choice("aim", "Aim at", [Option("", "Anywhere"), *aims], folded=True))
        if target.absorption:
            label = "Focus on one spot of the field (−30)"
            fields.append(Flag("focus-fire", label, help="Aiming needs this.", folded=True))
        return fields

    def _range(self, target: Craft) -> Modifier:
        craft, mount = self.craft, self.mount
        distance = craft.battle.distance(craft.fighter, target.fighter)
        if distance > mount.reach:
            raise RuleError(f"{target.name} is out of range.")
        crossing = 0
        if craft.medium == "ground" and target.medium == "air":
            crossing = 3
        elif target.medium == "ground" and target.state.course == "hold":
            crossing = 1
        effective = (distance + 3 * crossing * target.kmh / 3.6) / mount.sight
        return Modifier("Range and speed", damage.range_dm(max(effective, 1)))

    def _weather(self) -> Modifier:
        design, force = self.craft.design, self.craft.battle.settings.get("wind", 0)
        dm = _WIND.get(force, (0, 0))[isinstance(design, Ship) and design.capital]
        if dm is None or force > max(_WIND):
            raise RuleError("The sea is too high to fire.")
        return Modifier("Wind", dm)

    def _defence(self, target: Craft) -> int:
        craft = self.craft
        far = craft.battle.distance(craft.fighter, target.fighter)
        lag = 10 * int(far // LIGHT_SECOND) if craft.medium == "space" else 0
        return target.defence + self.mount.dodge_dm + figures.edge(target.ratio(craft)) + lag

    def _check(self, deed: Deed) -> Check:
        craft, mount, target = self.craft, self.mount, _target(deed)
        aimed, focused = deed.values.get("aim"), deed.values.get("focus-fire")
        if mount.mounting == "fixed" and target.ratio(craft) >= OUTFLOWN:
            raise RuleError(f"{target.name} has outflown the fixed weapons.")
        if mount.mounting == "broadside" and craft.state.course != "hold":
            raise RuleError("A broadside bears only while the ship holds the range.")
        if aimed and target.absorption and not focused:
            raise RuleError("To aim through a field, focus the fire.")
        sights = max(map(craft.part_dm, craft.having("fire-control")), default=0)
        worn = 0 if craft.medium == "sea" else craft.part_dm(self.part)
        attack = self.hand.check(
            deed,
            Modifier(mount.name, mount.attack_dm),
            Modifier("Fixed mount", FIXED_DM * (mount.mounting == "fixed")),
            self._range(target),
            self._weather(),
            Modifier("Manoeuvre", figures.edge(craft.ratio(target))),
            Modifier("Own course", craft.state.stance),
            Modifier("Target’s course", target.state.stance),
            Modifier("Damage", worn + craft.harm(self.part).dm + sights + craft.simplified[0]),
            craft.bridge(self.hand.value),
            Modifier("Aimed", AIMED_DM * bool(aimed)),
            Modifier("Focused", FOCUSED_DM * bool(focused)),
        )
        return Salvo(attack, mount.barrels, self._defence(target)) if mount.barrels > 1 else attack

    def _resolve(self, deed: Deed, result: Result | None, dice: Dice) -> None:
        assert result
        battle, mount, target = deed.battle, self.mount, _target(deed)
        self.hand.settle(deed, result, dice)
        self.craft.state.ready[self.part.key] = battle.round + 1 + mount.reload
        deed.actor.state.gun = self.part.key
        if not result.outcome.success:
            battle.tell(f"{self.craft.name} misses {target.name}.")
            if result.outcome == DISASTER and self.craft.medium == "space":
                self._misfire(dice)
            return
        attack, defence = TARGET + result.margin, throw(dice).value + self._defence(target)
        battle.tell(f"Attack {attack} against defence {defence}.", secret=True)
        share, divisor, count = share_of_damage(attack - defence), 1, 1
        if (shots := mount.barrels if mount.barrels > 1 else mount.burst) > 1:
            share, count = Fraction(1), damage.burst_hits(attack, defence, shots)
            battle.tell(f"{count} of {shots} hit {target.name}.")
        else:
            divisor = damage.armor_divisor(dice, attack - defence)
            how = "A heavy hit on" if share >= 1 else "A light hit on" if share else "It grazes"
            battle.tell(f"{how} {target.name}.")
        blows = [self._blow(deed, target, share, divisor, dice) for _ in range(count) if share]
        if landed := [blow for blow in blows if blow]:
            hits.ask(target, landed, f"from {self.craft.name}’s {mount.name}")
        elif blows:
            battle.tell("Nothing gets through.")

    def _blow(
        self, deed: Deed, target: Craft, share: Fraction, divisor: int, dice: Dice
    ) -> hits.Blow | None:
        force = Fraction(self.mount.penetration)
        if self.craft.medium == "sea":
            force *= Fraction(10 - self.craft.fifths(self.part), 10)
        if target.absorption:
            times = max(damage.roll(self.mount.burden or self.mount.multiplier, dice), 1)
            focused = bool(deed.values.get("focus-fire"))
            past = through_field(
                target, half_up(force * times * share), divisor, dice, focused=focused
            )
            force, share = Fraction(past, times), Fraction(1)
            if not past:
                return None
        part = target.parts.get(deed.values.get("aim", "")) or hits.locate(target, dice)
        armour = half_up(target.protection(part) / (divisor * damage.piercing(dice)))
        if (left := half_up(force) - armour) <= 0:
            return None
        points = half_up(left * damage.roll(self.mount.multiplier, dice) * share)
        return hits.Blow(part.key, points, left) if points else None

    def _misfire(self, dice: Dice) -> None:
        battle, harm, face = self.craft.battle, self.craft.mark(self.part), dice.roll(100)
        if face <= 20:
            return
        if face <= 40:
            harm.back, what = battle.round + 1 + dice.roll(3), "overheats"
        elif face <= 60:
            levels = bisect_left((3, 8, 11), dice.roll(12))
            harm.lost += levels * dice.roll(4) * self.part.points // 10
            what = "is damaged" if levels else "smokes, but works"
        elif face <= 80:
            harm.dm, what = harm.dm - 20, "loses its fire control: −20"
        else:
            harm.disabled, harm.destroyed = True, face == 100
            what = "is destroyed" if harm.destroyed else "is disabled"
        battle.tell(f"{self.craft.name}: {self.part.name} {what}.")
