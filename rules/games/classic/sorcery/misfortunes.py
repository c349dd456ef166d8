"""Mishaps, corruption and mutation: rolled on their tables and written to the sheet."""

from collections.abc import Sequence
from typing import TypeVar, cast

from rules.engine.checks import Check
from rules.engine.errors import RuleError
from rules.engine.fields import Option
from rules.engine.prompts import Choose, Roll, RollOn, Steps, Throw
from rules.engine.sheet import add_row
from rules.engine.time import counted
from rules.games.classic.lifepath.aging import age_in_play
from rules.games.classic.rules import ClassicTale, Rules
from rules.games.classic.sheet import CHARACTERISTICS
from rules.games.classic.skills.kinds import Characteristic
from rules.games.classic.sorcery.kinds import Misfortune, Purpose, ScoreChange, SorceryTable, Spell
from rules.games.classic.sorcery.state import Affliction
from rules.games.classic.species.traits import maximum

T = TypeVar("T")

FIRST_WEAKNESS = 3
"""The multiple of END at which corruption first shows."""

MOST_LINKS = 8
"""House tables may send each other round in circles, so a chain of rolls stops here."""

TITLES: dict[Purpose, str] = {
    "mishaps": "Mishap",
    "weaknesses": "Weakness",
    "mutations": "Mutation",
}


def next_weakness(corruption: int, endurance: int) -> int:
    """The corruption at which the next weakness comes."""
    step = max(endurance, 1)
    return max(corruption // step + 1, FIRST_WEAKNESS) * step


def gain_corruption(tale: ClassicTale, key: str, points: int, link: int = 0) -> Steps[None]:
    sorcery, endurance = tale.sheet.sorcery, tale.sheet.scores["endurance"]
    first = next_weakness(sorcery.corruption, endurance)
    sorcery.corruption += max(points, 0)
    tale.tell(f"Corruption rises by {points}, to {sorcery.corruption}.")
    for threshold in range(first, sorcery.corruption + 1, max(endurance, 1)):
        yield from suffer(tale, f"{key}/weakness-{threshold}", "weaknesses", link)


def risk_mishap(tale: ClassicTale, key: str, check: Check) -> Steps[None]:
    text = "The failure was critical. Fail again, and the magic turns on you."
    result = yield from Throw(f"{key}/avoid", "Avoid a mishap", check, text=text)
    if result.outcome.success:
        tale.tell(f"A second throw of {result.total} averts a mishap.")
    else:
        tale.tell(f"A second throw of {result.total} fails to avert a mishap.")
        yield from suffer(tale, f"{key}/mishap", "mishaps")


def suffer(tale: ClassicTale, key: str, purpose: Purpose, link: int = 0) -> Steps[None]:
    if link >= MOST_LINKS:
        return
    sorcery, title = tale.sheet.sorcery, TITLES[purpose]
    rows = _table(tale.rules, purpose).rows
    row = yield from RollOn(key, title, "d66", rows, lambda row: f"{row.name}: {row.effect}")
    if row.sheds_mutation and not any(held.mutation for held in sorcery.afflictions.values()):
        yield from suffer(tale, f"{key}/again", purpose, link + 1)
        return
    effect = " ".join([row.effect, *(yield from _harm(tale, key, row))])
    tale.tell(f"{title}: {row.name}. {effect}")
    if row.lasting:
        mutation = purpose == "mutations"
        noted = Affliction(
            name=row.name, effect=effect, mutation=mutation, stops_casting=row.stops_casting
        )
        add_row(sorcery.afflictions, noted)
    if row.corruption:
        points = yield from Roll(f"{key}/corruption", "Corruption", row.corruption)
        yield from gain_corruption(tale, key, points, link + 1)
    if row.mutates:
        yield from suffer(tale, f"{key}/mutation", "mutations", link + 1)


def _table(rules: Rules, purpose: Purpose) -> SorceryTable:
    """The last one for the purpose, so that a table which a referee adds takes over."""
    for table in reversed(rules.all(SorceryTable)):
        if table.purpose == purpose:
            return table
    raise RuleError(f"These rules have no table of sorcerous {purpose} to roll on.")


def _harm(tale: ClassicTale, key: str, row: Misfortune) -> Steps[list[str]]:
    """Roll the row's dice and change the sheet, giving a sentence for each."""
    said = []
    for index, roll in enumerate(row.rolls):
        total = yield from Roll(f"{key}/roll-{index}", roll.label, roll.dice)
        said.append(f"{roll.label}: {total}.")
    said += yield from _change_scores(tale, key, row.changes)
    if row.ages:
        years = yield from Roll(f"{key}/years", "Years aged", row.ages)
        yield from age_in_play(tale, key, years)
        said.append(f"Aged {counted(years, 'year')}, to {tale.sheet.age}.")
    if row.forgets_spell:
        said += yield from _forget_spell(tale, key)
    if row.sheds_mutation:
        afflictions = tale.sheet.sorcery.afflictions
        mutations = [slot for slot, held in afflictions.items() if held.mutation]
        slot = yield from _draw(f"{key}/shed", "Which mutation", mutations)
        said.append(f"Undone: {afflictions.pop(slot).name}. Give back any points that it took.")
    return said


def _forget_spell(tale: ClassicTale, key: str) -> Steps[list[str]]:
    sorcery = tale.sheet.sorcery
    if not sorcery.known:
        return []
    lost = yield from _draw(f"{key}/forgotten", "Which spell", sorcery.known)
    sorcery.spells = {slot: row for slot, row in sorcery.spells.items() if row.spell != lost}
    return [f"Forgotten: {tale.rules.name(Spell, lost)}."]


def _change_scores(tale: ClassicTale, key: str, changes: Sequence[ScoreChange]) -> Steps[list[str]]:
    said: list[str] = []
    unpicked: list[str] = []
    for index, change in enumerate(changes):
        slug = change.characteristic
        if slug is None:
            unpicked = unpicked or list(CHARACTERISTICS)
            slug = yield from _draw(f"{key}/which-{index}", "Which characteristic", unpicked)
            unpicked.remove(slug)
        if slug not in tale.sheet.scores:
            continue
        name, before = tale.rules.name(Characteristic, slug), tale.sheet.scores[slug]
        amount = yield from Roll(f"{key}/amount-{index}", name, change.amount)
        after = {
            "lose": before - amount,
            "gain": min(before + amount, max(before, maximum(tale.rules, tale.sheet, slug))),
            "set": amount,
            "divide": before // max(amount, 1),
        }[change.change]
        tale.sheet.scores[slug] = max(after, 1)
        said.append(f"{name} goes from {before} to {tale.sheet.scores[slug]}.")
    return said


def _draw(key: str, title: str, choices: Sequence[T]) -> Steps[T]:
    if len(choices) == 1:
        return choices[0]
    face = yield from Roll(key, title, f"1d{len(choices)}")
    return choices[(face - 1) % len(choices)]


def roll_on_a_table(tale: ClassicTale) -> Steps[None]:
    """For what the sheet cannot see coming: a cursed item, or the strain of Restoration."""
    options = [Option(purpose, title) for purpose, title in TITLES.items()]
    text = "The result is written to the sheet."
    purpose = yield from Choose("table", "What befalls you", options, text=text)
    yield from suffer(tale, "roll", cast(Purpose, purpose))
