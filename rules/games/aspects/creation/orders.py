"""What a referee may ask of a ready-made hero."""

from rules.engine.entries import slugify
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Option, Values
from rules.engine.generators import entry_choice
from rules.games.aspects.creation.telling import HeroTale
from rules.games.aspects.hero import Hero
from rules.games.aspects.kinds import Career, KnowledgeArea
from rules.games.aspects.options import Rules

_ANY = Option("", "Any")


def order_fields(rules: Rules) -> list[Field]:
    options = rules.options
    ages = [
        str(options.starting_age + n * options.period_years) for n in range(options.periods + 1)
    ]
    careers = [Option(slugify(each.name), each.name) for each in rules.all(Career)]
    return [
        Choice("career", "Career", [_ANY, *careers]),
        Choice("age", "Age", [_ANY, *(Option(age, age) for age in ages)]),
        entry_choice("skill", "Must know", rules.all(KnowledgeArea), "Any"),
    ]


def check_order(tale: HeroTale) -> None:
    """Refuse at once what no number of attempts could give."""
    youngest = tale.rules.options.starting_age
    if "career" in tale.order and int(tale.order.get("age", youngest + 1)) <= youngest:
        raise RuleError(f"Nobody has had a career by {youngest}. Ask for someone older.")


def fits(hero: Hero, order: Values) -> bool:
    served = {slugify(service.name) for service in hero.careers.values()}
    return (
        ("career" not in order or order["career"] in served)
        and ("age" not in order or int(order["age"]) == hero.age)
        and ("skill" not in order or order["skill"] in hero.skills)
    )


def ordered_career(tale: HeroTale) -> Career | None:
    wanted = tale.order.get("career")
    careers = tale.rules.all(Career) if wanted else ()
    return next((each for each in careers if slugify(each.name) == wanted), None)
