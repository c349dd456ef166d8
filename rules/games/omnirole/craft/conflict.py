"""Vehicle, air, naval and space combat, as the tracker asks for them."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from rules.engine import notation
from rules.engine.conflict import Pending, Recruit, Status, Zone
from rules.engine.dice import Dice
from rules.engine.fields import Choice, Field, Flag, Number, Option, Values, signed
from rules.engine.sheet import Fact
from rules.games.omnirole.craft import figures, helm, hits, people, repairs, upkeep
from rules.games.omnirole.craft.craft import Craft, all_craft, craft_of, distance_in_words
from rules.games.omnirole.craft.engagement import Engagement, entry_of, name_of
from rules.games.omnirole.craft.gunnery import Gun
from rules.games.omnirole.craft.kinds import Aircraft, Design, Ship, Spacecraft, Vehicle
from rules.games.omnirole.craft.people import Battle, Fighter, Move
from rules.games.omnirole.craft.state import CraftState
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.options import Rules
from rules.games.omnirole.sheet import OmniSheet

EVERY_POST = 9
"""The action points of a nameless crew, which its moves never spend."""

_OPTIONAL = "Optional rules"
_HELM = {"ground": "Driver", "air": "Pilot", "sea": "Helm", "space": "Pilot"}
_WEAR = ("Sound", "Scarred", "Damaged", "Badly damaged", "Barely holding together")


def summary(design: Design) -> str:
    arms = ", ".join(each.name for each in design.weapons) or "unarmed"
    hull = figures.points_of(design, design.volume)
    return f"{hull:,} HP, protection {design.protection}; {arms}"


class CraftCombat(Engagement):
    state = CraftState
    designs: ClassVar[tuple[type[Design], ...]]
    apart: ClassVar[int]
    """How far from each other the sides start."""

    def foes(self, rules: Rules) -> Sequence[Option]:
        return [
            Option(name_of(each), each.name, summary(each), group=kind.plural)
            for kind in self.designs
            for each in rules.all(kind)
        ]

    def recruit(self, rules: Rules, foe: str, dice: Dice) -> Recruit[OmniSheet, Any]:
        entry = entry_of(rules, foe)
        assert entry
        return Recruit(entry.name, state=CraftState(entry=foe))

    def welcome(self, battle: Battle, fighter: Fighter, how: Values, dice: Dice) -> None:
        """Whoever has no craft boards the first of their side, at the post that suits them."""
        if fighter.craft:
            fighter.crewed = True
            fighter.state.height = battle.settings.get("height", 0)
        craft = next((c for c in all_craft(battle) if c.fighter.side == fighter.side), None)
        waiting = [p for p in battle.side(fighter.side) if not (p.craft or p.aboard)]
        if craft is None:
            return
        for post in self.stations(battle, craft.fighter)[:-1]:
            if waiting and not people.at_post(battle, craft.fighter, post.value):
                best = max(waiting, key=lambda person: craft.hand(post.value, person).value)
                best.aboard, best.station = craft.fighter.key, post.value
                waiting.remove(best)
        for person in waiting:
            person.aboard, person.station = craft.fighter.key, "passenger"

    def settings(self, rules: Rules) -> Sequence[Field]:
        return [
            Flag("holed", "Hull damage lowers protection", group=_OPTIONAL),
            Flag("transfer", "Excess damage passes to another system", group=_OPTIONAL),
            Flag("explosions", "Destroyed systems may explode", group=_OPTIONAL),
        ]

    def zones(self, rules: Rules, settings: Values) -> Sequence[Zone]:
        return [
            Zone("This side", 0),
            Zone("Midway", self.apart // 2),
            Zone("The far side", self.apart),
        ]

    def stations(self, battle: Battle, craft: Fighter) -> Sequence[Option]:
        if (whole := craft_of(battle, craft)) is None:
            return []
        posts = [Option("pilot", _HELM[whole.medium])]
        posts += [Option("gunner", "Gunner")] * bool(whole.design.weapons)
        if whole.medium in ("sea", "space"):
            posts += [Option("commander", "Commander"), Option("engineer", "Engineer")]
        return [*posts, Option("passenger", "Passenger")]

    def roll_initiative(self, battle: Battle, craft: Fighter, dice: Dice) -> int:
        if (whole := craft_of(battle, craft)) is None:
            return 0
        if not isinstance(whole.design, Vehicle | Aircraft):
            return dice.roll(100) + whole.hand("commander").value
        pilot = people.at_post(battle, craft, "pilot")
        quick = Figures(battle.rules, pilot.sheet).score("reaction") if pilot else None
        return notation.roll("2d10", dice) + (whole.design.reaction if quick is None else quick)

    def begin_turn(self, battle: Battle, fighter: Fighter, dice: Dice) -> None:
        """A manoeuvre holds until the craft's next turn, so that slower foes face it too."""
        fighter.actions = EVERY_POST if fighter.craft else 1
        if (craft := craft_of(battle, fighter)) and "begun" not in craft.state.did:
            craft.state.did.append("begun")
            craft.state.points = 1 if craft.state.astray else None

    def end_round(self, battle: Battle, dice: Dice) -> None:
        """Pursuers move last, or they would stop where their quarry no longer is."""
        for craft in sorted(all_craft(battle), key=lambda each: each.state.course == "close"):
            upkeep.end_round(craft, self.round_seconds, dice)

    def end(self, battle: Battle, dice: Dice) -> None:
        for each in battle.fighters.values():
            if fallen := sum(harm.crew_lost for harm in each.state.systems.values()):
                battle.tell(f"{each.name}: {people.losses_in_words(fallen, dice)}.")

    def moves(self, battle: Battle, fighter: Fighter) -> Sequence[Move]:
        craft = craft_of(battle, fighter)
        own = [*_duties(craft, fighter)] if craft and not craft.state.fate else []
        return own if fighter.craft else [*own, people.take_post(battle, fighter, self.stations)]

    def answer(self, battle: Battle, pending: Pending) -> Move:
        if pending.kind in (people.WOUND, people.CASUALTY):
            return people.answer(pending)
        fighter = battle.fighters[pending.fighter]
        if (craft := craft_of(battle, fighter)) is None:
            return Move(pending.kind, "Let it pass", lambda *_: None)
        if pending.kind == hits.CONTROL:
            return helm.Helm(craft, craft.hand("pilot", fighter)).keep_control()
        return hits.take(craft, pending)

    def actions_in_words(self, points: int) -> str:
        return (
            "an action at each post" if points == EVERY_POST else super().actions_in_words(points)
        )

    def status(self, battle: Battle, fighter: Fighter) -> Status:
        if not fighter.craft:
            return people.status(battle, fighter)
        if (craft := craft_of(battle, fighter)) is None:
            return Status("No longer in the rules", out=True)
        state = craft.state
        wear = bool(state.hull_lost) + sum(state.hull_lost * n >= craft.hull for n in (4, 2, 1))
        marks = [] if state.fate else list(_marks(craft))
        facts = [*self.nearest_foe(battle, fighter), *_facts(craft)]
        return Status(state.fate or _WEAR[wear], facts, marks, out=bool(state.fate))


