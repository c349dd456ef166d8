"""A spell as a check: the caster's value, the choices of the ritual, and what is at stake."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from rules.engine.checks import Modifier, Odds, Result, Subject, nonzero
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Values
from rules.engine.sheet import Fact
from rules.engine.time import span
from rules.games.omnirole import situation as usual
from rules.games.omnirole.combat.damage import range_dm
from rules.games.omnirole.kinds import Attribute
from rules.games.omnirole.magic import arithmetic, grimoire
from rules.games.omnirole.magic.arithmetic import Stake
from rules.games.omnirole.magic.kinds import ManaLevel
from rules.games.omnirole.options import Rules
from rules.games.omnirole.prices import half_up
from rules.games.omnirole.rolling import DISASTER, FAILURE, SUCCESS, D100Check

EXPERIMENT = "experiment"
ASPECTS = ("range", "duration", "area", "effect")
UNSEEN = {"place": Modifier("Unseen place", -40), "guess": Modifier("Unseen target", -50)}
NO_MANA = "No magic works at this mana level."


@dataclass(frozen=True)
class MagicCheck(D100Check):
    """A total is a disaster only up to `disaster_at`, which thin mana lowers or removes."""

    stakes: str = ""
    disaster_at: int | None = 0
    points_percent: int = 0

    @property
    def throw(self) -> str:
        return f"{super().throw}, staking {self.stakes}"

    def odds(self) -> Odds:
        success = self._reaches(max(self.target, 1))
        spared = Fraction(1) if self.disaster_at is None else self._reaches(self.disaster_at + 1)
        chances = {DISASTER: 1 - spared, FAILURE: spared - success, SUCCESS: success}
        return Odds({outcome: chance for outcome, chance in chances.items() if chance})

    def roll(self, dice: Dice) -> Result:
        result = super().roll(dice)
        spared = self.disaster_at is None or result.total > self.disaster_at
        if result.outcome == DISASTER and spared:
            return replace(result, outcome=FAILURE)
        if points := arithmetic.magic_points(result.total, self.points_percent):
            return replace(result, facts=(*result.facts, Fact("Magic points", str(points))))
        return result


@dataclass(frozen=True)
class Effort:
    """What any working of magic asks of its caster, be it a spell or a sentence of words.

    `subject` has the modifiers of both checks, and `aim` those of the first alone.
    """

    subject: Subject
    aim: tuple[Modifier, ...]
    cost: int
    stake: Stake
    attribute: str
    mana: ManaLevel
    seconds: float | None
    dangerous: bool = False
    disasters: int = 1

    def check(self, rules: Rules, situation: Values, points_percent: int = 0) -> MagicCheck:
        plain = usual.check(rules, self.subject.plus(*self.aim), situation)
        stakes = self.stake.words(rules.name(Attribute, self.attribute))
        if self.seconds is not None:
            stakes += f" over {span(self.seconds)}" if self.seconds else " in an instant"
        return MagicCheck(
            **vars(plain),
            stakes=stakes,
            disaster_at=self.mana.disaster_at,
            points_percent=points_percent,
        )

    def second_check(self, rules: Rules, situation: Values) -> D100Check:
        return usual.check(rules, self.subject, {"modifier": situation.get("modifier", 0)})


def local_mana(rules: Rules, situation: Values) -> ManaLevel:
    mana = grimoire.mana(rules, situation.get("mana"))
    if mana.barren:
        raise RuleError(NO_MANA)
    return mana


def paced(situation: Values, seconds: int | None, step: int = -20) -> tuple[Modifier, int | None]:
    """The DM for hurrying or taking care, and the time that the ritual then takes."""
    tempo = int(situation.get("tempo") or 0)
    modifier = Modifier("Haste", step * -tempo) if tempo < 0 else Modifier("Care", 10 * tempo)
    return modifier, None if seconds is None else int(seconds * 2.0**tempo)


def staked(subject: Subject, situation: Values, cost: int) -> Stake:
    attribute = situation.get("sacrifice", "")
    points = situation.get("sacrificed", 0) if attribute else 0
    if points and points >= int(subject.facts[attribute]):
        raise RuleError("No attribute may be given up to below 1.")
    return Stake.of(cost, int(subject.facts["ed"]), situation.get("lifeforce", 0), points)


class Ritual:
    """One attempt at a spell, as the subject and the situation describe it."""

    def __init__(self, rules: Rules, subject: Subject, situation: Values) -> None:
        self.rules, self.facts, self.situation = rules, subject.facts, situation
        self.improvised = subject.key == EXPERIMENT
        key = situation.get("spell", "") if self.improvised else subject.key.partition(":")[2]
        self.formula = grimoire.formula_for(rules, key)
        self.spell = spell = self.formula.spell
        wants_reverse = situation.get("reverse") or self.facts.get("limit") == "reverse"
        self.reverse = spell.reverse if wants_reverse else None
        self.name = self.reverse.name if self.reverse else self.formula.name
        self.written = bool(situation.get("rune") or self.facts.get("limit") == "runes")
        self.metal = bool(situation.get("metal"))
        self.metres = arithmetic.TOUCH if self.metal and spell.metres else spell.metres
        self.distance: int = situation.get("distance", 0)
        self.invested = {a: n for a in ASPECTS if (n := situation.get(f"invest-{a}", 0))}
        self.effort = self._effort(subject)

    def _cost(self, mana: ManaLevel) -> int:
        spell, asked = self.spell, self.situation
        cost = asked.get("cost", 0) if spell.cost is None else spell.cost
        if self.reverse and self.reverse.cost is not None:
            cost = self.reverse.cost
        cost *= 1 + sum(self.invested.values())
        cost += int(self.facts["rune-cost"]) if self.written else 0
        # Runes and songs take voice and hands anyway, so those save nothing.
        free = not (spell.rune or self.written or self.formula.song)
        cost = arithmetic.ritual_cost(
            cost * (1 + self.metal),
            spoken=free and asked.get("spoken", False),
            gestured=free and asked.get("gestured", False),
            material=bool(spell.material and not spell.needs_material and asked.get("material")),
            percent=mana.cost_percent,
        )
        return max(cost, int(self.facts["ed"])) if spell.exhausting and cost else cost

    def _learning(self) -> Iterator[Modifier]:
        value = int(self.facts["value"])
        if self.improvised:
            share = min((self.spell.difficulty + 2) // 3, 3)
            wizardry = half_up(5 * int(self.facts["wizardry"]) / share)
            value += wizardry
            yield Modifier("Wizardry", wizardry)
        if self.written and int(self.facts["rune"]) < value:
            yield Modifier("The rune is less well known", int(self.facts["rune"]) - value)
            value = int(self.facts["rune"])
        together = self.situation.get("together", 1)
        yield Modifier(f"{together} spells at once", half_up(value / together) - value)

    def _aim(self) -> Iterator[Modifier]:
        touching = self.metres == arithmetic.TOUCH and self.distance <= 1
        if self.distance and self.metres and not (touching or self.formula.song):
            size = self.situation.get("size", 1)
            yield Modifier(f"{self.distance} m away", range_dm(self.distance / size))
        if unseen := UNSEEN.get(self.situation.get("unseen", "")):
            yield unseen

    def _effort(self, subject: Subject) -> Effort:
        spell, mana = self.spell, local_mana(self.rules, self.situation)
        if self.written and "rune" not in self.facts:
            raise RuleError(f"Writing {self.name} takes the rune of its area.")
        magery, least = int(self.facts["magery"]), spell.magery + mana.magery_shift
        if magery < least and not (self.rules.options.overreach and magery):
            raise RuleError(f"{self.name} takes magery {least} here.")
        seconds = int(self.facts["rune-seconds"]) if self.written else spell.seconds
        pace, seconds = paced(
            self.situation,
            seconds and seconds * (1 + self.improvised),
            -40 if spell.conjuration or spell.rune or self.written else -20,
        )
        cost = self._cost(mana)
        stake = staked(subject, self.situation, cost)
        if magery < least:
            stake = replace(stake, lifeforce=stake.lifeforce + stake.endurance)
        return Effort(
            subject.plus(*nonzero((*self._learning(), pace))),
            tuple(nonzero(self._aim())),
            cost,
            stake,
            self.situation.get("sacrifice", ""),
            mana,
            seconds,
            dangerous=mana.dangerous or self.improvised or bool(self.situation.get("unseen")),
            disasters=mana.disasters + self.improvised,
        )

    @property
    def earns_points(self) -> bool:
        return self.rules.options.magic_system == "standard" and not self.written

    @property
    def points_percent(self) -> int:
        totem = 1 + bool(self.situation.get("totem"))
        return self.effort.mana.points_percent * totem * self.earns_points

    @property
    def most_points(self) -> int:
        return arithmetic.most_points(int(self.facts["level"]), int(self.facts["wizardry"]))

    def check(self) -> MagicCheck:
        needed = arithmetic.doublings(self.metres, self.distance) - self.invested.get("range", 0)
        if needed > self.most_points * self.earns_points:
            raise RuleError(f"{self.name} cannot be stretched to {self.distance} m.")
        check = self.effort.check(self.rules, self.situation, self.points_percent)
        if needed > 0:
            return replace(check, stakes=f"{check.stakes}; the range will take {needed} MP")
        return check
