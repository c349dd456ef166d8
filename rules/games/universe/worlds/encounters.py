"""What a party meets, roll by roll (27.0)."""

from dataclasses import replace

from rules.engine.dice import Dice, pick
from rules.engine.entries import NameList, band_for
from rules.engine.fields import Field, Flag, Number, Values
from rules.engine.generators import Foe, Generated, Generator, Scribe
from rules.engine.names import invent_name
from rules.engine.time import counted
from rules.games.universe.combat.kinds import Creature
from rules.games.universe.kinds import Characteristic, Environ
from rules.games.universe.options import Rules
from rules.games.universe.sheet import CHARACTERISTICS, MENTAL_POWER, UniverseSheet
from rules.games.universe.ships.jumping import equipment_damage
from rules.games.universe.worlds.kinds import (
    HIGHEST_LAW,
    EncounterPlace,
    Happening,
    Met,
    NpcGrade,
)
from rules.games.universe.worlds.tables import choice_of, law_of

TOPIC = "Encounters"
MOST_DAYS = 30
FEDERAL_LAW = 2
SEVERITY = {"common": 3, "rare": 11, "unique": 20}
FIGHT = "fight"

_NAMES = {"npc": "NPC", "federation": "Federal agents"}


def _fields(rules: Rules) -> list[Field]:
    return [
        choice_of(rules, EncounterPlace, "place", "Where", "wilderness"),
        Number("days", "Days", 1, MOST_DAYS, default=1),
        choice_of(rules, Environ, "environ", "Terrain", "light-vegetation-hills"),
        Number("law", "Law Level", 0, HIGHEST_LAW, default=2),
        Number("danger", "The world's Danger Level", 0, 2),
        Flag("fast", "Moving at over 20 km an hour"),
        Flag("ignoring", "Ignoring wildlife and passers-by", folded=True),
        Flag("passengers", "Only passengers, in someone else's care", folded=True),
        Flag("unpeopled", "Nobody lives here", folded=True),
        Flag("lifeless", "The world has no life of its own", folded=True),
    ]


def creature_value(environ: Environ, asked: Values) -> int:
    return int(environ.creatures + asked["fast"] - asked["danger"])


def happens(row: Met, place: EncounterPlace, environ: Environ, asked: Values) -> bool:
    is_common = row.rarity == "common"
    match row.meeting:
        case "spacecraft":
            return not asked["passengers"] and not (
                asked["unpeopled"] and place.slug != "deep-space"
            )
        case "federation":
            return bool(asked["law"] >= FEDERAL_LAW)
        case "npc":
            return not (is_common and (asked["unpeopled"] or (asked["fast"] and asked["ignoring"])))
        case "creature":
            is_missed = is_common and (asked["lifeless"] or asked["ignoring"])
            return not is_missed and (row.value or 0) >= creature_value(environ, asked)
        case "accident":
            return not asked["passengers"]
    return False


def _creature(rules: Rules, row: Met, environ: Environ, label: str, scribe: Scribe) -> None:
    words = {environ.feature, environ.contour}
    suited = [
        creature
        for creature in rules.all(Creature)
        if creature.rarity == row.rarity
        and (not creature.habitats or words & {each.lower() for each in creature.habitats})
    ]
    if not suited:
        advice = (
            "No creature in these rules suits the place. Invent one, or add it as a house rule."
        )
        scribe.note(label, "A creature", secret=advice)
        return
    creature = pick(scribe.unseen, suited)
    scribe.note(
        label,
        creature.name,
        detail=creature.warning,
        secret=creature.description,
        quantity=creature.number,
        foe=Foe(form=FIGHT, value=creature.slug),
    )


def _mishap(rules: Rules, row: Met, idea: Happening | None, scribe: Scribe) -> str:
    if idea and idea.chance is not None:
        return (
            f"Avoidable, at a base chance of {idea.chance} with the vehicle, suit or Pilot skill. "
            "Read a failure's margin on the Hit Table."
        )
    total = scribe.roll("2d10") + SEVERITY[row.rarity or "common"]
    return f"Unavoidable. The equipment takes {equipment_damage(rules, total)}"


