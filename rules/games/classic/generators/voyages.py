"""At sea, day by day: the wind, the course, gales and the ship's stores."""

from collections.abc import Sequence

from rules.engine.entries import band_for
from rules.engine.fields import Field, Flag, Number, Values
from rules.engine.generators import Generated, Generator, Scribe, entry_choice
from rules.engine.time import counted
from rules.games.classic.gear.kinds import Conveyance
from rules.games.classic.generators import travel
from rules.games.classic.generators.kinds import Waters, WindTable
from rules.games.classic.generators.throws import effect, skill_dm, skill_field
from rules.games.classic.rules import Rules

NAVIGATOR = 3
"""The Watercraft at which a sailing ship can go on through the night."""

RIDE_OUT, FIND_HARBOUR, STAY_AFLOAT, FISH = 8, 8, 6, 8
STORES = {
    8: "The fresh rations have spoiled. Only iron rations keep.",
    31: "Without fruit or roots, scurvy now takes 1 END a week.",
}


def _fields(rules: Rules) -> Sequence[Field]:
    return [
        entry_choice("waters", "Waters", rules.all(Waters)),
        travel.distance_field(600),
        Number("speed", "Km a day", 1, 2000, default=120, help="As the ship is listed."),
        skill_field("watercraft", "Watercraft"),
        skill_field("survival", "Survival, to fish", 0),
        Flag("rowed", "A galley or other rowed vessel"),
        Flag("rocky", "The shore is rocky"),
    ]


def _voyage(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    waters, winds = rules.get(Waters, asked["waters"]), rules.get(WindTable, "winds")
    skill, rowed = skill_dm(asked["watercraft"]), asked["rowed"]
    usual = asked["speed"] * (2 if skill >= NAVIGATOR and not rowed else 1)
    title = f"A voyage of {travel.kilometres(asked['distance'])} ({waters.name.lower()})"
    way = travel.Way(scribe, asked["distance"])
    while way.dawn():
        wind = band_for(winds.rows, scribe.roll("2d6"))
        scribe.note("Wind", wind.name)
        distance = (0 if wind.gale else usual) if rowed else usual * wind.percent / 100
        if wind.gale and not rowed:
            _ride_out(scribe, skill)
        elif wind.gale and not _row_for_life(scribe, skill, waters.shore, asked["rocky"]):
            return way.end(title, f"Sunk with {travel.kilometres(way.left)} to go.")
        bearing = effect(scribe, skill, waters.target) if distance else 0
        way.advance(distance, travel.strayed(bearing, distance))
        if not distance and not wind.gale:
            caught = effect(scribe, skill_dm(asked["survival"]), FISH) >= 0
            catch = f"A day's food for {scribe.roll('2d6')}." if caught else "Nothing bites."
            scribe.note("Fishing", catch)
        if way.days in STORES:
            scribe.note("Stores", STORES[way.days])
    return way.end(title)


def _ride_out(scribe: Scribe, skill: int) -> None:
    hours = scribe.roll("1d6")
    hits = sum(effect(scribe, skill, RIDE_OUT) < 0 for _ in range(hours))
    harm = counted(hits, "hit") if hits else "no harm"
    scribe.note("The gale", f"It blows for {counted(hours, 'hour')}, and the ship takes {harm}.")


def _row_for_life(scribe: Scribe, skill: int, shore: bool, rocky: bool) -> bool:
    """Whether a rowed vessel is still afloat after a gale."""
    hours = scribe.roll("1d6")
    for hits in range(hours):
        if shore and (not rocky or effect(scribe, skill, FIND_HARBOUR) >= 0):
            harm = f", after {counted(hits, 'hit')}" if hits else ""
            scribe.note("The gale", f"Safely ashore{harm}.")
            return True
        if effect(scribe, skill, STAY_AFLOAT) < 0:
            scribe.note("The gale", f"The ship sinks in hour {hits + 1}.")
            return False
    scribe.note("The gale", f"Still afloat, after {counted(hours, 'hit')}.")
    return True


GENERATORS = (
    Generator(
        "voyage",
        "A sea voyage",
        f"Wind, course and gales, for up to {travel.MOST_DAYS} days.",
        _voyage,
        topic=travel.TOPIC,
        fields=_fields,
        reference=Conveyance,
    ),
)
