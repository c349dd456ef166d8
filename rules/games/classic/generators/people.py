"""Social encounters: who is met, what is heard, and how they take to the heroes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rules.engine import tables
from rules.engine.checks import Modifier
from rules.engine.entries import band_for, slugify
from rules.engine.fields import Choice, Field, Number, Option, Values, signed
from rules.engine.generators import Generated, Generator, Scribe, entry_choice
from rules.engine.journal import generate
from rules.engine.tables import RandomTable
from rules.engine.time import DAY
from rules.games.classic import ehex, profile, tasks
from rules.games.classic.generators.kinds import Attitude
from rules.games.classic.lifepath.create import CREATE
from rules.games.classic.lifepath.whims import offered_careers
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import ClassicSheet
from rules.games.classic.skills.kinds import Difficulty

TOPIC = "People"
REACTIONS = "reactions"
RANDOM_ON, PATRON_ON, RUMOUR_ON = 8, 9, 7
DAYS_IN_A_WEEK = 7
STEPS = {"exceptional-success": 2, "success": 1, "exceptional-failure": -1}
ENCOUNTERS = {"random": "Random", "routine": "Routine", "legal": "Legal"}

LAW = Number("law_level", "Law level", 0, ehex.HIGHEST, default=6)
REACTION_DM = Number("modifier", "Reaction DM", -12, 12, help="A fitting skill, or the SOC DM.")


def react(rules: Rules, scribe: Scribe, dm: int) -> str:
    """A natural 2 or 12 stands whatever the DM."""
    rows, natural = rules.get(RandomTable, REACTIONS).rows, scribe.roll("2d6")
    row = {2: rows[0], 12: rows[-1]}.get(natural) or band_for(rows, natural + dm)
    scribe.note("Reaction", row.text, detail=tables.fill(row.detail, scribe.dice)[0])
    return row.text


def _stopped(scribe: Scribe, law_level: int) -> bool:
    return scribe.roll("2d6") <= law_level


def _meet(rules: Rules, scribe: Scribe, kind: str, dm: int) -> dict[str, Any]:
    met = scribe.draw(rules, f"{kind}-encounters", f"{ENCOUNTERS[kind]} encounter")
    return {"kind": kind, "encounter": met.text, "reaction": react(rules, scribe, dm)}


def _encounter_fields(rules: Rules) -> Sequence[Field]:
    kinds = [Option(kind, label) for kind, label in ENCOUNTERS.items()]
    return [Choice("kind", "Kind", kinds, default="random"), REACTION_DM]


def _encounter(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    record = _meet(rules, scribe, asked["kind"], asked["modifier"])
    return scribe.result(record["encounter"], record)


def _meet_patron(rules: Rules, scribe: Scribe) -> dict[str, Any]:
    role = tables.draw(rules, "patrons", scribe.dice).text
    careers = {career.slug for career in offered_careers(rules)}
    order = {"career": slugify(role)} if slugify(role) in careers else {}
    sheet = generate(CREATE, rules, ClassicSheet, scribe.unseen, order)
    numbers = profile.universal_format(rules, sheet).replace("\t", ", ")
    who = f"{role}, aged {sheet.age}."
    scribe.note("Patron", sheet.name, detail=who, secret=numbers, quantity=1, sheet=sheet.dump())
    mission = scribe.draw(rules, "missions", "Mission")
    reward = scribe.draw(rules, "rewards", "Reward")
    truth = scribe.draw(rules, "twists", "The truth", secret=True)
    return profile.digest(rules, sheet) | {
        "role": role,
        "mission": mission.text,
        "required": mission.detail,
        "reward": reward.text,
        "truth": truth.text,
    }


def _patron(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    record = _meet_patron(rules, scribe)
    return scribe.result(f"A job from {record['name']}", record)


def _hear_rumour(rules: Rules, scribe: Scribe) -> None:
    scribe.draw(rules, "rumour-subjects", "Rumour")
    scribe.draw(rules, "rumours", "What it is worth", secret=True)


def _rumour(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    _hear_rumour(rules, scribe)
    return scribe.result("A rumour")


def _week(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    for day in range(1, DAYS_IN_A_WEEK + 1):
        scribe.heading = f"Day {day}"
        stopped, met = _stopped(scribe, asked["law_level"]), scribe.roll("2d6") >= RANDOM_ON
        scribe.note("About town", "Someone crosses their path." if stopped or met else "All quiet.")
        for kind in ["legal"] * stopped + ["random"] * met:
            _meet(rules, scribe, kind, asked["modifier"])
    scribe.heading = "In the course of the week"
    patron, rumour = scribe.roll("2d6") >= PATRON_ON, scribe.roll("2d6") >= RUMOUR_ON
    scribe.note("Asking around", "It pays off." if patron or rumour else "No work, and no news.")
    if patron:
        _meet_patron(rules, scribe)
    if rumour:
        _hear_rumour(rules, scribe)
    return scribe.result("A week in town", seconds=DAYS_IN_A_WEEK * DAY)


def _reaction(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    react(rules, scribe, asked["modifier"])
    return scribe.result("A first reaction")


def _ladder(rules: Rules) -> list[Attitude]:
    return sorted(rules.all(Attitude), key=lambda attitude: attitude.warmth)


def _influence_fields(rules: Rules) -> Sequence[Field]:
    nearest_neutral = sorted(_ladder(rules), key=lambda attitude: abs(attitude.warmth))
    choice = entry_choice("attitude", "Attitude now", _ladder(rules))
    return [
        replace(choice, default=nearest_neutral[0].slug),
        Number("modifier", "Skill and SOC DM", -12, 24, help="The skill is usually Liaison."),
    ]


def _influence(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    ladder, before = _ladder(rules), rules.get(Attitude, asked["attitude"])
    difficult = rules.get(Difficulty, "difficult")
    modifiers = [Modifier("Skill", asked["modifier"]), Modifier(difficult.name, difficult.dm)]
    result = tasks.throw(rules, modifiers).roll(scribe.dice)
    scribe.note("The check", result.outcome.name, detail=f"Effect {signed(result.margin)}.")
    place = ladder.index(before) + STEPS.get(result.outcome.slug, 0)
    after = ladder[min(max(place, 0), len(ladder) - 1)]
    change = f"Still {after.name.lower()}" if after == before else f"Now {after.name.lower()}"
    scribe.note("Attitude", change, detail=after.description)
    return scribe.result(f"Winning over someone {before.name.lower()}")


GENERATORS = (
    Generator(
        "encounter",
        "An encounter",
        "Random, routine or legal, with a reaction.",
        _encounter,
        topic=TOPIC,
        fields=_encounter_fields,
    ),
    Generator("patron", "A patron", "With a sheet, a job and a secret.", _patron, topic=TOPIC),
    Generator("rumour", "A rumour", "What is said, and what it is worth.", _rumour, topic=TOPIC),
    Generator(
        "week",
        "A week in town",
        "Daily throws for the law and strangers, weekly ones for work and news.",
        _week,
        topic=TOPIC,
        fields=lambda _: [LAW, REACTION_DM],
    ),
    Generator(
        "reaction",
        "A reaction",
        "How strangers take to the heroes.",
        _reaction,
        topic=TOPIC,
        fields=lambda _: [REACTION_DM],
    ),
    Generator(
        "influence",
        "Influence",
        "A Difficult check to improve an attitude, once a scene.",
        _influence,
        topic=TOPIC,
        fields=_influence_fields,
        reference=Attitude,
        suits=lambda rules: bool(rules.all(Attitude)),
    ),
)
