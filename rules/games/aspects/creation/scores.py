"""Aspects and characteristics, chosen outright or rolled and then adjusted."""

from dataclasses import dataclass

from rules.engine.checks import total_of
from rules.engine.dice import Dice, pick
from rules.engine.entries import Entry
from rules.engine.fields import Number, Option, Values, signed
from rules.engine.prompts import Build, Choose, Ledger, Roll, Steps
from rules.engine.sheet import Fact
from rules.engine.time import counted
from rules.games.aspects import tree
from rules.games.aspects.creation.telling import FIRST_CHAPTER, SCORES, HeroTale
from rules.games.aspects.degrees import degree_of_total
from rules.games.aspects.kinds import Aspect, Characteristic, DiceMechanic
from rules.games.aspects.options import Rules

_METHODS = (
    Option("chosen", "Choose them", "Share out the points as you like."),
    Option("rolled", "Roll them", "The dice shape the hero; you then bring the sums to the mark."),
)


@dataclass(frozen=True)
class _Budget:
    """One kind of score: a field for each, and the sum that they must come to."""

    label: str
    fields: dict[str, Number]
    total: int

    def scores(self, values: Values) -> dict[str, int]:
        return {slug: values[field.name] for slug, field in self.fields.items()}

    def left(self, values: Values) -> int:
        return self.total - sum(self.scores(values).values())

    def invent(self, whim: Dice) -> Values:
        fields = list(self.fields.values())
        values = {field.name: pick(whim, range(field.low, field.high + 1)) for field in fields}
        while left := self.left(values):
            step = 1 if left > 0 else -1
            movable = [f.name for f in fields if f.low <= values[f.name] + step <= f.high]
            values[pick(whim, movable)] += step
        return values


def settle_scores(tale: HeroTale) -> Steps[None]:
    tale.begin(SCORES, FIRST_CHAPTER)
    rules, hero, options = tale.rules, tale.sheet, tale.rules.options
    methods = [each for each in _METHODS if options.score_method in ("either", each.value)]
    method = yield from Choose(
        "scores/method",
        "Choose your scores, or roll them?",
        methods,
        text="Four aspects say what a hero is made of, and each has three characteristics. "
        "A check adds both. Either way, every hero ends with the same sums.",
    )
    rolled = method == "rolled"
    if rolled:
        hero.aspects = yield from _roll(rules, Aspect)
        hero.characteristics = yield from _roll(rules, Characteristic)
    budgets = (
        _budget(rules, Aspect, options.aspect_sum, hero.aspects),
        _budget(rules, Characteristic, options.characteristic_sum, hero.characteristics),
    )
    values = yield from _share_out(rules, budgets, rolled)
    hero.aspects, hero.characteristics = (budget.scores(values) for budget in budgets)
    _tell_of_gifts(tale)


def _held(number: int, low: int, high: int) -> int:
    return max(low, min(number, high))


def _roll(rules: Rules, kind: type[Entry]) -> Steps[dict[str, int]]:
    options = rules.options
    mechanic = rules.get(DiceMechanic, options.score_dice)
    dice = f"{mechanic.count}d{mechanic.sides}"
    scores = {}
    for entry in rules.all(kind):
        total = yield from Roll(f"scores/{kind.kind}/{entry.slug}", entry.name, dice)
        sigma = degree_of_total(rules, mechanic, total).sigma
        scores[entry.slug] = _held(sigma, options.lowest_score, options.highest_score)
    return scores


def _budget(rules: Rules, kind: type[Entry], wanted: int, rolled: dict[str, int]) -> _Budget:
    lowest, highest = rules.options.lowest_score, rules.options.highest_score
    entries = rules.all(kind)
    # House rules may change how many scores there are, and with that the sums within reach.
    total = _held(wanted, lowest * len(entries), highest * len(entries))
    short = total - sum(rolled.values())
    fields = {}
    for entry in entries:
        start = rolled.get(entry.slug, _held(0, lowest, highest))
        fields[entry.slug] = Number(
            f"{kind.kind}-{entry.slug}",
            entry.name,
            start if rolled and short >= 0 else lowest,
            start if rolled and short <= 0 else highest,
            default=start,
            help=entry.description,
            group=rules.name(Aspect, getattr(entry, "aspect", entry.slug)),
        )
    return _Budget(kind.plural, fields, total)


def _share_out(rules: Rules, budgets: tuple[_Budget, _Budget], rolled: bool) -> Build:
    aspects, characteristics = budgets
    groups = [field.group for field in aspects.fields.values()]
    fields = [*aspects.fields.values(), *characteristics.fields.values()]
    fields.sort(key=lambda field: [*groups, field.group].index(field.group))
    sums = (
        f"Aspects must add up to {signed(aspects.total)} and characteristics to "
        f"{signed(characteristics.total)}."
    )
    limits = (
        "Where the dice fell short you may only raise scores, and where they ran over, only lower."
        if rolled
        else f"Each score runs from {signed(rules.options.lowest_score)} "
        f"to {signed(rules.options.highest_score)}."
    )
    return Build(
        "scores/values",
        "Adjust what the dice gave" if rolled else "Share out your scores",
        fields,
        text=f"{sums} {limits}",
        account=lambda values: _ledger(budgets, values),
        invent=lambda whim: aspects.invent(whim) | characteristics.invent(whim),
    )


def _ledger(budgets: tuple[_Budget, ...], values: Values) -> Ledger:
    facts, problems = [], []
    for budget in budgets:
        left = budget.left(values)
        facts.append(Fact(budget.label, f"{signed(budget.total - left)} of {signed(budget.total)}"))
        if left:
            state = "still to spend" if left > 0 else "too many"
            problems.append(f"{budget.label} have {counted(abs(left), 'point')} {state}.")
    return Ledger(facts, problems)


def _tell_of_gifts(tale: HeroTale) -> None:
    rules, hero = tale.rules, tale.sheet
    totals = {
        each.name: total_of(tree.characteristic_path(rules, hero, each.slug))
        for each in rules.all(Characteristic)
    }
    if len(set(totals.values())) > 1:
        best, worst = max(totals, key=totals.__getitem__), min(totals, key=totals.__getitem__)
        tale.tell(
            f"Whoever handed out gifts at that cradle was generous with {best.lower()}, "
            f"and sparing with {worst.lower()}."
        )
    else:
        tale.tell("The gifts at that cradle were measured out with an even hand.")
