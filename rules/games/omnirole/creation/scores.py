"""Attributes, and the secondary values."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from rules.engine.dice import Dice, pick
from rules.engine.entries import as_words
from rules.engine.fields import Choice, Field, Number, Option, Values, signed
from rules.engine.prompts import Build, Ledger, Steps
from rules.engine.sheet import Fact
from rules.games.omnirole import youth
from rules.games.omnirole.costs import score_cost, senses_cost
from rules.games.omnirole.creation.plans import plan_attributes
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.kinds import Attribute
from rules.games.omnirole.options import Rules
from rules.games.omnirole.outlay import Cost, Improvement, Outlay, Visit
from rules.games.omnirole.sheet import ATTRIBUTES, AVERAGE, QUARTERS, SENSES, OmniSheet, OmniTale

SLOWEST, FASTEST = 3 * QUARTERS, 6 * QUARTERS
MOST_SECONDARY = 40
SECONDARY = {
    "l": "Life (L)",
    "e": "Stamina (E)",
    "willpower": "Willpower",
    "pain-resistance": "Pain resistance",
    "speed": "Speed level",
    "luck": "Luck",
}


def _buy(tale: OmniTale, visit: Visit, prompt: Build) -> Steps[None]:
    def apply(sheet: OmniSheet, values: Values) -> None:
        sheet.scores.update({slug: int(level) for slug, level in values.items()})

    def account(values: Values) -> Ledger:
        ledger = visit.ledger(lambda sheet: apply(sheet, values))
        scores = tale.sheet.scores | {slug: int(level) for slug, level in values.items()}
        figures = Figures(tale.rules, tale.sheet.model_copy(update={"scores": scores}))
        vitals = Fact("LF / ED", f"{figures.lifeforce} / {figures.endurance}")
        return replace(ledger, facts=[*ledger.facts, vitals])

    prompt.account = account
    apply(tale.sheet, (yield from prompt))


def _raising(slug: str, label: str, points: int, group: str) -> Improvement:
    """After creation, a score costs double."""

    def apply(sheet: OmniSheet) -> None:
        sheet.scores[slug] = sheet.bought(slug) + 1

    return Improvement(f"score:{slug}", label, 2 * points, apply, group=group)


def _step(sheet: OmniSheet, slug: str) -> int:
    return score_cost(slug, sheet.bought(slug) + 1) - score_cost(slug, sheet.bought(slug))


class Attributes(Outlay):
    slug, title, rank = "attributes", "Attributes", 20
    hint = "Strength, Dexterity and five more."

    def costs(self, rules: Rules, sheet: OmniSheet) -> Iterable[Cost]:
        for slug in ATTRIBUTES:
            if (level := sheet.bought(slug)) != AVERAGE:
                yield Cost(f"{rules.name(Attribute, slug)} {level}", score_cost(slug, level))
        if years := youth.years_to_grow(sheet):
            yield Cost("Youth", -youth.POINTS_A_YEAR * years)

    def problems(self, rules: Rules, sheet: OmniSheet) -> Iterable[str]:
        options, levels = rules.options, [sheet.bought(slug) for slug in ATTRIBUTES]
        if max(levels) > options.attribute_cap:
            yield f"No attribute may start above {options.attribute_cap}."
        refund = 20 * sum(AVERAGE - level for level in levels if level < AVERAGE)
        if refund > options.refund_cap:
            yield f"Low attributes may earn {options.refund_cap} points, and these earn {refund}."
        if youth.years_to_grow(sheet) and not all(map(Figures(rules, sheet).score, ATTRIBUTES)):
            yield "At this age, that would leave an attribute below 1."

    def steps(self, tale: OmniTale, visit: Visit) -> Steps[None]:
        rules, sheet = tale.rules, tale.sheet
        shown = sheet.scores
        if sheet.package and all(sheet.bought(slug) == AVERAGE for slug in ATTRIBUTES):
            shown = plan_attributes(rules, sheet, visit.allowance)
        most = rules.options.attribute_cap
        added = Figures(rules, sheet).boosts
        notes = {
            slug: ", ".join(f"{b.origin} {signed(b.amount)}" for b in added if b.target == slug)
            for slug in ATTRIBUTES
        }
        fields = [
            Number(
                slug, rules.name(Attribute, slug), 1, most, default=shown[slug], help=notes[slug]
            )
            for slug in ATTRIBUTES
        ]
        prompt = Build(
            visit.key,
            self.title,
            fields,
            text="10 is average and free. Each level above it costs 20 points, and each below "
            "earns 20. What race or youth changes comes afterwards.",
            invent=lambda whim: plan_attributes(rules, sheet, visit.allowance, whim),
        )
        yield from _buy(tale, visit, prompt)

    def improvements(self, rules: Rules, sheet: OmniSheet) -> Iterable[Improvement]:
        for slug in ATTRIBUTES:
            label = f"{rules.name(Attribute, slug)} +1"
            yield _raising(slug, label, _step(sheet, slug), self.title)


def speed_options() -> list[Option]:
    return [Option(str(step), f"{step / QUARTERS:g}") for step in range(SLOWEST, FASTEST + 1)]


def _secondary_fields(rules: Rules, sheet: OmniSheet) -> Iterator[Field]:
    def number(slug: str, note: str, low: int = 1, high: int = MOST_SECONDARY) -> Number:
        return Number(slug, SECONDARY[slug], low, high, default=sheet.bought(slug), help=note)

    yield number("l", "10 points a level. Lifeforce is 2 × Health + L.")
    yield number("e", "10 points a level. Endurance is 2 × (Health + E).")
    yield number("willpower", "6 points a level.")
    yield number("pain-resistance", "Added to the mean of Willpower and Health, at 6 each.", -9)
    speed = str(sheet.bought("speed"))
    yield Choice("speed", SECONDARY["speed"], speed_options(), default=speed, help="25 a quarter.")
    if rules.options.luck:
        note = "3 is free. 1 earns 50 and 2 earns 20; 4 costs 60 and 5 costs 140."
        yield number("luck", note, high=rules.options.luck_cap)
    for sense in SENSES:
        group = "Senses: 3 points a level, or 10 for all five"
        yield Number(sense, as_words(sense), 1, 40, default=sheet.bought(sense), group=group)


def _senses(rules: Rules, sheet: OmniSheet, raised: Sequence[str] = ()) -> int:
    levels = {sense: sheet.bought(sense) + (sense in raised) for sense in SENSES}
    keen = max(levels.values()) > AVERAGE
    return senses_cost(levels, blind=keen and bool(Figures(rules, sheet).handicap("blind")))


class Secondary(Outlay):
    slug, title, rank = "secondary", "Secondary values", 25
    hint = "Lifeforce, Endurance, willpower, speed, luck and senses."

    def costs(self, rules: Rules, sheet: OmniSheet) -> Iterable[Cost]:
        for slug, name in SECONDARY.items():
            if points := score_cost(slug, sheet.bought(slug)):
                yield Cost(name, points)
        if points := _senses(rules, sheet):
            yield Cost("Senses", points)

    def steps(self, tale: OmniTale, visit: Visit) -> Steps[None]:
        def invent(whim: Dice) -> Values:
            prices = {"l": 10, "willpower": 6, "pain-resistance": 6, "vision": 3, "hearing": 3}
            slug = pick(whim, list(prices))
            level = tale.sheet.bought(slug)
            return {slug: level + max(min(visit.allowance // prices[slug], 20 - level, 5), 0)}

        fields = list(_secondary_fields(tale.rules, tale.sheet))
        yield from _buy(tale, visit, Build(visit.key, self.title, fields, invent=invent))

    def improvements(self, rules: Rules, sheet: OmniSheet) -> Iterable[Improvement]:
        barred = {"speed": sheet.bought("speed") >= FASTEST, "luck": not rules.options.luck}
        for slug, name in SECONDARY.items():
            if not barred.get(slug):
                label = f"{name} +{'0.25' if slug == 'speed' else 1}"
                yield _raising(slug, label, _step(sheet, slug), self.title)
        for sense in SENSES:
            # Past the cap on refunds, a dull sense would otherwise mend for nothing.
            points = max(_senses(rules, sheet, [sense]) - _senses(rules, sheet), 0) or 3
            yield _raising(sense, f"{as_words(sense)} +1", points, self.title)
