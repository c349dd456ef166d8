"""What the referee can do to a ship outright."""

from rules.engine import notation
from rules.engine.checks import Result
from rules.engine.dice import Dice
from rules.engine.fields import Choice, Field, Flag, Number, Option
from rules.games.classic.space import casualties, hits
from rules.games.classic.space.damage import DESTROYED, system_name
from rules.games.classic.space.ship import Deed, Move, Ship

GROUP = "Referee"
FLARE = "1d6*100"
RADS_STOPPED = 400
SYSTEMS = ("m-drive", "j-drive", "power-plant", "sensors", "bridge", "fuel", "hold")
_POINTS = ("hull", "structure", "armour")


def _harm(ship: Ship) -> Move:
    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        damage, internal = deed.values["damage"], deed.values["internal"]
        hits.strike(ship, hits.Blow(cause="a hazard", damage=[damage], internal=internal))

    fields = [
        Number("damage", "Damage", 1, hits.MOST_DAMAGE, default=4),
        Flag("internal", "Inside the armour and hull"),
    ]
    return Move(
        "harm",
        "Deal damage",
        resolve,
        group=GROUP,
        hint="A mine, a meteoroid, a bomb in the hold.",
        fields=lambda _: fields,
        any_time=True,
        referee=True,
    )


def _flare(ship: Ship) -> Move:
    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        aboard: list[casualties.Soul] = [*ship.battle.crew(ship.fighter), *ship.hands]
        rads = notation.roll(FLARE, dice) - RADS_STOPPED * bool(ship.armour)
        if rads > 0:
            casualties.afflict(ship, aboard, "rads", rads, "from a solar flare")
        else:
            ship.battle.tell(f"{ship.name}’s armour keeps out a solar flare.")

    hint = f"An hour of it: 1D6 × 100 rads to everyone aboard, less {RADS_STOPPED} behind armour."
    return Move(
        "flare", "Solar flare", resolve, group=GROUP, hint=hint, any_time=True, referee=True
    )


def _figures(ship: Ship) -> Move:
    state = ship.state

    def fields(deed: Deed) -> list[Field]:
        systems = [*SYSTEMS, *(mount.system for mount in ship.mounts)]
        options = [Option("", "None"), *(Option(each, system_name(each)) for each in systems)]
        return [
            *(
                Number(
                    part, part.title(), 0, getattr(ship.vessel, part), default=getattr(ship, part)
                )
                for part in _POINTS
            ),
            Number("speed", "Speed", 0, max(state.speed, 99), default=state.speed),
            Number("initiative", "Initiative", -9999, 9999, default=ship.initiative),
            Choice("system", "A system to set", options),
            Number("hits", "Its hits", 0, DESTROYED),
            *([Flag("back", "Back in the fight")] if state.fate else []),
        ]

    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        values = deed.values
        for part in _POINTS:
            setattr(state.damage, part, getattr(ship.vessel, part) - values[part])
        state.speed = values["speed"]
        state.fate = "" if values.get("back") else state.fate
        ship.fighter.initiative += values["initiative"] - ship.initiative
        if system := values["system"]:
            state.patched.pop(system, None)
            state.damage.hits.pop(system, None)
            state.damage.hits |= {system: values["hits"]} if values["hits"] else {}

    return Move(
        "figures",
        "Set the ship’s figures",
        resolve,
        group=GROUP,
        hint="Hull, Structure, armour, speed, initiative, or one system’s hits.",
        fields=fields,
        any_time=True,
        referee=True,
    )


def moves(ship: Ship) -> list[Move]:
    several = [hits.take_all(ship)] if len(hits.blows_on(ship)) > 1 else []
    return [*several, _harm(ship), _flare(ship), _figures(ship)]
