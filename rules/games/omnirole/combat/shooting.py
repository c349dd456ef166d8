"""Ranged attacks: range, aim, recoil, bursts and reloading (OMNIROLE, 5.3.2, 5.21 and 5.27)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil

from rules.engine.checks import Check, Modifier, Result, total_of
from rules.engine.dice import Dice
from rules.engine.fields import Choice, Field, Number, Option
from rules.engine.time import counted
from rules.games.omnirole.combat import attacking, blows, damage, fray
from rules.games.omnirole.combat.attack import Attack
from rules.games.omnirole.combat.chapter import attack_trial
from rules.games.omnirole.combat.defence import Blow
from rules.games.omnirole.combat.fray import Battle, Deed, Fighter, Move
from rules.games.omnirole.combat.melee import ATTACKS
from rules.games.omnirole.figures import PER_LEVEL
from rules.games.omnirole.rolling import TARGET

SCATTER_TARGET = 80
NEW_TARGET = -25

_STRETCH = (1, 1.5, 2)
_EFFORTS = (Option("", "Usual"), Option("sure", "All-out: +30, and no defence"))


def shots_left(fighter: Fighter, attack: Attack) -> int:
    return max(attack.shots - fighter.state.fired.get(attack.row, 0), 0) if attack.shots else 1


@dataclass(frozen=True)
class Shot:
    attack: Attack
    burst: bool = False
    free: bool = False

    @property
    def laser(self) -> bool:
        return self.attack.gun is not None and self.attack.gun.action == "laser"

    @property
    def target(self) -> int:
        """A burst threatens on anything but a disaster."""
        if self.burst and not self.laser:
            return 1
        return SCATTER_TARGET if self.attack.effect == "scatter" else TARGET

    def rounds(self, deed: Deed) -> int:
        return int(deed.values.get("rounds", 1))

    def fields(self, deed: Deed) -> list[Field]:
        more: list[Field] = []
        if self.burst and (gun := self.attack.gun):
            most = min(max(gun.bursts), shots_left(deed.actor, self.attack))
            more.append(Number("rounds", "Rounds", 2, most, default=min(gun.bursts[0], most)))
        more += [
            Number("speed", "Target’s speed across your aim, m/s", 0, 1000, folded=True),
            Choice("effort", "Effort", _EFFORTS, folded=True),
        ]
        return attacking.fields(deed, *more, ranged=True)

    def blow(self, deed: Deed) -> Blow:
        attack = self.attack.at_range(deed.battle.distance(deed.actor, deed.target))
        blow, rounds = attacking.blow(deed, attack), self.rounds(deed)
        return replace(blow, beams=rounds) if self.laser else replace(blow, bullets=rounds)

    def kick(self, deed: Deed) -> int:
        """The recoil of one round, which is doubled for the untrained."""
        if not (gun := self.attack.gun):
            return 0
        trained = fray.figures(deed.battle, deed.actor).level(gun.skill) > 0
        return -(gun.burst_recoil if self.burst else gun.recoil) * (2 - trained)

    def recoil(self, deed: Deed, rounds: int) -> int:
        """The DM after this many rounds of a burst. A long gun's stock is worth one level."""
        row = deed.actor.sheet.combat.weapons.get(self.attack.row)
        damping = 10 * (row.compensator + (self.attack.hands == 2)) if row else 0
        return -max(deed.actor.state.recoil + self.kick(deed) * rounds * self.burst - damping, 0)

    def modifiers(self, deed: Deed, blow: Blow) -> Iterator[Modifier]:
        battle, footing, attack = deed.battle, deed.actor.state, self.attack
        figures, metres = fray.figures(battle, deed.actor), battle.distance(deed.actor, deed.target)
        spent = not self.free and any(footing.turn.owed.values())
        aim = footing.aim if footing.aimed_at == deed.target.key and not spent else 0
        row, block = figures.sheet.combat.weapons.get(attack.row), deed.target.sheet.combat.block
        effective = metres * _STRETCH[attack.band(metres)] / max(row.scope if row and aim else 1, 1)
        size = (block.size if block else 1) * (blow.place.size if blow.place else 1)
        yield Modifier("Range", damage.shot_dm(effective + 3 * deed.values.get("speed", 0), size))
        if attack.gun:
            yield Modifier("Too close", -20 * ceil(2 * max(attack.gun.nearest - metres, 0)))
        if aim:
            skill = max(total_of(attack_trial(figures, attack).modifiers), 0)
            yield Modifier("Aim", min((aim - 1) * attack.aim, skill))
            if blow.approach == "unaware":
                yield Modifier("Marksmanship", PER_LEVEL * figures.level("marksmanship"))
        else:
            yield Modifier("Quick fire", attack.quick)
        yield Modifier("Recoil", self.recoil(deed, min(self.rounds(deed), damage.BURST)))
        earlier = set(footing.turn.targets) - {deed.target.key}
        yield Modifier("Change of target", NEW_TARGET * len(earlier))

    def check(self, deed: Deed) -> Check:
        blow = self.blow(deed)
        made = attacking.check(deed, self.attack, list(self.modifiers(deed, blow)), self.target)
        return blows.against(deed, made, blow)

    def resolve(self, deed: Deed, result: Result | None, dice: Dice) -> None:
        footing, attack, rounds = deed.actor.state, self.attack, self.rounds(deed)
        blow, total = self.blow(deed), attacking.settle(deed, attack, result, dice, self.target)
        if total is not None and blow.bullets == 1:
            blows.land(deed, blow, total, dice)
        elif total is not None:
            first = self.recoil(deed, min(rounds, damage.BURST))
            for start in range(0, rounds, damage.BURST):
                end = min(start + damage.BURST, rounds)
                if (now := total + self.recoil(deed, end) - first) >= (
                    1 if end - start > 1 else TARGET
                ):
                    blows.land(deed, replace(blow, bullets=end - start), now, dice)
        footing.recoil += self.kick(deed) * rounds
        footing.turn.targets.append(deed.target.key)
        if attack.shots:
            footing.fired[attack.row] = footing.fired.get(attack.row, 0) + rounds
        left = (
            footing.turn.owed.get(attack.key, 0) if self.free else attack.times * (not self.burst)
        )
        footing.turn.owed[attack.key] = max(left - 1, 0)
        if left <= 1:
            footing.aim = 0


