"""Buying and improving psionic powers."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from rules.engine.dice import Dice
from rules.engine.fields import Field, Number, Option, Values
from rules.engine.prompts import Steps
from rules.games.omnirole.options import Rules
from rules.games.omnirole.outlay import Cost, Improvement, Outlay, Visit
from rules.games.omnirole.powers import limits, psionics
from rules.games.omnirole.powers.browsing import Browse, Setup, held
from rules.games.omnirole.powers.kinds import PsiGroup, PsiPower
from rules.games.omnirole.powers.psionics import Gift, gifts, lacks, power_cost
from rules.games.omnirole.powers.state import Talent
from rules.games.omnirole.prices import level_cost
from rules.games.omnirole.sheet import OmniSheet, OmniTale

_RANGED = "limit:shorter-range"
_USUAL_SKILL, _USUAL_LEVEL = 10, 20


def _fields(rules: Rules, power: PsiPower, row: Talent) -> Iterator[Field]:
    hint = "150 CP, then 5 a level up to 20 and 2 beyond."
    if power.reach:
        hint += f" It gives {psionics.reach(power, 1)} a level, and far more past 20."
    yield Number("level", "Power level", 1, rules.options.psi_cap, default=row.level, help=hint)
    if power.difficulty:
        hint = f"Difficulty {power.difficulty}. At 0, checks use d100(−)."
        yield Number(
            "skill", "Skill level", 0, rules.options.skill_cap, default=row.skill, help=hint
        )
    if power.reach:
        yield Number(
            "halvings",
            f"Halvings of level 1’s {power.reach}",
            0,
            psionics.MOST_HALVINGS[power.reach],
            default=row.halvings,
            help=f"Each saves {psionics.SAVED_BY_HALVING[power.reach]} CP.",
            folded=True,
        )
    asked = limits.fields(rules, row, power.limitations, "psi")
    yield from (each for each in asked if each.name != _RANGED or power.reach == "range")


def _setup(rules: Rules, row: Talent, spare: Callable[[], int]) -> Setup[Talent]:
    power = rules.get(PsiPower, row.slug)

    def read(values: Values) -> Talent:
        given = {name: values.get(name, 0) for name in ("level", "skill", "halvings", "percent")}
        return Talent(slug=row.slug, limits=limits.read(values), **given)

    def price(rows: dict[str, Talent], key: str) -> int:
        return psionics.price(rules, Gift(key, power, rows[key]), gifts(rules, rows))

    def guesses(whim: Dice) -> Iterator[Values]:
        highest = min(_USUAL_LEVEL + 1 - whim.roll(6), rules.options.psi_cap)
        for skill in (min(_USUAL_SKILL, rules.options.skill_cap), 5, 0):
            left = spare() - level_cost("physical", power.difficulty or 0, skill)
            if level := next((n for n in range(highest, 0, -1) if power_cost(n) <= left), 0):
                yield {"level": level, "skill": skill * bool(power.difficulty)}

    fields = list(_fields(rules, power, row))
    return Setup(power.name, power.description, fields, read, price, guesses)


def _options(rules: Rules, rows: dict[str, Talent]) -> list[Option]:
    mine = gifts(rules, rows)
    options = [held(each.key, each.name, psionics.price(rules, each, mine)) for each in mine]
    for power in rules.all(PsiPower):
        if not any(each.power.slug == power.slug for each in mine):
            lack, group = lacks(rules, power, 1, mine), rules.name(PsiGroup, power.group)
            barred = lack and f"It {lack}."
            options.append(
                Option(power.slug, power.name, power.description, group=group, barred=barred)
            )
    return options


def _total(rules: Rules, rows: dict[str, Talent]) -> int:
    mine = gifts(rules, rows)
    return sum(psionics.price(rules, each, mine) for each in mine)


def _become(key: str, row: Talent, sheet: OmniSheet) -> None:
    sheet.powers.psi[key].level, sheet.powers.psi[key].halvings = row.level, row.halvings


def _stronger(rules: Rules, rows: dict[str, Talent], gift: Gift) -> Improvement:
    power, level, halvings = gift.power, gift.talent.level, gift.halvings
    step = {"halvings": halvings - 1} if halvings else {"level": level + 1, "halvings": 0}
    row = gift.talent.model_copy(update=step)
    lack = lacks(rules, power, row.level, gifts(rules, rows))
    capped = row.level > rules.options.psi_cap
    return Improvement(
        f"psi-power:{power.slug}",
        f"{power.name}, power level {row.level}",
        max(_total(rules, rows | {gift.key: row}) - _total(rules, rows), 1),
        partial(_become, gift.key, row),
        group="Psionics",
        hint=psionics.reach(power, row.level, row.halvings),
        barred="The campaign allows no higher level." if capped else lack and f"It {lack}.",
    )


def _defter(rules: Rules, rows: dict[str, Talent], gift: Gift) -> Improvement:
    mine, level, cap = gifts(rules, rows), gift.talent.skill + 1, gift.skill_cap(rules)
    return Improvement(
        f"psi:{gift.power.slug}",
        f"{gift.power.name} skill {level}",
        psionics.skill_price(gift, mine, level) - psionics.skill_price(gift, mine, level - 1),
        lambda sheet: setattr(sheet.powers.psi[gift.key], "skill", level),
        group="Your skills",
        barred=f"Its limitation stops at level {cap}." if cap and level > cap else "",
        skill=True,
    )


class Talents(Outlay):
    slug = "psi"
    title = "Psionic powers"
    rank = 52
    hint = "Inborn, from 150 points each. They cannot be gained later."

    def offered(self, rules: Rules, sheet: OmniSheet) -> bool:
        return rules.options.psionics

    def costs(self, rules: Rules, sheet: OmniSheet) -> Iterable[Cost]:
        mine = gifts(rules, sheet.powers.psi)
        return [Cost(each.name, psionics.price(rules, each, mine)) for each in mine]

    def problems(self, rules: Rules, sheet: OmniSheet) -> Iterable[str]:
        mine = gifts(rules, sheet.powers.psi)
        if mine and not rules.options.psionics:
            yield "This campaign has no psionics."
        for each in mine:
            name, talent = each.power.name, each.talent
            if lack := lacks(rules, each.power, talent.level, mine):
                yield f"{name} {lack}."
            if talent.halvings and talent.level > 1:
                yield f"{name} can be halved only at level 1."
            if talent.level > rules.options.psi_cap:
                yield f"{name} can have at most {rules.options.psi_cap} levels."
            cap = min(each.skill_cap(rules) or rules.options.skill_cap, rules.options.skill_cap)
            if talent.skill > cap:
                yield f"The skill of {name} can have at most {cap} levels."

    def steps(self, tale: OmniTale, visit: Visit) -> Steps[None]:
        rules, rows = tale.rules, tale.sheet.powers.psi
        ceiling = _total(rules, rows) + visit.allowance

        def spare() -> int:
            return ceiling - _total(rules, rows)

        def wishes() -> list[str]:
            usable = (each for each in rules.all(PsiPower) if each.cost != "none")
            fair = [each.slug for each in usable if each.harm != "blast"]
            return fair if spare() >= power_cost(1) else []

        yield from Browse(
            self.title,
            rows,
            lambda: _options(rules, rows),
            lambda row, slug: _setup(rules, row or Talent(slug=slug), spare),
            lambda tried: visit.ledger(lambda sheet: setattr(sheet.powers, "psi", tried)),
            wishes,
        ).steps(visit.key)

    def improvements(self, rules: Rules, sheet: OmniSheet) -> Iterable[Improvement]:
        for each in gifts(rules, sheet.powers.psi):
            yield _stronger(rules, sheet.powers.psi, each)
            if each.power.difficulty:
                yield _defter(rules, sheet.powers.psi, each)
