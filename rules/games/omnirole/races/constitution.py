"""What racial traits do to ageing, sleep, poison and keeping one's feet (OMNIROLE, 3.4)."""

from fractions import Fraction

from rules.games.omnirole.figures import Figures
from rules.games.omnirole.options import Rules
from rules.games.omnirole.powers.body import level_of
from rules.games.omnirole.prices import half_up
from rules.games.omnirole.races.boosts import traits
from rules.games.omnirole.sheet import OmniSheet

POISON_RESISTANCE = "poison-resistance"


def _has_form(rules: Rules, sheet: OmniSheet, slug: str, form: str) -> bool:
    rows = (each.row for each in traits(rules, sheet))
    return any((row.slug, row.form) == (slug, form) and not row.off for row in rows)


def _ratio(rules: Rules, sheet: OmniSheet, more: str, less: str) -> Fraction:
    return Fraction(1 + level_of(rules, sheet, more), 1 + level_of(rules, sheet, less))


def human_age(rules: Rules, sheet: OmniSheet, age: int) -> int:
    """The age at which a human is as worn."""
    if _has_form(rules, sheet, "long-lifespan", "ageless"):
        return 0
    return age // _ratio(rules, sheet, "long-lifespan", "short-lifespan")


def need_of_sleep(rules: Rules, sheet: OmniSheet) -> Fraction:
    """As a share of a human's."""
    if level_of(rules, sheet, "no-sleep"):
        return Fraction(0)
    return _ratio(rules, sheet, "increased-sleep", "reduced-sleep")


def poison_dm(rules: Rules, sheet: OmniSheet, level: int = 0) -> int | None:
    """None for one who is immune. Level 0 is a poison whose level nobody has given."""
    own = level_of(rules, sheet, POISON_RESISTANCE)
    if 0 < level <= own or _has_form(rules, sheet, POISON_RESISTANCE, "immune-to-all"):
        return None
    return max(half_up(10 * (own - Fraction(level, 3))), 0) if level else 0


def knockdown_dm(figures: Figures) -> int:
    rules, sheet = figures.rules, figures.sheet
    return (
        10 * level_of(rules, sheet, "additional-legs")
        + 25 * bool(level_of(rules, sheet, "perfect-balance"))
        - 20 * bool(figures.handicap("crippled-leg"))
    )
