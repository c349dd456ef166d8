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
from rules.games.omnirole.craft.craft import Craft, distance_in_words, target_of
from rules.games.omnirole.craft.engagement import Salvo, reloading, salvo_hits
from rules.games.omnirole.craft.figures import Part
from rules.games.omnirole.craft.kinds import Mount, Ship
from rules.games.omnirole.craft.people import Deed, Hand, Move
from rules.games.omnirole.craft.protection_fields import has_weak_spot, through_field
from rules.games.omnirole.prices import half_up
from rules.games.omnirole.rolling import DISASTER, TARGET, throw

AIMED_DM = FOCUSED_DM = -30
FIXED_DM = 20
OUTFLOWN = 5
LIGHT_SECOND = 300
"""In thousands of kilometres."""

_WIND = {6: (-10, 0), 7: (-30, 0), 8: (-50, -25), 9: (None, -50)}
"""The DM of each wind force, for most weapons and for the main ones of the largest ships."""


def share_of_damage(margin: int) -> Fraction:
    """By how far the attack beat the defence."""
    if margin > 0:
        return Fraction(4 + margin // 50, 4)
    return (Fraction(1, 2), Fraction(1, 4), Fraction(0))[min(-margin // 50, 2)]


@dataclass(frozen=True)
class Gun:
    craft: Craft
    part: Part
    mount: Mount
    hand: Hand

    @property
    def _shots(self) -> int:
        return self.craft.barrels(self.part) * self.mount.burst

    def move(self) -> Move:
        mount, craft = self.mount, self.craft
        many = f"{self._shots} shots, " if self._shots > 1 else ""
        times = mount.multiplier.replace("*", " × ")
        reach = distance_in_words(craft.medium, mount.reach)
        return Move(
            f"fire:{self.part.key}",
            mount.name,
            self._resolve,
            group="Weapons",
            hint=f"{many}P{mount.penetration} × {times}, to {reach}",
            cost=0 if self.hand.fighter.craft else 1,
            barred=self._barred(),
            targets=[each.fighter for each in craft.foes()],
            fields=self._fields,
            check=self._check,
        )

    def _barred(self) -> str:
        craft, battle = self.craft, self.craft.battle
        if craft.down(self.part) or not self._shots:
            return "It is out of action."
        if craft.all_down("generator"):
            return "It has no power."
        if craft.blind:
            return "Nothing is left to direct its fire."
        if self._wind is None:
            return "The sea is too high to fire it."
        gaps = [battle.distance(craft.fighter, foe.fighter) for foe in craft.foes()]
        if min(gaps, default=0) > self.mount.reach:
            return "No foe is in range."
        if gaps and all(map(self._outflown_by, craft.foes())):
            return f"It is fixed, and outflown by {OUTFLOWN} times the manoeuvre points or more."
        return reloading(battle, craft.fighter, self.part.key)

    def _outflown_by(self, target: Craft) -> bool:
        return self.mount.mounting == "fixed" and target.ratio(self.craft) >= OUTFLOWN

    def _fields(self, deed: Deed) -> Sequence[Field]:
        target, fields = target_of(deed), list(self.hand.fields(deed))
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
        return Modifier(
            "Range and speed" if crossing else "Range", damage.range_dm(max(effective, 1))
        )

    @property
    def _wind(self) -> int | None:
        """None if it cannot fire. A ship's main weapons are those with the highest P factor."""
        design, force = self.craft.design, self.craft.battle.settings.get("wind", 0)
        main = self.mount.penetration == max(each.penetration for each in design.weapons)
        steady = isinstance(design, Ship) and design.capital and main
        return None if force > max(_WIND) else _WIND.get(force, (0, 0))[steady]

    def _defence(self, target: Craft) -> int:
        craft = self.craft
        far = craft.battle.distance(craft.fighter, target.fighter)
        lag = 10 * int(far // LIGHT_SECOND) if craft.medium == "space" else 0
        return target.defence + self.mount.dodge_dm + figures.edge(target.ratio(craft)) + lag

    def _check(self, deed: Deed) -> Check:
        craft, mount, target = self.craft, self.mount, target_of(deed)
        aimed, focused = deed.values.get("aim"), deed.values.get("focus-fire")
        if self._outflown_by(target):
            raise RuleError(f"{target.name} has outflown the fixed weapons.")
        bow_on = craft.state.course != "hold" and craft.kmh
        alongside = not round(deed.battle.distance(craft.fighter, target.fighter))
        if mount.mounting == "broadside" and bow_on and not alongside:
            raise RuleError("A broadside bears only while the ship holds the range.")
        if aimed and target.absorption and not focused:
            raise RuleError("To aim through a field, focus the fire.")
        if focused and self._shots == 1 and not has_weak_spot(target):
            raise RuleError(
                "One shot can be focused only on a craft that is firing, "
                "or on a field that is more than three quarters full."
            )
        worn = 0 if craft.medium == "sea" else craft.part_dm(self.part)
        attack = self.hand.check(
            deed,
            Modifier(mount.name, mount.attack_dm),
            Modifier("Fixed mount", FIXED_DM * (mount.mounting == "fixed")),
            self._range(target),
            Modifier("Wind", self._wind or 0),
            Modifier("Manoeuvre", figures.edge(craft.ratio(target))),
            Modifier("Own course", craft.stance),
            Modifier("Target’s course", target.stance),
            Modifier("Damage", worn + craft.harm(self.part).dm + craft.simplified[0]),
            craft.bridge(self.hand.value, firing=True),
            Modifier("Aimed", AIMED_DM * bool(aimed)),
            Modifier("Focused", FOCUSED_DM * bool(focused)),
        )
        return Salvo(attack, self._shots, self._defence(target)) if self._shots > 1 else attack

    def _resolve(self, deed: Deed, result: Result | None, dice: Dice) -> None:
        assert result
        battle, mount, target = deed.battle, self.mount, target_of(deed)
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
        margin, count = attack - defence, 1
        if self._shots > 1:
            count = salvo_hits(attack, defence, self._shots)
            battle.tell(f"{count} of {self._shots} hit {target.name}.")
            # A burst counts half its margin (5.27.4). A salvo's is spent on the number of hits.
            margin = max(margin // 2, 1) if mount.burst > 1 else 1
        elif margin > -100:
            battle.tell(f"A {'heavy' if margin > 0 else 'light'} hit on {target.name}.")
        else:
            count = 0
            battle.tell(f"{target.name} is unharmed.")
        if blows := self._blows(deed, target, count, margin, dice):
            hits.ask(target, blows, f"from {self.craft.name}’s {mount.name}")

    def _blows(
        self, deed: Deed, target: Craft, count: int, margin: int, dice: Dice
    ) -> list[hits.Blow]:
        share, divisor = share_of_damage(margin), damage.armor_divisor(dice, margin)
        force = Fraction(self.mount.penetration)
        if self.craft.medium == "sea":
            force *= Fraction(10 - self.craft.fifths(self.part), 10)
        forces = [force] * count
        if shielded := target.absorption:
            forces = self._past_field(deed, target, [force * share] * count, divisor, dice)
            share = Fraction(1)
        struck = (self._blow(deed, target, each, share, divisor, dice) for each in forces)
        blows = [blow for blow in struck if blow]
        if count and not blows:
            deed.battle.tell(
                "The field takes the force of it." if shielded else "The armour holds."
            )
        return blows

    def _past_field(
        self, deed: Deed, target: Craft, forces: list[Fraction], divisor: int, dice: Dice
    ) -> list[Fraction]:
        """The P factor that is left of each hit which the field does not stop."""
        multiplier = self.mount.burden or self.mount.multiplier
        times = [max(damage.roll(multiplier, dice), 1) for _ in forces]
        burdens = [half_up(force * each) for force, each in zip(forces, times, strict=True)]
        focused = sum(burdens) if deed.values.get("focus-fire") else 0
        past = [through_field(target, each, divisor, dice, focused=focused) for each in burdens]
        return [Fraction(left, each) for left, each in zip(past, times, strict=True) if left]

    def _blow(
        self, deed: Deed, target: Craft, force: Fraction, share: Fraction, divisor: int, dice: Dice
    ) -> hits.Blow | None:
        part = target.parts.get(deed.values.get("aim", "")) or hits.locate(target, dice)
        armour = half_up(target.protection(part) / (divisor * damage.piercing(dice)))
        if (left := half_up(force) - armour) <= 0:
            return None
        points = half_up(left * damage.roll(self.mount.multiplier, dice) * share)
        return hits.Blow(part.key, points, left) if points else None

    def _misfire(self, dice: Dice) -> None:
        """Of a salvo, it befalls one barrel. The worst attack value still counts for all."""
        battle, harm, face = self.craft.battle, self.craft.mark(self.part), dice.roll(100)
        several = self.mount.barrels > 1
        if face <= 20:
            return
        if face <= 40:
            back, what = battle.round + 1 + dice.roll(3), "overheats"
            if several:
                harm.barrels_hot.append(back)
            else:
                harm.back = back
        elif face <= 60:
            levels = bisect_left((3, 8, 11), dice.roll(12))
            harm.lost += levels * dice.roll(4) * self.part.points // (10 * self.mount.barrels)
            what = "is damaged" if levels else "smokes, but works"
        elif face <= 80:
            harm.dm, what = harm.dm - 20, "loses its fire control: −20"
        else:
            what = "is destroyed" if face == 100 else "is disabled"
            if not several:
                harm.disabled, harm.destroyed = True, face == 100
            elif face == 100:
                harm.barrels_lost += 1
            else:
                harm.barrels_jammed += 1
        battle.tell(f"{self.craft.name}: {'one barrel of ' * several}{self.part.name} {what}.")