def _meeting(rules: Rules, row: Met, place: EncounterPlace, asked: Values, scribe: Scribe) -> None:
    kind = _NAMES.get(row.meeting or "", row.meeting or "")
    label = f"{row.rarity.capitalize()} {kind}" if row.rarity else kind
    if row.meeting == "creature":
        _creature(rules, row, rules.get(Environ, asked["environ"]), label, scribe)
        return
    law = law_of(rules, asked["law"])
    if row.meeting == "npc" and law.enforcers and scribe.dice.roll(law.enforcers) == 1:
        scribe.note(label, "Local enforcers", secret=law.description)
        return
    ideas = [
        idea
        for idea in rules.all(Happening)
        if (idea.meeting, idea.in_space) == (row.meeting, place.in_space)
        and idea.rarity in (None, row.rarity)
    ]
    idea = pick(scribe.unseen, ideas) if ideas else None
    detail = _mishap(rules, row, idea, scribe) if row.meeting == "accident" else ""
    if idea:
        scribe.note(label, idea.name, detail=detail, secret=idea.description)
    else:
        scribe.note(label, "Of your own invention", detail=detail)


def _encounters(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    place, environ = rules.get(EncounterPlace, asked["place"]), rules.get(Environ, asked["environ"])
    hours, quiet = range(0, 24 * asked["days"], place.hours), 0
    for hour in hours:
        row = band_for(place.rows, scribe.dice.roll(100))
        if happens(row, place, environ, asked):
            day, start = divmod(hour, 24)
            watch = f", hours {start} to {start + place.hours}" if place.hours < 24 else ""
            scribe.heading = f"Day {day + 1}{watch}"
            _meeting(rules, row, place, asked, scribe)
        else:
            quiet += 1
            scribe.dice.rolled.clear()
    scribe.heading = "In all"
    scribe.note("Quiet", f"{quiet} of {counted(len(hours), 'roll')}")
    return scribe.result(f"{place.name}, {counted(asked['days'], 'day')}")


def _grade_fields(rules: Rules) -> list[Field]:
    def graded(slug: str) -> Field:
        usual = "mediocre" if slug == MENTAL_POWER else "average"
        name, label = slug.replace("-", "_"), rules.name(Characteristic, slug)
        return replace(choice_of(rules, NpcGrade, name, label, usual), folded=True)

    return [graded(slug) for slug in CHARACTERISTICS]


def rating(grade: NpcGrade, characteristic: str, dice: Dice) -> int:
    is_mind = characteristic == MENTAL_POWER
    low, high = sorted((grade.mind_low, grade.mind_high) if is_mind else (grade.low, grade.high))
    return pick(dice, range(low, high + 1))


def _passer_by(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    dice, lists = scribe.unseen, rules.all(NameList)
    grades = {slug: rules.get(NpcGrade, asked[slug.replace("-", "_")]) for slug in CHARACTERISTICS}
    scores = {slug: rating(grade, slug, dice) for slug, grade in grades.items()}
    name = invent_name(pick(dice, lists), dice) if lists else "A stranger"
    ratings = ", ".join(f"{rules.name(Characteristic, slug)} {n}" for slug, n in scores.items())
    sheet = UniverseSheet(name=name, scores=scores).dump()
    scribe.note("NPC", name, secret=ratings, quantity=1, sheet=sheet)
    return scribe.result(name)


ENCOUNTERS = Generator(
    "encounters",
    "Encounters",
    "Ships, agents, people, creatures and accidents, for a day or a month, anywhere.",
    _encounters,
    topic=TOPIC,
    fields=_fields,
    reference=EncounterPlace,
)
PASSER_BY = Generator(
    "passer-by",
    "Passer-by",
    "A minor NPC with characteristics alone: ordinary, unless you grade them.",
    _passer_by,
    topic=TOPIC,
    fields=_grade_fields,
    reference=NpcGrade,
)
