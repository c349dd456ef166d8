"""The three throws that decide what a hireling does: hiring, loyalty and morale."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from rules.engine.checks import Modifier, Odds, Outcome, Result, total_of
from rules.engine.dice import Dice, Die
from rules.engine.entries import band_for, slugify
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Flag, Option, Values, signed
from rules.engine.hirelings import Service, Trial, Verdict
from rules.engine.odds import dice_sum
from rules.engine.sheet import Fact
from rules.games.classic.combat.kinds import MoraleTable, Resolve
from rules.games.classic.company.kinds import HirelingTable, Response
from rules.games.classic.options import ClassicOptions
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import ClassicSheet
from rules.games.classic.skills.kinds import Skill
from rules.games.classic.skills.levels import level, skill_modifiers
from rules.games.classic.throws import OTHER_DM, TARGET

ClassicService = Service[ClassicSheet]
ClassicTrial = Trial[ClassicOptions, ClassicSheet]

HIRING_SKILLS = ("liaison", "streetwise", "carousing")
HOLDS_GROUND_FROM = 9
OFFER = {
    "dangerous": Modifier("Dangerous work", -1),
    "bonus": Modifier("A month's pay as a bonus", 1),
    "slandered": Modifier("Slandered here within the month", -1),
}
LOSSES = {"routed": Modifier("First casualty and half the side, in one round", -2)}


@dataclass(frozen=True)
class TableThrow:
    """2D6 read on a table: by its Effect when there is a `target`, and otherwise by its total."""

    modifiers: tuple[Modifier, ...]
    read: Callable[[int], Outcome]
    target: int | None = TARGET

    @property
    def throw(self) -> str:
        return f"2D6 against {self.target}+" if self.target else "2D6"

    def _margin(self, natural: int) -> int:
        return natural + total_of(self.modifiers) - (self.target or 0)

    def odds(self) -> Odds:
        return Odds.of(dice_sum(2, 6), lambda natural: self.read(self._margin(natural)))

    def roll(self, dice: Dice) -> Result:
        rolled = (Die(6, dice.roll(6)), Die(6, dice.roll(6)))
        natural = sum(die.face for die in rolled)
        margin, total = self._margin(natural), natural + total_of(self.modifiers)
        facts = (Fact("Effect", signed(margin)),) if self.target else ()
        return Result(rolled, self.modifiers, total, self.read(margin), margin, facts)


def leadership(rules: Rules, employer: ClassicSheet | None) -> int:
    return max(level(rules, employer, "leadership") or 0, 0) if employer else 0


def morale_dm(rules: Rules, service: ClassicService) -> int:
    led = leadership(rules, service.employer) if service.retained else 0
    return led + service.morale + service.devoted


def _employer(service: ClassicService) -> ClassicSheet:
    if service.employer is None:
        raise RuleError("Their employer has left the table. The referee can name another.")
    return service.employer


def _flags(modifiers: dict[str, Modifier]) -> list[Field]:
    return [Flag(name, f"{m.origin} ({signed(m.value)})") for name, m in modifiers.items()]


def _added(situation: Values, flagged: dict[str, Modifier]) -> list[Modifier]:
    other = [Modifier(OTHER_DM.label, situation["modifier"])] if situation["modifier"] else []
    return [modifier for name, modifier in flagged.items() if situation[name]] + other


def _response(rules: Rules, table: str, effect: int) -> Response:
    return band_for(rules.get(HirelingTable, table).responses, effect)


def _throw(rules: Rules, table: str, modifiers: Iterable[Modifier]) -> TableThrow:
    def read(effect: int) -> Outcome:
        response = _response(rules, table, effect)
        return Outcome(slugify(response.name), response.name, response.low >= 0)

    return TableThrow(tuple(modifiers), read)


def _verdict(row: Response) -> Verdict:
    return Verdict(row.text, row.standing, row.morale, row.devoted, row.hostile)


class Negotiation(ClassicTrial):
    slug = "hiring"
    title = "Hiring"
    table = "hiring-reactions"

    def applies(self, service: ClassicService) -> bool:
        return service.standing == "offered"

    def situation(self, rules: Rules) -> Sequence[Field]:
        skills = [Option(slug, rules.name(Skill, slug)) for slug in HIRING_SKILLS]
        return [Choice.among("skill", "Skill", skills), OTHER_DM, *_flags(OFFER)]

    def check(self, rules: Rules, service: ClassicService, situation: Values) -> TableThrow:
        skill = skill_modifiers(rules, _employer(service), situation["skill"])
        return _throw(rules, self.table, [*skill, *_added(situation, OFFER)])

    def verdict(self, rules: Rules, situation: Values, result: Result) -> Verdict:
        verdict = _verdict(_response(rules, self.table, result.margin))
        promised = situation["bonus"] and verdict.standing == "serving"
        return replace(verdict, bonus_months=int(promised))


class Loyalty(ClassicTrial):
    slug = "loyalty"
    title = "Loyalty"
    table = "retainer-loyalty"

    def applies(self, service: ClassicService) -> bool:
        return service.retained and service.standing == "serving"

    def situation(self, rules: Rules) -> Sequence[Field]:
        return [OTHER_DM]

    def check(self, rules: Rules, service: ClassicService, situation: Values) -> TableThrow:
        modifiers = [
            Modifier(rules.name(Skill, "leadership"), leadership(rules, _employer(service))),
            Modifier("Morale", morale_dm(rules, service)),
        ]
        return _throw(rules, self.table, [*modifiers, *_added(situation, {})])

    def verdict(self, rules: Rules, situation: Values, result: Result) -> Verdict:
        return _verdict(_response(rules, self.table, result.margin))


class Morale(ClassicTrial):
    slug = "morale"
    title = "Morale"
    referee_only = True

    def applies(self, service: ClassicService) -> bool:
        return service.standing == "serving"

    def situation(self, rules: Rules) -> Sequence[Field]:
        return [OTHER_DM, *_flags(LOSSES)]

    def check(self, rules: Rules, service: ClassicService, situation: Values) -> TableThrow:
        def read(total: int) -> Outcome:
            row = _resolve(rules, total)
            return Outcome(slugify(row.name), row.name, row.low >= HOLDS_GROUND_FROM)

        modifiers = (Modifier("Morale", morale_dm(rules, service)), *_added(situation, LOSSES))
        return TableThrow(modifiers, read, target=None)

    def verdict(self, rules: Rules, situation: Values, result: Result) -> Verdict:
        return Verdict(_resolve(rules, result.total).effect)


def _resolve(rules: Rules, total: int) -> Resolve:
    return band_for(rules.get(MoraleTable, "morale").rows, total)
