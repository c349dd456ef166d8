"""Being tested and trained, in the wizard or from the sheet."""

from rules.engine.checks import Check, Modifier
from rules.engine.errors import RuleError
from rules.engine.fields import Option, signed
from rules.engine.prompts import Choose, Roll, Steps, Throw
from rules.engine.time import counted
from rules.games.classic import tasks
from rules.games.classic.gear.kit import require_cash
from rules.games.classic.psionics.kinds import Talent
from rules.games.classic.psionics.strength import strength_modifiers
from rules.games.classic.rules import ClassicTale, Rules
from rules.games.classic.sheet import CREDIT, PURSE, ClassicSheet
from rules.games.classic.skills.learning import weeks_needed
from rules.games.classic.species import traits

STOP = "-"

# One NPC in twelve is tested.
SEEKS_TESTING = ("no",) * 11 + ("yes",)


def psionics_offered(rules: Rules, sheet: ClassicSheet) -> bool:
    choice = rules.options.psionics
    if choice == "never" or traits.anti_psionic(rules, sheet):
        return False
    innate = traits.innately_psionic(rules, sheet)
    return choice == "always" or rules.options.has_science_fiction or innate


def training_cost(rules: Rules, sheet: ClassicSheet) -> int:
    innate = traits.innately_psionic(rules, sheet)
    return 0 if innate else rules.options.psionic_training_cost * CREDIT


def offer_psionics(tale: ClassicTale) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    if not psionics_offered(rules, sheet):
        return
    innate, cost = traits.innately_psionic(rules, sheet), training_cost(rules, sheet)
    terms = f"Training takes four months and {PURSE.show(cost)}; you have {PURSE.show(sheet.cash)}."
    if not innate:
        hint = f"Your Psionic Strength will be 2D6 {signed(_test_modifier(rules, sheet))}."
        options = [Option("no", "Go untested"), Option("yes", "Be tested", hint)]
        text = f"The test is free, and can be taken once, now or later. {terms}"
        asked = Choose("psionics/seek", "Psionics", options, text=text, favoured=SEEKS_TESTING)
        if (yield from asked) == "no":
            return
    yield from be_tested(tale)
    if not sheet.psionics.strength:
        return
    if cost > sheet.cash:
        tale.tell(f"Could not yet afford the {PURSE.show(cost)} for psionic training.")
        return
    options = [Option("no", "Not now"), Option("yes", "Be trained")]
    asked = Choose("psionics/train", "Psionic training", options, text=terms, favoured=["yes"])
    if innate or (yield from asked) == "yes":
        yield from be_trained(tale)


def _test_modifier(rules: Rules, sheet: ClassicSheet) -> int:
    """A psionic species is tested before its first term."""
    terms = sum(stint.terms for stint in sheet.service.careers.values())
    faded = 0 if traits.innately_psionic(rules, sheet) else terms
    return traits.psionic_strength_modifier(rules, sheet) - faded


def _require_offered(rules: Rules, sheet: ClassicSheet) -> None:
    if traits.anti_psionic(rules, sheet):
        raise RuleError("Your species can have no psionic ability.")
    if not psionics_offered(rules, sheet):
        raise RuleError("There is no psionic testing or training in this campaign.")


def be_tested(tale: ClassicTale) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    _require_offered(rules, sheet)
    if sheet.psionics.strength is not None:
        raise RuleError("Psionic Strength is tested only once.")
    total = yield from Roll(
        "psionics/strength",
        "Psionic Strength",
        "2d6",
        modifier=_test_modifier(rules, sheet),
        waits=True,
        text="The gift fades by a point for each term served. With 1 or more, you can be trained.",
    )
    sheet.psionics.strength = max(total, 0)
    tale.tell(f"Tested at Psionic Strength {sheet.psionics.strength}.")


def be_trained(tale: ClassicTale) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    _require_offered(rules, sheet)
    if not sheet.psionics.strength:
        raise RuleError("Training needs a tested Psionic Strength of 1 or more.")
    if sheet.psionics.trained:
        raise RuleError("Psionic training can be taken only once.")
    cost = training_cost(rules, sheet)
    require_cash(sheet, cost, "Psionic training")
    sheet.cash -= cost
    sheet.psionics.trained = True
    price = f" and {PURSE.show(cost)}" if cost else ""
    tale.tell(f"Spent four months{price} in psionic training.")
    untried = [talent for talent in rules.all(Talent) if talent.slug not in sheet.psionics.talents]
    for attempts in range(len(untried)):
        slug = yield from _choose_talent(tale, untried, attempts)
        if slug == STOP:
            return
        untried = [talent for talent in untried if talent.slug != slug]
        talent = rules.get(Talent, slug)
        check = _learning_check(tale, talent, attempts)
        result = yield from Throw(f"psionics/learn-{attempts + 1}", f"Learn {talent.name}", check)
        if result.outcome.success:
            sheet.psionics.talents[slug] = 0
        tale.tell(f"{'Learned' if result.outcome.success else 'Failed to learn'} {talent.name}.")


def _learning_check(tale: ClassicTale, talent: Talent, attempts: int) -> Check:
    modifiers = [
        *strength_modifiers(tale.sheet.psionics),
        Modifier(talent.name, talent.learning_dm),
    ]
    earlier = [Modifier("Earlier attempts", -attempts)] if attempts else []
    return tasks.throw(tale.rules, [*modifiers, *earlier])


def _choose_talent(tale: ClassicTale, untried: list[Talent], attempts: int) -> Choose:
    options = []
    for talent in untried:
        chance = float(_learning_check(tale, talent, attempts).odds().success)
        options.append(Option(talent.slug, talent.name, f"{chance:.0%}. {talent.description}"))
    return Choose(
        f"psionics/talent-{attempts + 1}",
        "A talent to attempt",
        [*options, Option(STOP, "Attempt no more")],
        text="Each talent can be tried once, and every attempt puts DM−1 on those after it.",
        favoured=[max(untried, key=lambda talent: talent.learning_dm).slug],
    )


def improve_talent(tale: ClassicTale) -> Steps[None]:
    sheet, talents = tale.sheet, tale.sheet.psionics.talents
    if not talents:
        raise RuleError("You have no psionic talent to improve.")
    weeks = {
        slug: counted(weeks_needed(sheet, level + 1) + sum(talents.values()), "week")
        for slug, level in talents.items()
    }
    options = [
        Option(slug, tale.rules.name(Talent, slug), f"{weeks[slug]} to level {level + 1}")
        for slug, level in talents.items()
    ]
    text = "A level takes as many weeks as all your skill and talent levels, plus the level sought."
    slug = yield from Choose(
        "talent", "A talent to improve", [*options, Option(STOP, "None for now")], text=text
    )
    if slug != STOP:
        talents[slug] += 1
        name = tale.rules.name(Talent, slug)
        tale.tell(f"Trained for {weeks[slug]} and reached {name}-{talents[slug]}.")
