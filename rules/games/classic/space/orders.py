"""How an action becomes a move: who may take it, what it costs, and the throw that it makes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace

from rules.engine.checks import Check, Modifier, Odds, Result, Subject, total_of
from rules.engine.conflict import Pending
from rules.engine.dice import Dice, Die
from rules.engine.fields import Field, Flag, Number, signed
from rules.engine.odds import dice_sum
from rules.engine.sheet import Fact
from rules.games.classic import tasks
from rules.games.classic.combat.rolls import checks
from rules.games.classic.rules import Rules
from rules.games.classic.skills.kinds import Skill
from rules.games.classic.skills.levels import UNTRAINED
from rules.games.classic.space.kinds import SpaceAction
from rules.games.classic.space.ship import Battle, Deed, Fighter, Move, Ship
from rules.games.classic.throws import OTHER_DM, Task, degree, effect_of, succeeded

MINOR, SIGNIFICANT = 1, 2
EXCEPTIONAL = 6
INSIGHT = 4
PILOT, SENSORS = "pilot", "sensors-operator"
_COSTS = {"minor": MINOR, "significant": SIGNIFICANT}
_SINGLY_MANNED = ("captain", "navigator", SENSORS, PILOT, "damage-control", "security-chief")


@dataclass(frozen=True)
class Opposed:
    """Both sides throw 2D6, the challenger first. A tie leaves things as they were."""

    rules: Rules
    modifiers: tuple[Modifier, ...]
    theirs: int
    throw: str = "2D6 against their 2D6"

    def effect(self, lead: int) -> int:
        return (lead + total_of(self.modifiers) - self.theirs) or -1

    def odds(self) -> Odds:
        # One throw less another falls exactly as 4D6 − 14 does.
        return Odds.of(dice_sum(4, 6), lambda four: degree(self.rules, self.effect(four - 14)))

    def roll(self, dice: Dice) -> Result:
        thrown = tuple(Die(6, dice.roll(6), kept=number < 2) for number in range(4))
        ours, theirs = (sum(die.face for die in pair) for pair in (thrown[:2], thrown[2:]))
        effect = self.effect(ours - theirs)
        total, outcome = ours + total_of(self.modifiers), degree(self.rules, effect)
        facts = (Fact("Effect", signed(effect)),)
        return Result(thrown, self.modifiers, total, outcome, effect, facts)


@dataclass(frozen=True)
class Hand:
    """Someone about to take an action. For a nameless crew, `fighter` is the ship itself."""

    ship: Ship
    fighter: Fighter
    action: SpaceAction

    @property
    def nameless(self) -> bool:
        return self.fighter.craft

    @property
    def at_station(self) -> bool:
        stations = self.action.stations
        return self.nameless or not stations or self.fighter.station in stations

    def subject(self, skill: str | None = None) -> Subject:
        rules, skill = self.ship.rules, skill or self.action.skill or ""
        if not self.nameless:
            return checks().subject(rules, self.fighter.sheet, f"skill:{skill}")
        level = Modifier(rules.name(Skill, skill), self.ship.state.hands.skill)
        return Subject("", "", (level,))

    def throw(
        self, deed: Deed, *extra: Modifier, skill: str | None = None, difficulty: str | None = None
    ) -> Task:
        values = deed.values
        aboard = [
            Modifier("Hasty", -self.ship.state.turn.hasty),
            Modifier("The captain’s orders", values.get("points", 0)),
            Modifier("Intercepted signals", INSIGHT * values.get("insight", False)),
        ]
        situation = {
            "difficulty": difficulty or self.action.difficulty,
            "characteristic": self.action.characteristic,
            "modifier": values.get("modifier", 0),
        }
        return tasks.check(self.ship.rules, self.subject(skill), situation, [*extra, *aboard])

    def against(self, deed: Deed, other: Ship, *extra: Modifier, theirs: int = 0) -> Opposed:
        """The same action's skill, against the best of those at its stations on another ship."""
        rivals = (
            total_of(tasks.sheet_modifiers(rival.subject(), self.action.characteristic))
            for rival in hands_for(other, self.action)
        )
        best = max(rivals, default=UNTRAINED) - other.state.turn.hasty
        ours = self.throw(deed, *extra, difficulty="average").modifiers
        return Opposed(self.ship.rules, ours, best + theirs)


