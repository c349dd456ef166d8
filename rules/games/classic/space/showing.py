"""How ships and their people look on the tracker."""

from rules.engine.conflict import Status
from rules.engine.fields import signed
from rules.engine.sheet import Fact
from rules.engine.wording import all_of, first_of
from rules.games.classic.combat import wounds
from rules.games.classic.sheet import PHYSICAL
from rules.games.classic.space import helm, missiles
from rules.games.classic.space.hits import stage_of
from rules.games.classic.space.ship import Battle, Fighter, Ship, ship_at, ship_of


def _words(ship: Ship) -> str:
    lost, whole = ship.state.damage, ship.vessel
    return first_of(
        {
            "Destroyed": not ship.structure,
            ship.state.fate: ship.state.fate,
            "Dead in space": not ship.felt.powered,
            "Nobody at the controls": not (ship.people or ship.hands),
            "Breaking apart": 2 * ship.structure <= whole.structure,
            "Hull breached": lost.structure or (whole.hull and not ship.hull),
            "Badly damaged": 2 * lost.hull >= whole.hull > 0,
            "Damaged": lost.hull or lost.armour or ship.felt.hits,
            "Sound": True,
        }
    )


def _facts(ship: Ship) -> list[Fact]:
    state, whole = ship.state, ship.vessel
    facts = {
        "Hull": f"{ship.hull}/{whole.hull}",
        "Structure": f"{ship.structure}/{whole.structure}",
        "Armour": f"{ship.armour}/{whole.armour}",
        "Thrust": f"{ship.thrust}/{whole.thrust}",
        "Reactions": ship.battle.round and str(ship.reactions_left),
        "Crew": state.hands.count and f"{len(ship.hands)}/{state.hands.count}",
        "Skill": state.hands.count and str(state.hands.skill),
        "Missiles": sum(ship.rounds("missile").values()),
        "Sand": sum(ship.rounds("sand").values()),
        "Captain’s points": state.turn.points,
        "Fuel kept": state.fuel < 100 and f"{state.fuel}%",
        "Cargo kept": state.cargo < 100 and f"{state.cargo}%",
        "Jump": state.plotted and "plotted",
        "Enemy signals": (state.insight and "understood") or (state.intercepted and "in hand"),
    }
    return [Fact(label, str(value)) for label, value in facts.items() if value]


def _marks(ship: Ship) -> list[str]:
    battle, state = ship.battle, ship.state
    with_others = {
        "Pursuing": helm.quarry(ship),
        "Docked with": ship_at(battle, state.docked),
        "Boarding": ship_at(battle, state.boarding),
    }
    own = {
        f"Speed {state.speed}": state.speed,
        f"Evading {signed(-state.evasion)}": state.evasion,
        f"Lined up {signed(state.turn.lined_up)}": state.turn.lined_up,
        "Hasty": state.turn.hasty,
        "Out of touch": state.cut_off,
        state.orbit: state.orbit,
    }
    return [
        *all_of(own),
        *(f"{verb} {other.name}" for verb, other in with_others.items() if other),
        *(f"Inbound: {missiles.in_words(ship.rules, flight)}" for flight in state.inbound),
        *(stage_of(ship.rules, system, count) for system, count in ship.felt.hits.items()),
    ]


def status(battle: Battle, fighter: Fighter) -> Status:
    rules, sheet, ship = battle.rules, fighter.sheet, ship_of(battle, fighter)
    if ship and fighter.craft:
        return Status(_words(ship), _facts(ship), _marks(ship) * ship.present, not ship.fighting)
    facts = [Fact(s[:3].upper(), f"{sheet.current(s)}/{sheet.scores[s]}") for s in PHYSICAL]
    facts += [Fact("Rads", f"{sheet.condition.rads:,}")] * bool(sheet.condition.rads)
    ashore = "Not aboard a ship" + ("" if battle.round else " yet: the referee adds theirs")
    words = wounds.state_of(rules, sheet) if ship else ashore
    out = wounds.down(rules, sheet) or (not ship.fighting if ship else bool(battle.round))
    return Status(words, facts, out=out)
