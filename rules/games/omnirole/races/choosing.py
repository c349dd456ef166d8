"""Choosing a race, training its gifts, and buying traits as one person's blessings."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Field, Number, Option, Values
from rules.engine.generators import entry_choice
from rules.engine.prompts import Build, Choose, Steps
from rules.engine.sheet import add_row
from rules.games.omnirole.costs import score_cost
from rules.games.omnirole.kinds import Skill
from rules.games.omnirole.options import Rules
from rules.games.omnirole.outlay import Cost, Improvement, Outlay, Visit
from rules.games.omnirole.powers.browsing import in_points
from rules.games.omnirole.powers.fittings import learnt
from rules.games.omnirole.powers.shelves import Shelf
from rules.games.omnirole.powers.state import Fitted
from rules.games.omnirole.prices import half_up, skill_cost
from rules.games.omnirole.races import pricing
from rules.games.omnirole.races.boosts import inborn, race_of, traits
from rules.games.omnirole.races.chapter import innates
from rules.games.omnirole.races.kinds import Race, RacialTrait
from rules.games.omnirole.sheet import OmniSheet, OmniTale, Training

HUMAN = "human"
_USUAL_LEVELS = (8, 5, 1)


class Gift(NamedTuple):
    """A skill that only this race can learn."""

    key: str
    name: str
    cost: Callable[[int], int]


def gifts(rules: Rules, sheet: OmniSheet) -> list[Gift]:
    bodily = {
        each.entry.slug: Gift(each.entry.slug, each.entry.name, each.entry.skill_cost)
        for each in inborn(rules, race_of(rules, sheet), {})
        if each.entry.difficulty
    }
    return [
        *bodily.values(),
        *(Gift(e.key, e.spell.name, e.skill_cost) for e in innates(rules, sheet)),
    ]


def be_born(rules: Rules, race: Race, sheet: OmniSheet) -> None:
    """The race's skills go on the sheet, so that they are raised like any other."""
    if old := race_of(rules, sheet):
        given = {(each.skill, each.level) for each in old.skills}
        sheet.skills = {k: r for k, r in sheet.skills.items() if (r.skill, r.level) not in given}
    if sheet.race.slug != race.slug:
        sheet.race.slug, sheet.race.skills = race.slug, {}
    for each in race.skills:
        key = next((k for k, row in sheet.skills.items() if row.skill == each.skill), None)
        if key is None:
            add_row(sheet.skills, Training(skill=each.skill, level=each.level))
        elif sheet.skills[key].level < each.level:
            sheet.skills[key] = sheet.skills[key].model_copy(update={"level": each.level})


def _train(levels: Values, sheet: OmniSheet) -> None:
    sheet.race.skills = sheet.race.skills | levels


def _credits(rules: Rules, sheet: OmniSheet, race: Race | None) -> Iterator[Cost]:
    """What other parts of the ledger charge in full, though this race pays less."""
    for each in race.skills if race else ():
        skill, level = rules.get(Skill, each.skill), min(each.level, learnt(sheet, each.skill))
        yield Cost(f"{skill.name}, from the race", -skill_cost(skill, level))
    for trait in traits(rules, sheet):
        for effect, divisor in trait.effects("cheapen"):
            score = effect.score or ""
            if score in sheet.scores and divisor >= 1:
                full = score_cost(score, sheet.bought(score))
                yield Cost(f"{trait.entry.name}: {score}", half_up(full / divisor) - full)


