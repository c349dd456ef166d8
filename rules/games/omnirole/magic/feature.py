"""Magic, potions and herbs on the sheet."""

from collections.abc import Iterator, Mapping, Sequence

from rules.engine.feature import Feature
from rules.engine.fields import Choice, Field, Flag, Number, Option, signed
from rules.engine.procedure import Procedure
from rules.engine.sheet import Action, Editor, Fact, Facts, Line, Listing, Rows, Section
from rules.engine.time import counted
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.magic import (
    alchemy,
    grimoire,
    learning,
    recovering,
    shaping,
    values,
    words,
)
from rules.games.omnirole.magic.casting import EXPERIMENT
from rules.games.omnirole.magic.chapter import STAFFS
from rules.games.omnirole.magic.kinds import KINDS, Area, Calling, Word
from rules.games.omnirole.options import Rules
from rules.games.omnirole.sheet import OmniSheet

MOST_SPELLS = 400


def _is_caster(sheet: OmniSheet) -> bool:
    magic = sheet.magic
    return bool(magic.calling or magic.magery or magic.bardic or magic.spells or magic.words)


def _spell_lines(rules: Rules, sheet: OmniSheet) -> Iterator[Line]:
    figures, able = Figures(rules, sheet), not sheet.magic.cut_off
    for each, row in grimoire.known(rules, sheet):
        limit = f", {grimoire.LIMITS[row.limit][0].lower()}" if row.limit else ""
        yield Line(
            each.name,
            signed(values.value(figures, each)),
            f"Level {row.level}{limit}: {each.summary()}",
            roll=f"spell:{each.key}" if able and row.limit != "alchemy" else "",
            entry=(each.spell.kind, each.spell.slug),
        )
    if able and values.improvisable(rules, sheet):
        yield Line("Improvise a spell", hint="With Wizardry, on d100(−)", roll=EXPERIMENT)
    if levels := words.known(rules, sheet):
        held = ", ".join(f"{rules.name(Word, slug)} {level}" for slug, level in levels.items())
        yield Line("Free magic", hint=held, roll=words.WORDS * able)


def _advice(rules: Rules, sheet: OmniSheet) -> Iterator[str]:
    yield from grimoire.flaws(rules, sheet)
    figures = Figures(rules, sheet)
    for each, row in grimoire.known(rules, sheet):
        if (usable := values.usable_level(figures, each)) < row.level:
            yield (
                f"{each.name} is played at level {usable}: no song passes Bard music, nor "
                "the better of Singing and Musical instrument."
            )


def _unfinished(rules: Rules, sheet: OmniSheet) -> list[Action]:
    casting = sheet.magic.casting
    if casting is None or grimoire.formula(rules, casting.spell) is None:
        return []
    shape = shaping.Shape(rules, casting)
    spend = f"Spend {counted(shape.points, 'magic point')} on {shape.name}"
    return [Action(spend if shape.open else f"Save the failed {shape.name}", "finish-spell")]


def _spells(rules: Rules, sheet: OmniSheet) -> Section:
    magic = sheet.magic
    rank = f" {magic.magery}" if grimoire.has_spells(rules) else ""
    facts = [
        Fact("Magery", rules.name(Calling, magic.calling) + rank if magic.calling else ""),
        Fact("Areas", ", ".join(rules.name(Area, slug) for slug in grimoire.areas(magic))),
        Fact("Bardic magery", str(magic.bardic or "")),
    ]
    running = [
        Line(each.label, hint=each.hint, actions=[Action("End", "end-magic", each.key)])
        for each in recovering.lingering(rules, sheet)
    ]
    staff = [Line(o.label, hint=o.hint, roll=o.value) for o in STAFFS.subjects(rules, sheet)]
    poems = rules.options.magic_system == "poems"
    empty = "Speak a verse, and the referee says what it does." if poems else "No spells yet."
    blocks = [
        *([Listing(running, "In effect")] if running else []),
        Listing(list(_spell_lines(rules, sheet)), "Known" if running else "", empty),
        *([Listing(staff, "Magic staff", folded=True)] if staff else []),
    ]
    return Section(
        "spells",
        "Spells",
        [Facts(facts), *blocks],
        actions=_unfinished(rules, sheet),
        advice=list(_advice(rules, sheet)),
        in_play=_is_caster(sheet),
    )


