"""Harm on the sheet, away from the tracker."""

from collections.abc import Iterator
from typing import Any

from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Flag, Number, Option, Text
from rules.engine.procedure import Procedure, Tale
from rules.engine.prompts import Build, Choose, Steps, Throw
from rules.engine.sheet import Action, Block, Editor, Fact, Facts, Line, Listing, Rows, Section
from rules.games.aspects import tree
from rules.games.aspects.checks import CHECKS
from rules.games.aspects.harm import wounds
from rules.games.aspects.hero import Hero
from rules.games.aspects.kinds import MOST_SIGMA, Aspect, KnowledgeArea
from rules.games.aspects.options import AspectsOptions, Rules

SECTION = "recovery"
_FATES = (
    Option("", "Living"),
    Option("doomed", "Lost, if the referee confirms it"),
    Option("lost", "Lost"),
)

HeroTale = Tale[AspectsOptions, Hero]


def _first_aid(tale: HeroTale) -> Steps[None]:
    rules, hero = tale.rules, tale.sheet
    if reason := wounds.aid_barred(hero):
        raise RuleError(reason)
    able = tree.may_attempt(rules, hero, wounds.HEALING)
    healers = [
        Option("self", hero.name, "Roll here.", barred="" if able else "They lack the skill."),
        Option("other", "Someone else", "They roll Life Sciences on their own sheet first."),
    ]
    if (yield from Choose("healer", "Who gives First Aid?", healers)) == "self":
        subject = CHECKS.subject(rules, hero, f"skill:{wounds.HEALING}")
        result = yield from Throw("aid", subject.title, CHECKS.check(rules, subject, {}))
        sigma, success = result.margin, result.outcome.success
    else:
        field = Number("sigma", "The healer's σ", -MOST_SIGMA, MOST_SIGMA, default=1)
        sigma = (yield from Build("sigma", "How did it go?", [field]))["sigma"]
        success = sigma >= int(rules.options.tie_fails)
    tale.tell(wounds.first_aid(hero, sigma, success=success))


def _make_camp(tale: HeroTale) -> Steps[None]:
    field = Number("nights", "Nights", 1, 30, default=1)
    text = "Each night heals 1 Physical and 1 Mental damage."
    answer = yield from Build("nights", "How long is the rest?", [field], text=text)
    tale.tell(wounds.make_camp(tale.rules, tale.sheet, answer["nights"]))


def _face_trial(tale: HeroTale) -> Steps[None]:
    rules, hero = tale.rules, tale.sheet
    aspect = rules.get(Aspect, tale.argument)
    if not wounds.beyond(hero, aspect.slug):
        raise RuleError(f"{hero.name} is not past the {aspect.name} threshold.")
    check = wounds.trial_check(rules, hero, aspect.slug)
    result = yield from Throw("trial", aspect.trial, check, text=STAKES)
    tale.tell(wounds.undergo(rules, hero, aspect.slug, result.margin))
    if result.margin < wounds.WORST_SURVIVED:
        hero.harm.fate = "doomed"
        tale.tell(f"{hero.name} is lost, if the referee confirms it.")
    elif result.margin < 0:
        tale.tell(f"{hero.name} is out of the scene.")


def _settle_fate(tale: HeroTale) -> Steps[None]:
    hero = tale.sheet
    if hero.harm.fate != "doomed":
        raise RuleError(f"{hero.name}’s fate is not in question.")
    word = yield from Choose("fate", "What does the referee say?", VERDICTS)
    tale.tell(seal_fate(hero, word))


def seal_fate(hero: Hero, word: str) -> str:
    hero.harm.fate = "lost" if word == "lost" else ""
    return f"{hero.name} is lost." if word == "lost" else f"The referee spares {hero.name}."


STAKES = (
    "On σ 0 or more: a condition. On −1 or −2: also a point of the aspect, and out of the scene. "
    "Below that: lost, if the referee confirms it."
)
VERDICTS = (Option("spared", "Spared, though scarred"), Option("lost", "Lost for good"))
PROCEDURES: dict[str, Procedure[Any, Any]] = {
    "first-aid": Procedure("First Aid", _first_aid, "changes"),
    "make-camp": Procedure("Make Camp", _make_camp, "changes"),
    "face-trial": Procedure("Face a trial", _face_trial, "changes"),
    "settle-fate": Procedure("The referee’s word", _settle_fate, "changes"),
}


def _actions(rules: Rules, hero: Hero) -> Iterator[Action]:
    if hero.harm.fate == "doomed":
        yield Action(PROCEDURES["settle-fate"].title, "settle-fate")
    if hero.harm.fate:
        return
    for aspect in rules.all(Aspect):
        if wounds.beyond(hero, aspect.slug):
            yield Action(aspect.trial, "face-trial", aspect.slug)
    if not wounds.aid_barred(hero):
        yield Action(PROCEDURES["first-aid"].title, "first-aid")
    if any(hero.damage.get(aspect, 0) > 0 for aspect in wounds.HEALED_IN_CAMP):
        yield Action(PROCEDURES["make-camp"].title, "make-camp")


def section(rules: Rules, hero: Hero) -> Section:
    fate = next(each.label for each in _FATES if each.value == hero.harm.fate)
    facts = [
        Fact("State", fate if hero.harm.fate else wounds.in_words(rules, hero)),
        Fact("Armour pool", str(wounds.armour(rules, hero) or "")),
    ]
    attacks = [
        Line(
            each.name,
            f"+{each.damage} {rules.name(Aspect, each.aspect)}",
            rules.name(KnowledgeArea, each.area),
        )
        for each in hero.harm.attacks.values()
    ]
    blocks: list[Block] = [Facts(facts)]
    if attacks:
        blocks.append(Listing(attacks, "Attacks of their own"))
    return Section(SECTION, "Fighting and recovery", blocks, actions=list(_actions(rules, hero)))


def editor(rules: Rules) -> Editor:
    areas = [Option(each.slug, each.name) for each in rules.all(KnowledgeArea)]
    aspects = [Option(each.slug, each.name) for each in rules.all(Aspect)]
    columns = [
        Text("name", "Attack", 60, required=True),
        Choice("area", "Made with", areas, default="unarmed-combat"),
        Choice("aspect", "Against", aspects, default=wounds.PHYSICAL),
        Number("damage", "Added damage", 0, 20),
    ]
    fields = [
        Choice("harm.fate", "Fate", _FATES),
        Number("harm.hide", "Natural armour", 0, 20),
        Flag("harm.tended", "Has had First Aid since the last fight began"),
    ]
    return Editor(fields, [Rows("harm.attacks", "Attacks of their own", columns, limit=12)])
