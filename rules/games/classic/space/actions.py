"""Every action in the rules, matched with the code that carries it out."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rules.engine.conflict import AnyConflict, Pending
from rules.games.classic.space import boarding, command, defences, gunnery, helm, signals, stations
from rules.games.classic.space.kinds import SpaceAction
from rules.games.classic.space.orders import Hand, Orders, Reactions, as_move
from rules.games.classic.space.ship import Fighter, Move, Ship

_ORDERS: dict[str, Orders] = {
    "adjust-speed": helm.adjust_speed,
    "atmospheric-entry": helm.enter_atmosphere,
    "attack": gunnery.attacks,
    "avoid-collision": helm.avoid_collision,
    "boarding-action": boarding.boarding_action,
    "break-off": command.break_off,
    "break-pursuit": helm.break_pursuit,
    "calculate-jump-plot": command.plot_jump,
    "change-positions": stations.change_positions,
    "coordinate-crew": command.coordinate,
    "dock": helm.dock,
    "electronic-warfare": signals.warfare,
    "evasive-manoeuvres": helm.evade,
    "increase-initiative": command.urge,
    "intercept-communications": signals.intercept,
    "line-up-the-shot": helm.line_up,
    "maintain-communications": signals.keep_in_touch,
    "miscellaneous": stations.miscellaneous,
    "orbital-insertion": helm.enter_orbit,
    "personal-action": stations.personal_action,
    "pursuit": helm.pursue,
    "ram": helm.ram,
    "range-check": helm.range_check,
    "reload": gunnery.reloading,
    "repair": stations.repair,
    "sensor-targeting": signals.targeting,
    "study-signals": command.study_signals,
}
_REACTIONS: dict[str, Reactions] = {
    "dodge": defences.dodge,
    "fire-sand": defences.fire_sand,
    "point-defence": defences.point_defence,
    "trigger-screens": defences.trigger_screens,
}
_JUDGE_FOR_THEMSELVES = ("attack", "repair", "fire-sand", "point-defence")
"""The computer, the drones and a small craft's pilot act away from the usual station."""

_GROUPS = (
    "Reactions",
    "Attacks",
    "Helm",
    "Command",
    "Navigation",
    "Sensors",
    "Repairs",
    "Boarding",
)


def _hands(ship: Ship, fighter: Fighter) -> Iterator[Hand]:
    for action in ship.rules.all(SpaceAction):
        hand = Hand(ship, fighter, action)
        if hand.at_station or action.slug in _JUDGE_FOR_THEMSELVES:
            yield hand


def reactions(ship: Ship, fighter: Fighter, key: str, pending: Pending) -> list[Move]:
    return [
        as_move(hand, replace(order, variant=key))
        for hand in _hands(ship, fighter)
        if hand.action.slug in _REACTIONS
        for order in _REACTIONS[hand.action.slug](hand, key, pending)
    ]


def moves(conflict: AnyConflict, ship: Ship, fighter: Fighter) -> list[Move]:
    known: dict[str, Orders] = {
        **_ORDERS,
        "act-hastily": partial(command.hasten, conflict),
        "delay": partial(command.delay, conflict),
    }
    made = [
        as_move(hand, order)
        for hand in _hands(ship, fighter)
        if hand.action.slug not in _REACTIONS and hand.action.takes != "opening"
        for order in known.get(hand.action.slug, stations.plain)(hand)
    ]
    for key, pending in ship.battle.pending.items():
        if pending.fighter == ship.key:
            made += reactions(ship, fighter, key, pending)
    places = {group: place for place, group in enumerate(_GROUPS)}
    return sorted(made, key=lambda move: (places.get(move.group, len(places)), bool(move.barred)))