def hands_for(ship: Ship, action: SpaceAction) -> list[Hand]:
    able = [*ship.people, *([ship.fighter] if ship.hands else [])]
    return [hand for each in able if (hand := Hand(ship, each, action)).at_station]


def bonus_of(result: Result | None) -> int:
    """The DM that most helping actions give: 1 for a success, and 2 for an exceptional one."""
    return succeeded(result) + (effect_of(result) >= EXCEPTIONAL)


def run_of(check: Task, result: Result | None, most: int, dice: Dice) -> int:
    """Go on throwing, each time at a further −1, until one fails. Gives the successes."""
    hits = 0
    while succeeded(result) and (hits := hits + 1) < most:
        result = replace(check, modifiers=(*check.modifiers, Modifier("", -hits))).roll(dice)
    return hits


def target_of(deed: Deed) -> Ship:
    return Ship(deed.battle, deed.target)


@dataclass(frozen=True)
class Order:
    """One way of taking an action. What it leaves out comes from the action's entry.

    `cost` is for an action whose entry does not settle it. An `automatic` one is the computer's.
    """

    resolve: Callable[[Deed, Result | None, Dice], None]
    _: KW_ONLY
    variant: str = ""
    label: str = ""
    hint: str = ""
    barred: str = ""
    targets: Sequence[Ship] | None = None
    fields: Sequence[Field] = ()
    check: Callable[[Deed], Check | None] | None = None
    cost: int | None = None
    automatic: bool = False
    any_time: bool = False


Orders = Callable[[Hand], Iterable[Order]]
Reactions = Callable[[Hand, str, Pending], Iterable[Order]]


def _obstacle(hand: Hand, cost: int) -> str:
    ship, action, done = hand.ship, hand.action, hand.ship.state.turn.done
    station = next(iter(action.stations), "")
    if action.takes == "reaction" and not ship.reactions_left:
        return "The ship has no reactions left this round."
    if station in (PILOT, SENSORS) and not ship.works("bridge"):
        return "The bridge is out of action."
    if hand.nameless and cost == SIGNIFICANT:
        if len(done) >= len(ship.hands) + ship.vessel.small_craft:
            return "Every hand has acted."
        if station in done and station in _SINGLY_MANNED:
            return "That station has acted."
    return ""


def _help_fields(ship: Ship, order: Order) -> Iterator[Field]:
    if (points := ship.state.turn.points) and not order.automatic:
        yield Number("points", f"The captain’s points, of {points}", 0, points)
    if ship.state.insight and not order.automatic:
        yield Flag("insight", f"Use the intercepted signals ({signed(INSIGHT)})")
    yield OTHER_DM


def as_move(hand: Hand, order: Order) -> Move:
    ship, action = hand.ship, hand.action
    cost = _COSTS.get(action.takes, 0) if order.cost is None else order.cost
    reaction = action.takes == "reaction"

    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        order.resolve(deed, result, dice)
        state = ship.state
        state.turn.points -= deed.values.get("points", 0)
        state.insight &= not deed.values.get("insight")
        state.turn.reactions += reaction
        if hand.nameless and cost == SIGNIFICANT:
            state.turn.done += [next(iter(action.stations), "")] * deed.values.get("mounts", 1)

    return Move(
        f"{action.slug}:{order.variant}" if order.variant else action.slug,
        order.label or action.name,
        resolve,
        group=action.group,
        hint=order.hint or action.description,
        cost=0 if hand.nameless else cost,
        barred=order.barred or _obstacle(hand, cost),
        targets=None if order.targets is None else [each.fighter for each in order.targets],
        fields=lambda _: [*order.fields, *(_help_fields(ship, order) if order.check else ())],
        check=order.check or (lambda _: None),
        any_time=reaction or order.any_time,
    )


def revise(battle: Battle, key: str, pending: Pending | None) -> None:
    """Put another in the place of something that waits, or strike it out."""
    if pending is None:
        del battle.pending[key]
    else:
        battle.pending[key] = pending
