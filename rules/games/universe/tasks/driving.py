"""Avoiding an accident in a vehicle (11.2)."""

from collections.abc import Sequence

from rules.engine.checks import Check, Modifier, Subject
from rules.engine.entries import slugify
from rules.engine.fields import Choice, Field, Number, Option, Values
from rules.engine.sheet import Fact
from rules.games.universe import trials
from rules.games.universe.chapter import Chapter
from rules.games.universe.combat import hits
from rules.games.universe.gear.catalogue import article
from rules.games.universe.gear.kinds import Vehicle
from rules.games.universe.gear.state import DAMAGES
from rules.games.universe.kinds import SubSkill
from rules.games.universe.options import Rules
from rules.games.universe.rolling import Percentile
from rules.games.universe.sheet import UniverseSheet
from rules.games.universe.tasks.chapter import usable_skill
from rules.games.universe.trials import Trial

_HAZARDS = [Option("75", "Slight (75)"), Option("50", "Serious (50)"), Option("25", "Dire (25)")]


def _own_vehicle(rules: Rules, sheet: UniverseSheet, sub: SubSkill) -> Vehicle | None:
    owned = (article(rules, item.name) for item in sheet.kit.items.values() if item.quantity)
    vehicles = (goods for goods in owned if isinstance(goods, Vehicle))
    return next((each for each in vehicles if slugify(each.driven_with).startswith(sub.slug)), None)


def _crash(rules: Rules, margin: int) -> list[Fact]:
    if margin >= 0:
        return []
    grade = hits.row_for(rules, -margin).grade
    damage = f"{DAMAGES[grade].lower()}, unless its armor holds" if grade else "no damage"
    facts = [Fact("Damage", f"{-margin} on the Hit Table: {damage}")]
    return facts + [Fact("Those aboard", "take a hit from the crash")] * (grade in hits.WRECKS)


class Driving(Chapter):
    """The level is the sub-skill's, and the experience goes to its skill."""

    rolls = frozenset({"drive"})

    def subjects(self, rules: Rules, sheet: UniverseSheet) -> Sequence[Option]:
        able = () if sheet.insane else rules.all(SubSkill)
        return [Option(f"drive:{s.slug}", s.name, group="Avoid an accident") for s in able]

    def trial(self, rules: Rules, sheet: UniverseSheet, key: str) -> Trial:
        sub = rules.get(SubSkill, key.partition(":")[2])
        skill = usable_skill(rules, sheet, sub.skill).slug
        if sub.slug == "shuttle" and sheet.level("pilot") > sheet.sub_skills.get(sub.slug, 0):
            skill = "pilot"
        facts: dict[str, int | str] = {"named": sub.name}
        if vehicle := _own_vehicle(rules, sheet, sub):
            facts |= {"vehicle": vehicle.name, "performance": vehicle.performance}
        title = f"{sub.name}: avoid an accident"
        return Trial(key, title, skill, level=sheet.sub_level(sub.slug), facts=facts)

    def situation(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        label = f"The {subject.facts.get('vehicle', 'vehicle')}’s Performance"
        return [
            Choice("hazard", "Hazard", _HAZARDS, default="50"),
            Number("performance", label, -100, 100, default=trials.number(subject, "performance")),
            trials.MODIFIER,
        ]

    def check(self, rules: Rules, subject: Subject, situation: Values) -> Check:
        base = Modifier("Base chance", int(situation["hazard"]))
        handling = Modifier("Performance", situation["performance"])
        chance = (base, *trials.chance_of(rules, subject, situation, handling))
        return Percentile(chance, reading=lambda _roll, margin: _crash(rules, margin))
