"""Weapon fire in a fight: a volley, its stray shots, and grenades."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.engine.checks import Result
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Flag, Number, Option
from rules.engine.time import counted
from rules.engine.wording import first_of
from rules.games.universe import trials
from rules.games.universe.combat import fray, hits, marksmanship, wounds
from rules.games.universe.combat.fray import Battle, Deed, Fighter, Move
from rules.games.universe.combat.hits import Blow
from rules.games.universe.combat.kinds import Toxin
from rules.games.universe.combat.marksmanship import Aim, Gunner, hexes_in_words
from rules.games.universe.gear import kit, robots
from rules.games.universe.gear.catalogue import at_hand, figures
from rules.games.universe.gear.kinds import HIGHEST_CIV, Chassis, Weapon
from rules.games.universe.gear.state import Robot, works
from rules.games.universe.rolling import Percentile, tens

EMPLACING = 2
NEAR_MISS = 30
BURSTING = ("blast", "gas", "cloud")


def _size(fighter: Fighter) -> str:
    if fighter.state.vehicle:
        return "one-hex"
    return fighter.sheet.harm.beast.size if fighter.sheet.harm.beast else "man-size"


def _shots(deed: Deed) -> int:
    """At least one for each target."""
    return max(int(deed.values.get("shots", 1)), len(deed.targets))


@dataclass(frozen=True)
class Volley:
    """One round's fire from one weapon. A `robot` is either the actor, or obeys them from their
    hex, in which case `row` is its place on their sheet."""

    gunner: Gunner
    robot: Robot | None = None
    row: str = ""

    @property
    def key(self) -> str:
        return f"{self.row}:{self.gunner.weapon.slug}".lstrip(":")

    @property
    def name(self) -> str:
        owner = f"{self.robot.name}: " if self.robot and self.row else ""
        return owner + self.gunner.weapon.name

    def fields(self, deed: Deed) -> list[Field]:
        gunner, weapon, now = self.gunner, self.gunner.weapon, deed.actor.state.round
        fields: list[Field] = []
        if (most := gunner.most_shots) > 1:
            least = most if now.nerve == "rash" else 1
            reload = f"More than {weapon.rate // 2} empties it."
            fields.append(Number("shots", "Shots", least, most, default=least, help=reload))
        if weapon.harm in ("needle", "gas"):
            drugs = [Option(each.slug, each.name) for each in deed.battle.rules.all(Toxin)]
            fields += [Choice("toxin", "Toxin", drugs, default=d.value) for d in drugs[:1]]
        if gunner.level and not (now.moved or self.row):
            fields.append(Flag("roving", "Move afterwards", help="Fire on the move is harder."))
        return [*fields, trials.MODIFIER]

    def _motion(self, deed: Deed) -> str:
        actor, roving = deed.actor, deed.values.get("roving")
        if craft := deed.battle.fighters.get(actor.aboard):
            seat = "driving" if actor.station == fray.DRIVER else "riding"
            return seat if craft.state.round.moved or roving else ""
        return "on-foot" if roving or (actor.state.round.moved and not self.row) else ""

    def check(self, deed: Deed, target: Fighter | None = None) -> Percentile:
        battle, actor, target = deed.battle, deed.actor, target or deed.target
        rules, here, hexes = battle.rules, fray.ground(battle), fray.hexes(battle, actor, target)
        eyes = kit.has(rules, actor.sheet, "night-glasses")
        if self.robot:
            eyes = robots.can(rules, self.robot, "heightened-vision")
        if hexes > (sight := here.sight(night_eyes=eyes)):
            raise RuleError(
                f"{target.name} is out of sight, which ends at {hexes_in_words(sight)}."
            )
        foes = (e for e in fray.enemies(battle, actor) if e.takes_turns and not fray.plight(e))
        if hexes and any(not fray.hexes(battle, actor, each) for each in foes):
            raise RuleError("With an enemy in the same hex, only that hex can be fired at.")
        rooted = not target.craft and not hits.rating(target.sheet, "agility")
        aim = Aim(
            hexes,
            here.terrain,
            _shots(deed),
            len(deed.targets),
            self._motion(deed),
            _size(target),
            fray.PRONE in target.conditions,
            bool(rooted or fray.plight(target) or fray.holder(battle, target)),
        )
        chance = marksmanship.chance(rules, self.gunner, aim)
        return Percentile((*chance, *trials.circumstances(deed.values)))

    def first_check(self, deed: Deed) -> Percentile:
        """Every target must be one that can be fired at."""
        first, *_ = (self.check(deed, target) for target in deed.targets)
        return first

    def resolve(self, deed: Deed, result: Result | None, dice: Dice) -> None:
        assert result
        battle, actor, weapon = deed.battle, deed.actor, self.gunner.weapon
        shots, source = _shots(deed), f"{actor.name}’s {self.name}"
        aimed = [deed.targets[number % len(deed.targets)] for number in range(shots)]
        results = [result, *(self.check(deed, target).roll(dice) for target in aimed[1:])]
        if shots > 1:
            rolls = ", ".join(str(each.total) for each in results)
            hit = sum(each.outcome.success for each in results)
            battle.tell(f"{counted(shots, 'shot')} ({rolls}): {counted(hit, 'hit')}.")
        if not (self.robot or fray.plight(deed.target)):
            skill = marksmanship.exercised(actor.sheet, weapon)
            fray.learn(battle, actor, skill, result.total, marksmanship.DIGITS)
        landed: Counter[Fighter] = Counter()
        for target, shot in zip(aimed, results, strict=True):
            target.state.round.fired_on_by = actor.key
            if weapon.harm in BURSTING:
                self._burst(deed, target, shot, source, dice)
            elif victim := target if shot.outcome.success else self._stray(deed, target, shot):
                landed[victim] += 1
        for victim, count in landed.items():
            if weapon.harm == "stun":
                wounds.stun(battle, victim, weapon.strength * count, source)
            else:
                face = dice.roll(10)
                blow = Blow(weapon.strength * count + face, face, count, weapon.harm == "beam")
                wounds.strike(battle, victim, blow, source, toxin=deed.values.get("toxin", ""))
        self._spend(deed, shots)

    def _stray(self, deed: Deed, target: Fighter, shot: Result) -> Fighter | None:
        battle, other = deed.battle, fray.adversary(deed.battle, target)
        if -shot.margin > NEAR_MISS:
            battle.tell(f"Wide by {-shot.margin}: it may hit something else.", secret=True)
        elif other and other is not deed.actor:
            battle.tell(f"A near miss finds {other.name}, who is grappling with {target.name}.")
            return other
        return None

    def _burst(self, deed: Deed, target: Fighter, shot: Result, source: str, dice: Dice) -> None:
        battle, weapon, spot = deed.battle, self.gunner.weapon, deed.battle.position(target)
        if not shot.outcome.success:
            wide, long = tens(-shot.margin), dice.roll(2) == 2
            onward = 1 if spot >= battle.position(deed.actor) else -1
            spot += wide * (onward if long else -onward)
            battle.tell(f"It lands {hexes_in_words(wide)} {'long' if long else 'short'}.")
        if weapon.harm != "blast":
            battle.tell(f"It covers a hex and its neighbors until round {battle.round + 6} ends.")
        for each in battle.fighters.values():
            if each.sheet.harm.dead or abs(battle.position(each) - spot) > 1:
                continue
            struck = each is target and shot.outcome.success
            if struck or (weapon.harm == "blast" and not each.aboard):
                face = dice.roll(10)
                wounds.strike(battle, each, Blow(weapon.strength + face, face, 1), source)
            if weapon.harm == "gas":
                wounds.gas(battle, each, deed.values.get("toxin", ""), source)

    def _spend(self, deed: Deed, shots: int) -> None:
        rules, actor, weapon = deed.battle.rules, deed.actor, self.gunner.weapon
        now = actor.state.round
        if self.row:
            now.commanded.append(self.row)
        else:
            now.fired, now.roving = True, bool(deed.values.get("roving"))
        if weapon.harm in BURSTING and not self.robot:
            item = next(it for it, held in at_hand(rules, actor.sheet, Weapon) if held == weapon)
            item.quantity -= 1
            items = actor.sheet.kit.items
            actor.sheet.kit.items = {
                r: it for r, it in items.items() if it is not item or it.quantity
            }
        elif 2 * shots > weapon.rate:
            chassis = rules.find(Chassis, self.robot.chassis) if self.robot else None
            if not (chassis and chassis.civ == HIGHEST_CIV):
                actor.state.unloaded.append(self.key)

    def barred(self, battle: Battle, fighter: Fighter) -> str:
        footing, weapon = fighter.state, self.gunner.weapon
        if self.key in footing.unloaded:
            return "It must be reloaded."
        if self.row in footing.round.commanded or (footing.round.fired and not self.row):
            return "One volley a round."
        if self.robot:
            return "" if self.row else fray.free_hands(battle, fighter)
        shielded = weapon.harm != "beam" and kit.in_force_field(battle.rules, fighter.sheet)
        reasons = {
            "It must be picked up.": footing.dropped,
            "With Dexterity 0, no weapon can be held.": not self.gunner.dexterity,
            "It must be emplaced.": weapon.emplaced
            and footing.emplaced < EMPLACING
            and not fighter.aboard,
            "It cannot be used prone.": weapon.standing and fray.PRONE in fighter.conditions,
            "Only beams pass a force field.": shielded,
        }
        reason = first_of(reasons)
        return fray.free_hands(battle, fighter) or reason


def _robot_volleys(battle: Battle, robot: Robot, row: str = "") -> Iterator[Volley]:
    if works(robot.damage) and (chassis := battle.rules.find(Chassis, robot.chassis)):
        for weapon, level in robots.arms(battle.rules, robot):
            gunner = Gunner(weapon, level, chassis.dexterity, chassis.strength, steady=True)
            yield Volley(gunner, robot, row)


def volleys(battle: Battle, fighter: Fighter) -> list[Volley]:
    if robot := fighter.state.robot:
        return list(_robot_volleys(battle, robot))
    sheet = fighter.sheet
    held = (w for it, w in at_hand(battle.rules, sheet, Weapon) if w.ranges and works(it.damage))
    return [
        *(Volley(Gunner.of(sheet, weapon)) for weapon in dict.fromkeys(held)),
        *(v for row, own in sheet.kit.robots.items() for v in _robot_volleys(battle, own, row)),
    ]


def moves(battle: Battle, fighter: Fighter) -> Sequence[Move]:
    found = []
    for volley in volleys(battle, fighter):
        gunner, robot = volley.gunner, volley.robot
        obeys = robot and volley.row and not robots.can(battle.rules, robot, "self-activation")
        found.append(
            fray.act(
                battle,
                fighter,
                "command-a-robot" if obeys else "fire",
                volley.resolve,
                volley.barred(battle, fighter),
                key=f"fire:{volley.key}",
                label=volley.name + ", thrown" * bool(gunner.weapon.blade),
                hint=figures(gunner.weapon) + ". Commanding it takes the round." * bool(obeys),
                group="Attack",
                targets=fray.enemies(battle, fighter),
                most_targets=gunner.most_shots,
                fields=volley.fields,
                check=volley.first_check,
            )
        )
    return found
