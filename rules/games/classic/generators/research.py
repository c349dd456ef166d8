"""Magical research as the referee settles it: new spells, strange finds and items made."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine.checks import Modifier
from rules.engine.entries import band_for
from rules.engine.errors import FieldErrors
from rules.engine.fields import Choice, Field, Flag, Number, Option, Text, Values, signed
from rules.engine.generators import Generated, Generator, Scribe, entry_choice
from rules.engine.time import DAY, counted
from rules.games.classic import tasks
from rules.games.classic.generators.kinds import Enchantment
from rules.games.classic.generators.throws import effect, skill_dm, skill_field
from rules.games.classic.generators.treasure import TOPIC
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import credits_text
from rules.games.classic.sorcery.kinds import Circle, SorceryTable
from rules.games.classic.sorcery.learning import (
    MISHAP_TARGET,
    MOST_PREMISES_DM,
    PREMISES_STEP,
    RESEARCH_TARGET,
)
from rules.games.classic.sorcery.spells import sorcery_offered
from rules.games.classic.sorcery.throws import AVOIDING, CRITICAL, EXPERIMENT, SorceryThrow
from rules.games.classic.sorcery.tools import ARTIFICE_TARGET

MOST_MULTIPLIER = 6
SORCERY = skill_field("sorcery", "Sorcery")


@dataclass(frozen=True)
class Inquiry:
    label: str
    target: int
    days: int
    cost: int = 0


INQUIRIES = {
    "craft": Inquiry("Common: a day, on Artifice or Alchemy 6+", 6, 1),
    "sorcery": Inquiry("Common: a day, on Sorcery 9+", 9, 1),
    "research": Inquiry("Rare, or a second try: Artifice or Alchemy 6+", 6, 14, 1000),
}


def _spend(scribe: Scribe, days: int, cost: int) -> None:
    price = f" and {credits_text(cost)}" if cost else ""
    scribe.note("Spent", counted(days, "day") + price)


def _premises_field(label: str) -> Number:
    return Number(
        "premises",
        f"{label} worth (Cr)",
        0,
        10**9,
        default=None,
        optional=True,
        help="Blank for the least that will do.",
    )


def _experiment(
    rules: Rules, asked: Values, scribe: Scribe, level: int | None, target: int
) -> None:
    circle = rules.get(Circle, asked["circle"])
    surplus = 0 if asked["premises"] is None else asked["premises"] - circle.library
    if surplus < 0:
        least = credits_text(circle.library)
        raise FieldErrors({"premises": f"Work of that circle needs premises worth {least}."})
    dm = skill_dm(level) - circle.number + min(surplus // PREMISES_STEP, MOST_PREMISES_DM)
    task = tasks.throw(rules, [Modifier("DM", dm)], target)
    result = SorceryThrow(task, EXPERIMENT).roll(scribe.dice)
    scribe.note("The work", result.outcome.name, detail=f"DM{signed(dm)} against {target}+.")
    if result.outcome == CRITICAL:
        _risk_mishap(rules, scribe, skill_dm(asked["sorcery"]) - circle.number)


def _risk_mishap(rules: Rules, scribe: Scribe, dm: int) -> None:
    task = tasks.throw(rules, [Modifier("DM", dm)], MISHAP_TARGET)
    avoided = SorceryThrow(task, AVOIDING).roll(scribe.dice).outcome.success
    working = f"Sorcery at DM{signed(dm)} against {MISHAP_TARGET}+."
    scribe.note("Holding the magic", "Held" if avoided else "Lost", detail=working)
    mishaps = [table for table in rules.all(SorceryTable) if table.purpose == "mishaps"]
    if mishaps and not avoided:
        row = band_for(mishaps[-1].rows, scribe.roll("d66"))
        rolls = [f"{each.label}: {scribe.roll(each.dice)}." for each in row.rolls]
        scribe.note("Mishap", row.name, detail=" ".join([row.effect, *rolls]))


def _spell_fields(rules: Rules) -> Sequence[Field]:
    return [
        Text("name", "The spell", 60),
        entry_choice("circle", "Circle", rules.all(Circle)),
        SORCERY,
        _premises_field("Library"),
    ]


def _spell(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    circle = rules.get(Circle, asked["circle"])
    days = circle.research_weeks * 7
    _spend(scribe, days, circle.research_cost)
    _experiment(rules, asked, scribe, asked["sorcery"], RESEARCH_TARGET)
    return scribe.result(f"Researching {asked['name'] or 'a spell'}", seconds=days * DAY)


def _identify_fields(rules: Rules) -> Sequence[Field]:
    ways = [Option(way, inquiry.label) for way, inquiry in INQUIRIES.items()]
    return [
        Text("name", "The item", 60),
        Choice("way", "How", ways, default="craft"),
        skill_field("skill", "Skill level"),
    ]


def _identify(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    inquiry, dm = INQUIRIES[asked["way"]], skill_dm(asked["skill"])
    _spend(scribe, inquiry.days, inquiry.cost)
    known = effect(scribe, dm, inquiry.target) >= 0
    working = f"DM{signed(dm)} against {inquiry.target}+."
    scribe.note("The study", "Identified" if known else "Still a mystery", detail=working)
    return scribe.result(f"Identifying {asked['name'] or 'an item'}", seconds=inquiry.days * DAY)


def _item_fields(rules: Rules) -> Sequence[Field]:
    return [
        Text("name", "The item", 60),
        entry_choice("enchantment", "Enchantment", rules.all(Enchantment)),
        entry_choice("circle", "As hard as", rules.all(Circle)),
        Number("units", "Charges or armour", 1, 100, default=1),
        skill_field("skill", "Artifice or Alchemy"),
        SORCERY,
        _premises_field("Workshop"),
        Flag("multiplied", "Multiply the cost and time by the circle", default=True),
    ]


def _item(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    work, circle = rules.get(Enchantment, asked["enchantment"]), rules.get(Circle, asked["circle"])
    times = min(circle.number, MOST_MULTIPLIER) if asked["multiplied"] else 1
    times *= 1 if work.per == "item" else asked["units"]
    _spend(scribe, work.days * times, work.cost * times)
    _experiment(rules, asked, scribe, asked["skill"], ARTIFICE_TARGET)
    title = f"Making {asked['name'] or 'a magic item'}"
    return scribe.result(title, seconds=work.days * times * DAY)


GENERATORS = (
    Generator(
        "spell-research",
        "Research a spell",
        "Weeks in a library, with the risk of a mishap.",
        _spell,
        topic=TOPIC,
        fields=_spell_fields,
        suits=sorcery_offered,
    ),
    Generator(
        "identification",
        "Identify an item",
        "Find out what a potion or a strange find does.",
        _identify,
        topic=TOPIC,
        fields=_identify_fields,
        suits=sorcery_offered,
    ),
    Generator(
        "enchantment",
        "Make a magic item",
        "Artifice in a workshop, or Alchemy in a laboratory.",
        _item,
        topic=TOPIC,
        fields=_item_fields,
        reference=Enchantment,
        suits=sorcery_offered,
    ),
)
