"""Psionic powers: their price, their reach, and the check that controls them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from rules.engine.checks import Check, Modifier, Result, Subject
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Field, Number, Option, Values
from rules.games.omnirole import situation as usual
from rules.games.omnirole.chapter import Chapter
from rules.games.omnirole.combat import vitals
from rules.games.omnirole.figures import PER_LEVEL, Figures
from rules.games.omnirole.options import Rules
from rules.games.omnirole.powers import limits
from rules.games.omnirole.powers.kinds import Need, PsiPower
from rules.games.omnirole.powers.state import Talent
from rules.games.omnirole.prices import half_up, level_cost
from rules.games.omnirole.sheet import OmniSheet
from rules.games.omnirole.trials import Trial

KNEE = 20
MOST_EFFORT = 10
PER_EFFORT = -10
SOME_OF_A_GROUP, ALL_OF_A_GROUP = 10, 20
SAVED_BY_HALVING = {"weight": 10, "range": 5}
MOST_HALVINGS = {"weight": 10, "range": 15}


def power_cost(level: int) -> int:
    return 150 + 5 * (min(level, KNEE) - 1) + 2 * max(level - KNEE, 0)


def reach(power: PsiPower, level: int, halvings: int = 0) -> str:
    """What the weight or range table gives at a level."""
    if power.reach is None:
        return ""
    classes = level if level <= KNEE else KNEE * (level - KNEE + 1)
    unit, small, size = ("kg", "g", 1) if power.reach == "weight" else ("km", "m", 50)
    amount = classes * size / 2**halvings
    return f"{amount:,g} {unit}" if amount >= 1 else f"{amount * 1000:,.4g} {small}"


def effort(level: int, used: int) -> int:
    """The steps past the power's level, each of a tenth of it or of one point."""
    return ceil(max(used - level, 0) / max(Fraction(level, 10), Fraction(1)))


def endurance_cost(power: PsiPower, level: int, used: int) -> int:
    if power.cost == "none":
        return effort(level, used)
    base = (4 * used > level) + (2 * used > level)
    if power.cost == "dice":
        base = max(2 * dice_of(power, used), 1)
    return max((base + effort(level, used) + power.extra) * power.times, power.least)


