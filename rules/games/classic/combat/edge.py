"""What the fight adds to an attack: aim, cover, stance, reactions and the surroundings."""

from collections.abc import Iterator

from rules.engine.checks import Modifier, total_of
from rules.engine.errors import RuleError
from rules.engine.fields import Option
from rules.games.classic.combat import chases, heroics
from rules.games.classic.combat.kinds import Cover, Visibility
from rules.games.classic.combat.poise import (
    PERSONAL,
    Battle,
    Deed,
    Fighter,
    carrier,
    distractions,
    is_out,
    lose_aim,
    machine,
    standing,
)
from rules.games.classic.gear.arms import MOUNTED, Arm, best_skill, every_arm
from rules.games.classic.gear.kit import holdings
from rules.games.classic.skills.levels import level, skill_modifiers
from rules.games.classic.species.traits import traits_of

FULL, HALF = 4, 2
SHORT = 12
SIGHTS = {"laser-sights": 1, "telescopic-sights": 1, "laser-telescopic-sights": 2}


def _carried(battle: Battle, fighter: Fighter) -> list[str]:
    kit = holdings(battle.rules, fighter.sheet)
    return [
        held.entry.slug
        for held in kit
        if held.entry and held.at_hand and held.row not in fighter.state.dropped
    ]


def arms_in_hand(battle: Battle, fighter: Fighter) -> list[Arm]:
    return [
        arm
        for arm in every_arm(battle.rules, fighter.sheet)
        if arm.held is None or (arm.held.usable and arm.held.row not in fighter.state.dropped)
    ]


def parry_skill(battle: Battle, fighter: Fighter) -> int:
    rules, sheet = battle.rules, fighter.sheet
    arms = (arm for arm in arms_in_hand(battle, fighter) if arm.in_melee)
    return max((level(rules, sheet, best_skill(rules, sheet, a)) or 0 for a in arms), default=0)


def reactions(battle: Battle, fighter: Fighter) -> list[Option]:
    if fighter.craft:
        return []
    cost = "Each time costs 2 initiative and DM−1 on your next turn."
    options = [
        Option("none", "No reaction"),
        Option("dodge", "Dodge", f"−1 to hit you, or −2 in cover. {cost}"),
        Option("parry", "Parry", f"Your melee skill comes off a melee attack. {cost}"),
    ]
    if fighter.player and heroics.points(battle.rules, fighter.sheet):
        options.append(Option("hero", "Hero point", "The next attack to hit you is rolled again."))
    return options


def _quarters(battle: Battle, fighter: Fighter) -> int:
    if craft := carrier(battle, fighter):
        vehicle = machine(battle, craft)
        return (FULL if vehicle.military else HALF) if vehicle.closed else 0
    cover = battle.rules.find(Cover, fighter.state.cover)
    return cover.quarters + (fighter.state.stance != "standing") if cover else 0


def sheltered(battle: Battle, fighter: Fighter) -> bool:
    """Down behind full cover, where no shot goes in or out."""
    return _quarters(battle, fighter) > FULL


def reaction(deed: Deed, *, melee: bool) -> Modifier:
    """Worth 0 when the target's chosen reaction cannot be made, or would not help."""
    battle, target = deed.battle, deed.target
    choice = deed.reactions.get(target.key, "")
    held = target.state.grappling in battle.fighters
    unable = target.craft or target.surprised or held or deed.actor.hidden
    if unable or is_out(battle, target):
        choice = ""
    if choice == "parry" and melee:
        return Modifier("Parried", -parry_skill(battle, target))
    if choice == "dodge" and target.state.stance != "prone" and not target.aboard:
        return Modifier("Dodged", -2 if target.state.cover else -1)
    return Modifier("No reaction", 0)


def react(fighter: Fighter) -> None:
    fighter.state.reactions += 1
    lose_aim(fighter)


def evasion(battle: Battle, fighter: Fighter) -> int:
    return (carrier(battle, fighter) or fighter).state.evasion


def _own(deed: Deed, arm: Arm) -> Iterator[Modifier]:
    battle, actor = deed.battle, deed.actor
    yield from distractions(actor)
    if actor.state.aiming_at == deed.target.key and actor.state.aim:
        yield Modifier("Aim", actor.state.aim)
        if not (arm.in_melee or arm.thrown):
            sights = (SIGHTS.get(slug, 0) for slug in _carried(battle, actor))
            yield Modifier("Sights", max(sights, default=0))
    yield Modifier("Lost an eye", -(actor.sheet.condition.lost_eye and not arm.in_melee))
    yield Modifier("Attacking while prone", -2 * (actor.state.stance == "prone"))
    yield Modifier("Own evasive action", -evasion(battle, actor))
    if arm.key.startswith(MOUNTED) and (craft := carrier(battle, actor)):
        yield Modifier("Damaged weapon", -2 * machine(battle, craft).hits("weapon"))


def _target(deed: Deed, arm: Arm) -> Iterator[Modifier]:
    battle, target = deed.battle, deed.target
    yield Modifier("Evasive action", -evasion(battle, target))
    if not chases.is_on(battle):
        yield Modifier("Moving target", -int((carrier(battle, target) or target).state.moved // 10))
    if target.craft:
        yield Modifier("A vehicle's size", 1)
        return
    yield reaction(deed, melee=arm.in_melee)
    yield from (Modifier(t.name, t.to_be_hit) for t in traits_of(battle.rules, target.sheet))
    yield Modifier("Shield", -2 * ("shield" in _carried(battle, target)))
    distance = battle.distance(deed.actor, target)
    if target.state.stance == "prone":
        yield Modifier("Prone target", 2 if distance < PERSONAL else -2 * (distance > SHORT))
    if target.aboard != deed.actor.aboard or not (arm.in_melee or target.aboard):
        if sheltered(battle, target):
            raise RuleError(f"{target.name} is down behind full cover, and cannot be hit.")
        quarters = _quarters(battle, target)
        yield from (
            Modifier(c.name, c.dm) for c in battle.rules.all(Cover) if c.quarters == quarters
        )


def bystanders(deed: Deed) -> list[Fighter]:
    """Those whom the target is fighting hand to hand, other than the attacker."""
    battle, target = deed.battle, deed.target
    return [
        each
        for each in standing(battle, target, craft=False)
        if each is not deed.actor
        and each.side != target.side
        and battle.distance(each, target) < PERSONAL
        and not chases.is_on(battle)
    ]


def _surroundings(deed: Deed, arm: Arm) -> Iterator[Modifier]:
    battle, sheet = deed.battle, deed.actor.sheet
    rules = battle.rules
    for sort in ("light", "air"):
        seen = rules.find(Visibility, battle.settings.get(sort, ""))
        if seen and (seen.melee or not arm.in_melee) and not deed.values.get(f"sees_{sort}"):
            yield Modifier(seen.name, (arm.weapon.laser and seen.laser_dm) or seen.dm)
    if not arm.in_melee and not arm.weapon.blast and bystanders(deed):
        yield Modifier("Firing into a brawl", -2)
    if battle.settings.get("weightless"):
        skill = total_of(skill_modifiers(rules, sheet, best_skill(rules, sheet, arm)))
        floating = total_of(skill_modifiers(rules, sheet, "zero-g"))
        yield Modifier("Zero gravity", min(floating - skill, 0))
        yield Modifier("Recoil", -2 * arm.weapon.recoil)


def modifiers(deed: Deed, arm: Arm) -> list[Modifier]:
    return [*_own(deed, arm), *_target(deed, arm), *_surroundings(deed, arm), *chases.angle(deed)]
