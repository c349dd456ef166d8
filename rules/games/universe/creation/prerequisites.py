"""Who may enter a profession."""

from collections.abc import Mapping

from rules.games.universe.creation.kinds import Profession, Schooling, Study
from rules.games.universe.kinds import Characteristic, Gravity
from rules.games.universe.options import Rules
from rules.games.universe.sheet import MENTAL_POWER, PURSE, UniverseSheet

NAVIGATORS_MIND = 5


def is_schooled(need: Schooling, times: Mapping[str, int]) -> bool:
    counts = (times.get(slug, 0) for slug in need.among)
    return sum(count if need.repeats else bool(count) for count in counts) >= need.count


def unschooled(profession: Profession, times: Mapping[str, int]) -> bool:
    shunned = any(times.get(slug) for slug in profession.shuns)
    return shunned or not all(is_schooled(need, times) for need in profession.schooling)


def _schooling_words(rules: Rules, need: Schooling) -> str:
    names = [rules.name(Study, slug).lower() for slug in need.among]
    if need.count == 1:
        return "study of " + " or ".join(names)
    if len(names) == 1:
        return f"study of {names[0]} twice"
    among = "/".join(names)
    return f"{need.count} {'studies in' if need.repeats else 'fields of'} {among}"


def lacks(rules: Rules, sheet: UniverseSheet, profession: Profession) -> list[str]:
    times = sheet.studies
    lacking = [
        _schooling_words(rules, n) for n in profession.schooling if not is_schooled(n, times)
    ]
    lacking += [
        f"no study of {rules.name(Study, slug).lower()}"
        for slug in profession.shuns
        if times.get(slug)
    ]
    for bound in profession.ratings:
        rating = sheet.full(bound.characteristic)
        if not bound.least <= rating <= bound.most:
            wanted = bound.least if rating < bound.least else f"{bound.most} or less"
            lacking.append(f"{rules.name(Characteristic, bound.characteristic)} {wanted}")
    if sheet.money < profession.wealth:
        lacking.append(PURSE.show(profession.wealth))
    if sheet.urban < profession.urban:
        lacking.append(f"Urban {profession.urban}")
    if sheet.home_gravity in profession.not_from:
        lacking.append(
            f"a home gravity other than {rules.name(Gravity, sheet.home_gravity).lower()}"
        )
    return lacking


def may_navigate(sheet: UniverseSheet, profession: Profession) -> bool:
    return profession.waiver and sheet.full(MENTAL_POWER) >= NAVIGATORS_MIND
