"""Who notices whom, which side acts first, and who keeps their nerve."""

from collections.abc import Sequence

from rules.engine.conflict import FOES, HEROES
from rules.engine.dice import Dice
from rules.games.universe.combat import actions, fray, wounds
from rules.games.universe.combat.fray import Battle, Fighter
from rules.games.universe.gear import kit, robots
from rules.games.universe.gear.catalogue import at_hand
from rules.games.universe.gear.kinds import Weapon
from rules.games.universe.habitat import URBAN
from rules.games.universe.sheet import MENTAL_POWER, UniverseSheet

SIDES = {HEROES: "The party", FOES: "The foes"}
BOTH_AWARE = 30
REELING = 3
POUNCING = 7
_PROTEIN = ("humanoid", "mammalian", "terran-like", "protein")
OPENINGS = {
    "": ("Roll as usual", "", 0),
    "party-first": ("The party has it", HEROES, None),
    "party-5": ("The party adds 5", HEROES, 5),
    "foes-first": ("The foes have it", FOES, None),
    "foes-5": ("The foes add 5", FOES, 5),
    "foes-8": ("The foes add 8", FOES, 8),
}
"""What an interaction may say of the first round: a label, a side, and its bonus if it rolls."""


def _environ(battle: Battle, sheet: UniverseSheet) -> int:
    place = battle.settings["environ"]
    return sheet.urban if place == URBAN else sheet.environs.get(place, 0)


def awareness_chance(battle: Battle) -> int:
    """That the party is caught unaware."""
    rules, here = battle.rules, fray.ground(battle)
    party = [each.sheet for each in battle.side(HEROES) if fray.is_person(each)]
    foes = [each.sheet for each in battle.side(FOES) if not each.craft]
    beasts = [sheet.harm.beast for sheet in foes if sheet.harm.beast]

    def stealth(sheet: UniverseSheet) -> int:
        beast = sheet.harm.beast
        return beast.initiative if beast else sheet.level("ambush") ** 2 + _environ(battle, sheet)

    def best(skill: str) -> int:
        return max((sheet.level(skill) for sheet in party), default=0)

    chance = int(max(map(stealth, foes), default=0) * here.obscurity())
    chance -= 2 * max((_environ(battle, sheet) for sheet in party), default=0)
    chance -= best("battlefield") ** (1 if beasts else 2) + best("life-sense") ** 2
    if all(beast.composition in _PROTEIN for beast in beasts):
        if any(robots.can(rules, bot, "bio") for sheet in party for bot in robots.working(sheet)):
            chance -= 20
        elif any(kit.has(rules, sheet, "neuroscanner") for sheet in party):
            chance -= 10
    if all(beast.intelligence for beast in beasts):
        chance -= max((sheet.current(MENTAL_POWER) for sheet in party), default=0) ** 2
    return chance + 20 * int(battle.settings["unwatched"])


def _roll_awareness(battle: Battle, dice: Dice) -> str:
    """The side that is unaware, if either."""
    chance, roll = awareness_chance(battle), dice.roll(100)
    battle.tell(f"Awareness: {roll} against {chance}.", secret=True)
    party = battle.side(HEROES)
    seer = max(party, key=lambda each: each.sheet.level("life-sense"), default=None)
    if seer and seer.sheet.level("life-sense"):
        fray.learn(battle, seer, "life-sense", roll, (9,))
    if roll > chance:
        return FOES if roll - chance > BOTH_AWARE else ""
    for foe in battle.side(FOES) if party else ():
        beast, line = foe.sheet.harm.beast, battle.position(party[0])
        if fray.is_person(foe):
            foe.position = line + 4 * bool(at_hand(battle.rules, foe.sheet, Weapon))
        elif beast and beast.aggression >= POUNCING:
            foe.position = battle.position(party[dice.roll(len(party)) - 1])
    return HEROES


def take_by_surprise(battle: Battle, dice: Dice) -> None:
    unaware = battle.settings["unaware"]
    if unaware == "roll":
        unaware = _roll_awareness(battle, dice)
    battle.notes["reeling"] = unaware
    for fighter in battle.side(unaware):
        fighter.surprised = True
    if unaware:
        battle.tell(f"{SIDES[unaware]}: caught unaware.")


