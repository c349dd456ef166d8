"""Sorcery on the sheet, and its editor."""

from collections.abc import Iterable, Sequence

from rules.engine.entries import Entry
from rules.engine.fields import Choice, Flag, Number, Option, Text
from rules.engine.sheet import Action, Block, Editor, Fact, Facts, Line, Listing, Rows, Section
from rules.engine.time import counted
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import ClassicSheet
from rules.games.classic.sorcery import spells
from rules.games.classic.sorcery.kinds import Spell, Talisman
from rules.games.classic.sorcery.misfortunes import next_weakness
from rules.games.classic.sorcery.senses import knacks
from rules.games.classic.sorcery.state import Focus, HeldTalisman, Sorcery
from rules.games.classic.sorcery.throws import SORCERY

LEARN = Action("Learn a spell", "learn-spell")
CODEX = Action("Cast from a codex", "cast-from-codex")
MAKE = (Action("Make a focus", "make-focus"), Action("Make a talisman", "make-talisman"))


def sections(rules: Rules, sheet: ClassicSheet) -> Sequence[Section]:
    if spells.practises_sorcery(rules, sheet) or sheet.sorcery != Sorcery():
        actions = (LEARN, CODEX, *MAKE, Action("Roll on a table", "suffer-sorcery"))
        blocks, advice = _blocks(rules, sheet), _advice(sheet)
        return [Section("sorcery", "Sorcery", blocks, actions=actions, advice=advice)]
    if spells.sorcery_offered(rules):
        quiet = Listing((), empty="Knows no spells.")
        return [Section("sorcery", "Sorcery", [quiet], actions=(LEARN, CODEX), in_play=False)]
    return []


def _blocks(rules: Rules, sheet: ClassicSheet) -> list[Block]:
    sorcery = sheet.sorcery
    threshold = next_weakness(sorcery.corruption, sheet.scores["endurance"])
    listings = {
        "Without a spell": [
            Line(knack.name, f"{knack.target}+", knack.hint, roll=key)
            for key, knack in knacks(rules, sheet).items()
        ],
        "Foci": [_focus(rules, slot, focus) for slot, focus in sorcery.foci.items()],
        "Talismans": [_talisman(rules, slot, held) for slot, held in sorcery.talismans.items()],
        "Afflictions": [
            Line(held.name, "Mutation" if held.mutation else "", held.effect)
            for held in sorcery.afflictions.values()
        ],
    }
    return [
        Facts(
            [
                Fact("Corruption", str(sorcery.corruption)),
                Fact("Next weakness at", str(threshold)),
                Fact(
                    "Foci and talismans count as",
                    counted(sorcery.items, "item") if sorcery.items else "",
                ),
            ]
        ),
        Listing([_spell(rules, slug) for slug in sorcery.known], "Spells", "Knows no spells."),
        *(Listing(lines, title) for title, lines in listings.items() if lines),
    ]


def _spell(rules: Rules, slug: str) -> Line:
    spell = rules.find(Spell, slug)
    if spell is None:
        return Line(rules.name(Spell, slug))
    circle = spells.circle_of(rules, spell)
    hint = f"{circle.name} · {spells.particulars(rules, spell)}"
    entry = (Spell.kind, slug)
    return Line(spell.name, f"{circle.target}+", hint, roll=f"spell:{slug}", entry=entry)


def _focus(rules: Rules, slot: str, focus: Focus) -> Line:
    name = rules.name(Spell, focus.spell) or "Focus"
    kind = "Rechargeable" if focus.rechargeable else "Disposable"
    if rules.find(Spell, focus.spell) is None:
        return Line(name, hint=kind)
    if focus.charged:
        return Line(name, "Charged", kind, actions=[Action("Release", "release-focus", slot)])
    return Line(name, "Empty", f"{kind}. Roll to charge it.", roll=f"focus:{slot}")


def _talisman(rules: Rules, slot: str, held: HeldTalisman) -> Line:
    return Line(
        rules.name(Talisman, held.talisman) or "Talisman",
        "Attuned" if held.attuned else "Not attuned",
        entry=(Talisman.kind, held.talisman) if rules.find(Talisman, held.talisman) else None,
        actions=[] if held.attuned else [Action("Attune", "attune-talisman", slot)],
    )


def _advice(sheet: ClassicSheet) -> list[str]:
    advice = []
    if sheet.sorcery.known and SORCERY not in sheet.skills:
        advice.append("Without the Sorcery skill, every spell is cast untrained.")
    if sum(held.attuned for held in sheet.sorcery.talismans.values()) > 1:
        advice.append("Only one talisman helps at a time, so the best is used.")
    return advice


def editor(rules: Rules, sheet: ClassicSheet) -> Editor:
    sorcery = sheet.sorcery
    in_foci = (focus.spell for focus in sorcery.foci.values())
    spell = _choice(rules, Spell, "Spell", [*sorcery.known, *in_foci])
    talisman = _choice(
        rules, Talisman, "Talisman", (t.talisman for t in sorcery.talismans.values())
    )
    focus = [spell, Flag("rechargeable", "Rechargeable"), Flag("charged", "Charged")]
    affliction = [
        Text("name", "Name", required=True),
        Text("effect", "Effect", 2000),
        Flag("mutation", "Mutation"),
        Flag("stops_casting", "Stops casting"),
    ]
    return Editor(
        [Number("sorcery.corruption", "Corruption", 0, 9999)],
        [
            Rows("sorcery.spells", "Spells", [spell]),
            Rows("sorcery.foci", "Foci", focus),
            Rows("sorcery.talismans", "Talismans", [talisman, Flag("attuned", "Attuned")]),
            Rows("sorcery.afflictions", "Afflictions", affliction),
        ],
    )


def _choice(rules: Rules, kind: type[Entry], label: str, held: Iterable[str]) -> Choice:
    """Every entry on offer, and whatever else the sheet already names."""
    slugs = {*(entry.slug for entry in rules.all(kind)), *held} - {""}
    options = [Option(slug, rules.name(kind, slug)) for slug in sorted(slugs)]
    return Choice(kind.kind, label, [Option("", "—"), *options])