class Races(Outlay):
    slug = "race"
    title = "Race"
    rank = 10
    hint = "Human unless you choose. Its modifiers are added after attributes are bought."

    def offered(self, rules: Rules, sheet: OmniSheet) -> bool:
        return rules.options.races and bool(rules.all(Race))

    def wanted(self, tale: OmniTale, allowance: int) -> bool:
        return bool(tale.order.get("race"))

    def order_fields(self, rules: Rules) -> Sequence[Field]:
        others = [each for each in rules.all(Race) if each.slug != HUMAN]
        return [entry_choice("race", "Race", others, blank="Human")] * rules.options.races

    def costs(self, rules: Rules, sheet: OmniSheet) -> Iterable[Cost]:
        if race := race_of(rules, sheet):
            yield Cost(race.name, pricing.price(rules, race, sheet.budget))
            for gift in gifts(rules, sheet):
                if level := sheet.race.skills.get(gift.key):
                    yield Cost(f"{gift.name} {level}", gift.cost(level))
        if race or sheet.race.blessings:
            yield from _credits(rules, sheet, race)

    def problems(self, rules: Rules, sheet: OmniSheet) -> Iterable[str]:
        race = race_of(rules, sheet)
        for each in race.adjustments if race else ():
            if each.score != "pain-resistance" and sheet.bought(each.score) + each.amount < 1:
                yield f"{pricing.score_name(each.score)} must stay above 0 for this race."

    def _option(self, tale: OmniTale, visit: Visit, race: Race) -> Option:
        rules = tale.rules
        label = f"{race.name}: {in_points(pricing.price(rules, race, tale.sheet.budget))}"
        summary = ", ".join(each.label for each in pricing.parts(rules, race))
        hint = race.description + f" {summary}." * bool(summary)
        problems = visit.ledger(partial(be_born, rules, race)).problems
        return Option(race.slug, label, hint, barred=" ".join(problems))

    def steps(self, tale: OmniTale, visit: Visit) -> Steps[None]:
        rules, sheet = tale.rules, tale.sheet
        options = [self._option(tale, visit, race) for race in rules.all(Race)]
        ordered = [each.value for each in options if each.value == tale.order.get("race")]
        if ordered and (refusal := next(o for o in options if o.value == ordered[0])).barred:
            raise RuleError(f"{refusal.label}. {refusal.barred}")
        favoured = ordered or [sheet.race.slug or HUMAN]
        slug = yield from Choose(f"{visit.key}/race", "Which race?", options, favoured=favoured)
        be_born(rules, rules.get(Race, slug), sheet)
        if not (own := gifts(rules, sheet)):
            return

        def invent(whim: Dice) -> Values:
            usual = (n for n in _USUAL_LEVELS if n <= rules.options.skill_cap)
            tries = ({gift.key: level for gift in own} for level in usual)
            return next((t for t in tries if not visit.ledger(partial(_train, t)).problems), {})

        cap, known = rules.options.skill_cap, sheet.race.skills
        levels = yield from Build(
            f"{visit.key}/skills",
            "How practised are its gifts?",
            [Number(gift.key, gift.name, 0, cap, default=known.get(gift.key, 0)) for gift in own],
            text="Each is a skill of its own. At level 0 it is rolled with d100(−).",
            account=lambda levels: visit.ledger(partial(_train, levels)),
            invent=invent,
        )
        _train(levels, sheet)

    def improvements(self, rules: Rules, sheet: OmniSheet) -> Iterable[Improvement]:
        for gift in gifts(rules, sheet):
            level = sheet.race.skills.get(gift.key, 0) + 1
            yield Improvement(
                f"race:{gift.key}",
                f"{gift.name} {level}",
                gift.cost(level) - gift.cost(level - 1),
                partial(_train, {gift.key: level}),
                group="Your skills",
                skill=True,
            )


class Blessings(Shelf):
    slug = "blessings"
    title = "Blessings"
    rank = 57
    hint = "Racial traits for this character alone: a god’s gifts, or superpowers."
    kind = RacialTrait
    path = "race.blessings"

    def rows(self, sheet: OmniSheet) -> dict[str, Fitted]:
        return sheet.race.blessings

    def offered(self, rules: Rules, sheet: OmniSheet) -> bool:
        return rules.options.blessings


BLESSINGS = Blessings()
