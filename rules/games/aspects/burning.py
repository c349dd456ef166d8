"""Demigods and deities may spend a point of themselves."""

from rules.engine.errors import RuleError
from rules.engine.fields import Option, chosen, signed
from rules.engine.procedure import Procedure, Tale
from rules.engine.prompts import Choose, Steps
from rules.games.aspects.hero import DEMIGOD, HIGHEST_SCORE, Hero
from rules.games.aspects.kinds import Aspect, Characteristic, KnowledgeArea
from rules.games.aspects.options import AspectsOptions, Rules

BURN = "burn"


def _scores(hero: Hero, kind: str) -> dict[str, int]:
    return hero.aspects if kind == Aspect.kind else hero.characteristics


def _fuel(key: str, name: str, score: int) -> Option:
    spent = f"No score falls below −{HIGHEST_SCORE}." if score <= -HIGHEST_SCORE else ""
    return Option(key, name, f"From {signed(score)} to {signed(score - 1)}", barred=spent)


def burnable(rules: Rules, hero: Hero) -> list[Option]:
    return [
        _fuel(f"{kind.kind}:{entry.slug}", entry.name, _scores(hero, kind.kind).get(entry.slug, 0))
        for kind in (Aspect, Characteristic)
        for entry in rules.all(kind)
    ]


def burn_point(rules: Rules, hero: Hero, fuel: str) -> str:
    """Lowers a score by one, and gives its name."""
    name = chosen(burnable(rules, hero), fuel, "What is burned").label
    kind, slug = fuel.split(":")
    scores = _scores(hero, kind)
    scores[slug] = scores.get(slug, 0) - 1
    return name


def require_demigod(hero: Hero, area: str) -> None:
    if hero.skills.get(area, 0) < DEMIGOD:
        raise RuleError(f"Burning a point needs level {DEMIGOD} in a knowledge area.")


def _burn(tale: Tale[AspectsOptions, Hero]) -> Steps[None]:
    rules, hero = tale.rules, tale.sheet
    require_demigod(hero, tale.argument)
    options = burnable(rules, hero)
    fuel = yield from Choose("score", "What is burned?", options, text="It is lost for good.")
    score, area = burn_point(rules, hero, fuel), rules.name(KnowledgeArea, tale.argument)
    tale.tell(f"{hero.name} burned a point of {score} to succeed at {area}.")


BURNING = Procedure("Burn a point", _burn, "changes")