def dice_of(power: PsiPower, used: int) -> int:
    return power.dice * (used // power.every)


@dataclass(frozen=True)
class Gift:
    key: str
    power: PsiPower
    talent: Talent

    @property
    def halvings(self) -> int:
        return self.talent.halvings if self.talent.level == 1 and self.power.reach else 0

    @property
    def name(self) -> str:
        return f"{self.power.name} {self.talent.level}"

    def skill_cap(self, rules: Rules) -> int | None:
        caps = (step.skill_cap for step in limits.steps(rules, self.talent) if step.skill_cap)
        return min(caps, default=None)


def gifts(rules: Rules, rows: dict[str, Talent]) -> list[Gift]:
    found = ((key, rules.find(PsiPower, row.slug), row) for key, row in rows.items())
    return [Gift(key, power, row) for key, power, row in found if power]


def gift_for(rules: Rules, sheet: OmniSheet, slug: str) -> Gift:
    for each in gifts(rules, sheet.powers.psi):
        if each.power.slug == slug:
            return each
    raise RuleError(f"{sheet.name or 'This character'} lacks that psionic power.")


def _universal(gift: Gift, held: Sequence[Gift]) -> bool:
    return any(each.power.slug in gift.power.universal_with for each in held)


def skill_price(gift: Gift, held: Sequence[Gift], level: int) -> int:
    return level_cost(
        "physical", gift.power.difficulty or 0, level, universal=_universal(gift, held)
    )


def power_price(rules: Rules, gift: Gift, held: Sequence[Gift]) -> int:
    """The highest of a group is paid in full, and the others are cheaper."""
    kin = [each for each in held if each.power.group == gift.power.group]
    discount = 0
    if max(kin, key=lambda each: each.talent.level).key != gift.key:
        group = {each.slug for each in rules.all(PsiPower) if each.group == gift.power.group}
        whole = group <= {each.power.slug for each in kin}
        discount = ALL_OF_A_GROUP if whole else SOME_OF_A_GROUP
    saved = gift.halvings * SAVED_BY_HALVING.get(gift.power.reach or "", 0)
    return limits.price(rules, gift.talent, power_cost(gift.talent.level) - saved, discount)


def price(rules: Rules, gift: Gift, held: Sequence[Gift]) -> int:
    return power_price(rules, gift, held) + skill_price(gift, held, gift.talent.skill)


def lacks(rules: Rules, power: PsiPower, level: int, held: Sequence[Gift]) -> str:
    levels = {each.power.slug: each.talent.level for each in held}

    def wanted(need: Need) -> int:
        return need.level or level

    unmet = [need for need in power.needs if levels.get(need.power, 0) < wanted(need)]
    if not unmet or (power.either and len(unmet) < len(power.needs)):
        return ""
    names = (f"{rules.name(PsiPower, need.power)} {wanted(need)}" for need in unmet)
    return "needs " + (" or " if power.either else " and ").join(names)


def control(figures: Figures, gift: Gift) -> Trial:
    rules, power, talent = figures.rules, gift.power, gift.talent
    if power.difficulty is None:
        raise RuleError(f"{power.name} is always on, and needs no check.")
    modifiers = [Modifier("Intelligence", figures.base(["intelligence"]))]
    if talent.skill:
        modifiers.append(Modifier(f"Level {talent.skill}", PER_LEVEL * talent.skill))
    if power.share > 1:
        value = sum(each.value for each in modifiers)
        modifiers.append(Modifier("Used at will", half_up(value / power.share) - value))
    untrained = not (talent.skill or _universal(gift, gifts(rules, figures.sheet.powers.psi)))
    clumsy = untrained or any(step.clumsy for step in limits.steps(rules, talent))
    return Trial(
        f"psi:{power.slug}",
        power.name,
        tuple(modifiers),
        frozenset({"skill", "psi", "mental", "intelligence"}),
        max(-1, figures.talent(power.slug) - clumsy),
        {"level": talent.level, "endurance": vitals.endurance(rules, figures.sheet)},
    )


def asleep(rules: Rules, sheet: OmniSheet, gift: Gift) -> bool:
    unreliable = limits.reliability(rules, gift.talent) is not None
    return unreliable and sheet.powers.awake != gift.power.slug


def _power(rules: Rules, subject: Subject) -> PsiPower:
    return rules.get(PsiPower, subject.key.partition(":")[2])


def used_level(subject: Subject, situation: Values) -> int:
    return int(situation.get("used") or subject.facts["level"])


def _cost(rules: Rules, subject: Subject, situation: Values) -> int:
    level, used = int(subject.facts["level"]), used_level(subject, situation)
    return endurance_cost(_power(rules, subject), level, used) * int(situation.get("periods", 1))


def use_fields(rules: Rules, subject: Subject) -> Iterator[Field]:
    power, level = _power(rules, subject), int(subject.facts["level"])
    stops = sorted({max(level // 4, 1), max(level // 2, 1), level})
    costs = ", ".join(f"{endurance_cost(power, level, used)} at {used}" for used in stops)
    most = max(level + MOST_EFFORT, 2 * level)
    hint = f"Each step past {level} is −10 and tires more."
    yield Number("used", f"Level used (ED: {costs})", 1, most, default=level, help=hint)
    if power.per:
        yield Number("periods", f"Times to pay, per {power.per}", 1, 600, default=1, folded=True)


class Control(Chapter):
    rolls = frozenset({"psi"})

    def subjects(self, rules: Rules, sheet: OmniSheet) -> Sequence[Option]:
        return [
            Option(f"psi:{each.power.slug}", each.power.name, group="Psionics")
            for each in gifts(rules, sheet.powers.psi)
            if each.power.difficulty and not asleep(rules, sheet, each)
        ]

    def trial(self, rules: Rules, sheet: OmniSheet, key: str) -> Trial:
        gift = gift_for(rules, sheet, key.partition(":")[2])
        if asleep(rules, sheet, gift):
            raise RuleError(f"{gift.power.name} must be activated first.")
        return control(Figures(rules, sheet), gift)

    def situation(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        return [*use_fields(rules, subject), *usual.fields(rules, subject)]

    def check(self, rules: Rules, subject: Subject, situation: Values) -> Check:
        cost, left = _cost(rules, subject, situation), int(subject.facts["endurance"])
        if cost > left:
            raise RuleError(f"That takes {cost} ED, and {left} are left. Use a lower level.")
        if steps := effort(int(subject.facts["level"]), used_level(subject, situation)):
            subject = subject.plus(Modifier("Extra effort", PER_EFFORT * steps))
        return usual.check(rules, subject, situation)

    def settle(
        self,
        rules: Rules,
        sheet: OmniSheet,
        subject: Subject,
        situation: Values,
        result: Result,
        dice: Dice,
    ) -> list[str]:
        gift = gift_for(rules, sheet, subject.key.partition(":")[2])
        power, used = gift.power, used_level(subject, situation)
        cost = _cost(rules, subject, situation)
        vitals.charge(rules, sheet, ed=cost)
        sheet.powers.awake = ""
        extent = [reach(power, used, gift.halvings)]
        if power.harm or power.cost == "dice":
            extent.append(f"{dice_of(power, used)}d6")
        told = ", ".join(filter(None, extent))
        return [f"Used at level {used}{f' ({told})' * bool(told)}, for {cost or 'no'} ED."]


class Activation(Chapter):
    """The check that an unreliable power must pass before each use."""

    rolls = frozenset({"activate"})

    def subjects(self, rules: Rules, sheet: OmniSheet) -> Sequence[Option]:
        return [
            Option(f"activate:{each.power.slug}", f"Activate {each.power.name}", group="Psionics")
            for each in gifts(rules, sheet.powers.psi)
            if asleep(rules, sheet, each)
        ]

    def trial(self, rules: Rules, sheet: OmniSheet, key: str) -> Trial:
        gift = gift_for(rules, sheet, key.partition(":")[2])
        if (value := limits.reliability(rules, gift.talent)) is None:
            raise RuleError(f"{gift.power.name} always works.")
        modifiers = (Modifier("Activation value", value),)
        return Trial(key, f"Activate {gift.power.name}", modifiers, frozenset({"unhindered"}))

    def settle(
        self,
        rules: Rules,
        sheet: OmniSheet,
        subject: Subject,
        situation: Values,
        result: Result,
        dice: Dice,
    ) -> list[str]:
        if result.outcome.success:
            sheet.powers.awake = subject.key.partition(":")[2]
            return ["The power wakes, for one use."]
        vitals.charge(rules, sheet, ed=1)
        return ["Nothing stirs, and the attempt costs 1 ED."]
