"""Treasure: coins, gems and magic items, by grade."""

from collections.abc import Sequence
from dataclasses import replace

from rules.engine import tables
from rules.engine.dice import pick
from rules.engine.entries import band_for
from rules.engine.fields import Field, Flag, Values
from rules.engine.generators import Generated, Generator, Scribe, entry_choice
from rules.engine.tables import Draw, RandomTable
from rules.games.classic.gear.kinds import Coin
from rules.games.classic.generators.kinds import GemTable, Share, TreasureGrade
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import CREDIT, credits_text
from rules.games.classic.sorcery.kinds import Circle, Spell

TOPIC = "Treasure and magic"
CATEGORIES = "magic-items"
THOUSAND = 1000
MOST_PIECES = 50


def heap(rules: Rules, scribe: Scribe, grade: TreasureGrade, *, known: bool = True) -> None:
    """Unless the magic items are `known`, only the referee is told what they are."""
    start = len(scribe.findings)
    for share in grade.shares:
        if share.throw and scribe.roll("2d6") < share.throw:
            scribe.note(share.name, secret=f"None: it takes {share.throw}+.")
            continue
        count = min(max(scribe.roll(share.count), 0), MOST_PIECES)
        if share.coin:
            _coins(rules.get(Coin, share.coin), scribe, share, count * THOUSAND)
        for _ in range(count if share.gems else 0):
            _gem(rules.get(GemTable, share.gems or ""), scribe, share)
        for table in (*([share.items] * count if share.items else ()), *share.extras):
            _magic_item(rules, scribe, table, known)
    if not any(finding.text for finding in scribe.findings[start:]):
        scribe.note("In all", "Nothing worth carrying.")


def _coins(coin: Coin, scribe: Scribe, share: Share, count: int) -> None:
    scribe.note(share.name, f"{count:,} pieces", money=count * coin.coppers)


def _gem(table: GemTable, scribe: Scribe, share: Share) -> None:
    row = band_for(table.rows, scribe.roll("1d6"))
    worth = credits_text(scribe.roll(row.value))
    scribe.note(share.name, f"{pick(scribe.unseen, row.examples)} worth {worth}", quantity=1)


def _magic_item(rules: Rules, scribe: Scribe, table: str, known: bool) -> None:
    chain = list(tables.draw(rules, table, scribe.dice).chain())
    name = ", ".join(drawn.text for drawn in chain if not drawn.further)
    name += _spell_on(rules, scribe, name)
    detail = " ".join(drawn.detail for drawn in reversed(chain) if drawn.detail)
    category = _category(rules, chain)
    if known:
        scribe.note(category, name, detail=detail, quantity=1)
    else:
        # Numbered, so that the referee can tell which is which once the company has them.
        unknown = f"Unidentified {category.lower()} (find {len(scribe.findings) + 1})"
        scribe.note(category, unknown, secret=f"{name}. {detail}".strip(), quantity=1)


def _category(rules: Rules, chain: Sequence[Draw]) -> str:
    rows = rules.get(RandomTable, CATEGORIES).rows
    named = (row.text for drawn in chain for row in rows if drawn.table.slug in row.then)
    return next(named, "Magic item")


def _spell_on(rules: Rules, scribe: Scribe, name: str) -> str:
    """An item whose name holds a circle's has a spell of that circle."""
    circles = {circle.slug for circle in rules.all(Circle) if circle.name.lower() in name.lower()}
    spells = [spell for spell in rules.all(Spell) if spell.circle in circles]
    return f": {pick(scribe.unseen, spells).name}" if spells else ""


def _fields(rules: Rules) -> Sequence[Field]:
    grades = rules.all(TreasureGrade)
    return [
        replace(entry_choice("grade", "Grade", grades), default=grades[len(grades) // 2].slug),
        Flag("unidentified", "Keep what the magic items are from the players"),
    ]


def _treasure(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    grade = rules.get(TreasureGrade, asked["grade"])
    heap(rules, scribe, grade, known=not asked["unidentified"])
    record = {
        "grade": grade.name,
        "cash": sum(finding.money or 0 for finding in scribe.findings) / CREDIT,
        "items": [
            {"kind": found.label, "name": found.text, "detail": found.detail or found.secret}
            for found in scribe.findings
            if found.quantity
        ],
    }
    return scribe.result(f"Treasure: {grade.name.lower()}", record)


GENERATORS = (
    Generator(
        "treasure",
        "Treasure",
        "Coins, gems and magic items, from a few to a dragon's hoard.",
        _treasure,
        topic=TOPIC,
        fields=_fields,
        reference=TreasureGrade,
        suits=lambda rules: bool(rules.all(TreasureGrade)),
    ),
)
