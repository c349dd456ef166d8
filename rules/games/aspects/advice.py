"""Limits that a sheet has broken. They are pointed out, since the table may have its reasons."""

from collections.abc import Iterator

from rules.engine.fields import signed
from rules.games.aspects import tree
from rules.games.aspects.hero import GRAND_MASTER, HIGHEST_SCORE, Hero
from rules.games.aspects.kinds import Aspect, Characteristic, KnowledgeArea
from rules.games.aspects.options import Rules


def on_scores(rules: Rules, hero: Hero) -> Iterator[str]:
    for kind, scores in ((Aspect, hero.aspects), (Characteristic, hero.characteristics)):
        for slug, score in scores.items():
            name = rules.name(kind, slug)
            if rules.find(kind, slug) is None:
                yield f"{name} {signed(score)} is kept, but is no {kind.kind} of these rules."
            elif abs(score) > HIGHEST_SCORE:
                yield f"{name} is {signed(score)}; scores stay within ±{HIGHEST_SCORE}."


def on_skills(rules: Rules, hero: Hero) -> Iterator[str]:
    for slug in tree.known_areas(rules, hero):
        if hero.skills[slug] > GRAND_MASTER:
            name = rules.name(KnowledgeArea, slug)
            yield f"{name} is above level {GRAND_MASTER}, which only the referee can grant."
    for competency in hero.competencies.values():
        area = rules.name(KnowledgeArea, competency.area)
        level = hero.skills.get(competency.area)
        if level is None:
            yield f"{competency.name} adds nothing until {area} is on the sheet."
        elif competency.level > (most := min(level + 1, GRAND_MASTER)):
            yield f"With {area} at level {level}, {competency.name} stops at level {most}."


def on_damage(rules: Rules, hero: Hero) -> Iterator[str]:
    for aspect in rules.all(Aspect):
        if (beyond := hero.damage.get(aspect.slug, 0) - hero.threshold(aspect.slug)) > 0:
            yield f"{aspect.name} damage is {beyond} past its threshold: {aspect.trial}."
