"""Hired help, on the terms that the Recruiting skill describes."""

from collections.abc import Sequence

from rules.engine.changes import write_path
from rules.engine.fields import Amount, Choice, Field, Number, Option, Values
from rules.engine.hirelings import Hirelings, HirelingSort, Terms
from rules.games.universe.creation.quick import QuickCharacters
from rules.games.universe.options import Rules, UniverseOptions
from rules.games.universe.sheet import CHARACTERISTICS, MENTAL_POWER, PURSE, UniverseSheet

AVERAGE = dict.fromkeys(CHARACTERISTICS, 4) | {MENTAL_POWER: 1, "aggression": 6}


def _skill(rules: Rules) -> Choice:
    skills = sorted(QuickCharacters().skills(rules), key=lambda option: option.label)
    return Choice("skill", "Skill", [Option("", "None"), *skills])


class HiredHands(Hirelings[UniverseOptions, UniverseSheet]):
    kinds = (HirelingSort,)

    def questions(self, rules: Rules, sort: HirelingSort) -> Sequence[Field]:
        label, places = "Monthly wage, in Trans", PURSE.field.places
        wage = Amount("wage", label, places, default=sort.wage, help="For them all.")
        if sort.retained:
            return [wage]
        level = Number("level", "Level", 1, QuickCharacters.highest_level, default=3)
        return [_skill(rules), level, wage]

    def muster(self, rules: Rules, sort: HirelingSort, order: Values) -> UniverseSheet:
        data = UniverseSheet(scores=dict(AVERAGE)).dump()
        if order["skill"]:
            write_path(data, tuple(order["skill"].split(".")), order["level"])
        return UniverseSheet.load(data)

    def terms(
        self, rules: Rules, sort: HirelingSort, order: Values, sheet: UniverseSheet, band: int
    ) -> Terms:
        if not order.get("skill"):
            return Terms(sort.name, order["wage"])
        skill = _skill(rules).describe(order["skill"])
        return Terms(f"{sort.name}, {skill} {order['level']}", order["wage"])

    def retainer_limit(self, rules: Rules, employer: UniverseSheet) -> int:
        return max(employer.full("leadership") // 2, 1)