def _stock(rules: Rules, sheet: OmniSheet) -> Section:
    lines = [
        Line(
            alchemy.title(found, dose.level),
            f"× {dose.doses}",
            entry=(found.kind, found.slug),
            actions=[Action("Use", "use-remedy", row)],
        )
        for row, dose in sheet.magic.stock.items()
        if dose.doses and (found := alchemy.remedy(rules, dose.remedy))
    ]
    figures = Figures(rules, sheet)
    herbalist = figures.level(alchemy.HERBALISM) > 0
    brews = herbalist or figures.level(alchemy.ALCHEMY) > 0
    actions = [Action("Brew", "brew")] * brews + [Action("Gather", "gather-herbs")] * herbalist
    listing = Listing(lines, empty="None.")
    return Section("potions", "Potions and herbs", [listing], actions=actions, in_play=bool(lines))


def _spell_editor(rules: Rules, sheet: OmniSheet) -> Editor:
    staff = Flag("magic.staff", "Has a magic staff")
    if rules.options.magic_system == "words":
        levels = [
            Number(f"magic.words.{w.slug}", w.name, 1, 99, default=None, optional=True)
            for w in rules.all(Word)
        ]
        return Editor(levels)
    # An editor shows a field's default where the sheet has no value, so these must be blank.
    gift: list[Field] = learning.gift_fields(rules, OmniSheet(), "magic.")
    if not grimoire.has_spells(rules):
        return Editor(gift)
    named = sorted(grimoire.formulas(rules), key=lambda each: each.name)
    limits = [Option(key, label) for key, (label, _) in grimoire.LIMITS.items()]
    columns = [
        Choice("spell", "Spell", [Option("", "—"), *(Option(f.key, f.name) for f in named)]),
        Number("level", "Level", 1, grimoire.MOST_LEVEL, default=1),
        Choice("limit", "Learnt", limits),
    ]
    return Editor([*gift, staff], [Rows("magic.spells", "Spells", columns, MOST_SPELLS)])


def _stock_editor(rules: Rules) -> Editor:
    known = [Option(each.slug, each.name, group=each.plural) for each in alchemy.remedies(rules)]
    columns = [
        Choice("remedy", "Potion or herb", [Option("", "—"), *known]),
        Number("level", "Level (0 if untreated)", 0, 99, default=1),
        Number("doses", "Doses", 0, 9999, default=1),
    ]
    return Editor(rows=[Rows("magic.stock", "Potions and herbs", columns)])


def _open_to_magic(rules: Rules, sheet: OmniSheet) -> bool:
    """Whether empty sections are shown, for the sake of their editors."""
    return not (grimoire.mana(rules).barren or sheet.combat.block)


class Magic(Feature):
    kinds = KINDS
    procedures = {
        "finish-spell": Procedure("Finish a spell", shaping.finish, "changes"),
        "end-magic": Procedure("End a magical effect", recovering.end, "changes"),
        "brew": Procedure("Brew a potion or treat a herb", alchemy.brew, "changes"),
        "gather-herbs": Procedure("Gather herbs", alchemy.gather, "changes"),
        "use-remedy": Procedure("Use a potion or a herb", alchemy.use, "changes"),
    }

    def sections(self, rules: Rules, sheet: OmniSheet) -> Sequence[Section]:
        magical = _open_to_magic(rules, sheet)
        return [
            *([_spells(rules, sheet)] if magical or _is_caster(sheet) else []),
            *([_stock(rules, sheet)] if magical or sheet.magic.stock else []),
        ]

    def editors(self, rules: Rules, sheet: OmniSheet) -> Mapping[str, Editor]:
        magical = _open_to_magic(rules, sheet)
        return {
            **({"spells": _spell_editor(rules, sheet)} if magical or _is_caster(sheet) else {}),
            **({"potions": _stock_editor(rules)} if magical or sheet.magic.stock else {}),
        }


FEATURES: tuple[Feature, ...] = (Magic(), learning.Learning())
