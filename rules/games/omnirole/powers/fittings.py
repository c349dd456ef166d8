"""An implant or a racial trait as somebody has it: its price, its name and what it does."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count, takewhile
from typing import Generic, TypeVar

from rules.engine.entries import slugify
from rules.games.omnirole.kinds import Skill
from rules.games.omnirole.options import Rules
from rules.games.omnirole.powers import limits
from rules.games.omnirole.powers.kinds import Effect, Fitting, Form, Formula
from rules.games.omnirole.powers.state import Fitted
from rules.games.omnirole.prices import skill_cost
from rules.games.omnirole.sheet import QUARTERS, Boost, OmniSheet

F_co = TypeVar("F_co", bound=Fitting, covariant=True)
F = TypeVar("F", bound=Fitting)


@dataclass(frozen=True)
class Had(Generic[F_co]):
    key: str
    entry: F_co
    row: Fitted

    @property
    def form(self) -> Form | None:
        forms = self.entry.forms
        return next((f for f in forms if f.slug == self.row.form), forms[0] if forms else None)

    @property
    def formula(self) -> Formula:
        return self.form.price if self.form else self.entry.price

    def price(self, rules: Rules) -> int:
        return limits.price(rules, self.row, self.formula.at(self.row.level))

    @property
    def skill_price(self) -> int:
        return self.entry.skill_cost(self.row.skill)

    def total(self, rules: Rules) -> int:
        return self.price(rules) + self.skill_price

    def name(self, rules: Rules) -> str:
        about = self.row.about
        if names_a_skill(self.entry):
            about = rules.name(Skill, slugify(about))
        form = self.form.name.lower() if self.form else ""
        details = ", ".join(filter(None, [about, form * (form not in ("by level", "plain"))]))
        levelled = self.entry.has_levels and (self.formula.has_levels or not self.form)
        level = f" {self.row.level}" if levelled and self.row.level else ""
        return self.entry.name + level + (f" ({details})" if details else "")

    def effects(self, does: str) -> Iterator[tuple[Effect, float]]:
        level = min(self.row.level, self.entry.most_levels)
        if not self.row.off:
            yield from ((e, e.at(level)) for e in self.entry.effects if e.does == does)


def names_a_skill(entry: Fitting) -> bool:
    return entry.does("talent") or entry.does("teach")


def had(rules: Rules, kind: type[F], rows: dict[str, Fitted]) -> list[Had[F]]:
    """A row whose entry these rules lack does nothing."""
    found = ((key, rules.find(kind, row.slug), row) for key, row in rows.items())
    return [Had(key, entry, row) for key, entry, row in found if entry]


def learnt(sheet: OmniSheet, skill: str) -> int:
    return max((row.level for row in sheet.skills.values() if row.skill == skill), default=0)


def _taught(rules: Rules, sheet: OmniSheet, slug: str, points: int) -> int:
    """The levels that a chip's points add to those already spent on a skill."""
    if not (skill := rules.find(Skill, slug)):
        return 0
    known = learnt(sheet, slug)
    worth = skill_cost(skill, known) + points
    return sum(1 for _ in takewhile(lambda n: skill_cost(skill, n) <= worth, count(known + 1)))


def boosts(rules: Rules, sheet: OmniSheet, things: Iterable[Had[Fitting]]) -> Iterator[Boost]:
    for thing in things:
        entry, row = thing.entry, thing.row
        if row.off:
            continue
        if entry.advantage:
            yield Boost(entry.name, f"advantage:{entry.advantage}", row.level)
        if entry.handicap:
            yield Boost(entry.name, f"handicap:{entry.handicap}", row.level)
        for effect, amount in thing.effects("raise"):
            units = QUARTERS if effect.score == "speed" else 1
            yield Boost(entry.name, effect.score or "", round(amount * units))
        for effect, amount in thing.effects("check"):
            if effect.skill:
                yield Boost(entry.name, f"skill:{effect.skill}", int(amount))
        for _, amount in thing.effects("talent"):
            yield Boost(entry.name, f"talent:{slugify(row.about)}", int(amount))
        for _, points in thing.effects("teach"):
            levels = _taught(rules, sheet, slugify(row.about), int(points))
            yield Boost(entry.name, f"level:{slugify(row.about)}", levels)
