"""Conflict in CODA."""

from collections.abc import Mapping, Sequence
from math import ceil

from rules.engine.checks import Check, Result
from rules.engine.conflict import Conflict, Pending, Recruit, Status, Verdict, Zone
from rules.engine.conflict.opening import EITHER_SIDE, facing
from rules.engine.dice import Dice
from rules.engine.feature import Feature
from rules.engine.fields import Choice, Field, Flag, Number, Option, Values
from rules.engine.sheet import Editor, Fact, Section
from rules.engine.time import counted
from rules.engine.wording import all_of
from rules.games.coda import vitals
from rules.games.coda.combat import (
    actions,
    arms,
    attacks,
    fray,
    grenades,
    harm,
    heroics,
    nerve,
    parrying,
    recovery,
    rerolls,
    targeting,
)
from rules.games.coda.combat.chapter import INITIATIVE
from rules.games.coda.combat.fray import Battle, Deed, Fighter, Move
from rules.games.coda.combat.kinds import KINDS, Fear, Foe
from rules.games.coda.combat.state import Footing, Round
from rules.games.coda.effects import level_of
from rules.games.coda.kinds import Degree
from rules.games.coda.options import CodaOptions, Rules
from rules.games.coda.powers import moves as powers
from rules.games.coda.rolling import outcome_of
from rules.games.coda.sheet import CodaSheet

SURPRISE_TN = 10


