"""What the things on a sheet are worth, in character points (OMNIROLE, chapter 2)."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from math import ceil, floor

from rules.engine.entries import slugify
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.kinds import Advantage, Handicap, Skill, Trait
from rules.games.omnirole.options import Rules
from rules.games.omnirole.prices import attribute_cost, level_cost, luck_cost, skill_cost
from rules.games.omnirole.sheet import (
    AVERAGE,
    NATIVE,
    RATINGS,
    SENSES,
    STARTING_SCORES,
    Held,
    Language,
    OmniSheet,
    Tie,
    Training,
)

MOST_FROM_SENSES = 20
ALPHABET, ILLITERACY = 30, -25
LANGUAGE_COSTS = {0: 20, 1: 8, 2: 15, 3: 35, 4: 60, 5: 100}
ALWAYS_THERE = 100

_PER_STEP = {"willpower": 6, "pain-resistance": 6, "speed": 25}


def holds(rows: Mapping[str, Held], slug: str) -> bool:
    return any(row.slug == slug for row in rows.values())


def score_cost(slug: str, level: int) -> int:
    """For anything in `scores` but a sense."""
    if slug in _PER_STEP:
        return _PER_STEP[slug] * (level - STARTING_SCORES[slug])
    if slug == "luck":
        return luck_cost(level)
    return ceil(attribute_cost(level) / 2) if slug in {"l", "e"} else attribute_cost(level)


def senses_cost(levels: Mapping[str, int], *, blind: bool = False) -> int:
    """Levels that all five share are cheaper. Past +10, each five levels are dearer."""
    rises = [levels.get(sense, AVERAGE) - AVERAGE for sense in SENSES]
    cost = 0
    for step in range(1, max(rises) + 1):
        band, raised = max((step - 6) // 5, 0), sum(rise >= step for rise in rises)
        cost += 10 + 2 * band if raised == len(SENSES) else raised * (3 + band)
    refund = min(-3 * sum(rise for rise in rises if rise < 0), MOST_FROM_SENSES)
    return (ceil(cost / 2) if blind else cost) - refund


def difficulty_of(rules: Rules, name: str) -> int | None:
    """Of the skill or the spell that a talent or an inability names."""
    entry = rules.lookup(Skill.kind, slugify(name)) or rules.lookup("spell", slugify(name))
    return getattr(entry, "difficulty", None)


def _doubling(rating: int) -> Fraction:
    """Each 20 of a rating, from 50, doubles or halves a price."""
    return Fraction(2) ** ceil((rating - 50) / 20)


def trait_cost(rules: Rules, trait: Trait, held: Held) -> int:
    """A handicap's is negative."""
    level = max(held.level, 1)
    points = trait.points + trait.per_level * level + trait.per_level_squared * level**2
    if trait.per_difficulty:
        points += trait.per_difficulty * (difficulty_of(rules, held.about) or 0)
    if isinstance(trait, Handicap):
        worth = max(held.points, points) if trait.most_points else points
        return -floor(worth * _doubling(held.chance)) if trait.appears else -worth
    if isinstance(trait, Advantage) and trait.difficulty:
        points += level_cost("mental", trait.difficulty, level)
    return points


def skill_costs(rules: Rules, rows: Iterable[Training]) -> Iterator[tuple[Training, int]]:
    """A further specialisation starts from half the level of the best."""
    halves: dict[str, int] = {}
    for row in sorted(rows, key=lambda row: -row.level):
        if skill := rules.find(Skill, row.skill):
            free = skill_cost(skill, halves.get(row.skill, 0))
            yield row, max(skill_cost(skill, row.level) - free, 0)
            halves.setdefault(row.skill, (row.level + 1) // 2)


def language_cost(figures: Figures, language: Language, level: int) -> int:
    """The deaf pay double for a spoken one. They and the mute pay half for signs."""
    points, deaf = LANGUAGE_COSTS[level] * language.difficulty, figures.handicap("deaf")
    if language.signed:
        return ceil(points / 2) if deaf or figures.handicap("mute") else points
    return 2 * points if deaf else points


def language_costs(rules: Rules, sheet: OmniSheet) -> Iterator[tuple[Language, int]]:
    """The first native tongue is free."""
    mother = next((each for each in sheet.languages.values() if each.level == NATIVE), None)
    for each in sheet.languages.values():
        yield each, 0 if each is mother else language_cost(Figures(rules, sheet), each, each.level)


def literacy_cost(rules: Rules, alphabets: int) -> int:
    if not rules.options.common_literacy:
        return ALPHABET * alphabets
    return ALPHABET * (alphabets - 1) if alphabets else ILLITERACY


def tie_cost(tie: Tie) -> int:
    bases = {
        "ally": Fraction(tie.worth, 20),
        "contact": Fraction(5),
        "reputation": Fraction(2 * tie.worth * tie.reach, 100),
    }
    cost = bases.get(tie.kind, Fraction(tie.worth))
    for rating in RATINGS.get(tie.kind, ()):
        value = getattr(tie, rating)
        certain = value == ALWAYS_THERE and tie.kind != "contact"
        cost *= 10 if certain else _doubling(value)
    return ceil(cost)


def starting_money(rules: Rules, points: int) -> int:
    """In hundredths of a coin: 5% more for each point paid, and 2% less for each one earned."""
    return rules.options.starting_money * max(100 + points * (5 if points > 0 else 2), 0)
