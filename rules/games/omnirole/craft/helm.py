"""Steering, manoeuvres and ramming (OMNIROLE, 10.2.4, 10.2.14, 10.3.6, 10.4.5 and 13.9)."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import copysign

from rules.engine.checks import Check, Modifier, Result
from rules.engine.conflict import HEROES
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Number, Option
from rules.games.omnirole.craft import hits
from rules.games.omnirole.craft.craft import KMH_PER_KNOT, TOP_LEVEL, Craft, target_of
from rules.games.omnirole.craft.kinds import Aircraft, Spacecraft, Vehicle
from rules.games.omnirole.craft.people import Deed, Hand, Move
from rules.games.omnirole.craft.protection_fields import through_field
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

_STANCES = (
    Option("0", "Usual"),
    Option("25", "Smooth: +25 to its attacks and those on it"),
    *(Option(f"-{dm}", f"Evasive: −{dm} to its attacks and those on it") for dm in (10, 20, 30)),
)
_BURNS = (
    Option("close", "Burn towards them"),
    Option("open", "Burn away"),
    Option("match", "Match their speed"),
    Option("hold", "Brake"),
    Option("coast", "Coast"),
)


def ground_of(craft: Craft) -> tuple[int, ...]:
    rolling = isinstance(craft.design, Vehicle) and not craft.design.hovers
    return GROUNDS[craft.battle.settings["ground"] if rolling else "very-good"][1]


def ground_dm(craft: Craft) -> int:
    ground = ground_of(craft)
    return ground[min(craft.state.level, len(ground) - 1)]


def bearing(craft: Craft, quarry: str) -> int:
    """Which way along the line the quarry lies. From one spot, each side has its own way."""
    battle = craft.battle
    gap = battle.fighters.get(quarry, craft.fighter).position - craft.fighter.position
    return int(copysign(1, gap)) if gap else 1 if craft.fighter.side == HEROES else -1


def closing_speed(craft: Craft, other: Craft) -> float:
    """In km/h, or in space in km/s. It is negative while they draw apart."""
    if craft.medium == "space":
        speed = 10 * (craft.state.velocity - other.state.velocity)
        apart = round(craft.battle.distance(craft.fighter, other.fighter))
        return speed * bearing(craft, other.fighter.key) if apart else abs(speed)
    return craft.kmh + other.kmh * {"close": 1, "hold": 0, "open": -1}[other.state.course]


def _can_reach(craft: Craft, other: Craft) -> bool:
    """Spacecraft never come to rest on one spot, so it is enough that they meet in this turn."""
    gap = craft.battle.distance(craft.fighter, other.fighter)
    boost = (craft.state.boost - other.state.boost) * bearing(craft, other.fighter.key)
    flown = closing_speed(craft, other) / 10 - boost / 2 if craft.medium == "space" else 0
    return not round(gap) or gap <= flown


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
        craft = self.craft
        unsteered = craft.medium in ("ground", "air") and craft.all_down("controls")
        stuck = not craft.thrust or craft.all_down("bridge") or unsteered
        return "It does not answer the helm." if stuck and key != "regain" else ""

    def check(self, deed: Deed, why: str, dm: int) -> Check:
        """Bad ground hinders every check at the wheel."""
        ground = Modifier("The ground", ground_dm(self.craft))
        handling = self.craft.handling(self.hand.value)
        return self.hand.check(deed, Modifier(why, dm), ground, *handling)

    def _steer(self) -> Move:
        craft, state = self.craft, self.craft.state

        def fields(deed: Deed) -> Sequence[Field]:
            stance = Choice("stance", "Steering", _STANCES, default=str(state.stance))
            if craft.medium == "space":
                return [Choice("course", "Drive", _BURNS, default="close"), stance]
            least = int(isinstance(craft.design, Aircraft) and not craft.design.hovers)
            most = min(state.level + 1, len(ground_of(craft)) - 1, TOP_LEVEL)
            least = least if craft.medium == "ground" else max(least, state.level - 1)
            levels = [Option(str(n), _level_in_words(craft, n)) for n in range(least, most + 1)]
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
            if result and not result.outcome.success and _accident(craft, result, dice):
                return
            state.course, state.level = deed.values["course"], int(deed.values["level"])
            deed.battle.tell(f"{craft.name} is {way_in_words(craft).lower()}.")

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
            deed.battle.tell(f"Manoeuvre points of {craft.name}: {half_up(craft.state.points):,}.")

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
            own = closing_speed(craft, target_of(deed))
            label = f"Closing speed in {'km/s' if space else 'km/h'}"
            speed = Number("speed", label, 1, 300_000, default=min(max(half_up(own), 1), 300_000))
            return [speed, *self.hand.fields(deed)]

        def check(deed: Deed) -> Check:
            if not _can_reach(craft, target_of(deed)):
                raise RuleError(f"Close with {deed.target.name} first.")
            return self.check(deed, "", 0)

        def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
            assert result
            other = target_of(deed)
            self.hand.settle(deed, result, dice)
            craft.state.did.append("ram")
            passive = other.state.astray or not other.thrust
            theirs = 90 if passive else throw(dice).value + other.hand("pilot").value
            if (lead := TARGET + result.margin - theirs) <= 0:
                deed.battle.tell(f"{craft.name} fails to ram {other.name}.")
                return
            speed = deed.values["speed"] / (1 if space else 10)
            own = half_up(hits.collision(other.hull, speed, dice) * 0.9 ** (lead // 10))
            for each, points in ((other, hits.collision(craft.hull, speed, dice)), (craft, own)):
                if past := through_field(each, points, 1, dice):
                    hits.ask(each, [hits.Blow("", past)], "from ramming")

        far = not any(_can_reach(craft, foe) for foe in craft.foes())
        return Move(
            "ram",
            "Ram",
            resolve,
            group="Helm",
            hint="A duel of pilots, and ruinous for both",
            barred=self._barred("ram") or "No foe is close enough." * far,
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
            hint=f"At −{-REGAIN_DM}. Until then it "
            + ("falls each round" if craft.medium == "air" else "may crash"),
            barred="The controls are dead."
            if craft.all_down("controls")
            else self._barred("regain"),
            fields=self.hand.fields,
            check=lambda deed: self.check(deed, "Out of control", REGAIN_DM),
        )

    def keep_control(self) -> Move:
        def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
            self.hand.settle(deed, result, dice)
            if not result or result.outcome.success:
                return
            if self.craft.medium == "air":
                hits.lose_control(self.craft)
            else:
                _accident(self.craft, result, dice)

        return Move(
            hits.CONTROL,
            "Keep control",
            resolve,
            fields=self.hand.fields,
            check=lambda deed: self.check(deed, "", 0),
        )


def _risk(percent: int) -> str:
    if percent == min(DARING):
        return "no check"
    return f"check at −{-DARING[percent]}" if DARING[percent] else "a plain check"


def _accident(craft: Craft, result: Result, dice: Dice) -> bool:
    if happens := dice.roll(100) <= -result.margin:
        hits.crash(craft, craft.kmh, dice, disaster=result.outcome == DISASTER)
    return happens


def _speed_in_words(craft: Craft, kmh: float) -> str:
    return f"{kmh / KMH_PER_KNOT:,.0f} knots" if craft.medium == "sea" else f"{kmh:,.0f} km/h"


def _level_in_words(craft: Craft, level: int) -> str:
    speed = _speed_in_words(craft, craft.top_kmh * level / TOP_LEVEL)
    return f"{LEVELS[level]}: {speed}" if level else LEVELS[level]


def way_in_words(craft: Craft) -> str:
    state = craft.state
    if craft.medium != "space":
        speed = _speed_in_words(craft, craft.kmh)
        return f"{COURSES[state.course]} at {speed}" if craft.kmh else "Stopped"
    if not (speed := f"{abs(state.velocity) * 10:,.0f}").strip("0"):
        return "At rest"
    towards = state.velocity * bearing(craft, state.quarry) > 0
    return f"{COURSES['close' if towards else 'open']} at {speed} km/s"


def _burn(craft: Craft, design: Spacecraft, course: str) -> None:
    state = craft.state
    # 100 seconds at 1 g add 1 km/s, which is a tenth of a unit each turn.
    most = design.acceleration * craft.thrust / 10
    wanted = {
        "close": most * bearing(craft, state.quarry),
        "open": -most * bearing(craft, state.quarry),
        "match": craft.battle.fighters[state.quarry].state.velocity - state.velocity,
        "hold": -state.velocity,
        "coast": 0,
    }[course]
    state.boost = max(-most, min(wanted, most))
    state.velocity += state.boost
    craft.battle.tell(f"{craft.name} is {way_in_words(craft).lower()}.")