class CodaConflict(Conflict[CodaOptions, CodaSheet, Footing]):
    kinds = KINDS
    procedures = recovery.PROCEDURES
    state = Footing
    unit = "yards"
    round_seconds = 6

    def sections(self, rules: Rules, sheet: CodaSheet) -> Sequence[Section]:
        return [recovery.section(rules, sheet)]

    def editors(self, rules: Rules, sheet: CodaSheet) -> Mapping[str, Editor]:
        return {recovery.SECTION: recovery.editor(rules)}

    def foes(self, rules: Rules) -> Sequence[Option]:
        def group(foe: Foe) -> str:
            if foe.era not in (None, rules.options.era):
                return "Of another era"
            return "Creatures" if foe.natural else "People"

        return [
            Option(each.slug, each.name, f"TN {each.target}. {each.description}", group=group(each))
            for each in rules.all(Foe)
        ]

    def recruit(self, rules: Rules, foe: str, dice: Dice) -> Recruit[CodaSheet, Footing]:
        entry = rules.get(Foe, foe)
        return Recruit(entry.name, arms.sheet_of(rules, entry))

    def settings(self, rules: Rules) -> Sequence[Field]:
        return [
            Number("apart", "Yards between the sides", 0, 1000, default=6),
            Choice("ambushed", "Must test for surprise", EITHER_SIDE),
            Flag("reroll", "Roll initiative every round"),
        ]

    def zones(self, rules: Rules, settings: Values) -> Sequence[Zone]:
        return facing(settings["apart"])

    def begin(self, battle: Battle, dice: Dice) -> None:
        for each in battle.side(battle.settings["ambushed"]):
            margin = fray.resists(battle, each, "skill:observe::spot", SURPRISE_TN, dice)
            each.state.ambushed = margin < 0

    def initiative(self, battle: Battle, fighter: Fighter, dice: Dice) -> int:
        total = fray.attempt(battle, fighter, INITIATIVE, 0).roll(dice).total
        battle.tell(f"{fighter.name}: initiative {total}.")
        return total

    def precedence(self, battle: Battle, fighter: Fighter) -> tuple[int, ...]:
        footing = fighter.state
        if footing.ambushed or footing.round.delayed or 0 < battle.round == footing.lagging:
            return (
                min(0, *(each.initiative for each in battle.fighters.values())) - 1,
                fighter.initiative,
            )
        return (fighter.initiative, vitals.reaction(battle.rules, fighter.sheet, "swiftness"))

    def begin_round(self, battle: Battle, dice: Dice) -> None:
        for each in battle.fighters.values():
            each.state.round = Round()
            if (
                battle.round > 1
                and battle.settings["reroll"]
                and not fray.plight(battle.rules, each)
            ):
                each.initiative = self.initiative(battle, each, dice)

    def begin_turn(self, battle: Battle, fighter: Fighter, dice: Dice) -> None:
        fighter.actions, fighter.state.moved = fray.actions_left(fighter), 0

    def end_turn(self, battle: Battle, fighter: Fighter, dice: Dice) -> None:
        now = fighter.state.round
        fighter.acted, now.waiting, now.missed = not now.waiting, False, None

    def end_round(self, battle: Battle, dice: Dice) -> None:
        for each in battle.fighters.values():
            each.state.ambushed = False
            if each.state.bleeding and not vitals.is_dead(battle.rules, each.sheet):
                points = ceil(each.state.bleeding * vitals.health(battle.rules, each.sheet))
                fray.wound(battle, each, points, "bleeding")

    def moves(self, battle: Battle, fighter: Fighter) -> Sequence[Move]:
        parts = (attacks.moves, grenades.moves, powers.moves, actions.moves)
        return [rerolls.noting_failure(move) for part in parts for move in part(battle, fighter)]

    def second_chances(self, battle: Battle, fighter: Fighter, result: Result) -> Sequence[Option]:
        return rerolls.offers(battle, fighter)

    def try_again(self, deed: Deed, check: Check, result: Result, offer: str, dice: Dice) -> Result:
        return rerolls.try_again(deed, check, result, offer, dice)

    def answer(self, battle: Battle, pending: Pending) -> Move:
        def take(deed: Deed, result: Result | None, dice: Dice) -> None:
            rules, actor, points = deed.battle.rules, deed.actor, pending.amount or 0
            deed.battle.tell(harm.hurt(rules, actor.sheet, points, actor.name))

        return Move("damage", "Take the damage", take, any_time=True)

    def responses(self, battle: Battle, key: str) -> Sequence[tuple[Fighter, Move]]:
        return list(heroics.responses(battle, key))

    def reactions(self, battle: Battle, fighter: Fighter) -> Sequence[Option]:
        ways = [
            Option("stand", "Trust to Defense", "It costs nothing."),
            Option(parrying.PARRY, "Parry or block", "An action for each blow that would hit."),
        ]
        if level_of(battle.rules, fighter.sheet, "Defensive Attack"):
            ways.append(Option(parrying.DEFENSIVE, "Parry at +3", "Your next attack is at −3."))
        return ways

    def verdicts(self, rules: Rules) -> Sequence[Verdict]:
        degrees = sorted(rules.all(Degree), key=lambda degree: degree.margin)
        return [Verdict(each.name, outcome_of(rules, each.margin), each.margin) for each in degrees]

    def status(self, battle: Battle, fighter: Fighter) -> Status:
        rules, sheet, footing = battle.rules, fighter.sheet, fighter.state
        facts = [
            Fact("Wounds", f"{sheet.wounds}/{vitals.most_wounds(rules, sheet)}"),
            Fact("Defense", str(targeting.defense(battle, fighter))),
            Fact("AR", str(arms.armor_rating(rules, sheet))),
            Fact("Courage", str(nerve.left(rules, fighter))),
        ]
        held = {
            "Surprised": footing.ambushed,
            "Aiming": footing.aiming,
            "Courage ready": footing.resolute,
            "Stunned": any(last >= battle.round for _, last in footing.dazes),
            "Mounted": footing.mounted,
            "In cover": footing.cover,
            "Dodging": footing.round.dodge,
            "Grabbed": fray.holder(battle, fighter),
            "Bleeding": footing.bleeding,
            rules.name(Fear, footing.fear): footing.fear,
            vitals.weariness_level(rules, sheet).name: sheet.weariness,
        }
        plight = fray.plight(rules, fighter)
        marks = [mark for mark in all_of(held) if mark != plight]
        return Status(plight or harm.in_words(rules, sheet), facts, marks, bool(plight))

    def actions_in_words(self, points: int) -> str:
        return counted(points, "action")

    def range_in_words(self, rules: Rules, distance: float) -> str:
        return "in reach" if distance <= 2 else f"{counted(round(distance), 'yard')} away"

    def conditions(self, rules: Rules) -> Sequence[str]:
        return ("Prone", "Unconscious", "Blinded", "Burning")


FEATURES: list[Feature] = [CodaConflict()]