def _duties(craft: Craft, actor: Fighter) -> Iterator[Move]:
    """The nameless crew works every post that no person holds, and any gun not yet fired.

    A commander gives that crew its orders.
    """
    if actor.station == "commander":
        actor = craft.fighter

    def holds(station: str) -> bool:
        if actor.craft:
            return people.at_post(craft.battle, actor, station) is None
        return actor.station == station

    for part in craft.parts.values():
        if mount := part.mount:
            flown = holds("pilot") and mount.mounting == "fixed"
            if actor.craft or holds("gunner") or flown:
                yield Gun(craft, part, mount, craft.hand("gunner", actor)).move()
    if holds("pilot"):
        yield from helm.Helm(craft, craft.hand("pilot", actor)).moves()
    if holds("engineer") and craft.medium in ("sea", "space"):
        yield repairs.repair(craft, craft.hand("engineer", actor))


def _facts(craft: Craft) -> Iterator[Fact]:
    state = craft.state
    yield Fact("HP", f"{craft.hull - state.hull_lost:,}/{craft.hull:,}".replace("-", "−"))
    yield Fact("Protection", str(craft.protection(hits.HULL)))
    yield Fact("Defence", signed(craft.defence))
    if craft.absorption:
        yield Fact("Field burden", f"{state.burden:,}/{craft.absorption:,}")
    if craft.capacity:
        yield Fact("Manoeuvre points", f"{max(state.points or craft.capacity / 5, 1):,.0f}")
    if craft.medium == "air" and not state.fate:
        yield Fact("Height", f"{state.height:,} metres")
    if state.flooded:
        yield Fact("Flooded", f"{100 * state.flooded // craft.hull}%")
    if fallen := sum(harm.crew_lost for harm in state.systems.values()):
        yield Fact("Crew lost", f"{fallen:,}")
    for part in craft.parts.values():
        lost = 0 if craft.harm(part).destroyed else craft.harm(part).lost
        if lost and part.role in hits.STORES:
            if spoilt := 10 * craft.fifths(part):
                yield Fact(part.name, f"{100 - spoilt}% left")
        elif lost:
            yield Fact(part.name, f"{part.points - lost:,}/{part.points:,}".replace("-", "−"))


