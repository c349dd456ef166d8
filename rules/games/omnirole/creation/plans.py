"""How a starting package would spend points: the wizard's suggestions, and an NPC's choices."""

from collections.abc import Mapping, Sequence

from rules.engine.dice import Dice, pick
from rules.games.omnirole.kinds import Package, Skill
from rules.games.omnirole.options import Rules
from rules.games.omnirole.prices import attribute_cost, skill_cost
from rules.games.omnirole.sheet import ATTRIBUTES, OmniSheet

PREREQUISITE_ENOUGH = 10


def packages(rules: Rules) -> list[Package]:
    """Those that suit the tech level, or failing that all."""
    every = rules.all(Package)
    return [each for each in every if each.suits(rules.options.tech_level)] or list(every)


def guide(rules: Rules, sheet: OmniSheet) -> Package:
    """The character's package or, for one begun from nothing, the one most like them."""
    known = {row.skill for row in sheet.skills.values()}
    return rules.find(Package, sheet.package) or max(
        packages(rules),
        key=lambda package: (not package.shares, sum(t.skill in known for t in package.skills)),
    )


def plan_attributes(
    rules: Rules, sheet: OmniSheet, points: int, whim: Dice | None = None
) -> dict[str, int]:
    favoured = [slug for slug in guide(rules, sheet).attributes if slug in ATTRIBUTES]
    scores = {slug: sheet.bought(slug) for slug in ATTRIBUTES}
    turns = [slug for most in range(len(favoured), 0, -1) for slug in favoured[:most]]
    others = [slug for slug in ATTRIBUTES if slug not in favoured]
    sturdy = min(scores.values()) >= 10 and not sheet.child
    if whim and others and rules.options.refund_cap >= 20 and sturdy:
        weakness = pick(whim, others)
        points += attribute_cost(scores[weakness]) - attribute_cost(scores[weakness] - 1)
        scores[weakness] -= 1
    for turn in range(points // 20 if turns else 0):
        slug = pick(whim, [*turns, *others]) if whim and turn % 3 == 2 else turns[turn % len(turns)]
        step = attribute_cost(scores[slug] + 1) - attribute_cost(scores[slug])
        if scores[slug] < rules.options.attribute_cap and step <= points:
            scores[slug] += 1
            points -= step
    return scores


def plan_levels(
    rules: Rules,
    skills: Sequence[Skill],
    held: Mapping[str, int],
    points: int,
    whim: Dice | None = None,
) -> dict[str, int]:
    """Raise the skills together, each trailing those before it, for as long as points last."""
    levels = dict(held)
    lags = [place * 2 // 3 + (whim.roll(4) if whim else 0) for place in range(len(skills))]
    # A skill's first level costs as much as the next five, so a small purse buys few skills.
    outlay = 0
    affordable: list[tuple[Skill, int]] = []
    for skill, lag in zip(skills, lags, strict=True):
        outlay += 0 if levels.get(skill.slug) else skill_cost(skill, 6)
        if levels.get(skill.slug) or outlay <= points or not affordable:
            affordable.append((skill, lag))
    for height in range(1, rules.options.skill_cap + max(lags, default=0) + 1):
        for skill, lag in affordable if points > 0 else ():
            level = levels.get(skill.slug, 0)
            if level >= min(height - lag, rules.options.skill_cap):
                continue
            step = skill_cost(skill, level + 1) - skill_cost(skill, level)
            needed = min(level + 1, PREREQUISITE_ENOUGH)
            if step <= points and all(levels.get(slug, 0) >= needed for slug in skill.requires):
                levels[skill.slug] = level + 1
                points -= step
    return levels
