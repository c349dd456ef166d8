"""Choosing implants or racial traits: in the wizard, in play and in the race builder."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import ClassVar

from rules.engine.dice import Dice
from rules.engine.fields import Choice, Field, Flag, Number, Option, Text, Values
from rules.engine.prompts import Ledger, Steps
from rules.engine.sheet import Fact, Rows
from rules.games.omnirole.kinds import Skill
from rules.games.omnirole.options import Rules
from rules.games.omnirole.outlay import Cost, Improvement, Outlay, Visit
from rules.games.omnirole.powers import limits
from rules.games.omnirole.powers.browsing import MOST_ROWS, Browse, Setup, held, in_points
from rules.games.omnirole.powers.fittings import Had, had, names_a_skill
from rules.games.omnirole.powers.kinds import Fitting
from rules.games.omnirole.powers.state import Fitted
from rules.games.omnirole.sheet import OmniSheet, OmniTale

MOST_SKILL = 40
_STORED = {"form", "about", "level", "skill"}
Account = Callable[[dict[str, Fitted]], Ledger]


def _lacks(rules: Rules, entry: Fitting, rows: dict[str, Fitted]) -> str:
    if not entry.needs or any(row.slug in entry.needs for row in rows.values()):
        return ""
    return "needs " + " or ".join(f"“{rules.name(type(entry), each)}”" for each in entry.needs)


def problems(rules: Rules, kind: type[Fitting], rows: dict[str, Fitted]) -> Iterator[str]:
    things = had(rules, kind, rows)
    for thing in things:
        entry, form = thing.entry, thing.form
        if lack := _lacks(rules, entry, rows):
            yield f"“{entry.name}” {lack}."
        most = (form and form.most_levels) or entry.most_levels
        if entry.has_levels and thing.row.level > most:
            yield f"{thing.name(rules)} can have at most {most} levels."
    for name, times in Counter(t.entry.name for t in things if not t.entry.many).items():
        if times > 1:
            yield f"“{name}” can be had only once."


def _offer(rules: Rules, entry: Fitting, rows: dict[str, Fitted]) -> Option:
    prices = [round(formula.at(entry.least_level)) for formula in entry.prices]
    varies = "from " * (len(set(prices)) > 1 or any(f.has_levels for f in entry.prices))
    label = f"{entry.name}: {varies}{in_points(min(prices, key=abs))}"
    lack = _lacks(rules, entry, rows)
    return Option(
        entry.slug, label, entry.description, group=entry.group, barred=lack and f"It {lack}."
    )


def _fields(rules: Rules, thing: Had[Fitting], skill_cap: int) -> Iterator[Field]:
    entry, row = thing.entry, thing.row
    if thing.form:
        forms = [Option(form.slug, form.name) for form in entry.forms]
        yield Choice("form", "Form", forms, default=thing.form.slug)
    if names_a_skill(entry):
        skills = [Option(s.slug, s.name) for s in sorted(rules.all(Skill), key=lambda s: s.name)]
        yield Choice("about", "Skill", skills, default=row.about or skills[0].value)
    elif entry.about:
        yield Text("about", entry.about, 60, default=row.about, required=True)
    if entry.has_levels:
        yield Number("level", "Level", entry.least_level, entry.most_levels, default=row.level)
    if entry.difficulty and skill_cap:
        hint = f"Difficulty {entry.difficulty}."
        yield Number(
            "skill", "Skill level", 0, max(skill_cap, row.skill), default=row.skill, help=hint
        )
    yield from limits.fields(rules, row, entry.limitations, entry.sort)


def _setup(
    rules: Rules, entry: Fitting, row: Fitted, skill_cap: int, spare: Callable[[], int]
) -> Setup[Fitted]:
    def read(values: Values) -> Fitted:
        given = {name: value for name, value in values.items() if name in _STORED}
        new = row.model_copy(update=given)
        new.limits, new.percent = limits.read(values), values["percent"]
        if entry.does("talent"):
            new.level = rules.get(Skill, new.about).difficulty
        return new

    def price(rows: dict[str, Fitted], key: str) -> int:
        return Had(key, entry, rows[key]).total(rules)

    def guesses(whim: Dice) -> Iterator[Values]:
        for level in range(whim.roll(4), 0, -1) if not entry.about else ():
            guess = {"level": level} if entry.has_levels else {}
            if Had("", entry, row.model_copy(update=guess)).total(rules) <= spare():
                yield guess

    fields = list(_fields(rules, Had("", entry, row), skill_cap))
    return Setup(entry.name, entry.description, fields, read, price, guesses)


def browse(
    rules: Rules,
    kind: type[Fitting],
    title: str,
    rows: dict[str, Fitted],
    account: Account,
    *,
    skill_cap: int = 0,
    spare: Callable[[], int] = int,
) -> Browse[Fitted]:
    """Improvising spends the `spare` points on things whose effects apply themselves."""

    def unheld() -> list[Fitting]:
        present = {row.slug for row in rows.values()}
        return [each for each in rules.all(kind) if each.many or each.slug not in present]

    def options() -> list[Option]:
        mine = [held(t.key, t.name(rules), t.total(rules)) for t in had(rules, kind, rows)]
        listed = sorted(unheld(), key=lambda each: (each.group, each.name))
        return mine + [_offer(rules, each, rows) for each in listed]

    def setup(row: Fitted | None, choice: str) -> Setup[Fitted]:
        entry = rules.get(kind, row.slug if row else choice)
        row = row or Fitted(slug=choice, level=entry.least_level)
        return _setup(rules, entry, row, skill_cap, spare)

    def wishes() -> list[str]:
        left = spare()
        plain = (each for each in unheld() if each.effects and not (each.many or each.difficulty))
        return [each.slug for each in plain if 0 < each.price.at(1) <= left]

    return Browse(title, rows, options, setup, account, wishes)


class Shelf(Outlay, ABC):
    """Implants or traits that one character buys."""

    kind: ClassVar[type[Fitting]]
    path: ClassVar[str]

    @abstractmethod
    def rows(self, sheet: OmniSheet) -> dict[str, Fitted]: ...

    def facts(self, rules: Rules, sheet: OmniSheet) -> Sequence[Fact]:
        return ()

    def costs_experience(self, rules: Rules) -> bool:
        return True

    def things(self, rules: Rules, sheet: OmniSheet) -> list[Had[Fitting]]:
        return had(rules, self.kind, self.rows(sheet))

    def costs(self, rules: Rules, sheet: OmniSheet) -> Iterable[Cost]:
        return [Cost(each.name(rules), each.total(rules)) for each in self.things(rules, sheet)]

    def problems(self, rules: Rules, sheet: OmniSheet) -> Iterable[str]:
        if self.rows(sheet):
            yield from problems(rules, self.kind, self.rows(sheet))
            if not self.offered(rules, sheet):
                yield f"This campaign has no {self.title.lower()}."

    def _with(self, sheet: OmniSheet, rows: dict[str, Fitted]) -> OmniSheet:
        self.rows(sheet).clear()
        self.rows(sheet).update(rows)
        return sheet

    def steps(self, tale: OmniTale, visit: Visit) -> Steps[None]:
        rules, sheet = tale.rules, tale.sheet

        def spent() -> int:
            return sum(each.points for each in self.costs(rules, sheet))

        def account(rows: dict[str, Fitted]) -> Ledger:
            facts: list[Fact] = []
            ledger = visit.ledger(lambda s: facts.extend(self.facts(rules, self._with(s, rows))))
            return replace(ledger, facts=[*facts, *ledger.facts])

        ceiling = spent() + visit.allowance
        yield from browse(
            rules,
            self.kind,
            self.title,
            self.rows(sheet),
            account,
            skill_cap=rules.options.skill_cap,
            spare=lambda: ceiling - spent(),
        ).steps(visit.key)

    def _owed(self, rules: Rules, before: OmniSheet, after: OmniSheet) -> int:
        """Nothing is refunded for what is given up, and being rid of a drawback is paid for."""
        change: Counter[tuple[str, str]] = Counter()
        for sign, sheet in ((-1, before), (1, after)):
            for each in self.things(rules, sheet):
                change[each.key, each.entry.slug] += sign * each.price(rules)
        return sum((+change).values()) * self.costs_experience(rules)

    def acquire(self, tale: OmniTale) -> Steps[None]:
        rules, sheet = tale.rules, tale.sheet
        before = sheet.copied()
        standing = set(self.problems(rules, before))

        def account(rows: dict[str, Fitted]) -> Ledger:
            after = self._with(before.copied(), rows)
            left = before.experience - self._owed(rules, before, after)
            wrong = [each for each in self.problems(rules, after) if each not in standing]
            short = [f"That takes {-left} more experience."] if left < 0 else []
            facts = [*self.facts(rules, after), Fact("Experience left", str(left))]
            return Ledger(facts, wrong + short)

        yield from browse(rules, self.kind, self.title, self.rows(sheet), account).steps(self.slug)
        sheet.experience -= (owed := self._owed(rules, before, sheet))
        old = {each.name(rules) for each in self.things(rules, before)}
        if new := [t.name(rules) for t in self.things(rules, sheet) if t.name(rules) not in old]:
            tale.tell(f"{sheet.name} gains {'; '.join(new)}, for {owed} experience.")

    def improvements(self, rules: Rules, sheet: OmniSheet) -> Iterable[Improvement]:
        for thing in self.things(rules, sheet):
            if thing.entry.difficulty:
                yield self._practice(thing)

    def _practice(self, thing: Had[Fitting]) -> Improvement:
        level = thing.row.skill + 1
        return Improvement(
            f"{self.slug}:{thing.entry.slug}",
            f"{thing.entry.name} {level}",
            thing.entry.skill_cost(level) - thing.skill_price,
            lambda sheet: setattr(self.rows(sheet)[thing.key], "skill", level),
            group="Your skills",
            skill=True,
        )

    def table(self, rules: Rules) -> Rows:
        entries = sorted(rules.all(self.kind), key=lambda each: each.name)
        options = [Option("", "Choose"), *(Option(each.slug, each.name) for each in entries)]
        columns = [
            Choice("slug", "Name", options),
            Number("level", "Level", 0, 400, default=1),
            Number("skill", "Skill level", 0, MOST_SKILL),
            Text("about", "For", 60),
            Flag("off", "Switched off"),
        ]
        return Rows(self.path, self.title, columns, MOST_ROWS)
