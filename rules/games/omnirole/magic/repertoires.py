"""A ready set of magic for so many points, for an NPC or as a player's starting place."""

from rules.games.omnirole.magic import grimoire
from rules.games.omnirole.magic.kinds import Calling, Repertoire
from rules.games.omnirole.magic.state import MagicState
from rules.games.omnirole.options import Rules
from rules.games.omnirole.sheet import OmniSheet

USEFUL_LEVEL = 10
"""The last of the cheap levels, which brings a clever caster's value to about 100."""
LEAST_LEVEL = 5
BEST_MAGERY = 5
MAGERY_SHARE = 0.67


def _spent(rules: Rules, sheet: OmniSheet) -> int:
    return sum(cost.points for cost in grimoire.costs(rules, sheet))


def _choose_magery(rules: Rules, magic: MagicState, wanted: Repertoire, points: int) -> None:
    calling = rules.get(Calling, wanted.calling)
    needs = (each.spell.magery for s in wanted.spells if (each := grimoire.formula(rules, s)))
    useful = min(max(needs, default=1) + grimoire.mana(rules).magery_shift, BEST_MAGERY)
    # Each level past the second must leave more for the spells that it opens.
    affordable = (
        level
        for level in range(2, useful + 1)
        if grimoire.magery_cost(calling, level, len(wanted.areas))
        <= points * (MAGERY_SHARE - 0.1 * (level - 2))
    )
    magic.magery = max(affordable, default=1)


def _choose_spells(rules: Rules, sheet: OmniSheet, wanted: Repertoire, points: int) -> None:
    left, cap = points - _spent(rules, sheet), rules.options.skill_cap
    room = grimoire.room_left(rules, sheet)
    found = (grimoire.formula(rules, slug) for slug in wanted.spells)
    offered = [f for f in found if f and not grimoire.outside_calling(rules, sheet, f)]
    levels: dict[str, int] = {}
    for each in offered:
        trying = range(min(USEFUL_LEVEL, cap), LEAST_LEVEL - 1, -1)
        level = next((level for level in trying if each.cost(level) <= left), 0)
        if level and len(levels) != room and not each.song:
            levels[each.key], left = level, left - each.cost(level)
    for _ in range(cap):
        for each in (each for each in offered if 0 < levels.get(each.key, 0) < cap):
            step = each.cost(levels[each.key] + 1) - each.cost(levels[each.key])
            if step <= left:
                levels[each.key], left = levels[each.key] + 1, left - step
    for key, level in levels.items():
        grimoire.learn(sheet, key, level)


def _choose_words(rules: Rules, sheet: OmniSheet, wanted: Repertoire, points: int) -> None:
    words = sheet.magic.words
    for level in range(1, BEST_MAGERY + 1):
        for slug in wanted.words:
            before = dict(words)
            words[slug] = level
            if _spent(rules, sheet) > points:
                sheet.magic.words = before
                return


def prepared(rules: Rules, wanted: Repertoire, points: int) -> MagicState | None:
    """Nothing, if the points will not make a caster of this kind."""
    sheet = OmniSheet()
    if rules.options.magic_system == "words":
        _choose_words(rules, sheet, wanted, points)
        return sheet.magic if len(sheet.magic.words) > 1 else None
    sheet.magic.calling, sheet.magic.areas = wanted.calling, dict.fromkeys(wanted.areas, True)
    sheet.magic.magery = 1
    if grimoire.has_spells(rules):
        _choose_magery(rules, sheet.magic, wanted, points)
        _choose_spells(rules, sheet, wanted, points)
    useless = grimoire.has_spells(rules) and not sheet.magic.spells
    flawed = useless or any(grimoire.flaws(rules, sheet)) or _spent(rules, sheet) > points
    return None if flawed else sheet.magic