def _marks(craft: Craft) -> Iterator[str]:
    state = craft.state
    yield helm.way_in_words(craft)
    if craft.stance:
        yield "Smooth course" if craft.stance > 0 else "Evading"
    if state.astray:
        yield "Out of control"
    if state.leaks:
        yield "Leaking" if state.leaks == 1 else f"{state.leaks} leaks"
    if state.repair:
        yield "Under repair"
    if isinstance(craft.design, Spacecraft) and craft.design.absorption and not craft.absorption:
        yield "Field down"
    for part in filter(craft.down, craft.parts.values()):
        yield f"{part.name} {'destroyed' if craft.harm(part).destroyed else 'out'}"


class VehicleCombat(CraftCombat):
    form = "vehicles"
    noun = "a vehicle fight"
    unit = "metres"
    round_seconds = 2
    designs: ClassVar[tuple[type[Design], ...]] = (Vehicle, Aircraft)
    apart = 100

    def settings(self, rules: Rules) -> Sequence[Field]:
        grounds = [Option(slug, label) for slug, (label, _) in helm.GROUNDS.items()]
        risk = "Percent a turn: 20 in the open, up to 99 at speed among obstacles."
        return [
            Choice("ground", "Ground", grounds, default="very-good"),
            Number("accident", "Risk when out of control", 0, 100, default=20, help=risk),
            Number("height", "Aircraft join at, in metres", 1, 50_000, default=300),
            *super().settings(rules),
        ]


class AirCombat(VehicleCombat):
    form = "air"
    noun = "an air fight"
    designs = (Aircraft, Vehicle)
    apart = 400


class NavalCombat(CraftCombat):
    form = "naval"
    noun = "a sea fight"
    unit = "hundreds of metres"
    round_seconds = 100
    designs = (Ship,)
    apart = 20

    def settings(self, rules: Rules) -> Sequence[Field]:
        wind = Number("wind", "Wind force", 0, 12, default=3, help="From 6 it spoils the aim.")
        return [wind, *super().settings(rules)]

    def range_in_words(self, rules: Rules, distance: float) -> str:
        return distance_in_words("sea", distance) if round(distance) else "alongside"


class SpaceCombat(CraftCombat):
    form = "space"
    noun = "a space fight"
    unit = "thousands of kilometres"
    round_seconds = 100
    designs = (Spacecraft,)
    apart = 100

    def settings(self, rules: Rules) -> Sequence[Field]:
        simple = Flag("simple", "Simplified damage: hull points only", group=_OPTIONAL)
        weakened = Flag("weakened", "A burdened field is easier to pierce", group=_OPTIONAL)
        return [simple, weakened, *super().settings(rules)]

    def range_in_words(self, rules: Rules, distance: float) -> str:
        return distance_in_words("space", distance) if round(distance) else "alongside"
