"""An attack in a fight: the sheet's own weapon check, with a target at the end of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine import notation
from rules.engine.checks import Check, Modifier, Result, total_of
from rules.engine.conflict import Pending
from rules.engine.dice import Dice, pick
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Flag, Option, Values
from rules.engine.wording import first_of
from rules.games.classic.bestiary.state import HARMS
from rules.games.classic.combat import blows, chases, edge, firing, heroics, wrecking
from rules.games.classic.combat.poise import (
    PERSONAL,
    SUPPRESSED,
    Battle,
    Deed,
    Fighter,
    Move,
    SheetCheck,
    carrier,
    lose_aim,
    machine,
    significant,
    standing,
)
from rules.games.classic.combat.rerolls import Again, Blind
from rules.games.classic.combat.rolls import checks
from rules.games.classic.gear import attacks
from rules.games.classic.gear.arms import Arm
from rules.games.classic.gear.damage import damage_terms, rolled_term, working
from rules.games.classic.gear.kit import armour_worn
from rules.games.classic.gear.ranges import range_at
from rules.games.classic.throws import TARGET

CHARGE = "2d6"
CATCHES_FIRE = 6
STRAYS_ON = 4
SCATTER = 6


@dataclass(frozen=True)
class Strike:
    """`barrels` is how many times one attack hits."""

    arm: Arm
    barrels: int = 1

    @property
    def _sheet_check(self) -> SheetCheck:
        return SheetCheck(checks(), self.arm.key, self._modifiers, self._fixed)

    def _range(self, battle: Battle, actor: Fighter, target: Fighter) -> str | None:
        return range_at(battle.rules, actor.sheet, self.arm, battle.distance(actor, target))

    def _fixed(self, deed: Deed) -> Values:
        battle = deed.battle
        fixed: Values = {"mounted": deed.actor.state.mounted, "target": TARGET}
        if chases.is_on(battle) or not deed.targets:
            return fixed
        return fixed | {"range": self._range(battle, deed.actor, deed.target)}

    def _modifiers(self, deed: Deed) -> list[Modifier]:
        return [*edge.modifiers(deed, self.arm), *firing.modifiers(deed, self.arm)]

    def fields(self, deed: Deed) -> Sequence[Field]:
        battle, weapon = deed.battle, self.arm.weapon
        fields = self._sheet_check.fields(deed)
        if chases.is_on(battle):
            fields = [each for each in fields if each.name != "range"]
        if ways := firing.ways(deed, self.arm):
            options = [Option("", "An ordinary shot"), *ways]
            fields.append(Choice("way", "Way of firing", options, folded=True))
        if battle.settings.get("light"):
            fields.append(Flag("sees_light", "Sees in the dark, or has sensors"))
        if not weapon.portable:
            fields.append(Flag("flaming", "Burning pitch"))
        beast = deed.target.sheet.beast if deed.targets else None
        if beast and beast.harmed_by != "anything":
            silver = beast.harmed_by == "silver" and "silver" in self.arm.name.casefold()
            fields.append(
                Flag("bane", "The weapon can harm it", default=silver, help=HARMS[beast.harmed_by])
            )
        if deed.actor.player and heroics.points(battle.rules, deed.actor.sheet):
            fields.append(Flag("heroic", "If it misses, spend a hero point to roll again"))
        return fields

    def check(self, deed: Deed) -> Check:
        battle, target = deed.battle, deed.target
        if not chases.is_on(battle) and self._range(battle, deed.actor, target) is None:
            metres = battle.distance(deed.actor, target)
            raise RuleError(f"{self.arm.title} cannot reach {target.name}, {metres:g} m away.")
        firing.volley(deed, self.arm, self._sheet_check.situation(deed))
        check = self._sheet_check.check(deed)
        if deed.values.get("way") == "blind":
            check = Blind(check)
        if deed.values.get("heroic"):
            check = Again(check, on_success=False)
        defies = target.player and deed.reactions.get(target.key) == "hero"
        if defies and heroics.points(battle.rules, target.sheet):
            check = Again(check, on_success=True)
        return check

    def resolve(self, deed: Deed, result: Result | None, dice: Dice) -> None:
        if result is None:
            return
        battle, actor, way = deed.battle, deed.actor, deed.values.get("way")
        strength = int(self._sheet_check.subject(deed).facts["strength"])
        volley = firing.volley(deed, self.arm, self._sheet_check.situation(deed))
        victim, effect = self._victim(deed, result, dice), max(result.margin, 0)
        self._charge(deed, result)
        if self.arm.weapon.blast and way != "suppress":
            self._burst(deed, result, dice)
        elif victim is None:
            battle.tell(f"{actor.name} misses {deed.target.name}.")
        elif way == "suppress":
            _suppress(battle, victim, effect)
        else:
            battle.tell(f"{actor.name} hits {victim.name}.")
            weapon = firing.weapon(deed, self.arm)
            for _ in range(self.barrels):
                terms = damage_terms(weapon, volley, strength, effect, dice)
                self._wound(deed, victim, terms, effect, dice)
            if weapon.on_hit:
                battle.tell(weapon.on_hit)
        for sentence in attacks.spend(battle.rules, actor.sheet, self.arm, volley.rounds):
            battle.tell(sentence, secret=not actor.player)
        actor.state.attacks.append(self.arm.key)
        actor.state.frenzied = False
        lose_aim(actor)

    def _charge(self, deed: Deed, result: Result) -> None:
        """Take the price of the target's reaction, and of any hero points."""
        battle = deed.battle
        if edge.reaction(deed, melee=self.arm.in_melee).value:
            edge.react(deed.target)
        for hero, use in ((deed.actor, "own"), (deed.target, "foe")):
            if Again.mark(on_success=use == "foe") in result.facts:
                battle.tell(f"{hero.name}: {heroics.spend(battle.rules, hero.sheet, use)}")

    def _victim(self, deed: Deed, result: Result, dice: Dice) -> Fighter | None:
        target = deed.target
        if not result.outcome.success:
            others = [] if self.arm.in_melee or self.arm.weapon.blast else edge.bystanders(deed)
            return others[0] if others and dice.roll(6) >= STRAYS_ON else None
        if deed.values.get("way") == "blind":
            return pick(dice, [target, *_beside(deed, target)])
        return target

    def _wound(
        self, deed: Deed, victim: Fighter, terms: list[Modifier], effect: int, dice: Dice
    ) -> None:
        if not terms:
            return
        state, way = deed.actor.state, deed.values.get("way")
        if state.deadly_aim and state.aiming_at == victim.key:
            terms.append(Modifier(f"{state.deadly_aim} for aim", state.deadly_aim))
        if self.arm.weapon.slug == "lance" and state.mounted and state.moved:
            terms.append(rolled_term(CHARGE, dice))
        deed.battle.tell(working(terms))
        damage = total_of(terms)
        if way == "extreme" and "energy" in self.arm.weapon.damage_types:
            damage = -(-damage // 2)
        for each in (victim, *(_beside(deed, victim) if way == "spread" else ())):
            self._land(deed, each, damage, effect, dice)

    def _land(self, deed: Deed, victim: Fighter, damage: int, effect: int, dice: Dice) -> None:
        battle, weapon = deed.battle, self.arm.weapon
        cause = self.arm.name if deed.actor.hidden else f"{deed.actor.name}’s {self.arm.name}"
        flaming = bool(deed.values.get("flaming")) or "fire" in weapon.aspects
        beast = victim.sheet.beast
        if victim.craft and not weapon.stuns:
            force = None if weapon.catalogue == "science-fiction" and not self.arm.natural else 0
            force = notation.roll(weapon.anti_vehicle, dice) if weapon.anti_vehicle else force
            light = weapon.use != "heavy"
            wrecking.land(battle, victim, damage, cause, force=force, light=light, flaming=flaming)
        elif beast and beast.harmed_by != "anything" and not deed.values.get("bane"):
            battle.tell(f"It does {victim.name} no harm.")
        elif not victim.craft:
            data: Values = {"melee": deed.actor.key} if self.arm.in_melee else {}
            data |= {"stuns": True} if weapon.stuns else {"blast": True} if weapon.blast else {}
            data |= {"throw": "dexterity", "target": TARGET} if "blast" in weapon.aspects else {}
            blows.land(
                battle, victim, damage, cause, dice, effect=effect, laser=weapon.laser, **data
            )
            if flaming and notation.roll("2d6", dice) >= CATCHES_FIRE:
                victim.sheet.condition.burning = True
                battle.ask(Pending("flames", victim.key, "On fire"))

    def _burst(self, deed: Deed, result: Result, dice: Dice) -> None:
        battle, weapon, centre = deed.battle, self.arm.weapon, deed.battle.position(deed.target)
        if not result.outcome.success:
            metres = SCATTER - min(result.margin, 0)
            long = dice.roll(2) == 2
            centre += metres if long == (centre >= battle.position(deed.actor)) else -metres
            battle.tell(f"It lands {metres} m {'long' if long else 'short'}.")
        if not weapon.damage:
            battle.tell(weapon.on_hit)
            return
        rings = [(r.metres, r.damage) for r in weapon.rings] or [(weapon.blast or 0, weapon.damage)]
        rolled: dict[str, Modifier] = {}
        for each in _exposed(deed):
            distance = abs(battle.position(each) - centre)
            if text := next((damage for metres, damage in rings if distance <= metres), None):
                if text not in rolled:
                    rolled[text] = rolled_term(text, dice)
                    battle.tell(working([rolled[text]]))
                effect = max(result.margin, 0) * (weapon.adds_effect and each is deed.target)
                self._land(deed, each, rolled[text].value + effect, effect, dice)
        if not rolled:
            battle.tell("The blast catches nobody.")


def _exposed(deed: Deed) -> list[Fighter]:
    """Who a blast can reach. A chase has no distances, so there it is the target alone."""
    battle = deed.battle
    if chases.is_on(battle):
        return [deed.target]
    return [
        each
        for each in battle.fighters.values()
        if not each.state.left
        and not ((craft := carrier(battle, each)) and machine(battle, craft).closed)
    ]


def _beside(deed: Deed, target: Fighter) -> list[Fighter]:
    near = standing(deed.battle, target, craft=False)
    return [e for e in near if e is not deed.actor and deed.battle.distance(e, target) < PERSONAL]


def _suppress(battle: Battle, target: Fighter, effect: int) -> None:
    craft, beast = carrier(battle, target), target.sheet.beast
    enclosed = target.craft or (craft and machine(battle, craft).closed)
    powered = any(suit.boost for suit in armour_worn(battle.rules, target.sheet))
    if enclosed or powered or target.state.pinned or (beast and beast.fearless):
        battle.tell(f"{target.name} pays the fire no heed.")
        return
    target.state.urged -= effect
    target.state.pinned = True
    target.afflict(SUPPRESSED, 2)
    battle.tell(f"{target.name} ducks, and loses {effect} initiative.")


def _free(fighter: Fighter, arm: Arm) -> bool:
    """A blow in a frenzy costs nothing, and nor do a hydra's other heads."""
    more = 0 < fighter.state.attacks.count(arm.key) < arm.count
    return more or (fighter.state.frenzied and arm.in_melee)


def _obstacle(battle: Battle, fighter: Fighter, arm: Arm) -> str:
    state, aspects = fighter.state, arm.weapon.aspects
    again = state.attacks and battle.rules.options.fantasy_rules and not _free(fighter, arm)
    reasons = {
        "Only a dagger attacks twice in a round.": again and arm.weapon.slug != "dagger-low-tech",
        "Nobody fights hand to hand while prone.": arm.in_melee and state.stance == "prone",
        "There is no shooting from down behind full cover.": edge.sheltered(battle, fighter),
        "It is too bulky for the saddle.": state.mounted and "bulky" in aspects,
        "It takes two hands.": fighter.sheet.condition.lost_arm and "two-handed" in aspects,
    }
    barred = first_of(reasons)
    return barred or attacks.hindrance(battle.rules, fighter.sheet, arm)


def move(battle: Battle, fighter: Fighter, strike: Strike) -> Move:
    arm = strike.arm
    return Move(
        arm.key,
        arm.title,
        strike.resolve,
        group="Attacks",
        hint=(arm.weapon.damage or "").upper(),
        cost=0 if _free(fighter, arm) else significant(battle.rules),
        barred=_obstacle(battle, fighter, arm),
        targets=[each for each in standing(battle, fighter) if each.key != fighter.aboard],
        provokes=True,
        fields=strike.fields,
        check=strike.check,
    )


def moves(battle: Battle, fighter: Fighter) -> list[Move]:
    return [move(battle, fighter, Strike(arm)) for arm in edge.arms_in_hand(battle, fighter)]
