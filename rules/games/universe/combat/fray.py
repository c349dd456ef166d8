"""What every move of a fight is built from."""

from collections.abc import Callable, Iterable
from typing import Any

from rules.engine import conflict
from rules.engine.checks import Result
from rules.engine.dice import Dice
from rules.games.universe import experience
from rules.games.universe.combat import hits
from rules.games.universe.combat.ground import Ground
from rules.games.universe.combat.kinds import RoundAction
from rules.games.universe.combat.state import Footing
from rules.games.universe.gear import kit, load, robots
from rules.games.universe.gear.catalogue import article
from rules.games.universe.gear.kinds import Chassis, Vehicle
from rules.games.universe.gear.state import DAMAGES, Hardware, works
from rules.games.universe.options import Rules, UniverseOptions
from rules.games.universe.sheet import UniverseSheet

Battle = conflict.Battle[UniverseOptions, UniverseSheet, Footing]
Fighter = conflict.Fighter[UniverseSheet, Footing]
Deed = conflict.Deed[UniverseOptions, UniverseSheet, Footing]
Move = conflict.Move[UniverseOptions, UniverseSheet, Footing]
Resolve = Callable[[Deed, Result | None, Dice], None]

PRONE, STUNNED, SHOCKED, FLYING = "prone", "stunned", "in-shock", "flying"
DRIVER = "driver"


def ground(battle: Battle) -> Ground:
    return Ground.of(battle.rules, battle.settings)


def machine(fighter: Fighter) -> Hardware | None:
    return fighter.state.robot or fighter.state.vehicle


def model(rules: Rules, fighter: Fighter) -> Chassis | Vehicle | None:
    if robot := fighter.state.robot:
        return rules.find(Chassis, robot.chassis)
    goods = article(rules, fighter.state.vehicle.name) if fighter.state.vehicle else None
    return goods if isinstance(goods, Vehicle) else None


def is_person(fighter: Fighter) -> bool:
    return not (fighter.craft or fighter.sheet.harm.beast)


def plight(fighter: Fighter) -> str:
    """Why a fighter is out, or nothing."""
    if thing := machine(fighter):
        return "" if works(thing.damage) else DAMAGES[thing.damage]
    if fighter.sheet.harm.dead or hits.is_unconscious(fighter.sheet):
        return hits.in_words(fighter.sheet)
    return next(
        (fighter.conditions[c].name for c in (STUNNED, SHOCKED) if c in fighter.conditions), ""
    )


def enemies(battle: Battle, fighter: Fighter) -> list[Fighter]:
    """Those still fighting come first."""
    living = (each for each in battle.enemies(fighter) if not each.sheet.harm.dead)
    return sorted(living, key=lambda each: bool(plight(each)))


def hexes(battle: Battle, one: Fighter, other: Fighter) -> int:
    return round(battle.distance(one, other))


def _grappling(battle: Battle, fighter: Fighter, key: str) -> Fighter | None:
    other = battle.fighters.get(key)
    return other if other and not (plight(other) or hexes(battle, fighter, other)) else None


def adversary(battle: Battle, fighter: Fighter) -> Fighter | None:
    """With whom a fighter is engaged in close combat."""
    return None if plight(fighter) else _grappling(battle, fighter, fighter.state.engaged)


def holder(battle: Battle, fighter: Fighter) -> Fighter | None:
    return _grappling(battle, fighter, fighter.state.held_by)


def captive(battle: Battle, fighter: Fighter) -> Fighter | None:
    return next((e for e in battle.fighters.values() if holder(battle, e) is fighter), None)


def movement(battle: Battle, fighter: Fighter) -> int:
    """Hexes in one round."""
    rules, sheet, here = battle.rules, fighter.sheet, ground(battle)
    if robot := fighter.state.robot:
        agility = rules.get(Chassis, robot.chassis).agility
        rate = agility + here.environ.movement + here.size.movement
        return max(rate, int(robots.can(rules, robot, "creative-thought")))
    agility = hits.rating(sheet, "agility")
    if sheet.harm.beast or not agility:
        return agility
    rate = agility + here.size.movement + sheet.gravities.get(here.size.gravity, 0)
    if FLYING in fighter.conditions:
        level = sheet.level("jet-pack")
        return max(rate + (agility + level**2 if level else 0), 1)
    burden = load.load(rules, sheet, here.size.g).burden
    if burden == "Cannot move" or kit.in_force_field(rules, sheet):
        return 0
    if burden == "Hindered":
        return 1
    return max(load.suited(rules, sheet, rate + here.environ.movement), 1)


def hindrance(battle: Battle, fighter: Fighter) -> str:
    """Why a fighter who is not out can still do nothing."""
    if holder(battle, fighter):
        return f"{fighter.name} is restrained."
    if fighter.state.round.assailed and adversary(battle, fighter):
        return f"{fighter.name} is in close combat without the initiative."
    return f"{fighter.name} has lost their nerve." * (fighter.state.round.nerve == "cowering")


def act(
    battle: Battle, fighter: Fighter, action: str, resolve: Resolve, barred: str = "", **more: Any
) -> Move:
    """One of the listed actions. The first of a round may cost more than the fighter has, and one
    that takes the whole round must be the only one."""
    entry, now = battle.rules.get(RoundAction, action), fighter.state.round

    def done(deed: Deed, result: Result | None, dice: Dice) -> None:
        deed.actor.state.round.busy = True
        resolve(deed, result, dice)

    cost = entry.hexes or 0
    if not now.busy:
        more["ends_turn"] = more.get("ends_turn") or entry.hexes is None or cost > fighter.actions
        cost = min(cost, fighter.actions)
    elif entry.hexes is None:
        barred = barred or "That takes the whole round."
    if now.nerve == "rash" and action not in ("fire", "close-attack"):
        barred = f"{fighter.name} is rash, and must attack."
    return conflict.Move(
        more.pop("key", action),
        more.pop("label", entry.name),
        done,
        cost=cost,
        hint=more.pop("hint", entry.description),
        barred=hindrance(battle, fighter) or barred,
        **more,
    )


def free_hands(battle: Battle, fighter: Fighter) -> str:
    """Why a fighter can do nothing but grapple, or nothing."""
    if other := captive(battle, fighter):
        return f"{fighter.name} is holding {other.name}."
    return f"{fighter.name} is in close combat." * bool(adversary(battle, fighter))


def knock_down(fighter: Fighter, slug: str, rounds: int) -> None:
    """For the rest of this round, and `rounds` more."""
    held = fighter.conditions.get(slug)
    rounds = max(rounds + 1, held.rounds or 0 if held else 0)
    fighter.afflict(slug, rounds)
    fighter.state.engaged = ""
    if is_person(fighter):
        fall_prone(fighter)
        fighter.state.dropped = True


def fall_prone(fighter: Fighter) -> None:
    fighter.conditions.pop(FLYING, None)
    fighter.afflict(PRONE)


def report(battle: Battle, fighter: Fighter, sentences: Iterable[str]) -> None:
    """An enemy's numbers go to the referee alone."""
    for sentence in sentences:
        battle.tell(sentence, secret=not fighter.player)


def learn(
    battle: Battle,
    fighter: Fighter,
    skill: str,
    roll: int,
    digits: tuple[int, ...],
    *,
    one_die: bool = False,
) -> None:
    if is_person(fighter):
        earned = experience.earn(battle.rules, fighter.sheet, skill, roll, digits, one_die=one_die)
        report(battle, fighter, (f"{fighter.name}: {sentence}" for sentence in earned))
