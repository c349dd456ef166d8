"""The figures that follow from attributes: reactions, Defense, Health, Courage and the tracks."""

from collections.abc import Iterator

from rules.engine.checks import Modifier
from rules.games.coda.effects import effects_of, level_of, raised_by_traits
from rules.games.coda.kinds import Reaction, Size, WearinessLevel, WoundLevel
from rules.games.coda.options import Rules
from rules.games.coda.sheet import CodaSheet

STARTING_COURAGE = 3
COURAGE_PER_ROUND = 4
WEAK_PENALTY = -2


def _raised(rules: Rules, sheet: CodaSheet, figure: str) -> int:
    return sheet.raised.get(figure, 0) + raised_by_traits(rules, sheet, figure)


def reaction(rules: Rules, sheet: CodaSheet, slug: str) -> int:
    best = max(map(sheet.modifier, rules.get(Reaction, slug).attributes))
    return best + _raised(rules, sheet, slug)


def defense(rules: Rules, sheet: CodaSheet) -> int:
    return rules.options.base_defense + sheet.modifier("agility") + _raised(rules, sheet, "defense")


def size_of(rules: Rules, sheet: CodaSheet) -> Size:
    return rules.find(Size, sheet.size) or rules.get(Size, "medium")


def health(rules: Rules, sheet: CodaSheet) -> int:
    """The wound points in each wound level."""
    natural = sheet.scores.get("vitality", 0) + sheet.modifier("strength")
    return size_of(rules, sheet).health or max(natural + _raised(rules, sheet, "health"), 1)


def courage(rules: Rules, sheet: CodaSheet) -> int:
    return max(STARTING_COURAGE + _raised(rules, sheet, "courage"), 0)


def courage_left(rules: Rules, sheet: CodaSheet) -> int:
    return max(courage(rules, sheet) - sheet.courage_spent, 0)


def courage_limit(rules: Rules, sheet: CodaSheet) -> int:
    """The most that may be spent in a round."""
    return COURAGE_PER_ROUND + raised_by_traits(rules, sheet, "courage-limit")


def renown(rules: Rules, sheet: CodaSheet) -> int:
    return sheet.renown + raised_by_traits(rules, sheet, "renown")


def renown_modifier(score: int) -> int:
    return max(score - 1, 0) // 5


def _wound_levels(rules: Rules) -> list[WoundLevel]:
    return sorted(rules.all(WoundLevel), key=lambda level: level.step)


def wound_track(rules: Rules, sheet: CodaSheet) -> list[WoundLevel]:
    """Every level that this body has, from the first Healthy to the last before death."""
    size, levels = size_of(rules, sheet), _wound_levels(rules)
    return levels[:1] * size.healthy_levels + levels[1 : size.hurt_levels + 1]


def most_wounds(rules: Rules, sheet: CodaSheet) -> int:
    return len(wound_track(rules, sheet)) * health(rules, sheet)


def is_dead(rules: Rules, sheet: CodaSheet) -> bool:
    return sheet.wounds > most_wounds(rules, sheet)


def wound_level(rules: Rules, sheet: CodaSheet) -> WoundLevel:
    """A level is left only when its points are exceeded. The dead stay at the last."""
    track = wound_track(rules, sheet)
    return track[min(max(sheet.wounds - 1, 0) // health(rules, sheet), len(track) - 1)]


def wound_penalty(rules: Rules, sheet: CodaSheet) -> int:
    level, levels = wound_level(rules, sheet), _wound_levels(rules)
    if level_of(rules, sheet, "Hardy"):
        level = levels[max(levels.index(level) - 1, 0)]
    weak = level.penalty and level_of(rules, sheet, "Weak")
    return level.penalty + (WEAK_PENALTY if weak else 0)


def weariness_track(rules: Rules) -> list[WearinessLevel]:
    return sorted(rules.all(WearinessLevel), key=lambda level: level.step)


def weariness_level(rules: Rules, sheet: CodaSheet) -> WearinessLevel:
    track = weariness_track(rules)
    return track[min(sheet.weariness, len(track) - 1)]


def is_exhausted(rules: Rules, sheet: CodaSheet) -> bool:
    return sheet.weariness >= len(rules.all(WearinessLevel)) - 1


def penalties(rules: Rules, sheet: CodaSheet, *, wounds: bool = True) -> Iterator[Modifier]:
    """What wounds and weariness take from a test, and what hardiness gives back."""
    hurt = wound_penalty(rules, sheet) if wounds else 0
    weary = weariness_level(rules, sheet)
    if hurt:
        yield Modifier(wound_level(rules, sheet).name, hurt)
    if weary.penalty:
        yield Modifier(weary.name, weary.penalty)
    left = -(hurt + weary.penalty)
    for each in effects_of(rules, sheet, "ease-penalties"):
        if eased := min(each.amount, left):
            left -= eased
            yield Modifier(each.origin, eased)
