"""Conflict in Universe. A fighter's action points are hexes of movement."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules.engine.conflict import FOES, HEROES, Conflict, Pending, Recruit, Status, Verdict, Zone
from rules.engine.conflict.opening import facing
from rules.engine.dice import Dice
from rules.engine.feature import Feature
from rules.engine.fields import Choice, Field, Flag, Number, Option, Values
from rules.engine.generators import Generators, entry_choice
from rules.engine.sheet import Editor, Fact, Section
from rules.engine.wording import all_of
from rules.games.universe.combat import (
    actions,
    close,
    firing,
    foes,
    fray,
    hits,
    initiative,
    reactions,
    recovery,
    toxins,
    wounds,
)
from rules.games.universe.combat.fray import Battle, Fighter, Move
from rules.games.universe.combat.ground import FARTHEST, OPEN_GROUND, Ground, places
from rules.games.universe.combat.kinds import KINDS
from rules.games.universe.combat.marksmanship import hexes_in_words
from rules.games.universe.combat.state import Footing, Round
from rules.games.universe.gear import robots
from rules.games.universe.gear.catalogue import armor_in_words
from rules.games.universe.gear.kinds import System, Weapon
from rules.games.universe.gear.state import DAMAGES
from rules.games.universe.kinds import Environ
from rules.games.universe.options import Rules, UniverseOptions
from rules.games.universe.rolling import FAILURE, ROUND, SUCCESS
from rules.games.universe.sheet import UniverseSheet
from rules.games.universe.worlds.tables import choice_of, size_choice

_UNAWARE = (
    Option("", "Nobody"),
    Option("roll", "Roll for awareness"),
    Option(HEROES, "The party"),
    Option(FOES, "The foes"),
)


class UniverseConflict(Conflict[UniverseOptions, UniverseSheet, Footing]):
    kinds = KINDS
    procedures = recovery.PROCEDURES
    state = Footing
    unit = "hexes"
    round_seconds = ROUND

    def sections(self, rules: Rules, sheet: UniverseSheet) -> Sequence[Section]:
        return [recovery.section(rules, sheet)] if sheet.scores else []

    def editors(self, rules: Rules, sheet: UniverseSheet) -> Mapping[str, Editor]:
        return {recovery.SECTION: recovery.editor(sheet)}

    def foes(self, rules: Rules) -> Sequence[Option]:
        return foes.listed(rules)

    def recruit(self, rules: Rules, foe: str, dice: Dice) -> Recruit[UniverseSheet, Footing]:
        return foes.recruit(rules, foe)

    def joining(self, rules: Rules) -> Sequence[Field]:
        guns = [rules.get(Weapon, slug) for slug in rules.get(System, robots.MOUNT).mounts]
        return [entry_choice("gun", "A robot’s weapon", guns, blank="Its limbs")]

    def welcome(self, battle: Battle, fighter: Fighter, how: Values, dice: Dice) -> None:
        if robot := fighter.state.robot:
            fighter.crewed = True
            if how.get("gun"):
                robot.systems, robot.weapons = {"weapon-target": 1}, {how["gun"]: 1}

    def stations(self, battle: Battle, craft: Fighter) -> Sequence[Option]:
        seats = [Option(fray.DRIVER, "Driver"), Option("passenger", "Passenger")]
        return seats if craft.state.vehicle else ()

    def settings(self, rules: Rules) -> Sequence[Field]:
        openings = [Option(key, label) for key, (label, *_) in initiative.OPENINGS.items()]
        return [
            replace(
                choice_of(rules, Environ, "environ", "Environ", OPEN_GROUND), options=places(rules)
            ),
            size_choice(rules),
            Flag("dark", "Darkness"),
            Number("apart", "Hexes apart", 0, FARTHEST, default=4, help="Sight is the limit."),
            Choice("unaware", "Caught unaware", _UNAWARE),
            Flag("unwatched", "The party rests without a watch"),
            Choice("opening", "Initiative in the first round", openings),
        ]

    def zones(self, rules: Rules, settings: Values) -> Sequence[Zone]:
        return facing(min(settings["apart"], Ground.of(rules, settings).sight()))

    def begin(self, battle: Battle, dice: Dice) -> None:
        initiative.take_by_surprise(battle, dice)

    def initiative(self, battle: Battle, fighter: Fighter, dice: Dice) -> int:
        return int(battle.notes.get("totals", {}).get(fighter.side, 0))

    def begin_round(self, battle: Battle, dice: Dice) -> None:
        for each in battle.fighters.values():
            footing = each.state
            footing.round = Round(raging=footing.enraged_in == battle.round)
            footing.engaged = footing.engaged if fray.adversary(battle, each) else ""
            footing.held_by = footing.held_by if fray.holder(battle, each) else ""
        initiative.roll(battle, dice)

    def begin_turn(self, battle: Battle, fighter: Fighter, dice: Dice) -> None:
        fighter.actions = 0 if fray.hindrance(battle, fighter) else fray.movement(battle, fighter)
        initiative.check_willpower(battle, fighter, dice)

    def end_round(self, battle: Battle, dice: Dice) -> None:
        for each in battle.fighters.values():
            if each.sheet.harm.poisoned:
                fray.report(battle, each, toxins.poison_works(each.sheet))

    def moves(self, battle: Battle, fighter: Fighter) -> Sequence[Move]:
        if fighter.state.vehicle:
            return ()
        return [
            *firing.moves(battle, fighter),
            *close.moves(battle, fighter),
            *actions.out_of_turn(self, battle, fighter),
            *actions.moves(battle, fighter),
        ]

    def answer(self, battle: Battle, pending: Pending) -> Move:
        return wounds.answer(battle, pending)

    def verdicts(self, rules: Rules) -> Sequence[Verdict]:
        return [
            Verdict("Failure by 20", FAILURE, -20),
            Verdict("Failure", FAILURE, -1),
            Verdict("Success", SUCCESS, 0),
            Verdict("Success by 20", SUCCESS, 20),
        ]

    def status(self, battle: Battle, fighter: Fighter) -> Status:
        sheet, footing, plight = fighter.sheet, fighter.state, fray.plight(fighter)
        held = {
            "Restrained": fray.holder(battle, fighter),
            "In close combat": fray.adversary(battle, fighter),
            "Poisoned": sheet.harm.poisoned,
            "Raging": footing.round.raging,
            "Weapon dropped": footing.dropped and not sheet.harm.dead,
            footing.round.nerve.capitalize(): footing.round.nerve,
        }
        marks = all_of(held)
        if thing := fray.machine(fighter):
            model, facts = fray.model(battle.rules, fighter), []
            if model:
                armor = armor_in_words(model.projectile - thing.wear, model.beam - thing.wear)
                facts = [Fact("Armor", armor.removeprefix("armor "))]
            return Status(DAMAGES[thing.damage], facts, marks, bool(plight))
        facts = [
            Fact(hits.label(name), f"{hits.rating(sheet, name)}/{most}")
            for name, most in hits.full(sheet).items()
        ]
        return Status(hits.in_words(sheet), facts, marks, bool(plight))

    def actions_in_words(self, points: int) -> str:
        return hexes_in_words(points)

    def range_in_words(self, rules: Rules, distance: float) -> str:
        return f"{hexes_in_words(distance)} away" if round(distance) else "in the same hex"

    def conditions(self, rules: Rules) -> Sequence[str]:
        return ("Prone", "Stunned", "In shock", "Flying")


FEATURES: list[Feature] = [UniverseConflict(), Generators(*reactions.GENERATORS)]
