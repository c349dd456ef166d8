"""Which spells a character has and may have, and what they cost to learn."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from rules.engine.entries import as_words, slugify
from rules.engine.errors import RuleError
from rules.engine.fields import Option
from rules.engine.rulebook import per_rulebook
from rules.engine.sheet import add_row
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.magic.arithmetic import word_cost
from rules.games.omnirole.magic.kinds import Area, Calling, ManaLevel, Spell
from rules.games.omnirole.magic.state import Limit, MagicState, Study
from rules.games.omnirole.options import Rules
from rules.games.omnirole.outlay import Cost
from rules.games.omnirole.prices import multiplier
from rules.games.omnirole.sheet import OmniSheet

WIZARDRY, BARD_MUSIC = "wizardry", "bard-music"
BARDS_PAY_AS = "adept"
MOST_MAGERY = 20
MOST_LEVEL = 60

LIMITS: dict[Limit, tuple[str, Fraction]] = {
    "": ("In full", Fraction(1)),
    "forward": ("Without its reverse", Fraction(3, 5)),
    "reverse": ("Reverse only", Fraction(3, 5)),
    "runes": ("For runes only", Fraction(1, 2)),
    "alchemy": ("For alchemy only", Fraction(1, 3)),
}


@dataclass(frozen=True)
class Formula:
    """Something that can be learnt: a spell, or one specialty of it."""

    key: str
    name: str
    spell: Spell
    song: bool

    def cost(self, level: int, limit: Limit = "") -> int:
        whole = Fraction(multiplier("mental", level) * self.spell.difficulty, 2)
        return ceil(whole * LIMITS[limit][1])

    def limits(self) -> list[Option]:
        open_to = ("", *(("forward", "reverse") if self.spell.reverse else ()), "runes", "alchemy")
        return [Option(key, label) for key, (label, _) in LIMITS.items() if key in open_to]

    def summary(self) -> str:
        spell = self.spell
        cost = "Variable ED" if spell.cost is None else f"{spell.cost} ED"
        known = (each for each in (cost, spell.range, spell.duration) if each != "special")
        return ", ".join(known)


def formula(rules: Rules, key: str) -> Formula | None:
    slug, _, specialty = key.partition(":")
    if (spell := rules.find(Spell, slug)) is None:
        return None
    song = any(area.bardic for each in spell.areas if (area := rules.find(Area, each)))
    name = f"{spell.name} ({as_words(specialty)})" if specialty else spell.name
    return Formula(key, name, spell, song)


def formula_for(rules: Rules, key: str) -> Formula:
    if (found := formula(rules, key)) is None:
        raise RuleError(f"These rules have no spell called “{key}”.")
    return found


@per_rulebook
def formulas(rules: Rules) -> tuple[Formula, ...]:
    keys = (
        f"{spell.slug}:{slugify(specialty)}" if specialty else spell.slug
        for spell in rules.all(Spell)
        for specialty in spell.specialties or ("",)
    )
    return tuple(formula_for(rules, key) for key in keys)


def mana(rules: Rules, level: int | None = None) -> ManaLevel:
    wanted = rules.options.mana_level if level is None else level
    return min(rules.all(ManaLevel), key=lambda each: abs(each.level - wanted))


def has_spells(rules: Rules) -> bool:
    """Whether the campaign's system of magic has a list of spells."""
    return rules.options.magic_system not in ("words", "poems")


def known(rules: Rules, sheet: OmniSheet) -> list[tuple[Formula, Study]]:
    rows = {row.spell: row for row in sheet.magic.spells.values() if row.level}
    found = ((formula(rules, key), row) for key, row in rows.items())
    return sorted(((each, row) for each, row in found if each), key=lambda pair: pair[0].name)


def study(sheet: OmniSheet, key: str) -> Study | None:
    rows = reversed(sheet.magic.spells.values())
    return next((row for row in rows if row.spell == key and row.level), None)


