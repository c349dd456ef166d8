"""Personal combat, as the tracker asks for it."""

from collections.abc import Callable, Sequence

from rules.engine.conflict import Conflict, Pending, Recruit, Status, Verdict, Zone
from rules.engine.dice import Dice
from rules.engine.fields import Field, Option, Values, signed
from rules.games.classic.bestiary.kinds import Monster
from rules.games.classic.bestiary.monsters import monster_sheet, monsters, nature
from rules.games.classic.combat import (
    blows,
    chases,
    driving,
    edge,
    footwork,
    grappling,
    morale,
    opening,
    showing,
    strikes,
    tactics,
    wonders,
    wounds,
    wrecking,
)
from rules.games.classic.combat.machines import machine_of, vehicles
from rules.games.classic.combat.poise import (
    ACTION,
    DRIVER,
    MINOR,
    SIGNIFICANT,
    Battle,
    Fighter,
    Move,
    Poise,
    carrier,
    is_out,
    minor,
    significant,
    whole_turn,
)
from rules.games.classic.combat.state import Wear
from rules.games.classic.gear.ranges import band_at
from rules.games.classic.options import ClassicOptions
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import ClassicSheet
from rules.games.classic.throws import degree

VEHICLE = "vehicle:"
HELPLESS = ("Stunned", "Paralysed", "Sleep", "Hold Person", "Hold Monster", "Ensorcellement")
GROUPS = ("Attacks", wonders.GROUP, driving.GROUP, footwork.GROUP, tactics.GROUP, "More")
_ACTIONS = {
    MINOR: "a minor action",
    SIGNIFICANT: "a significant action",
    MINOR + SIGNIFICANT: "a significant and a minor action",
    ACTION: "an action",
    2 * ACTION: "two actions",
}
_ANSWERS: dict[str, Callable[[Pending], Move]] = {
    "harm": blows.take,
    "rest": blows.recover,
    "flames": blows.flames,
    "wreck": wrecking.take,
    "hold": grappling.hold,
    "morale": lambda pending: morale.move(pending.data["dm"]),
    "death": lambda _: tactics.DEATH,
}


