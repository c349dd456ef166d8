"""Everything that advancement picks can buy, with its price and whatever bars it."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from rules.engine.fields import Option
from rules.engine.prompts import Steps
from rules.engine.time import counted
from rules.games.coda import choosing, skills, vitals
from rules.games.coda.advice import score_cap
from rules.games.coda.effects import effects_of, level_of
from rules.games.coda.kinds import (
    Ability,
    Attribute,
    CombatTrait,
    Edge,
    Flaw,
    Price,
    Profession,
    Reaction,
    Skill,
    Trait,
)
from rules.games.coda.naming import SkillName
from rules.games.coda.options import Rules
from rules.games.coda.prerequisites import Standing, acquire
from rules.games.coda.sheet import MOST_RANKS, CodaSheet, CodaTale

PICKS_PER_SKILL = 2
LEGENDARY_RENOWN = 6
YEARS_FOR_ELITE = 6


@dataclass
class Spree:
    """One round of spending. `creating` holds it to the limits of a new character."""

    tale: CodaTale
    picks: int
    creating: bool = False
    on_skills: Counter[str] = field(default_factory=Counter)

    @property
    def rules(self) -> Rules:
        return self.tale.rules

    @property
    def sheet(self) -> CodaSheet:
        return self.tale.sheet

    @property
    def rank_cap(self) -> int:
        return self.rules.options.rank_cap if self.creating else MOST_RANKS

    def price(self, slug: str) -> int:
        return self.rules.get(Price, slug).picks


@dataclass(frozen=True)
class Purchase:
    """`take` asks what is left to ask, under the key that it is given, and words what was gained.

    It is `likely` if an NPC would think of it.
    """

    option: Option
    cost: int
    take: Callable[[str], Steps[str]]
    likely: bool = True

    def within(self, picks: int) -> Option:
        short = f"costs {counted(self.cost, 'pick')}." if self.cost > picks else ""
        hint = f"{counted(self.cost, 'pick')}. {self.option.hint}".strip()
        return replace(self.option, hint=hint, barred=self.option.barred or short)


def _at_once(change: Callable[[], object], words: str) -> Callable[[str], Steps[str]]:
    def take(_key: str) -> Steps[str]:
        yield from ()
        change()
        return words

    return take


def _add(figures: dict[str, int], slug: str) -> None:
    figures[slug] = figures.get(slug, 0) + 1


def ranks(spree: Spree) -> Iterator[Purchase]:
    rules, sheet = spree.rules, spree.sheet
    professional = skills.profession_skills(rules, sheet)

    def purchase(skill: Skill, name: SkillName, label: str) -> Purchase:
        cheap = skill.native or skills.covers(professional, name)
        cost, held = spree.price("profession-rank" if cheap else "other-rank"), sheet.ranks(name)
        barred = f"goes no higher than {spree.rank_cap}." if held >= spree.rank_cap else ""
        if spree.on_skills[name.key] + cost > max(PICKS_PER_SKILL, cost):
            barred = f"one advancement puts at most {PICKS_PER_SKILL} picks into a skill."
        hint = f"From {held} to {held + 1}." if held else ""
        group = "Your skills" if held else "New skills"
        option = Option(name.key, label, hint, group=group, barred=barred)
        return Purchase(option, cost, partial(take, skill, name, cost), cheap and bool(held))

    def take(skill: Skill, name: SkillName, cost: int, key: str) -> Steps[str]:
        if skill.branches and not name.branch:
            name = yield from choosing.new_branch(spree.tale, key, skill)
        skills.learn(sheet, name, 1)
        spree.on_skills[name.key] += cost
        return f"{skills.title(rules, name)} {sheet.ranks(name)}"

    for training in skills.known(rules, sheet):
        if skill := rules.find(Skill, training.skill):
            yield purchase(skill, training.name, skills.title(rules, training.name))
    for skill in skills.open_skills(rules, sheet):
        for name in skills.samples(skill):
            if not sheet.ranks(name):
                yield purchase(skill, name, skills.title(rules, name))
        if skill.branches and not sheet.ranks(SkillName(skill.slug)):
            yield purchase(skill, SkillName(skill.slug), f"{skill.name}: one that you name")


def specialties(spree: Spree) -> Iterator[Purchase]:
    def take(name: SkillName, key: str) -> Steps[str]:
        name = yield from choosing.new_specialty(spree.tale, key, name)
        skills.learn(spree.sheet, name)
        return skills.title(spree.rules, name)

    for training in skills.known(spree.rules, spree.sheet):
        skill = spree.rules.find(Skill, training.skill)
        if skill and skill.specialties:
            label = skills.title(spree.rules, training.name)
            option = Option(training.name.key, label, training.specialties)
            likely = not (training.specialties or skill.branches)
            yield Purchase(option, spree.price("specialty"), partial(take, training.name), likely)


def _trait(spree: Spree, standing: Standing, trait: Trait, cost: int) -> Purchase:
    def take(key: str) -> Steps[str]:
        about = yield from choosing.subject_of(spree.tale, key, trait)
        if isinstance(trait, Edge) and trait.costs_its_level:
            # The first pick is paid already.
            more = standing.level(trait, about)
            choosing.require(more <= spree.picks, f"That level costs {more + 1} picks.")
            spree.picks -= more
        acquire(spree.sheet, trait, about, spree.rank_cap)
        return choosing.named(trait, about)

    option = choosing.trait_option(spree.tale, standing, trait)
    return Purchase(option, cost, take, not trait.approval)


def edges(spree: Spree) -> Iterator[Purchase]:
    standing = Standing(spree.rules, spree.sheet)
    for edge in spree.rules.all(Edge):
        cost = 1 if edge.costs_its_level else spree.price("edge")
        if edge.name == "Rank" and level_of(spree.rules, spree.sheet, "Upwardly Mobile"):
            cost = max(cost // 2, 1)
        yield _trait(spree, standing, edge, cost)


def combat_traits(spree: Spree) -> Iterator[Purchase]:
    standing = Standing(spree.rules, spree.sheet)
    for trait in spree.rules.all(CombatTrait):
        yield _trait(spree, standing, trait, spree.price("combat-trait"))


def open_abilities(rules: Rules, sheet: CodaSheet) -> list[Ability]:
    """Those of active professions or of none, and of other basic ones while Innovative has room."""
    if not rules.options.professions:
        return list(rules.all(Ability))
    joined = {career.slug: career.active for career in sheet.professions.values()}
    held = (rules.find(Ability, slug) for slug in {each.slug for each in sheet.abilities.values()})
    borrowed = sum(a.profession not in (None, *joined) for a in held if a)
    room = sum(each.amount for each in effects_of(rules, sheet, "foreign-ability")) > borrowed
    lending = {each.slug for each in rules.all(Profession) if room and not each.elite}
    return [
        a
        for a in rules.all(Ability)
        if not a.profession or joined.get(a.profession, a.profession in lending)
    ]


def abilities(spree: Spree) -> Iterator[Purchase]:
    standing = Standing(spree.rules, spree.sheet)
    for ability in open_abilities(spree.rules, spree.sheet):
        yield _trait(spree, standing, ability, spree.price("ability"))


def attributes(spree: Spree) -> Iterator[Purchase]:
    rules, sheet = spree.rules, spree.sheet
    for slug, score in sheet.scores.items():
        name, favored = rules.name(Attribute, slug), sheet.favored.get(slug, False)
        cap = score_cap(rules, sheet, slug)
        legendary = favored and score == cap and vitals.renown(rules, sheet) >= LEGENDARY_RENOWN
        hint = "A legendary feat, if the referee agrees." if legendary else f"Now {score}."
        barred = f"goes no higher than {cap}." if score >= cap and not legendary else ""
        yield Purchase(
            Option(slug, name, hint, barred=barred),
            spree.price("favored-attribute" if favored else "other-attribute"),
            _at_once(partial(_add, sheet.scores, slug), f"{name} {score + 1}"),
            favored and not legendary,
        )


def figures(spree: Spree) -> Iterator[Purchase]:
    rules, sheet = spree.rules, spree.sheet

    def raising(slug: str, name: str, cost: int) -> Purchase:
        change = partial(_add, sheet.raised, slug)
        return Purchase(Option(slug, name), cost, _at_once(change, f"+1 {name}"))

    def spread_fame() -> None:
        sheet.renown += 1

    yield raising("courage", "Courage", spree.price("courage"))
    yield Purchase(
        Option("renown", "Renown"), spree.price("renown"), _at_once(spread_fame, "+1 Renown")
    )
    if spree.creating:
        return
    yield raising("health", "Health", spree.price("health"))
    for each in rules.all(Reaction):
        cost = spree.price("favored-reaction" if sheet.favored.get(each.slug) else "other-reaction")
        if each.slug == "stamina" and level_of(rules, sheet, "Unbreakable"):
            cost = max(cost - 1, 1)
        yield raising(each.slug, each.name, cost)


def flaw_removals(spree: Spree) -> Iterator[Purchase]:
    flaws = spree.sheet.flaws

    def lessen(row: str) -> None:
        if flaws[row].level == 1:
            del flaws[row]
        else:
            flaws[row].level -= 1

    for row, held in flaws.items():
        name = spree.rules.name(Flaw, held.slug)
        option = Option(row, name, f"{held.about} Needs the referee's leave.".strip())
        take = _at_once(partial(lessen, row), f"less of {name}")
        yield Purchase(option, spree.price("flaw-removal"), take, likely=False)


def _called_by_duty(rules: Rules, sheet: CodaSheet, profession: Profession) -> bool:
    joined = {rules.name(Profession, career.slug) for career in sheet.professions.values()}
    return profession.name not in joined and any(
        profession.name in each.targets and len(joined & {*each.targets}) < each.amount
        for each in effects_of(rules, sheet, "join-profession")
    )


def professions(spree: Spree) -> Iterator[Purchase]:
    rules, sheet = spree.rules, spree.sheet
    standing = Standing(rules, sheet)
    basic = {each.slug for each in rules.all(Profession) if not each.elite}
    careers = sheet.professions.values()
    seasoned = any(c.slug in basic and c.advancements >= YEARS_FOR_ELITE for c in careers)
    for each in rules.all(Profession):
        called = _called_by_duty(rules, sheet, each)
        barred = "" if called else standing.unmet(each.needs)
        if each.elite and not (seasoned or called):
            barred = f"needs {YEARS_FOR_ELITE} advancements in one basic profession."
        if any(career.slug == each.slug and career.active for career in careers):
            barred = "already yours."
        group = "Elite" if each.elite else "Basic"
        yield Purchase(
            Option(each.slug, each.name, each.description, group=group, barred=barred),
            0 if called else spree.price("profession"),
            partial(choosing.join, spree.tale, each),
            each.elite and len(careers) == 1,
        )
