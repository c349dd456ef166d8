"""Spells as they are offered, gained and let loose."""

from collections.abc import Iterable, Sequence

from rules.engine.entries import band_for
from rules.engine.errors import RuleError
from rules.engine.fields import Field, Flag, Number, Option, Values
from rules.engine.prompts import Roll, Steps
from rules.engine.sheet import add_row
from rules.engine.wording import joined
from rules.games.classic.rules import ClassicTale, Rules
from rules.games.classic.sheet import ClassicSheet
from rules.games.classic.skills.levels import level
from rules.games.classic.sorcery.kinds import Circle, Shade, Spell, SpellRoll
from rules.games.classic.sorcery.misfortunes import gain_corruption
from rules.games.classic.sorcery.state import KnownSpell
from rules.games.classic.sorcery.throws import SORCERY

Worked = dict[str, int]
"""What a spell's rolls came to, by what each `gives`."""


def sorcery_offered(rules: Rules) -> bool:
    choice = rules.options.sorcery
    return choice == "always" or (choice == "by-setting" and rules.options.has_fantasy)


def practises_sorcery(rules: Rules, sheet: ClassicSheet) -> bool:
    return level(rules, sheet, SORCERY) is not None or bool(sheet.sorcery.known)


def require_sorcery(rules: Rules, sheet: ClassicSheet) -> None:
    if not (sorcery_offered(rules) or practises_sorcery(rules, sheet)):
        raise RuleError("There is no sorcery in this campaign.")


def require_power_to_cast(sheet: ClassicSheet) -> None:
    for affliction in sheet.sorcery.afflictions.values():
        if affliction.stops_casting:
            raise RuleError(
                f"You cannot cast until “{affliction.name}” has passed and is struck off the sheet."
            )


def circle_of(rules: Rules, spell: Spell) -> Circle:
    return rules.get(Circle, spell.circle)


def shade_of(rules: Rules, spell: Spell) -> Shade:
    return rules.get(Shade, spell.shade)


def known_spells(rules: Rules, sheet: ClassicSheet) -> list[Spell]:
    return [spell for slug in sheet.sorcery.known if (spell := rules.find(Spell, slug))]


def unknown_spells(rules: Rules, sheet: ClassicSheet) -> list[Spell]:
    known = sheet.sorcery.known
    return [spell for spell in rules.all(Spell) if spell.slug not in known]


def particulars(rules: Rules, spell: Spell) -> str:
    reach = f"range: {spell.range}" if spell.range else ""
    duration = f"duration: {spell.duration}" if spell.duration else ""
    return joined(shade_of(rules, spell).name, reach, duration)


def spell_options(rules: Rules, spells: Iterable[Spell]) -> list[Option]:
    options = []
    for spell in sorted(spells, key=lambda spell: circle_of(rules, spell).number):
        circle = circle_of(rules, spell)
        hint = f"{particulars(rules, spell)}. {spell.description}"
        options.append(
            Option(spell.slug, spell.name, hint, group=f"{circle.name} ({circle.target}+)")
        )
    return options


def gain_spell(tale: ClassicTale, key: str, spell: Spell) -> Steps[None]:
    add_row(tale.sheet.sorcery.spells, KnownSpell(spell=spell.slug))
    tale.tell(f"Learned {spell.name}.")
    if shade_of(tale.rules, spell).corrupts == "always":
        yield from gain_corruption(tale, key, circle_of(tale.rules, spell).number)


def effect_fields(rules: Rules, spell: Spell) -> Sequence[Field]:
    """What `take_effect` needs to be told."""
    fields: list[Field] = []
    if shade_of(rules, spell).corrupts == "when-misused":
        label = "Harms, coerces or deceives a Lawful or Neutral person"
        fields.append(Flag("misused", label, help="If it works, it costs 1 corruption."))
    if spell.outcomes and spell.retry_dm:
        fields.append(Number("earlier", "Earlier attempts that came to nothing", 0, 20))
    return fields


def take_effect(tale: ClassicTale, spell: Spell, told: Values, effect: int) -> Steps[Worked]:
    tale.tell(f"{spell.name} takes effect.")
    worked: Worked = {}
    for index, roll in enumerate(spell.rolls):
        total = yield from _roll(tale, f"effect-{index}", roll)
        if roll.gives:
            worked[roll.gives] = total
    if spell.outcomes:
        modifier = effect + spell.retry_dm * told.get("earlier", 0)
        total = yield from Roll("outcome", "Outcome", "2d6", modifier=modifier)
        tale.tell(f"Outcome {total}: {band_for(spell.outcomes, total).text}")
    if shade_of(tale.rules, spell).corrupts == "always" or told.get("misused"):
        yield from gain_corruption(tale, "casting", 1)
    return worked


def _roll(tale: ClassicTale, key: str, roll: SpellRoll) -> Steps[int]:
    times = max(level(tale.rules, tale.sheet, SORCERY) or 0, 1) if roll.per_level else 1
    total = 0
    for time in range(times):
        total += yield from Roll(f"{key}/{time}", roll.label, roll.dice)
    tale.tell(f"{roll.label}: {total}.")
    return total
