"""The limits that a sheet breaks. They are pointed out, and the table decides."""

from collections import Counter
from collections.abc import Iterator

from rules.games.coda import skills
from rules.games.coda.effects import traits_of
from rules.games.coda.kinds import Attribute, Background, Skill
from rules.games.coda.options import Rules
from rules.games.coda.prerequisites import Standing
from rules.games.coda.sheet import MOST_RANKS, MOST_SCORE, CodaSheet

MOST_ACTIVE = 2


def score_cap(rules: Rules, sheet: CodaSheet, attribute: str) -> int:
    background = rules.find(Background, sheet.background)
    return MOST_SCORE + (background.adjustment(attribute) if background else 0)


def on_scores(rules: Rules, sheet: CodaSheet) -> Iterator[str]:
    # Creatures have no background, and no cap.
    for slug, score in sheet.scores.items() if sheet.background else ():
        cap = score_cap(rules, sheet, slug) + sheet.favored.get(slug, False)
        if score > cap:
            yield f"{rules.name(Attribute, slug)} is above its limit of {cap}."


def on_skills(rules: Rules, sheet: CodaSheet) -> Iterator[str]:
    rows = Counter(each.name.key for each in sheet.skills.values())
    for each in sheet.skills.values():
        name, skill = skills.title(rules, each.name), rules.find(Skill, each.skill)
        if each.ranks > MOST_RANKS:
            yield f"{name} has more than {MOST_RANKS} ranks."
        if skill and skill.branches and not each.branch:
            yield f"{name} is a group: name a skill in it, such as {skill.branches[0]}."
        if rows.pop(each.name.key, 1) > 1:
            yield f"{name} is listed more than once, and only the first counts."


def on_traits(rules: Rules, sheet: CodaSheet) -> Iterator[str]:
    standing = Standing(rules, sheet)
    inborn = background.gifts if (background := rules.find(Background, sheet.background)) else ()
    for trait, held in traits_of(rules, sheet):
        unmet = "" if trait.slug in inborn else standing.unmet(trait.needs)
        if problem := unmet or standing.conflict(trait, held.about):
            yield f"{trait.name} {problem}"
        if held.level > trait.most:
            yield f"{trait.name} goes no higher than {trait.most}."


def on_professions(sheet: CodaSheet) -> Iterator[str]:
    if sum(career.active for career in sheet.professions.values()) > MOST_ACTIVE:
        yield f"Only {MOST_ACTIVE} professions can be active at once."
