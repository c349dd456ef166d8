"""Before the first blow: the ground, surprise, tactics and initiative."""

from rules.engine import notation
from rules.engine.checks import Modifier, total_of
from rules.engine.conflict import FOES, HEROES, Zone
from rules.engine.dice import Dice
from rules.engine.fields import Choice, Field, Flag, Option, Values, signed
from rules.games.classic.combat import chases, edge
from rules.games.classic.combat.kinds import Visibility, in_force
from rules.games.classic.combat.poise import Battle, Fighter, is_out, skill_check
from rules.games.classic.gear.kinds import RangeBand
from rules.games.classic.rules import Rules
from rules.games.classic.skills.levels import level
from rules.games.classic.species.traits import traits_of

FARTHEST = 600
USUAL_RANGE = 12
READY = 12
CROWD = 8
_SIDES = {HEROES: "The heroes", FOES: "The foes"}
_SURPRISES = [
    Option("", "Nobody can be surprised"),
    Option("either", "Both sides throw Recon"),
    Option(HEROES, "Both throw, and the heroes lie in ambush"),
    Option(FOES, "Both throw, and the foes lie in ambush"),
]


def _visibility(rules: Rules, sort: str, label: str, clear: str) -> Choice:
    conditions = (each for each in in_force(rules, Visibility) if each.sort == sort)
    options = [Option(each.slug, f"{each.name} ({signed(each.dm)})") for each in conditions]
    return Choice(sort, label, [Option("", clear), *options], folded=True)


def settings(rules: Rules) -> list[Field]:
    bands = [Option(b.slug, f"{b.name}, {b.metres or FARTHEST:g} m") for b in rules.all(RangeBand)][
        1:
    ]
    usual = [band.value for band in bands if band.value == "short"] or [b.value for b in bands]
    fields: list[Field] = [
        *([Choice("range", "Starting range", bands, default=usual[0])] if bands else []),
        Choice("surprise", "Surprise", _SURPRISES),
        chases.KIND,
        _visibility(rules, "light", "Light", "Good light"),
        _visibility(rules, "air", "Air", "Clear"),
    ]
    if rules.options.has_science_fiction:
        fields.append(Flag("weightless", "Zero gravity", folded=True))
    return fields


def zones(rules: Rules, told: Values) -> list[Zone]:
    band = rules.find(RangeBand, told.get("range", ""))
    metres = (band.metres or FARTHEST) if band else USUAL_RANGE
    return [Zone("Near side", 0), Zone("Middle ground", metres / 2), Zone("Far side", metres)]


def _people(battle: Battle, side: str) -> list[Fighter]:
    return [each for each in battle.side(side) if not (each.craft or is_out(battle, each))]


def _alert(battle: Battle, side: str, dice: Dice) -> bool:
    people = _people(battle, side)
    unwieldy = len(people) >= CROWD or any(each.aboard for each in people)
    extra = [
        Modifier("Ambush", 2 * (battle.settings["surprise"] == side)),
        Modifier("Many, or in vehicles", -2 * unwieldy),
    ]
    throws = [skill_check(battle, each, "recon", None, *extra) for each in people]
    result = max(throws, key=lambda throw: total_of(throw.modifiers)).roll(dice)
    battle.tell(f"{_SIDES[side]} throw {result.total} on Recon.")
    return result.outcome.success


def _surprise(battle: Battle, dice: Dice) -> None:
    alert = [side for side in _SIDES if _alert(battle, side, dice)]
    if len(alert) != 1:
        battle.tell("Nobody is surprised.")
    elif battle.rules.options.fantasy_rules:
        for each in battle.fighters.values():
            each.surprised = each.side != alert[0]
        battle.tell(f"{_SIDES[alert[0]]} have surprise, and a free round.")
    else:
        battle.notes["ready"] = alert[0]
        battle.tell(f"{_SIDES[alert[0]]} have surprise, and count their initiative dice as 12.")


def begin(battle: Battle, dice: Dice) -> None:
    if battle.settings.get("surprise") and all(_people(battle, side) for side in _SIDES):
        _surprise(battle, dice)
    for side in _SIDES:
        people = _people(battle, side)
        leaders = (e for e in people if level(battle.rules, e.sheet, "tactics") is not None)
        throws = {each: skill_check(battle, each, "tactics", "intelligence") for each in leaders}
        if throws:
            leader = max(throws, key=lambda each: total_of(throws[each].modifiers))
            gain = battle.notes[f"tactics:{side}"] = max(throws[leader].roll(dice).margin, 0)
            if gain:
                battle.tell(f"{leader.name}’s Tactics add {gain} to that side’s initiative.")


def initiative(battle: Battle, fighter: Fighter, dice: Dice) -> int:
    ready = battle.notes.get("ready") == fighter.side and not battle.round
    reach = any("reach" in arm.weapon.aspects for arm in edge.arms_in_hand(battle, fighter))
    quickness = sum(trait.initiative for trait in traits_of(battle.rules, fighter.sheet))
    tactics: int = battle.notes.get(f"tactics:{fighter.side}", 0)
    rolled = READY if ready else notation.roll("2d6", dice)
    return rolled + fighter.sheet.dm("dexterity") + quickness + reach + tactics
