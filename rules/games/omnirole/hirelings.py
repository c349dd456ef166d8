"""Employees and their loyalty (OMNIROLE, 8.29). A hireling's own morale is their loyalty."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.engine.checks import Check, Modifier, Result, nonzero
from rules.engine.dice import Dice, Die
from rules.engine.fields import Amount, Choice, Field, Flag, Number, Option, Values
from rules.engine.hirelings import Hirelings, HirelingSort, Service, Terms, Trial, Verdict
from rules.engine.sheet import Fact, add_row
from rules.games.omnirole.combat.nerve import NEUTRAL, impression
from rules.games.omnirole.creation.quick import QuickCharacters, training
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.options import OmniOptions, Rules
from rules.games.omnirole.rolling import DISASTER, D100Check
from rules.games.omnirole.sheet import PURSE, OmniSheet
from rules.games.omnirole.situation import MODIFIER
from rules.games.omnirole.trials import skill_title

UNROLLED_LOYALTY = 50
MOST_RETAINERS = 20

Servant = Service[OmniSheet]


class Offer(Trial[OmniOptions, OmniSheet]):
    slug, title = "offer", "Make an offer"

    def applies(self, service: Servant) -> bool:
        return service.standing == "offered"

    def situation(self, rules: Rules) -> Sequence[Field]:
        return [Number("pay", "For the pay", -25, 25, help="Above or below the usual."), MODIFIER]

    def check(self, rules: Rules, service: Servant, situation: Values) -> Check:
        figures = Figures(rules, service.employer or OmniSheet())
        modifiers = [
            *impression(figures),
            Modifier("Pay", situation["pay"]),
            Modifier("Modifier", situation["modifier"]),
        ]
        return D100Check(tuple(nonzero(modifiers)), target=NEUTRAL)

    def verdict(self, rules: Rules, situation: Values, result: Result) -> Verdict:
        if not result.outcome.success:
            return Verdict("They turn it down.", "gone")
        change = result.total - UNROLLED_LOYALTY
        return Verdict(f"They accept, with a loyalty of {result.total}.", "serving", change)


@dataclass(frozen=True)
class LoyaltyCheck(D100Check):
    """The die by which loyalty may move is thrown with the check, as its last."""

    sides: int = 3

    def roll(self, dice: Dice) -> Result:
        result, shift = super().roll(dice), dice.roll(self.sides)
        facts = (*result.facts, Fact(f"d{self.sides}", str(shift)))
        return replace(result, dice=(*result.dice, Die(self.sides, shift, kept=False)), facts=facts)


class Strain(Trial[OmniOptions, OmniSheet]):
    slug, title = "loyalty", "Test their loyalty"
    sides = 3

    def applies(self, service: Servant) -> bool:
        return service.standing == "serving"

    def situation(self, rules: Rules) -> Sequence[Field]:
        return [Flag("wronged", "The employer is the cause", default=True), MODIFIER]

    def check(self, rules: Rules, service: Servant, situation: Values) -> Check:
        extra = [Modifier("Modifier", situation["modifier"])] * bool(situation["modifier"])
        return LoyaltyCheck((Modifier("Loyalty", service.morale), *extra), sides=self.sides)

    def verdict(self, rules: Rules, situation: Values, result: Result) -> Verdict:
        if result.outcome.success:
            return Verdict("They stay true.")
        if result.outcome == DISASTER:
            return Verdict("They leave, and mean to do harm.", "gone", hostile=True)
        if result.modifiers[0].value < NEUTRAL:
            return Verdict("They have had enough, and leave.", "gone")
        if not situation["wronged"]:
            return Verdict("They give in to the temptation.")
        lost = result.dice[-1].face
        return Verdict(f"They refuse, and their loyalty falls by {lost}.", morale=-lost)


class Reward(Strain):
    slug, title = "reward", "A year served, a raise or a rescue"
    sides = 6

    def situation(self, rules: Rules) -> Sequence[Field]:
        return [MODIFIER]

    def verdict(self, rules: Rules, situation: Values, result: Result) -> Verdict:
        if not result.outcome.success:
            return Verdict("They take it as their due.")
        gained = result.dice[-1].face
        return Verdict(f"Their loyalty rises by {gained}.", morale=gained)


class Employees(Hirelings[OmniOptions, OmniSheet]):
    kinds = (HirelingSort,)
    trials = (Offer(), Strain(), Reward())
    most_morale = 300

    def questions(self, rules: Rules, sort: HirelingSort) -> Sequence[Field]:
        places = PURSE.field.places
        wage = Amount("wage", "Monthly wage", places, default=sort.wage, help="For them all.")
        if sort.retained:
            return [wage]
        return [
            Choice("skill", "Skill", [Option("", "None"), *QuickCharacters().skills(rules)]),
            Number("level", "Level", 1, QuickCharacters.highest_level, default=5),
            wage,
        ]

    def muster(self, rules: Rules, sort: HirelingSort, order: Values) -> OmniSheet:
        sheet = OmniSheet()
        sheet.scores["luck"] = 0
        if order["skill"]:
            add_row(sheet.skills, training(order["skill"], order["level"]))
        return sheet

    def terms(
        self, rules: Rules, sort: HirelingSort, order: Values, sheet: OmniSheet, band: int
    ) -> Terms:
        if not order.get("skill"):
            return Terms(sort.name, order["wage"], UNROLLED_LOYALTY)
        row = training(order["skill"], order["level"])
        skill = skill_title(rules, row.skill, row.specialty)
        return Terms(f"{sort.name}, {skill} {row.level}", order["wage"], UNROLLED_LOYALTY)

    def retainer_limit(self, rules: Rules, employer: OmniSheet) -> int:
        return MOST_RETAINERS

    def morale(self, rules: Rules, service: Servant) -> int | None:
        return service.morale
