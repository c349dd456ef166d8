"""Who can be had for hire, and at what price."""

from collections.abc import Sequence

from rules.engine import notation
from rules.engine.dice import Dice
from rules.engine.fields import Choice, Field, Option, Values
from rules.engine.hirelings import Hirelings, HirelingSort, Recruiting, Search, Service, Terms
from rules.engine.sheet import Fact
from rules.engine.time import counted
from rules.games.classic.company.kinds import HirelingTable, SpecialistWage, Troops
from rules.games.classic.company.trials import Loyalty, Morale, Negotiation, leadership, morale_dm
from rules.games.classic.gear.kinds import Armour
from rules.games.classic.gear.kit import add_item
from rules.games.classic.gear.state import Item
from rules.games.classic.gear.stock import stock
from rules.games.classic.options import ClassicOptions
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import CREDIT, ClassicSheet, characteristic_dm, credits_text
from rules.games.classic.skills.kinds import Skill
from rules.games.classic.skills.levels import suits_setting, written

MERCENARY = "mercenary"
UNSKILLED_RETAINER_WAGE = 12
USUAL_RETAINERS = 2
SEARCH_COST = "3d6"
SETTLEMENTS = ("village", "town", "metropolis")


class ClassicHirelings(Hirelings[ClassicOptions, ClassicSheet]):
    kinds = (HirelingSort, Troops, SpecialistWage, HirelingTable)
    trials = (Negotiation(), Loyalty(), Morale())

    def questions(self, rules: Rules, sort: HirelingSort) -> Sequence[Field]:
        if sort.retained:
            return []
        if sort.slug == MERCENARY:
            return [_priced("troops", "Troops", rules.all(Troops))]
        skills = [
            Option(skill.slug, skill.name)
            for skill in sorted(rules.all(Skill), key=lambda skill: skill.name)
            if suits_setting(rules, skill) and not skill.specialities
        ]
        return [
            Choice("skill", "Skill", [Option("", "None"), *skills]),
            _priced("grade", "Level", rules.all(SpecialistWage)),
        ]

    def muster(self, rules: Rules, sort: HirelingSort, order: Values) -> ClassicSheet:
        if sort.slug != MERCENARY:
            level = rules.get(SpecialistWage, order["grade"]).level
            skilled = order["skill"] and level is not None
            return ClassicSheet(skills={order["skill"]: level} if skilled else {})
        troops = rules.get(Troops, order["troops"])
        sheet = ClassicSheet(skills={each.skill: each.level for each in troops.skills})
        for gear in troops.gear:
            item = Item(name=gear.name, quantity=gear.quantity, catalogue="low-tech")
            if article := stock(rules).find(item):
                if isinstance(article.entry, Armour):
                    item.place = "worn"
                elif not article.entry.portable:
                    item.place = "stowed"
            add_item(sheet, item)
        return sheet

    def terms(
        self, rules: Rules, sort: HirelingSort, order: Values, sheet: ClassicSheet, band: int
    ) -> Terms:
        if sort.retained:
            served = sum(stint.terms for stint in sheet.service.careers.values())
            role = f"{sort.name}, {counted(served, 'term')} served" if served else sort.name
            return Terms(role, (sort.wage * served or UNSKILLED_RETAINER_WAGE) * CREDIT)
        if sort.slug == MERCENARY:
            troops = rules.get(Troops, order["troops"])
            return Terms(troops.name, troops.wage * band * CREDIT, troops.morale)
        grade = rules.get(SpecialistWage, order["grade"])
        role = grade.name
        if order["skill"] and grade.level is not None:
            role = f"{sort.name}, {written(rules, order['skill'], grade.level)}"
        return Terms(role, grade.wage * band * CREDIT)

    def retainer_limit(self, rules: Rules, employer: ClassicSheet) -> int:
        standing = characteristic_dm(employer.scores["social-standing"])
        return max(USUAL_RETAINERS + standing + leadership(rules, employer), 1)

    def morale(self, rules: Rules, service: Service[ClassicSheet]) -> int:
        return morale_dm(rules, service)


class ClassicRecruiting(Recruiting[ClassicOptions]):
    def places(self, rules: Rules) -> Sequence[Option]:
        return [Option(size, size.capitalize()) for size in SETTLEMENTS]

    def search(self, rules: Rules, place: str, dice: Dice) -> Search:
        cost = notation.roll(SEARCH_COST, dice) * CREDIT
        found = [
            Fact(troops.name, f"{count:,}")
            for troops in rules.all(Troops)
            if (throw := getattr(troops, place)) and (count := notation.roll(throw, dice)) > 0
        ]
        return Search(cost, found)


def _priced(name: str, label: str, entries: Sequence[Troops | SpecialistWage]) -> Choice:
    options = [Option(e.slug, f"{e.name}, {credits_text(e.wage)} each") for e in entries]
    return Choice.among(name, label, options)
