"""Steering, manoeuvres and ramming (OMNIROLE, 10.2.4, 10.2.14, 10.3.6, 10.4.5 and 13.9)."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import copysign

from rules.engine.checks import Check, Modifier, Result
from rules.engine.conflict import HEROES, Pending
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Number, Option
from rules.games.omnirole.craft import hits
from rules.games.omnirole.craft.craft import TOP_LEVEL, Craft, craft_of
from rules.games.omnirole.craft.kinds import Aircraft, Spacecraft, Vehicle
from rules.games.omnirole.craft.people import Deed, Hand, Move
from rules.games.omnirole.prices import half_up
from rules.games.omnirole.rolling import DISASTER, TARGET, throw

LEVELS = ("Stopped", "Slow", "Medium", "Fast", "Maximum")
COURSES = {"close": "Closing", "hold": "Holding the range", "open": "Drawing away"}
GROUNDS: dict[str, tuple[str, tuple[int, ...]]] = {
    "very-good": ("Very good: paved roads", (0, 0, 0, 0, 0)),
    "good": ("Good: tracks, firm plains", (0, 0, 0, 0, -25)),
    "bad": ("Bad: soft or stony", (0, 0, 0, -25, -50)),
    "very-bad": ("Very bad: mire, ice", (0, 0, -25, -50)),
    "almost-impassable": ("Almost impassable: dunes, deep mud", (0, -25, -50)),
}
"""The DM of the check that each speed level needs every turn. A level not listed is impossible."""

DARING = {20: 0, 50: 0, 100: -10, 200: -30, 300: -50, 400: -70, 500: -90}
"""The DM for using this percent of the manoeuvre capacity. The first needs no check."""

REGAIN_DM = -50
BRAKING_DM = -25
MOST_DAMAGE = 10**12

_STANCES = (
    Option("0", "Usual"),
    Option("25", "Smooth: +25 to its attacks and those on it"),
    *(Option(f"-{dm}", f"Evasive: −{dm} to its attacks and those on it") for dm in (10, 20, 30)),
)
_BURNS = (
    Option("close", "Burn towards them"),
    Option("open", "Burn away"),
    Option("hold", "Brake"),
    Option("coast", "Coast"),
)


def ground_of(craft: Craft) -> tuple[int, ...]:
    rolling = isinstance(craft.design, Vehicle) and not craft.design.hovers
    return GROUNDS[craft.battle.settings["ground"] if rolling else "very-good"][1]


def bearing(craft: Craft, quarry: str) -> int:
    """Which way along the line the quarry lies. From one spot, each side has its own way."""
    battle = craft.battle
    gap = battle.fighters.get(quarry, craft.fighter).position - craft.fighter.position
    return int(copysign(1, gap)) if gap else 1 if craft.fighter.side == HEROES else -1


def collision(points: int, speed: float, dice: Dice) -> int:
    """`speed` is in tens of km/h, or in space in km/s."""
    return min(half_up(points * speed**2 * dice.roll(4)), MOST_DAMAGE)


@dataclass(frozen=True)
class Helm:
    craft: Craft
    hand: Hand

    def moves(self) -> list[Move]:
        craft = self.craft
        if craft.state.astray:
            return [self._regain()]
        return [self._steer(), *([self._manoeuvre()] if craft.capacity else []), self._ram()]

    def _barred(self, key: str) -> str:
        if key in self.craft.state.did:
            return "That has been done this turn."
        stuck = not self.craft.thrust or self.craft.all_down("bridge")
        return "It does not answer the helm." if stuck and key != "regain" else ""

    def check(self, deed: Deed, why: str, dm: int) -> Check:
        return self.hand.check(deed, Modifier(why, dm), *self.craft.handling(self.hand.value))

    def _steer(self) -> Move:
        craft, state = self.craft, self.craft.state

        def fields(deed: Deed) -> Sequence[Field]:
            stance = Choice("stance", "Course", _STANCES, default=str(state.stance))
            if craft.medium == "space":
                return [Choice("course", "Drive", _BURNS, default="close"), stance]
            least = int(isinstance(craft.design, Aircraft) and not craft.design.hovers)
            most = min(state.level + 1, len(ground_of(craft)) - 1, TOP_LEVEL)
            least = least if craft.medium == "ground" else max(least, state.level - 1)
            levels = [Option(str(level), LEVELS[level]) for level in range(least, most + 1)]
            courses = [Option(*each) for each in COURSES.items()]
            return [
                Choice("course", "Heading", courses, default=state.course),
                Choice("level", "Speed", levels, default=str(max(min(state.level, most), least))),
                *([stance] if craft.medium == "sea" else []),
            ]

        def check(deed: Deed) -> Check | None:
            sudden = state.level - int(deed.values.get("level", state.level)) - 1
            return self.check(deed, "Hard braking", BRAKING_DM * sudden) if sudden > 0 else None

        def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
            state.did.append("steer")
            state.quarry, state.stance = deed.target.key, int(deed.values.get("stance", 0))
            if isinstance(craft.design, Spacecraft):
                _burn(craft, craft.design, deed.values["course"])
                return
            if result and not result.outcome.success and _accident(result, dice):
                crash(craft, dice)
                return
            state.course, state.level = deed.values["course"], int(deed.values["level"])
            way = f"{COURSES[state.course]}, {LEVELS[state.level]}".lower()
            deed.battle.tell(f"{craft.name}: {way}.")

        return Move(
            "steer",
            "Set course and speed",
            resolve,
            group="Helm",
            hint="Everything moves as the round ends",
            barred=self._barred("steer"),
            targets=[each for each in craft.battle.others(craft.fighter) if each.craft],
            fields=fields,
            check=check,
        )

    def _manoeuvre(self) -> Move:
        craft, safe = self.craft, min(DARING)

        def fields(deed: Deed) -> Sequence[Field]:
            options = [
                Option(str(percent), f"{percent}% of capacity: {_risk(percent)}")
                for percent in DARING
            ]
            return [Choice("daring", "Daring", options, default="50"), *self.hand.fields(deed)]

        def check(deed: Deed) -> Check | None:
            percent = int(deed.values["daring"])
            return None if percent == safe else self.check(deed, "Daring", DARING[percent])

        def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
            self.hand.settle(deed, result, dice)
            percent = int(deed.values["daring"])
            points = craft.capacity * percent / 100
            if result and not result.outcome.success:
                points = 1 if result.outcome == DISASTER else craft.capacity / percent
            craft.state.did.append("manoeuvre")
            craft.state.points = max(points, 1)
            deed.battle.tell(f"{craft.name} has {half_up(craft.state.points):,} manoeuvre points.")

        return Move(
            "manoeuvre",
            "Manoeuvre",
            resolve,
            group="Helm",
            hint="More points than a foe help attack and defence",
            barred=self._barred("manoeuvre"),
            fields=fields,
            check=check,
        )

    def _ram(self) -> Move:
        craft, space = self.craft, self.craft.medium == "space"

        def fields(deed: Deed) -> Sequence[Field]:
            own = abs(craft.state.velocity) * 10 if space else craft.kmh
            label = f"Closing speed in {'km/s' if space else 'km/h'}"
            speed = Number("speed", label, 1, 300_000, default=min(max(half_up(own), 1), 300_000))
            return [speed, *self.hand.fields(deed)]

        def check(deed: Deed) -> Check:
            if round(deed.battle.distance(craft.fighter, deed.target)):
                raise RuleError(f"Close with {deed.target.name} first.")
            return self.check(deed, "", 0)

        def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
            other = craft_of(deed.battle, deed.target)
            assert result
            assert other
            self.hand.settle(deed, result, dice)
            craft.state.did.append("ram")
            passive = other.state.astray or not other.thrust
            theirs = 90 if passive else throw(dice).value + other.hand("pilot").value
            if (lead := TARGET + result.margin - theirs) <= 0:
                deed.battle.tell(f"{other.name} swerves clear.")
                return
            speed = deed.values["speed"] / (1 if space else 10)
            own = half_up(collision(other.hull, speed, dice) * 0.9 ** (lead // 10))
            hits.ask(other, [hits.Blow("", collision(craft.hull, speed, dice))], "from ramming")
            hits.ask(craft, [hits.Blow("", own)], "from ramming")

        return Move(
            "ram",
            "Ram",
            resolve,
            group="Helm",
            hint="A duel of pilots, and ruinous for both",
            barred=self._barred("ram"),
            targets=[each.fighter for each in craft.foes()],
            fields=fields,
            check=check,
        )

    def _regain(self) -> Move:
        craft = self.craft

        def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
            self.hand.settle(deed, result, dice)
            craft.state.did.append("regain")
            if result and result.outcome.success:
                craft.state.astray = False
                deed.battle.tell(f"{craft.name} is under control again.")

        return Move(
            "regain",
            "Regain control",
            resolve,
            group="Helm",
            barred="The controls are dead."
            if craft.all_down("controls")
            else self._barred("regain"),
            fields=self.hand.fields,
            check=lambda deed: self.check(deed, "Out of control", REGAIN_DM),
        )

    def keep_control(self, pending: Pending) -> Move:
        def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
            self.hand.settle(deed, result, dice)
            if not result or result.outcome.success:
                return
            if self.craft.medium == "air":
                hits.lose_control(self.craft)
            elif _accident(result, dice):
                crash(self.craft, dice)

        return Move(
            hits.CONTROL,
            "Keep control",
            resolve,
            fields=self.hand.fields,
            check=lambda deed: self.check(deed, "The ground", pending.data["dm"]),
        )


def _risk(percent: int) -> str:
    if percent == min(DARING):
        return "no check"
    return f"check at −{-DARING[percent]}" if DARING[percent] else "a plain check"


def _accident(result: Result, dice: Dice) -> bool:
    return dice.roll(100) <= -result.margin


def crash(craft: Craft, dice: Dice) -> None:
    """An accident does half of what a collision would."""
    if points := collision(craft.hull, craft.kmh / 10, dice) // 2:
        hits.ask(craft, [hits.Blow("", points)], "from a crash")
    craft.state.level, craft.state.astray = 0, False


def _burn(craft: Craft, design: Spacecraft, course: str) -> None:
    state = craft.state
    # 100 seconds at 1 g add 1 km/s, which is a tenth of a unit each turn.
    most = design.acceleration * craft.thrust / 10
    change = {
        "close": most * bearing(craft, state.quarry),
        "open": -most * bearing(craft, state.quarry),
        "hold": max(-most, min(-state.velocity, most)),
        "coast": 0,
    }[course]
    state.velocity += change
    # The new speed is reached only as the turn ends, so half of the change is not yet travelled.
    craft.fighter.position -= change / 2
    craft.battle.tell(f"{craft.name} is making {abs(state.velocity) * 10:,.0f} km/s.")
