"""New spells in play: studied from a text, or researched in a library."""

from rules.engine.checks import Modifier
from rules.engine.errors import RuleError
from rules.engine.fields import Number, Option, Values
from rules.engine.prompts import Build, Choose, Ledger, Steps, Throw
from rules.engine.time import counted
from rules.games.classic import tasks
from rules.games.classic.rules import ClassicTale
from rules.games.classic.sheet import credits_text
from rules.games.classic.skills.levels import skill_modifiers
from rules.games.classic.sorcery import spells
from rules.games.classic.sorcery.fees import pay, shortfall
from rules.games.classic.sorcery.kinds import Circle, Spell
from rules.games.classic.sorcery.misfortunes import risk_mishap
from rules.games.classic.sorcery.throws import CRITICAL, EXPERIMENT, SORCERY, STUDY, SorceryThrow

RESEARCH_TARGET = 4
MISHAP_TARGET = 5
PREMISES_STEP = 10_000
MOST_PREMISES_DM = 3


def learn_spell(tale: ClassicTale) -> Steps[None]:
    rules = tale.rules
    spells.require_sorcery(rules, tale.sheet)
    options = spells.spell_options(rules, spells.unknown_spells(rules, tale.sheet))
    if not options:
        raise RuleError("You already know every spell.")
    text = "Learning black magic costs the spell's circle in corruption."
    spell = rules.get(Spell, (yield from Choose("spell", "The spell", options, text=text)))
    circle = spells.circle_of(rules, spell)
    terms = f"{counted(circle.research_weeks, 'week')} and {credits_text(circle.research_cost)}"
    ways = [
        Option("study", "Study a scroll or codex", f"One week, on Sorcery {circle.target}+."),
        Option(
            "research",
            "Research it",
            f"{terms}, in a library worth {credits_text(circle.library)} or more.",
            barred=shortfall(tale.sheet, circle.research_cost),
        ),
    ]
    way = yield from Choose("way", "How you learn it", ways)
    learned = yield from (_study if way == "study" else _research)(tale, spell, circle)
    if learned:
        yield from spells.gain_spell(tale, "learning", spell)


def _study(tale: ClassicTale, spell: Spell, circle: Circle) -> Steps[bool]:
    modifiers = skill_modifiers(tale.rules, tale.sheet, SORCERY)
    check = SorceryThrow(tasks.throw(tale.rules, modifiers, circle.target), STUDY)
    text = "A natural 2 destroys the formula. After any other failure you may try again."
    result = yield from Throw("study", f"Study {spell.name}", check, text=text)
    tale.tell(f"Studied {spell.name} for a week{'' if result.outcome.success else ', in vain'}.")
    if result.outcome == CRITICAL:
        tale.tell("The formula is destroyed.")
    return result.outcome.success


def _research(tale: ClassicTale, spell: Spell, circle: Circle) -> Steps[bool]:
    pay(tale.sheet, circle.research_cost)
    weeks, cost = counted(circle.research_weeks, "week"), credits_text(circle.research_cost)
    tale.tell(f"Spent {weeks} and {cost} researching {spell.name}.")
    title = f"Research {spell.name}"
    return (yield from experiment(tale, title, SORCERY, RESEARCH_TARGET, circle, "Library"))


def experiment(
    tale: ClassicTale, title: str, skill: str, target: int, circle: Circle, premises: str
) -> Steps[bool]:
    """The throw shared by research and by making an item, with its risk of a mishap."""
    rules, sheet = tale.rules, tale.sheet
    hardness = Modifier(circle.name, -circle.number)
    help_given = yield from _premises(circle, premises)
    modifiers = (*skill_modifiers(rules, sheet, skill), hardness, *help_given)
    check = SorceryThrow(tasks.throw(rules, modifiers, target), EXPERIMENT)
    text = "The time and money are spent whatever the result."
    result = yield from Throw("experiment", title, check, text=text)
    if not result.outcome.success:
        tale.tell("The work comes to nothing.")
    if result.outcome == CRITICAL:
        modifiers = (*skill_modifiers(rules, sheet, SORCERY), hardness)
        yield from risk_mishap(tale, "experiment", tasks.throw(rules, modifiers, MISHAP_TARGET))
    return result.outcome.success


def _premises(circle: Circle, name: str) -> Steps[list[Modifier]]:
    least = credits_text(circle.library)

    def account(values: Values) -> Ledger:
        too_poor = values["worth"] < circle.library
        return Ledger(problems=[f"The {name.lower()} must be worth at least {least}."] * too_poor)

    values = yield from Build(
        "premises",
        name,
        [Number("worth", "Its worth in credits", 0, 10**9, default=circle.library)],
        text=f"You need the use of one worth {least}. Each {credits_text(PREMISES_STEP)} more "
        f"gives DM+1, up to +{MOST_PREMISES_DM}.",
        account=account,
    )
    bonus = min((values["worth"] - circle.library) // PREMISES_STEP, MOST_PREMISES_DM)
    return [Modifier(name, bonus)] if bonus else []
