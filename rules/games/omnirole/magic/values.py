"""What a sheet brings to a magic check."""

from rules.engine.checks import Modifier, nonzero
from rules.engine.errors import RuleError
from rules.games.omnirole.combat import vitals
from rules.games.omnirole.combat.kinds import Armor
from rules.games.omnirole.figures import PER_LEVEL, Figures
from rules.games.omnirole.kinds import Attribute
from rules.games.omnirole.magic import arithmetic, grimoire
from rules.games.omnirole.magic.casting import EXPERIMENT
from rules.games.omnirole.magic.grimoire import WIZARDRY, Formula
from rules.games.omnirole.magic.kinds import StaffPower
from rules.games.omnirole.options import Rules
from rules.games.omnirole.sheet import ATTRIBUTES, OmniSheet
from rules.games.omnirole.trials import Trial

RUNE = "rune-of-category"
MAGIC = "magic"

Facts = dict[str, int | str]


def enchantments(rules: Rules, sheet: OmniSheet) -> list[StaffPower]:
    running = (slug for slug, hours in sheet.magic.enchantments.items() if hours)
    return [power for slug in running if (power := rules.find(StaffPower, slug))]


def _in_metal(rules: Rules, sheet: OmniSheet) -> bool:
    worn = (rules.find(Armor, row.armor) for row in sheet.combat.armor.values())
    return any(each and each.metal and "torso" in each.areas for each in worn)


def reserves(figures: Figures) -> Facts:
    """What the caster has to pay with."""
    if figures.sheet.magic.cut_off:
        raise RuleError("A disaster has cut off all magic. Recover from it first.")
    scores = {slug: figures.score(slug) for slug in ATTRIBUTES}
    return {"ed": vitals.endurance(figures.rules, figures.sheet), **scores}


def _base(figures: Figures, *, song: bool) -> tuple[int, Modifier]:
    magic = figures.sheet.magic
    magery = max((magic.bardic if song else magic.magery) - magic.drained, 0)
    attribute = "charisma" if song else "intelligence"
    value = arithmetic.base_value(figures.score(attribute), magery)
    return magery, Modifier(f"{figures.rules.name(Attribute, attribute)} and magery", value)


def usable_level(figures: Figures, wanted: Formula) -> int:
    """A song is no better than the bard's training, nor than their voice or instrument."""
    row = grimoire.study(figures.sheet, wanted.key)
    level = row.level if row else 0
    if wanted.song:
        playing = max(figures.level("singing"), figures.level("musical-instrument"))
        return min(level, figures.level(grimoire.BARD_MUSIC), playing)
    return level


def value(figures: Figures, wanted: Formula) -> int:
    return _base(figures, song=wanted.song)[1].value + PER_LEVEL * usable_level(figures, wanted)


def _rune(figures: Figures, wanted: Formula) -> Facts:
    keys = (f"{RUNE}:{area}" for area in wanted.spell.areas if not wanted.spell.rune)
    held = (key for key in keys if grimoire.study(figures.sheet, key))
    runes = [rune for key in held if (rune := grimoire.formula(figures.rules, key))]
    if not runes:
        return {}
    best = max(runes, key=lambda rune: value(figures, rune))
    cost, seconds = best.spell.cost or 0, best.spell.seconds or 0
    return {"rune": value(figures, best), "rune-cost": cost, "rune-seconds": seconds}


def _trial(figures: Figures, key: str, title: str, level: int, *, song: bool = False) -> Trial:
    rules, sheet = figures.rules, figures.sheet
    magery, base = _base(figures, song=song)
    modifiers = [base, Modifier(f"Level {level}", PER_LEVEL * level)]
    modifiers += [Modifier("Staff", power.bonus) for power in enchantments(rules, sheet)]
    facts: Facts = {
        **reserves(figures),
        "value": base.value + PER_LEVEL * level,
        "level": level,
        "magery": magery,
        "wizardry": figures.level(WIZARDRY),
        "totem": sheet.powers.totem if sheet.powers.calling == "shaman" else "",
        "metal": int(rules.options.metal_hinders and _in_metal(rules, sheet)),
    }
    counted = tuple(nonzero(modifiers))
    return Trial(key, title, counted, frozenset({MAGIC, "mental"}), facts=facts)


def spell_trial(rules: Rules, sheet: OmniSheet, key: str, *, brewing: bool = False) -> Trial:
    wanted, row = grimoire.formula_for(rules, key), grimoire.study(sheet, key)
    if row is None:
        raise RuleError(f"{wanted.name} has not been learnt.")
    if row.limit == "alchemy" and not brewing:
        raise RuleError(f"{wanted.name} was learnt for alchemy only.")
    figures = Figures(rules, sheet)
    level = usable_level(figures, wanted)
    trial = _trial(figures, f"spell:{key}", wanted.name, level, song=wanted.song)
    facts = trial.facts | _rune(figures, wanted) | {"limit": row.limit}
    bias = figures.talent(wanted.spell.slug)
    return Trial(trial.key, trial.title, trial.modifiers, trial.tags, bias, facts)


def improvisable(rules: Rules, sheet: OmniSheet) -> list[Formula]:
    wizardry = Figures(rules, sheet).level(WIZARDRY)
    if not (wizardry and sheet.magic.magery and grimoire.has_spells(rules)):
        return []
    return [
        each
        for each in grimoire.learnable(rules, sheet)
        if each.spell.difficulty <= wizardry and not (each.spell.trained or each.song)
    ]


def experiment_trial(rules: Rules, sheet: OmniSheet) -> Trial:
    if not (found := improvisable(rules, sheet)):
        raise RuleError("Improvising a spell takes magery, and Wizardry as high as its difficulty.")
    trial = _trial(Figures(rules, sheet), EXPERIMENT, "Improvised spell", 0)
    facts = trial.facts | {"open": " ".join(each.key for each in found)}
    return Trial(trial.key, trial.title, trial.modifiers, trial.tags, -1, facts)