def value(battle: Battle, fighter: Fighter) -> int:
    sheet = fighter.sheet
    if not fray.is_person(fighter):
        return sheet.harm.beast.initiative if sheet.harm.beast else 0
    beasts = all(each.sheet.harm.beast for each in fray.enemies(battle, fighter))
    lead = max(sheet.current("leadership"), sheet.current("intelligence") * beasts)
    return lead + _environ(battle, sheet) + sheet.usable("battlefield") * (1 if beasts else 2)


def _contest(
    battle: Battle, leaders: Sequence[Fighter | None], extra: Sequence[int], dice: Dice
) -> list[int]:
    """Two totals that differ."""
    values = [
        (value(battle, each) if each else 0) + n for each, n in zip(leaders, extra, strict=True)
    ]
    while True:
        faces = [dice.roll(10), dice.roll(10)]
        if values[0] + faces[0] != values[1] + faces[1]:
            break
    for leader, face in zip(leaders, faces, strict=True):
        if leader:
            fray.learn(battle, leader, "battlefield", face, (0,), one_die=True)
    return [value + face for value, face in zip(values, faces, strict=True)]


def _leader(battle: Battle, side: str) -> Fighter | None:
    able = (e for e in battle.side(side) if e.takes_turns and not fray.plight(e))
    steady = (each for each in able if not each.state.flinched)
    return max(steady, key=lambda each: value(battle, each), default=None)


def roll(battle: Battle, dice: Dice) -> None:
    """Afresh for every round: once for the sides, and once for each pair in close combat."""
    reeling = battle.notes.get("reeling", "")
    _, favored, bonus = OPENINGS[battle.settings["opening"] if battle.round == 1 else ""]
    if battle.round == 1 and reeling:
        favored, bonus = FOES if reeling == HEROES else HEROES, None
    if bonus is None:
        totals = [int(side == favored) for side in SIDES]
    else:
        extra = [bonus * (side == favored) - REELING * (side == reeling) for side in SIDES]
        totals = _contest(battle, [_leader(battle, side) for side in SIDES], extra, dice)
    battle.notes["totals"] = dict(zip(SIDES, totals, strict=True))
    first = battle.notes["first"] = HEROES if totals[0] > totals[1] else FOES
    if first == reeling:
        battle.notes["reeling"] = ""
    battle.tell(f"Initiative in round {battle.round}: {SIDES[first].lower()}.")
    for fighter in battle.fighters.values():
        fighter.initiative, fighter.state.flinched = battle.notes["totals"][fighter.side], False
    for hero in battle.side(HEROES):
        foe = fray.adversary(battle, hero)
        if foe and fray.adversary(battle, foe) is hero and not fray.holder(battle, foe):
            if fray.holder(battle, hero):
                continue
            ours, theirs = _contest(battle, (hero, foe), (0, 0), dice)
            winner, loser = (hero, foe) if ours > theirs else (foe, hero)
            loser.state.round.assailed = loser.acted = True
            battle.tell(f"{winner.name} has the upper hand over {loser.name}.")


def check_willpower(battle: Battle, fighter: Fighter, dice: Dice) -> None:
    """For one who was fired on, and missed, while the other side had the initiative."""
    now, sheet = fighter.state.round, fighter.sheet
    attacker = battle.fighters.get(now.fired_on_by)
    if not attacker or not fray.is_person(fighter) or fighter.side == battle.notes.get("first"):
        return
    if wounds.is_hit(battle, fighter) or fray.hindrance(battle, fighter):
        return
    face, aggression = dice.roll(10), sheet.current("aggression")
    fray.report(battle, fighter, [f"{fighter.name}’s willpower check: {face}."])
    if abs(face - aggression) <= max(sheet.current(MENTAL_POWER), sheet.level("battlefield")):
        battle.tell(f"{fighter.name} is steady under fire.")
        return
    fighter.state.flinched = True
    if face > aggression:
        now.nerve, fighter.actions = "cowering", 0
        fray.fall_prone(fighter)
        battle.tell(f"{fighter.name} dives for the ground, and does nothing this round.")
        return
    now.nerve = "rash"
    if not (fighter.aboard or fray.adversary(battle, fighter)) and fighter.actions:
        fighter.conditions.pop(fray.PRONE, None)
        fighter.actions -= actions.travel(battle, fighter, attacker, fighter.actions)
    battle.tell(f"{fighter.name} rushes rashly at {attacker.name}, and must attack if able.")
