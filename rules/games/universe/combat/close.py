"""Close combat: one die on the difference between two strengths."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from rules.engine.checks import Modifier, Odds, Result, total_of
from rules.engine.dice import Dice, Die
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Flag, Number, Option
from rules.games.universe.combat import fray, hits, wounds
from rules.games.universe.combat.fray import Battle, Deed, Fighter, Move
from rules.games.universe.combat.hits import Blow
from rules.games.universe.gear import kit, robots
from rules.games.universe.gear.catalogue import at_hand
from rules.games.universe.gear.kinds import Weapon
from rules.games.universe.gear.state import works
from rules.games.universe.rolling import FAILURE, SUCCESS

TELLING = 4
RESTRAINT = 3
_DIGITS = {"unarmed-combat": (9, 0), "blades": (0,), "body-armor": (0,)}


@dataclass(frozen=True)
class Style:
    name: str
    strength: int
    skill: str = ""


@dataclass(frozen=True)
class Exchange:
    """The margin is counted from the least total that hurts the defender."""

    modifiers: tuple[Modifier, ...]

    @property
    def throw(self) -> str:
        return f"d10: {TELLING} or more hits, −{TELLING} or less is hit back"

    def odds(self) -> Odds:
        wins = sum(face + total_of(self.modifiers) >= TELLING for face in range(1, 11))
        ends = {FAILURE: Fraction(10 - wins, 10), SUCCESS: Fraction(wins, 10)}
        return Odds({outcome: chance for outcome, chance in ends.items() if chance})

    def roll(self, dice: Dice) -> Result:
        face = dice.roll(10)
        total = face + total_of(self.modifiers)
        outcome = SUCCESS if total >= TELLING else FAILURE
        return Result((Die(10, face),), self.modifiers, total, outcome, total - TELLING)


def styles(battle: Battle, fighter: Fighter, other: Fighter) -> list[Style]:
    """Strongest first."""
    rules, sheet = battle.rules, fighter.sheet
    if robot := fighter.state.robot:
        return [Style("Limbs", robots.close_strength(rules, robot))]
    strength, dexterity, agility = (
        hits.rating(sheet, name) for name in ("strength", "dexterity", "agility")
    )
    if sheet.harm.beast:
        return [
            Style("Natural weapons", strength * (1 + fighter.state.round.raging) * (agility // 2))
        ]
    best, fists = max(strength, dexterity, agility), sheet.usable("unarmed-combat")
    if fists and other.sheet.harm.beast:
        fists = max(fists - 1, 1)
    found = [Style("Unarmed", best + fists**2 if fists else ceil(best / 2), "unarmed-combat")]
    fencing = max(dexterity, agility) + sheet.usable("blades") ** 2 if sheet.usable("blades") else 0
    found += [
        Style(weapon.name, weapon.blade + fencing, "blades")
        for item, weapon in at_hand(rules, sheet, Weapon)
        if weapon.blade and works(item.damage) and dexterity and not fighter.state.dropped
        if item.quantity > (weapon.slug in fighter.state.unloaded)
    ]
    drill = sheet.usable("body-armor")
    found += [
        Style(
            attire.name,
            attire.strength + strength + drill**2 if drill else max(attire.strength, strength),
            "body-armor",
        )
        for _, attire in kit.worn(rules, sheet)
        if attire.strength
    ]
    return sorted(dict.fromkeys(found), key=lambda style: -style.strength)


def _fields(deed: Deed) -> list[Field]:
    ways = [
        Option(each.name, f"{each.name}, strength {each.strength}")
        for each in styles(deed.battle, deed.actor, deed.target)
    ]
    return [
        *[Choice.among("style", "With", ways)] * (len(ways) > 1),
        Flag("restrain", "Try to restrain", help=f"It does {RESTRAINT} points less."),
        Number("modifier", "Modifier", -99, 99),
    ]


def _style(deed: Deed) -> Style:
    ways = styles(deed.battle, deed.actor, deed.target)
    return next((each for each in ways if each.name == deed.values.get("style")), ways[0])


def _check(deed: Deed) -> Exchange:
    battle, actor, target = deed.battle, deed.actor, deed.target
    if fray.hexes(battle, actor, target):
        raise RuleError(f"{target.name} is not in the same hex.")
    if any(kit.in_force_field(battle.rules, each.sheet) for each in (actor, target)):
        raise RuleError("A force field rules out close combat.")
    helpless = fray.plight(target) or fray.holder(battle, target)
    defense = 0 if helpless else styles(battle, target, actor)[0].strength
    style = _style(deed)
    added = [Modifier("Modifier", deed.values["modifier"])] if deed.values.get("modifier") else []
    return Exchange((Modifier(style.name, style.strength), Modifier("Defense", -defense), *added))


def _resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
    assert result
    battle, actor, target, style = deed.battle, deed.actor, deed.target, _style(deed)
    face, total = result.dice[0].face, result.margin + TELLING
    if style.skill and not fray.plight(target):
        fray.learn(battle, actor, style.skill, face, _DIGITS[style.skill], one_die=True)
    actor.state.engaged, target.state.round.assailed = target.key, True
    if not fray.adversary(battle, target):
        target.state.engaged = actor.key
    if abs(total) < TELLING:
        battle.tell("Neither gains anything.")
        return
    winner, loser = (actor, target) if total > 0 else (target, actor)
    restrains = total > 0 and deed.values.get("restrain")
    blow = Blow(abs(total) // 2, face, spared=RESTRAINT if restrains else 0)
    venom = winner.sheet.harm.beast.venom if winner.sheet.harm.beast else ""
    captor = actor.key if restrains else ""
    wounds.strike(battle, loser, blow, winner.name, toxin=venom, captor=captor)


def moves(battle: Battle, fighter: Fighter) -> Sequence[Move]:
    robot = fighter.state.robot
    if robot and not robots.can(battle.rules, robot, "close-attack"):
        return []
    held = fray.captive(battle, fighter)
    foes = [each for each in fray.enemies(battle, fighter) if not each.state.vehicle]
    foes.sort(key=lambda each: each is not fray.adversary(battle, fighter))
    near = [each for each in foes if not fray.hexes(battle, fighter, each)]
    barred = "" if near else "No enemy is in this hex."
    if held or fighter.state.round.fired:
        barred = f"{fighter.name} is holding {held.name}." if held else "Not after firing."
    attack = fray.act(
        battle,
        fighter,
        "close-attack",
        _resolve,
        barred,
        group="Attack",
        targets=near or foes,
        fields=_fields,
        check=_check,
        ends_turn=True,
    )
    return [attack]
