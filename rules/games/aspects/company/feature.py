from collections.abc import Sequence

from rules.engine.feature import Feature
from rules.engine.fellowship import Fellowship
from rules.engine.fields import Amount, Choice, Field, Number, Option, Values
from rules.engine.goods import Lot, PlainBelongings
from rules.engine.hirelings import Hirelings, HirelingSort, Terms
from rules.games.aspects.hero import GRAND_MASTER, Hero, Possession
from rules.games.aspects.kinds import Aspect, KnowledgeArea
from rules.games.aspects.options import AspectsOptions, Rules

HEALED_BY_COMPANY = ("social", "spiritual")
USUAL_TRADES = {"mercenary": "melee-combat"}


class CompanyPoints(Fellowship[AspectsOptions, Hero]):
    def uses(self, rules: Rules, sheet: Hero) -> Sequence[Option]:
        return [
            Option(
                aspect,
                f"Heal {rules.name(Aspect, aspect)}",
                barred="" if sheet.damage.get(aspect, 0) > 0 else "there is no damage to heal.",
            )
            for aspect in HEALED_BY_COMPANY
        ]

    def spend(self, rules: Rules, sheet: Hero, use: str) -> str:
        sheet.damage[use] -= 1
        return f"heals 1 {rules.name(Aspect, use)} damage"


class Possessions(PlainBelongings[AspectsOptions, Hero, Possession]):
    owner = "hero"
    most_rows = 200
    most_of_one = 99_999

    def gear(self, sheet: Hero) -> dict[str, Possession]:
        return sheet.gear

    def empty_row(self, lot: Lot) -> Possession:
        return Possession(name=lot.name, quantity=0, notes=lot.note)


class Followers(Hirelings[AspectsOptions, Hero]):
    kinds = (HirelingSort,)

    def questions(self, rules: Rules, sort: HirelingSort) -> Sequence[Field]:
        wage = Amount("wage", "Monthly wage", default=sort.wage, help="In Treasure, for them all.")
        if sort.retained:
            return [wage]
        areas = sorted(rules.all(KnowledgeArea), key=lambda area: area.name)
        options = [Option("", "None"), *(Option(area.slug, area.name) for area in areas)]
        trade = USUAL_TRADES.get(sort.slug, "")
        usual = trade if rules.find(KnowledgeArea, trade) else ""
        return [
            Choice("skill", "Knowledge area", options, default=usual),
            Number("level", "Level", 0, GRAND_MASTER, default=1),
            wage,
        ]

    def muster(self, rules: Rules, sort: HirelingSort, order: Values) -> Hero:
        return Hero(skills={order["skill"]: order["level"]} if order["skill"] else {})

    def terms(
        self, rules: Rules, sort: HirelingSort, order: Values, sheet: Hero, band: int
    ) -> Terms:
        if not order.get("skill"):
            return Terms(sort.name, order["wage"])
        skill = rules.name(KnowledgeArea, order["skill"])
        return Terms(f"{sort.name}, {skill} {order['level']}", order["wage"])

    def retainer_limit(self, rules: Rules, employer: Hero) -> int:
        return max(employer.aspect("social") + employer.skills.get("leadership", 0), 1)


FEATURES: list[Feature] = [CompanyPoints(), Possessions(), Followers()]
