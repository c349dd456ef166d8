"""The year's event: a roll for the kind of year, then its lists and what may follow."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import floor

from rules.engine.checks import Modifier, Odds, Outcome, Result, Subject
from rules.engine.dice import Dice, pick
from rules.engine.downtime import AnnualEvents, Deed, Fate, Stay, Year
from rules.engine.errors import RuleError
from rules.engine.fields import Option
from rules.games.aspects.checks import CHECKS
from rules.games.aspects.degrees import show_sigma
from rules.games.aspects.downtime.doing import Doing
from rules.games.aspects.downtime.effects import carry_out
from rules.games.aspects.downtime.kinds import AnnualEvent, KindOfYear
from rules.games.aspects.hero import Hero
from rules.games.aspects.options import AspectsOptions, Rules

MOST_FORTUNE = 8
Heroes = Sequence[tuple[Hero, Stay]]


def fortune(heroes: Sequence[Hero]) -> int:
    """Mean Spiritual less mean Social and Spiritual damage, rounded half away from zero."""
    doubled = sum(
        2 * hero.aspect("spiritual")
        - hero.damage.get("social", 0)
        - hero.damage.get("spiritual", 0)
        for hero in heroes
    )
    mean = Fraction(doubled, 2 * len(heroes) or 1)
    return min(floor(abs(mean) + Fraction(1, 2)), MOST_FORTUNE) * (1 if mean > 0 else -1)


class YearCheck:
    """A check whose degrees of effect are read as kinds of year."""

    def __init__(self, rules: Rules, modifier: int) -> None:
        plain = {"dice": rules.options.annual_dice, "exploding": False, "modifiers_on_sigma": False}
        subject = Subject("year", "The year", (Modifier("The company's spirit", modifier),))
        self._check = CHECKS.check(
            rules.with_options(rules.options.model_copy(update=plain)), subject, {}
        )
        self._kinds = rules.all(KindOfYear)
        self.throw, self.modifiers = self._check.throw, self._check.modifiers

    def _kind(self, degree: Outcome) -> Outcome:
        for kind in self._kinds:
            if degree.slug in kind.degrees:
                return Outcome(kind.slug, kind.name, kind.fortunate)
        raise RuleError(f"These rules have no kind of year for {degree.name}.")

    def odds(self) -> Odds:
        chances: dict[Outcome, Fraction] = {}
        for degree, chance in self._check.odds().chances.items():
            chances[self._kind(degree)] = chances.get(self._kind(degree), 0) + chance
        return Odds(chances)

    def roll(self, dice: Dice) -> Result:
        result = self._check.roll(dice)
        return replace(result, outcome=self._kind(result.outcome), facts=result.facts[:1])


@dataclass
class Telling:
    """A year as it unfolds. No event happens twice in it, so a house rule cannot loop."""

    rules: Rules
    heroes: Heroes
    dice: Dice
    year: Year
    told: set[str]

    def open_to(self, event: AnnualEvent) -> list[int]:
        return [
            index
            for index, (_, stay) in enumerate(self.heroes)
            if not event.whereabouts or stay.whereabouts in event.whereabouts
        ]

    def one_of(self, events: Sequence[AnnualEvent]) -> list[AnnualEvent]:
        fitting = [e for e in events if e.slug not in self.told and self.open_to(e)]
        return [pick(self.dice, fitting)] if fitting else []

    def tell(self, path: Sequence[AnnualEvent], hero: int | None = None) -> None:
        """The first event of the path, then the rest of it or a roll on its sub-table."""
        event, *rest = path
        self.told.add(event.slug)
        if event.personal and hero is None:
            hero = pick(self.dice, self.open_to(event) or range(len(self.heroes)))
        deed: Deed[Hero] = Deed([event.description])
        if event.who:
            deed.lines.append(f"It strikes {pick(self.dice, event.who)}.")
        if hero is not None:
            self._affect(event, *self.heroes[hero], deed)
        self.year.fates.append(Fate(event.name, deed, hero))
        table = [each for each in self.rules.all(AnnualEvent) if event.slug in each.under]
        if beneath := rest or self.one_of(table):
            self.tell(beneath, hero)
        for follow_on in event.follow_ons:
            follower = self.rules.get(AnnualEvent, follow_on.event)
            if follower.slug not in self.told and self._chance(
                deed, follower.name, follow_on.chance
            ):
                self.tell([follower])
        if event.lingers and self._chance(deed, "A second year of it", event.lingers):
            self.year.lingering = event.slug

    def _chance(self, deed: Deed[Hero], what: str, percent: int) -> bool:
        face = self.dice.roll(100)
        verdict = "follows" if face <= percent else "does not follow"
        deed.lines.append(f"{what} {verdict} (rolled {face} against {percent}%).")
        return face <= percent

    def _affect(self, event: AnnualEvent, hero: Hero, stay: Stay, deed: Deed[Hero]) -> None:
        doing = Doing(self.rules, hero, stay, event.name, {}, self.dice)
        results = []
        if event.aspect:
            subject = CHECKS.subject(self.rules, hero, f"aspect:{event.aspect}")
            results.append(result := CHECKS.check(self.rules, subject, {}).roll(self.dice))
            faces = " ".join(str(die.face) for die in result.dice)
            sigma = show_sigma(result.margin)
            doing.tell(f"Rolled {subject.title}: {faces}, for {result.total} and σ {sigma}.")
        carry_out(doing, event.effects, results)
        deed.lines += doing.deed.lines
        deed.grants += doing.deed.grants


class Years(AnnualEvents[AspectsOptions, Hero]):
    """A choice is `year:` and a kind of year, or a path of events joined by slashes."""

    kinds = (KindOfYear, AnnualEvent)

    def check(self, rules: Rules, heroes: Sequence[Hero]) -> YearCheck:
        return YearCheck(rules, fortune(heroes))

    def choices(self, rules: Rules) -> Sequence[Option]:
        options, events = [], rules.all(AnnualEvent)
        for kind in rules.all(KindOfYear):
            options.append(Option(f"year:{kind.slug}", f"Anything in {kind.name}", group=kind.name))
            for event in (each for each in events if each.year == kind.slug):
                options.append(Option(event.slug, event.name, group=kind.name))
                options += [
                    Option(f"{event.slug}/{row.slug}", f"{event.name}: {row.name}", group=kind.name)
                    for row in events
                    if event.slug in row.under
                ]
        return options

    def befall(self, rules: Rules, heroes: Heroes, choice: str, dice: Dice) -> Year:
        telling = Telling(rules, heroes, dice, Year("The year's event"), set())
        if not choice:
            telling.year.roll = self.check(rules, [hero for hero, _ in heroes]).roll(dice)
            choice = f"year:{telling.year.roll.outcome.slug}"
        if choice.startswith("year:"):
            kind = choice.removeprefix("year:")
            path = telling.one_of([each for each in rules.all(AnnualEvent) if each.year == kind])
        else:
            path = [rules.get(AnnualEvent, slug) for slug in choice.split("/")]
            above = [rules.get(AnnualEvent, slug) for slug in path[0].under]
            kind = next((each.year for each in (*path, *above) if each.year), "")
        telling.year.title = rules.name(KindOfYear, kind) or telling.year.title
        if path:
            telling.tell(path)
        return telling.year
