"""Mustering out: pensions, cash and material benefits."""

from functools import partial

from rules.engine.entries import band_for
from rules.engine.fields import Option
from rules.engine.prompts import Choose, Roll, RollOn, Steps
from rules.engine.rulebook import per_rulebook
from rules.engine.time import counted
from rules.games.classic.gear.kit import add_possession, counted_name
from rules.games.classic.gear.steps import choose_weapon
from rules.games.classic.lifepath.kinds import Benefit, Career, Material
from rules.games.classic.lifepath.life import Life, Post
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import CREDIT, credits_text
from rules.games.classic.skills.kinds import Characteristic
from rules.games.classic.skills.levels import family

FACES = range(1, 7)


def pension_for(life: Life, terms: int) -> int:
    """Credits a year for this many terms in one career."""
    beyond = terms - life.tables.pension_terms
    return life.tables.pension + beyond * life.tables.pension_step if beyond >= 0 else 0


def muster_out(post: Post) -> Steps[None]:
    life = post.life
    if post.forfeit:
        life.tale.tell(f"Forfeited every benefit of the {post.name} career.")
        return
    _draw_pension(post)
    bonus = band_for(life.tables.rank_bonuses, post.stint.rank)
    gambler = not life.sheet.skills.keys().isdisjoint(family(life.rules, life.tables.cash_skill))
    cash_dm = int(gambler or life.sheet.service.pension > 0)
    rolls = post.stint.terms + bonus.rolls
    for number in range(1, rolls + 1):
        key = life.key(f"benefit-{number}")
        yield from _roll_benefit(post, key, f"Benefit {number} of {rolls}", cash_dm, bonus.material)


def _draw_pension(post: Post) -> None:
    life = post.life
    life.pensionable[post.career.slug] += post.stint.terms
    pension = sum(pension_for(life, terms) for terms in life.pensionable.values())
    if pension * CREDIT > life.sheet.service.pension:
        life.sheet.service.pension = pension * CREDIT
        life.tale.tell(f"Long service earned a pension of {credits_text(pension)} a year.")


def _describe(rules: Rules, row: Material) -> str:
    if row.characteristic:
        return f"+1 {rules.name(Characteristic, row.characteristic)}"
    return _benefit(rules, row.benefit).name if row.benefit else "Nothing"


@per_rulebook
def _material_offered(rules: Rules, career: str, dm: int) -> Option:
    rows = (band_for(rules.get(Career, career).material, face + dm) for face in FACES)
    return Option("material", "Material benefit", ", ".join(_describe(rules, row) for row in rows))


@per_rulebook
def _cash_offered(rules: Rules, career: str, dm: int, left: int) -> Option:
    rows = (band_for(rules.get(Career, career).cash, face + dm) for face in FACES)
    sums = ", ".join(credits_text(row.credits) for row in rows)
    return Option("cash", "Cash", f"{sums}. {counted(left, 'cash roll')} left.")


def _roll_benefit(post: Post, key: str, title: str, cash_dm: int, material_dm: int) -> Steps[None]:
    life, career = post.life, post.career
    options = [_material_offered(life.rules, career.slug, material_dm)]
    if (left := life.tables.cash_rolls - life.cash_rolls) > 0:
        options.insert(0, _cash_offered(life.rules, career.slug, cash_dm, left))
    table = yield from Choose(
        f"{key}/table",
        title,
        options,
        text="Choose a table, and a die picks from it. Your modifiers are counted in.",
        favoured=["cash"] if life.sheet.cash <= life.sheet.debt else [],
    )
    if table == "cash":
        life.cash_rolls += 1
        cash = yield from RollOn(
            key, "Cash", "1d6", career.cash, lambda row: credits_text(row.credits), modifier=cash_dm
        )
        life.sheet.cash += cash.credits * CREDIT
        life.tale.tell(
            f"Was paid {credits_text(cash.credits)}." if cash.credits else "Was paid nothing."
        )
        return
    describe = partial(_describe, life.rules)
    row = yield from RollOn(key, "Benefit", "1d6", career.material, describe, modifier=material_dm)
    if row.characteristic:
        life.improve(row.characteristic)
    if row.benefit:
        yield from _receive(life, key, _benefit(life.rules, row.benefit))


def _benefit(rules: Rules, slug: str) -> Benefit:
    benefit = rules.get(Benefit, slug)
    if benefit.fantasy and rules.options.fantasy_rules:
        return rules.get(Benefit, benefit.fantasy)
    return benefit


def _receive(life: Life, key: str, benefit: Benefit) -> Steps[None]:
    if benefit.weapon:
        yield from choose_weapon(life.tale, f"{key}/weapon")
    elif benefit.once and benefit.slug in life.benefits:
        life.tale.tell(f"A second award of {benefit.name} brought nothing new.")
    else:
        life.benefits.add(benefit.slug)
        quantity = 1
        if benefit.quantity:
            quantity = max((yield from Roll(f"{key}/quantity", benefit.name, benefit.quantity)), 1)
        add_possession(life.sheet, benefit.name, quantity)
        life.tale.tell(f"Came away with a reward: {counted_name(benefit.name, quantity)}.")