def _fire(battle: Battle, fighter: Fighter, shot: Shot) -> Move:
    attack, left = shot.attack, shots_left(fighter, shot.attack)
    barred = attacking.restraint(fighter)
    if attack.row in fighter.state.jammed:
        barred = "It is jammed."
    elif left < 1 + shot.burst:
        barred = "It needs reloading."

    return fray.act(
        fighter,
        f"{'burst' if shot.burst else 'attack'}:{attack.key}",
        f"{attack.name}: burst" if shot.burst else attack.name,
        0 if shot.free else 2 if attack.thrown or attack.value is not None else 1,
        shot.resolve,
        shooting=True,
        group=ATTACKS,
        hint=attack.in_words() + f", {counted(left, 'shot')} left" * (attack.shots > 1),
        barred=barred,
        targets=fray.enemies(battle, fighter),
        provokes=True,
        fields=shot.fields,
        check=shot.check,
    )


def _aim(deed: Deed, result: Result | None, dice: Dice) -> None:
    footing = deed.actor.state
    footing.aim = footing.aim * (footing.aimed_at == deed.target.key) + 1
    footing.aimed_at, footing.recoil = deed.target.key, 0


def _reload(battle: Battle, fighter: Fighter, attack: Attack) -> Move:
    gun, cost = attack.gun, attack.reload
    if gun and gun.feed in ("barrels", "drum", "internal", "muzzle"):
        cost = cost // attack.shots * (attack.shots - shots_left(fighter, attack))
    deft = cost > 1 and fray.figures(battle, fighter).level("speed-load") > 0

    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        footing = deed.actor.state
        footing.fired.pop(attack.row, None)
        if result and result.outcome.success:
            saved = max(int(cost * 0.3), 1)
            deed.actor.actions += max(saved - footing.busy, 0)
            footing.busy = max(footing.busy - saved, 0)

    return fray.act(
        fighter,
        f"reload:{attack.row}",
        f"Reload: {attack.name}",
        cost,
        resolve,
        spills=True,
        group=ATTACKS,
        check=lambda deed: fray.attempt(battle, fighter, "skill:speed-load") if deft else None,
    )


def _clear(battle: Battle, fighter: Fighter, attack: Attack) -> Move:
    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        if result and result.outcome.success:
            deed.actor.state.jammed.remove(attack.row)

    return fray.act(
        fighter,
        f"clear:{attack.row}",
        f"Clear the jam: {attack.name}",
        2,
        resolve,
        group=ATTACKS,
        check=lambda deed: fray.attempt(battle, fighter, f"attack:{attack.key}"),
    )


def moves(battle: Battle, fighter: Fighter) -> Iterator[Move]:
    held = [each for each in fray.ready(battle, fighter) if each.bands]
    for each in held:
        if each.times:
            free = fighter.state.turn.owed.get(each.key, 0) > 0
            yield _fire(battle, fighter, Shot(each, free=free))
        if each.gun and each.gun.bursts:
            yield _fire(battle, fighter, Shot(each, burst=True))
        if fighter.state.fired.get(each.row):
            yield _reload(battle, fighter, each)
        if each.row in fighter.state.jammed:
            yield _clear(battle, fighter, each)
    if any(each.row for each in held):
        yield fray.act(
            fighter,
            "aim",
            "Aim",
            1,
            _aim,
            shooting=True,
            group=ATTACKS,
            hint="Ends quick fire, then adds the aim DM.",
            targets=fray.enemies(battle, fighter),
        )
