"""Ready-made combatants: creatures, people, robots and vehicles."""

from rules.engine.conflict import Recruit
from rules.engine.fields import Option
from rules.games.universe.combat.kinds import Creature, Opponent
from rules.games.universe.combat.state import PHYSICAL, Beast, Footing, Harm
from rules.games.universe.gear import kit, robots, workshop
from rules.games.universe.gear.catalogue import figures
from rules.games.universe.gear.kinds import Chassis, Vehicle
from rules.games.universe.gear.state import Item
from rules.games.universe.options import Rules
from rules.games.universe.sheet import MENTAL_POWER, UniverseSheet


def sheet_of(creature: Creature) -> UniverseSheet:
    figures = creature.model_dump(include=set(Beast.model_fields), exclude_none=True)
    beast = Beast(entry=creature.slug, **figures)
    return UniverseSheet(name=creature.name, story=creature.description, harm=Harm(beast=beast))


def _person(rules: Rules, foe: Opponent) -> UniverseSheet:
    skills = {each.skill: each.level for each in foe.skills}
    sheet = UniverseSheet(name=foe.name, story=foe.description, skills=skills)
    sheet.scores |= dict.fromkeys(PHYSICAL, foe.body)
    sheet.scores |= {
        "leadership": foe.leadership,
        "aggression": foe.aggression,
        MENTAL_POWER: foe.mind,
    }
    for slug in (*foe.weapons, *foe.attire):
        kit.give(rules, sheet, slug)
    return sheet


def listed(rules: Rules) -> list[Option]:
    """A vehicle with a weight is worn, as a jetpack is, and cannot be boarded."""
    return [
        *(Option(c.slug, c.name, c.description, group="Creatures") for c in rules.all(Creature)),
        *(
            Option(f"person:{each.slug}", each.name, each.description, group="People")
            for each in rules.all(Opponent)
        ),
        *(
            Option(f"robot:{each.slug}", each.name, workshop.ratings(each), group="Robots")
            for each in rules.all(Chassis)
        ),
        *(
            Option(f"vehicle:{each.slug}", each.name, figures(each), group="Vehicles")
            for each in rules.all(Vehicle)
            if not each.weight
        ),
    ]


def recruit(rules: Rules, foe: str) -> Recruit[UniverseSheet, Footing]:
    kind, _, slug = foe.rpartition(":")
    if kind == "robot":
        robot = robots.assembled(rules, slug, ["close-attack"])
        return Recruit(robot.name, state=Footing(robot=robot))
    if kind == "vehicle":
        name = rules.get(Vehicle, slug).name
        return Recruit(name, state=Footing(vehicle=Item(name=name)))
    sheet = (
        _person(rules, rules.get(Opponent, slug)) if kind else sheet_of(rules.get(Creature, slug))
    )
    return Recruit(sheet.name, sheet)