class PersonalCombat(Conflict[ClassicOptions, ClassicSheet, Poise]):
    state = Poise
    unit = "metres"
    round_seconds = footwork.ROUND_SECONDS

    def foes(self, rules: Rules) -> Sequence[Option]:
        creatures = [
            Option(m.slug, m.name, f"{nature(m)}. {m.habitat}", group="Monsters")
            for m in monsters(rules)
        ]
        craft = [
            Option(VEHICLE + each.slug, each.name, each.shelf, group="Vehicles")
            for each in vehicles(rules)
        ]
        return creatures + craft

    def recruit(self, rules: Rules, foe: str, dice: Dice) -> Recruit[ClassicSheet, Poise]:
        if foe.startswith(VEHICLE):
            entry = machine_of(rules, foe.removeprefix(VEHICLE), Wear()).entry
            return Recruit(entry.name, state=Poise(vehicle=entry.slug))
        monster = rules.get(Monster, foe)
        return Recruit(monster.name, monster_sheet(rules, monster, dice))

    def settings(self, rules: Rules) -> Sequence[Field]:
        return opening.settings(rules)

    def zones(self, rules: Rules, settings: Values) -> Sequence[Zone]:
        return opening.zones(rules, settings)

    def stations(self, battle: Battle, craft: Fighter) -> Sequence[Option]:
        return driving.stations(battle, craft)

    def begin(self, battle: Battle, dice: Dice) -> None:
        opening.begin(battle, dice)

    def initiative(self, battle: Battle, fighter: Fighter, dice: Dice) -> int:
        return opening.initiative(battle, fighter, dice)

    def precedence(self, battle: Battle, fighter: Fighter) -> tuple[int, ...]:
        if chases.is_on(battle):
            return chases.rank(battle, fighter)
        state = fighter.state
        count = fighter.initiative + state.urged + 2 * state.hasty - 2 * state.reactions
        return count, fighter.sheet.current("dexterity")

    def begin_round(self, battle: Battle, dice: Dice) -> None:
        chases.begin_round(battle, dice)

    def begin_turn(self, battle: Battle, fighter: Fighter, dice: Dice) -> None:
        rules, state, condition = battle.rules, fighter.state, fighter.sheet.condition
        state.moved = state.frenzies = 0
        state.attacks, state.frenzied = [], False
        hobbled = not rules.options.fantasy_rules and wounds.seriously_wounded(rules, fighter.sheet)
        lost = minor(rules) * (hobbled or condition.lost_leg)
        lost += significant(rules) * state.off_balance
        state.off_balance = False
        helpless = condition.bends or any(c.name in HELPLESS for c in fighter.conditions.values())
        fighter.actions = 0 if helpless else whole_turn(rules) - lost
        if fighter.station == DRIVER and (craft := carrier(battle, fighter)):
            driving.take_the_wheel(fighter, craft)

    def end_turn(self, battle: Battle, fighter: Fighter, dice: Dice) -> None:
        state = fighter.state
        if not state.delayed:
            state.reactions = state.urged = 0
            state.hasty = state.pinned = state.frenzied = False
        if fighter.station == DRIVER and (craft := carrier(battle, fighter)):
            craft.state.stalled = False

    def end_round(self, battle: Battle, dice: Dice) -> None:
        tactics.end_round(battle)
        asked = {pending.fighter for pending in battle.pending.values() if pending.kind == "flames"}
        for each in battle.fighters.values():
            each.state.battered = 0
            alight = each.sheet.condition.burning and wounds.zeros(each.sheet) < 3
            if each.craft:
                driving.burn(battle, each, dice)
            elif alight and each.key not in asked:
                battle.ask(Pending("flames", each.key, "On fire"))
        morale.end_round(battle)
        chases.end_round(battle)

    def end(self, battle: Battle, dice: Dice) -> None:
        driving.hand_back(battle)

    def moves(self, battle: Battle, fighter: Fighter) -> Sequence[Move]:
        if fighter.craft:
            return []
        if is_out(battle, fighter):
            return [footwork.leaving(fighter)] if fighter.state.left else []
        made = [footwork.leaving(fighter), *([] if fighter.player else [morale.move()])]
        if fighter.state.grappling in battle.fighters:
            return [grappling.move(battle, fighter), *made]
        craft = carrier(battle, fighter)
        made += driving.moves(battle, fighter, craft) if craft else footwork.moves(battle, fighter)
        made += strikes.moves(battle, fighter)
        made += (
            [] if craft else [grappling.move(battle, fighter), *driving.boarding(battle, fighter)]
        )
        made += [*wonders.moves(battle, fighter), *chases.moves(battle, fighter)]
        made += [*tactics.moves(battle, fighter), *tactics.timing(self, battle, fighter)]
        return sorted(made, key=lambda move: GROUPS.index(move.group))

    def answer(self, battle: Battle, pending: Pending) -> Move:
        return _ANSWERS[pending.kind](pending)

    def reactions(self, battle: Battle, fighter: Fighter) -> Sequence[Option]:
        return edge.reactions(battle, fighter)

    def verdicts(self, rules: Rules) -> Sequence[Verdict]:
        outcomes = {effect: degree(rules, effect) for effect in (-6, -1, 0, 3, 6)}
        return [
            Verdict(f"{outcome.name}, Effect {signed(effect)}", outcome, effect)
            for effect, outcome in outcomes.items()
        ]

    def status(self, battle: Battle, fighter: Fighter) -> Status:
        return showing.status(battle, fighter)

    def actions_in_words(self, points: int) -> str:
        return _ACTIONS.get(points, "part of a turn")

    def range_in_words(self, rules: Rules, distance: float) -> str:
        return f"{band_at(rules, distance).name}, {distance:g}\N{NO-BREAK SPACE}m"

    def conditions(self, rules: Rules) -> Sequence[str]:
        return ["Suppressed", *HELPLESS[:2]]
