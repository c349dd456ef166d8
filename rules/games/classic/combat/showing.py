"""How a fighter looks on the tracker."""

from rules.engine.conflict import Status
from rules.engine.entries import as_words
from rules.engine.fields import signed
from rules.engine.sheet import Fact
from rules.engine.wording import all_of
from rules.games.classic.combat import armour, heroics, wounds
from rules.games.classic.combat.kinds import Cover
from rules.games.classic.combat.poise import Battle, Fighter, is_out, machine
from rules.games.classic.gear.kinds import Vehicle
from rules.games.classic.sheet import PHYSICAL


def _craft(battle: Battle, craft: Fighter) -> Status:
    vehicle, state = machine(battle, craft), craft.state
    entry = vehicle.entry
    if isinstance(entry, Vehicle):
        parts = {"hull": entry.hull, "structure": entry.structure, "armour": entry.armour}
        facts = [Fact(as_words(p), f"{vehicle.left(p)}/{whole or 0}") for p, whole in parts.items()]
    else:
        facts = [Fact("Thresholds", f"{entry.light_damage}/{entry.critical_damage}")]
    facts.append(Fact("Speed", f"{vehicle.speed} km/h"))
    facts += [Fact("Hits", vehicle.damage)] if vehicle.damage else []
    marks = {
        f"Evading {signed(-state.evasion)}": state.evasion,
        f"Weaving {state.weaving}": state.weaving,
        "Stalled": state.stalled,
        "On fire": state.wear.fire,
        f"Advantage {state.advantage}": state.advantage is not None,
    }
    return Status(state.left or vehicle.state, facts, all_of(marks), is_out(battle, craft))


def status(battle: Battle, fighter: Fighter) -> Status:
    if fighter.craft:
        return _craft(battle, fighter)
    rules, sheet, state = battle.rules, fighter.sheet, fighter.state
    facts = [Fact(s[:3].upper(), f"{sheet.current(s)}/{sheet.scores[s]}") for s in PHYSICAL]
    facts.append(Fact("Armour", str(armour.protection(rules, sheet))))
    if fighter.player and rules.options.hero_points:
        facts.append(Fact("Hero points", str(heroics.points(rules, sheet))))
    marks = {
        state.stance.capitalize(): state.stance != "standing",
        rules.name(Cover, state.cover): True,
        "Mounted": state.mounted,
        "Aiming": state.aiming_at,
        "Grappling": state.grappling,
        "Disarmed": state.dropped,
        "Hasty": state.hasty,
        "Waiting": state.delayed,
        f"Reacted {signed(-state.reactions)}": state.reactions,
        "Fatigued": sheet.condition.fatigue,
        "On fire": sheet.condition.burning,
        "The bends": sheet.condition.bends,
        state.morale: True,
    }
    out = is_out(battle, fighter)
    return Status(
        state.left or wounds.state_of(rules, sheet), facts, [] if out else all_of(marks), out
    )
