"""What the seasons have left on a sheet."""

from rules.engine.fields import Number, Text, signed
from rules.engine.sheet import Block, Editor, Fact, Facts, Line, Listing, Section
from rules.engine.time import counted
from rules.games.aspects.downtime.training import next_level, seasons_left
from rules.games.aspects.hero import Hero
from rules.games.aspects.kinds import Aspect, KnowledgeArea
from rules.games.aspects.options import Rules

SLUG = "pursuits"


def _blocks(rules: Rules, hero: Hero) -> list[Block]:
    pursuits = hero.pursuits
    facts = [
        Fact("Heir", pursuits.heir),
        Fact("Retired", "Yes" * pursuits.retired),
        Fact("Coached in", rules.name(KnowledgeArea, pursuits.coached)),
        Fact("Off the next Standing", f"{pursuits.fame} Treasure" if pursuits.fame else ""),
    ]
    studies = [
        Line(
            rules.name(KnowledgeArea, area),
            hint=f"{counted(seasons_left(hero, area), 'season')} to level {next_level(hero, area)}",
        )
        for area in sorted(pursuits.training)
    ]
    boons = [
        Line(
            boon.name,
            f"{rules.name(Aspect, boon.aspect)} {signed(boon.amount)}" if boon.amount else "",
            f"{counted(boon.days, 'day')} left",
        )
        for boon in pursuits.boons.values()
    ]
    blocks: list[Block] = [Facts(facts)] if any(fact.value for fact in facts) else []
    lists = ((studies, "In training"), (boons, "For a while"))
    return blocks + [Listing(lines, title) for lines, title in lists if lines]


def sections(rules: Rules, hero: Hero) -> list[Section]:
    blocks = _blocks(rules, hero)
    return [Section(SLUG, "Pursuits", blocks, in_play=bool(hero.pursuits.boons))] if blocks else []


def editors(hero: Hero) -> dict[str, Editor]:
    fields = [
        Text("pursuits.heir", "Heir", 80),
        Number("pursuits.fame", "Treasure off the next Standing", 0, 9999),
    ]
    return {SLUG: Editor(fields)}
