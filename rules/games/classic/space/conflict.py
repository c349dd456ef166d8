"""Space combat, as the tracker asks for it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from rules.engine import notation
from rules.engine.conflict import FOES, HEROES, Pending, Recruit, Status, Verdict, Zone
from rules.engine.conflict.ships import Aftermath, ShipConflict
from rules.engine.dice import Dice
from rules.engine.fields import Choice, Field, Flag, Option, Values, signed
from rules.engine.generators import entry_choice
from rules.engine.time import HOUR
from rules.games.classic.combat import wounds
from rules.games.classic.combat.conflict import PersonalCombat
from rules.games.classic.options import ClassicOptions
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import ClassicSheet
from rules.games.classic.shipyard.design import Design
from rules.games.classic.shipyard.kinds import CommonVessel
from rules.games.classic.skills.levels import level
from rules.games.classic.space import (
    actions,
    boarding,
    casualties,
    helm,
    hits,
    missiles,
    refereeing,
    showing,
    stations,
)
from rules.games.classic.space.damage import Damage
from rules.games.classic.space.kinds import (
    KINDS,
    Obstacle,
    SpaceAction,
    SpaceRange,
    Station,
    range_at,
)
from rules.games.classic.space.orders import MINOR, SIGNIFICANT, hands_for
from rules.games.classic.space.ship import (
    ROUND_SECONDS,
    Battle,
    Deed,
    Fighter,
    Move,
    Ship,
    ship_of,
    ships,
    vessel,
)
from rules.games.classic.space.state import Bearing, Hands, Turn

FORM = "space"
NO_CREW = "none"
AWARE = 12
EVERY_STATION = 9
"""The action points of a nameless crew, which its moves never spend."""

_CREWS = ("Green", "Trained", "Seasoned", "Veteran", "Elite")
_ACTIONS = {
    MINOR: "a minor action",
    SIGNIFICANT: "a significant action",
    MINOR + SIGNIFICANT: "a significant and a minor action",
    EVERY_STATION: "an action at each station",
}
_ANSWERS: dict[str, Callable[[Pending], Move]] = {
    hits.BLOW: hits.take,
    missiles.ARRIVAL: missiles.arrive,
    boarding.CROSSING: boarding.arrive,
    helm.RANGING: helm.choose_range,
    "wound": casualties.take,
    "rads": casualties.take,
}


def crew_field() -> Choice:
    crews = [Option(str(skill), f"{name}: skill {skill}") for skill, name in enumerate(_CREWS)]
    nobody = Option(NO_CREW, "None, or only people with sheets")
    return Choice("crew", "A ship’s crew", [*crews, nobody], default="1")


def _ranges(rules: Rules) -> list[SpaceRange]:
    return sorted(rules.all(SpaceRange), key=lambda band: band.step) or [range_at(rules, 0)]


def _roll_initiative(ship: Ship, dice: Dice) -> None:
    battle, rules = ship.battle, ship.rules
    rivals = [each.thrust for each in ship.others() if each.fighter.side != ship.fighter.side]
    aware = battle.settings["aware"] == ship.fighter.side and not battle.round
    faster = bool(rivals) and ship.thrust > max(rivals)
    ship.fighter.initiative = (AWARE if aware else notation.roll("2d6", dice)) + faster
    for captain in hands_for(ship, rules.get(SpaceAction, "plan-the-engagement")):
        trained = level(rules, captain.fighter.sheet, "tactics") is not None
        if ship.state.hands.skill if captain.nameless else trained:
            ship.state.tactics = captain.throw(Deed(battle, captain.fighter)).roll(dice).margin
            ship.tell(f"The captain’s tactics give {ship.name} {signed(ship.state.tactics)}.")
            break


class SpaceCombat(ShipConflict[ClassicOptions, ClassicSheet, Bearing]):
    form = FORM
    noun = "a space fight"
    kinds = KINDS
    state = Bearing
    unit = "range bands"
    round_seconds = ROUND_SECONDS

    def suits(self, rules: Rules) -> bool:
        return rules.options.has_science_fiction

    def foes(self, rules: Rules) -> Sequence[Option]:
        def option(entry: CommonVessel) -> Option:
            craft = vessel(rules, entry.design)
            armed = "armed" if craft.turrets or craft.bays else "unarmed"
            hint = f"{craft.tons:,} tons, {craft.thrust}-G, armour {craft.armour}, {armed}"
            group = "Small craft" if craft.small_craft else "Ships"
            return Option(entry.slug, entry.name, hint, group=group)

        return [option(entry) for entry in rules.all(CommonVessel)]

    def recruit(self, rules: Rules, foe: str, dice: Dice) -> Recruit[ClassicSheet, Bearing]:
        entry = rules.get(CommonVessel, foe)
        return Recruit(entry.name, state=Bearing(design=entry.design))

    def launch(
        self, rules: Rules, name: str, plan: Mapping[str, Any], damage: Mapping[str, Any]
    ) -> Recruit[ClassicSheet, Bearing]:
        # Working out the figures now refuses a plan that the tracker could never draw.
        design = vessel(rules, Design.model_validate(plan)).design
        return Recruit(name, state=Bearing(design=design, damage=Damage.model_validate(damage)))

    def joining(self, rules: Rules) -> Sequence[Field]:
        bands = [Option(each.slug, each.name) for each in _ranges(rules)]
        usual = range_at(rules, 3).slug
        return [crew_field(), Choice("range", "An enemy’s range", bands, default=usual)]

    def welcome(self, battle: Battle, fighter: Fighter, how: Values, dice: Dice) -> None:
        """Whoever has no ship boards one of their side, and a crewless one for choice."""
        if fighter.craft:
            ship = Ship(battle, fighter)
            if how.get("crew", NO_CREW) != NO_CREW:
                fighter.crewed = True
                ship.state.hands = Hands(count=ship.vessel.crew_size, skill=int(how["crew"]))
            if fighter.side == FOES:
                fighter.position = battle.rules.get(SpaceRange, how["range"]).step
        fleet = [each for each in ships(battle) if each.fighter.side == fighter.side]
        ashore = [each for each in battle.side(fighter.side) if not ship_of(battle, each)]
        for person in ashore if fleet else ():
            stations.embark(min(fleet, key=lambda each: each.fighter.crewed), person)
        if fighter.craft and battle.round:
            _roll_initiative(Ship(battle, fighter), dice)

    def post(self, battle: Battle, craft: Fighter, person: Fighter, posts: Sequence[str]) -> None:
        stations.embark(Ship(battle, craft), person, posts)

    def aftermath(self, battle: Battle, craft: Fighter) -> Aftermath:
        state = craft.state
        return Aftermath(
            state.damage.model_dump(),
            fuel_percent=100 - state.fuel,
            fuel_tons=round(state.leaked * ROUND_SECONDS / HOUR),
            cargo_percent=100 - state.cargo,
        )

    def settings(self, rules: Rules) -> Sequence[Field]:
        aware = [
            Option("both", "Both sides"),
            Option(HEROES, "Only the heroes"),
            Option(FOES, "Only their foes"),
        ]
        return [
            Choice("aware", "Who sees it coming", aware, default="both"),
            entry_choice("obstacle", "In the way", rules.all(Obstacle), "Open space"),
            Flag("dust", "Dust or a comet’s tail hampers sensors"),
            Flag("planet", "A planet is close"),
        ]

    def zones(self, rules: Rules, settings: Values) -> Sequence[Zone]:
        """Ranges are from the heroes' ship, which lies in the first."""
        return [Zone(f"{'' if r.step else 'Here or '}{r.name}", r.step) for r in _ranges(rules)]

    def stations(self, battle: Battle, craft: Fighter) -> Sequence[Option]:
        return [Option(each.slug, each.name) for each in stations.stations_of(Ship(battle, craft))]

    def begin(self, battle: Battle, dice: Dice) -> None:
        for ship in ships(battle):
            _roll_initiative(ship, dice)

    def initiative(self, battle: Battle, fighter: Fighter, dice: Dice) -> int:
        """A ship has rolled by now, and its people go by its count."""
        return fighter.initiative

    def precedence(self, battle: Battle, fighter: Fighter) -> tuple[int, ...]:
        """A ship's crew act together, those who help the gunners before the gunners."""
        if (ship := ship_of(battle, fighter)) is None:
            return (0,)
        station = battle.rules.find(Station, fighter.station)
        return ship.initiative, ship.thrust, -int(ship.key), -station.order if station else 0

    def begin_round(self, battle: Battle, dice: Dice) -> None:
        for ship in ships(battle):
            state = ship.state
            state.turn, state.urging = Turn(urged=state.urging), 0
            missiles.fly(ship)

    def begin_turn(self, battle: Battle, fighter: Fighter, dice: Dice) -> None:
        fighter.actions = EVERY_STATION if fighter.craft else MINOR + SIGNIFICANT
        if (ship := ship_of(battle, fighter)) and not ship.state.turn.begun:
            ship.state.turn.begun, ship.state.evasion, ship.state.jamming = True, 0, []

    def end_round(self, battle: Battle, dice: Dice) -> None:
        for ship in ships(battle):
            ship.state.leaked += ship.state.leak
            helm.end_round(ship, dice)

    def end(self, battle: Battle, dice: Dice) -> None:
        for ship in ships(battle):
            if ship.structure and any(ship.state.patched.values()):
                ship.tell(f"The battlefield repairs on {ship.name} give way.")

    def moves(self, battle: Battle, fighter: Fighter) -> Sequence[Move]:
        if (ship := ship_of(battle, fighter)) is None:
            return []
        able = ship.hands if fighter.craft else not wounds.down(battle.rules, fighter.sheet)
        own = actions.moves(self, ship, fighter) if able and ship.fighting else []
        return [*own, *refereeing.moves(ship)] if fighter.craft else own

    def answer(self, battle: Battle, pending: Pending) -> Move:
        return _ANSWERS[pending.kind](pending)

    def responses(self, battle: Battle, key: str) -> Sequence[tuple[Fighter, Move]]:
        pending = battle.pending[key]
        if not battle.fighters[pending.fighter].craft:
            return []
        ship = Ship(battle, battle.fighters[pending.fighter])
        able = [*ship.people, *([ship.fighter] if ship.hands else [])] if ship.fighting else []
        made = [(f, move) for f in able for move in actions.reactions(ship, f, key, pending)]
        if len(blows := hits.blows_on(ship)) > 1 and key == blows[0]:
            made.append((ship.fighter, hits.take_all(ship)))
        return made

    def verdicts(self, rules: Rules) -> Sequence[Verdict]:
        return PersonalCombat().verdicts(rules)

    def status(self, battle: Battle, fighter: Fighter) -> Status:
        return showing.status(battle, fighter)

    def actions_in_words(self, points: int) -> str:
        return _ACTIONS.get(points, "part of a turn")

    def range_in_words(self, rules: Rules, distance: float) -> str:
        return f"{range_at(rules, distance).name} range"
