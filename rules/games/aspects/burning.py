"""Demigods and deities may spend a point of themselves."""

from rules.engine.errors import RuleError
from rules.engine.fields import Option, signed
from rules.engine.procedure import Procedure, Tale
from rules.engine.prompts import Choose, Steps
from rules.games.aspects.hero import APOTHEOSIS, DEMIGOD, HIGHEST_SCORE, Hero
from rules.games.aspects.kinds import Aspect, Characteristic, KnowledgeArea
from rules.games.aspects.options import AspectsOptions

BURN = "burn"

_PURPOSES = {
    "success": (DEMIGOD, "A success", "to succeed at {}"),
    "raise": (APOTHEOSIS, "Raising another's level", "to raise another's {} by one level"),
    "lower": (APOTHEOSIS, "Lowering another's level", "to lower another's {} by one level"),
}


def _burn(tale: Tale[AspectsOptions, Hero]) -> Steps[None]:
    rules, hero = tale.rules, tale.sheet
    level = hero.skills.get(tale.argument, 0)
    if level < DEMIGOD:
        raise RuleError(f"Burning a point needs level {DEMIGOD} in a knowledge area.")
    purposes = [
        Option(key, label) for key, (needs, label, _) in _PURPOSES.items() if level >= needs
    ]
    purpose = yield from Choose("purpose", "What is the point burned for?", purposes)

    scores = {Aspect.kind: hero.aspects, Characteristic.kind: hero.characteristics}
    options = [
        _fuel(f"{kind.kind}:{entry.slug}", entry.name, scores[kind.kind].get(entry.slug, 0))
        for kind in (Aspect, Characteristic)
        for entry in rules.all(kind)
    ]
    burned = yield from Choose("score", "What is burned?", options, text="It is lost for good.")
    kind, slug = burned.split(":")
    scores[kind][slug] = scores[kind].get(slug, 0) - 1
    score = rules.name(Aspect if kind == Aspect.kind else Characteristic, slug)
    deed = _PURPOSES[purpose][2].format(rules.name(KnowledgeArea, tale.argument))
    tale.tell(f"{hero.name} burned a point of {score} {deed}.")


def _fuel(key: str, name: str, score: int) -> Option:
    spent = f"No score falls below −{HIGHEST_SCORE}." if score <= -HIGHEST_SCORE else ""
    return Option(key, name, f"From {signed(score)} to {signed(score - 1)}", barred=spent)


BURNING = Procedure("Burn a point", _burn, "changes")