def learn(sheet: OmniSheet, key: str, level: int, limit: Limit | None = None) -> None:
    """Level 0 strikes the spell off."""
    spells = sheet.magic.spells
    row = next((name for name in reversed(spells) if spells[name].spell == key), None)
    row = row or add_row(spells, Study(spell=key))
    spells[row].level = level
    if limit is not None:
        spells[row].limit = limit
    if not level:
        del spells[row]


def areas(magic: MagicState) -> list[str]:
    return [slug for slug, chosen in magic.areas.items() if chosen]


def magery_for(magic: MagicState, wanted: Formula) -> int:
    return magic.bardic if wanted.song else magic.magery


def outside_calling(rules: Rules, sheet: OmniSheet, wanted: Formula) -> str:
    """Why this character's gift does not reach a spell, if it does not."""
    magic, spell = sheet.magic, wanted.spell
    magery, least = magery_for(magic, wanted), spell.magery + mana(rules).magery_shift
    if magery < least and not (rules.options.overreach and magery):
        return f"it takes {'bardic ' * wanted.song}magery {least}."
    calling = rules.find(Calling, magic.calling)
    narrow = calling and calling.per_area is not None and not wanted.song and least > 0
    if narrow and not any(magic.areas.get(slug) for slug in spell.areas):
        return "it is outside an adept’s areas."
    return ""


def room_left(rules: Rules, sheet: OmniSheet) -> int | None:
    """How many more spells a dilettante may have. Others have no limit."""
    calling = rules.find(Calling, sheet.magic.calling)
    if calling is None or calling.spare_spells is None:
        return None
    held = sum(not each.song for each, _ in known(rules, sheet))
    return sheet.magic.magery + calling.spare_spells - held


def learnable(rules: Rules, sheet: OmniSheet) -> list[Formula]:
    held, room = {row.spell for row in sheet.magic.spells.values()}, room_left(rules, sheet)
    return [
        each
        for each in formulas(rules)
        if each.key not in held
        and (each.song or room is None or room > 0)
        and not outside_calling(rules, sheet, each)
    ]


def song_limit(rules: Rules, sheet: OmniSheet) -> int:
    return Figures(rules, sheet).level(BARD_MUSIC)


def magery_cost(calling: Calling, magery: int, area_count: int = 1) -> int:
    if magery <= 0:
        return 0
    further = max(area_count - 1, 0) if calling.per_area is not None else 0
    first = calling.points + further * (calling.per_area or 0)
    return first + (magery - 1) * (calling.per_level + further * calling.per_area_level)


def bardic_cost(rules: Rules, magery: int) -> int:
    calling = rules.find(Calling, BARDS_PAY_AS)
    return magery_cost(calling, magery) if calling else 0


def costs(rules: Rules, sheet: OmniSheet) -> Iterator[Cost]:
    magic = sheet.magic
    calling, count = rules.find(Calling, magic.calling), len(areas(magic))
    if calling and rules.options.magic_system == "poems":
        yield Cost("Magery", calling.poet_points + calling.poet_per_area * max(count - 1, 0))
    elif points := (
        (magery_cost(calling, magic.magery, count) if calling else 0)
        + (bardic_cost(rules, magic.bardic) if magic.bardic else 0)
    ):
        yield Cost("Magery", points)
    if points := sum(each.cost(row.level, row.limit) for each, row in known(rules, sheet)):
        yield Cost("Spells", points)
    if points := sum(map(word_cost, magic.words.values())):
        yield Cost("Words of magic", points)


def flaws(rules: Rules, sheet: OmniSheet) -> Iterator[str]:
    """What no character should have, new or old."""
    magic = sheet.magic
    calling = rules.find(Calling, magic.calling)
    if magic.magery and calling is None:
        yield "Magery needs a kind of caster."
    if calling and calling.per_area is not None and not areas(magic):
        yield f"{calling.name}: choose at least one area of magic."
    for each, _ in known(rules, sheet):
        if reason := outside_calling(rules, sheet, each):
            yield f"{each.name}: {reason}"
    if (room := room_left(rules, sheet)) is not None and room < 0:
        yield f"A dilettante knows too few spells for that: drop {-room}."
