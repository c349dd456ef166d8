"""Overland, day by day: the pace, getting lost, food and water, and what is met."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine.fields import Choice, Field, Flag, Number, Option, Values
from rules.engine.generators import Generated, Generator, Scribe, entry_choice
from rules.engine.time import counted
from rules.games.classic.bestiary.kinds import Terrain
from rules.games.classic.generators import travel
from rules.games.classic.generators.creatures import meet_in_the_wild
from rules.games.classic.generators.throws import effect, skill_dm, skill_field
from rules.games.classic.rules import Rules

ON_FOOT = 30
ROAD = 1.5
FIND_THE_WAY, FIND_WATER, HUNT, FORAGE = 6, 8, 8, 10
ENCOUNTER_ON = 5
DAYS_OF_FASTING = 2
LANDS = {"hospitable": 1, "ordinary": 0, "hostile": -1}


@dataclass
class Larder:
    """`meals` are days of food for one. With none counted, nobody goes hungry."""

    mouths: int
    meals: int | None
    hungry_days: int = 0

    @property
    def is_short(self) -> bool:
        return self.meals is not None and self.meals < self.mouths

    def gather(self, scribe: Scribe, label: str, found: bool, dice: str) -> None:
        meals = scribe.roll(dice) if found else 0
        scribe.note(label, f"A day's food for {meals}." if found else "Nothing to eat.")
        if self.meals is not None:
            self.meals += meals

    def eat(self, scribe: Scribe) -> None:
        if self.meals is None:
            return
        self.hungry_days = self.hungry_days + 1 if self.is_short else 0
        unfed, self.meals = self.mouths - self.meals, max(self.meals - self.mouths, 0)
        if self.hungry_days:
            starving = self.hungry_days > DAYS_OF_FASTING
            harm = "Whoever has fasted over two days is fatigued, loses 1 END and cannot heal."
            told = f"No food for {unfed}. Short for {counted(self.hungry_days, 'day')}."
            scribe.note("Hunger", told, detail=harm * starving)


def _land(rules: Rules) -> list[Terrain]:
    return [terrain for terrain in rules.all(Terrain) if terrain.pace]


def _fields(rules: Rules) -> Sequence[Field]:
    lands = [Option(land, land.capitalize()) for land in LANDS]
    return [
        entry_choice("terrain", "Terrain", _land(rules)),
        travel.distance_field(90),
        Number("speed", "Km a day", 1, 2000, default=ON_FOOT, help="30 on foot, 60 on horseback."),
        skill_field("survival", "Best Survival", 0),
        skill_field("recon", "Best Recon", 0),
        Flag("road", "By road: half as fast again, and never lost"),
        Flag("forage", "They forage as they go"),
        Number("mouths", "Mouths to feed", 1, 1000, default=4, folded=True),
        Number(
            "meals",
            "Rations carried",
            0,
            10**6,
            default=None,
            optional=True,
            help="One feeds one for a day. Blank for plenty.",
            folded=True,
        ),
        Choice("land", "The land", lands, default="ordinary", folded=True),
        Flag("hunt", "They stop to hunt when food is short", folded=True),
        Flag("sure_footed", "Their mounts are not slowed by this terrain", folded=True),
    ]


def daily_distance(terrain: Terrain, asked: Values) -> float:
    pace = ROAD if asked["road"] else 1 if asked["sure_footed"] else terrain.pace or 1
    return float(asked["speed"] * pace)


def _journey(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    terrain = rules.get(Terrain, asked["terrain"])
    daily, survival = daily_distance(terrain, asked), skill_dm(asked["survival"])
    guide = max(survival, skill_dm(asked["recon"]))
    living = survival + LANDS["hostile" if terrain.arid else asked["land"]]
    way, larder = travel.Way(scribe, asked["distance"]), Larder(asked["mouths"], asked["meals"])
    while way.dawn():
        if asked["hunt"] and larder.is_short:
            larder.gather(scribe, "A day's hunting", effect(scribe, living, HUNT) >= 0, "2d6")
        else:
            bearing = 0 if asked["road"] else effect(scribe, guide, FIND_THE_WAY)
            way.advance(daily, travel.strayed(bearing, daily))
            if asked["forage"]:
                larder.gather(scribe, "Foraging", effect(scribe, living, FORAGE) >= 0, "1d6")
        if terrain.arid:
            _seek_water(scribe, living)
        larder.eat(scribe)
        _keep_watch(rules, scribe, terrain, "By day")
        if way.left:
            _keep_watch(rules, scribe, terrain, "In camp")
    return way.end(f"A journey of {travel.kilometres(asked['distance'])} ({terrain.name.lower()})")


def _seek_water(scribe: Scribe, dm: int) -> None:
    if effect(scribe, dm, FIND_WATER) >= 0:
        scribe.note("Water", "Found.")
    else:
        thirst = "Each drinks 4 litres of what they carry, or suffers thirst."
        scribe.note("Water", "None found.", detail=thirst)


def _keep_watch(rules: Rules, scribe: Scribe, terrain: Terrain, when: str) -> None:
    met = scribe.roll("1d6") >= ENCOUNTER_ON
    scribe.note(when, "An encounter." if met else "Nothing stirs.")
    if met:
        meet_in_the_wild(rules, scribe, terrain)


GENERATORS = (
    Generator(
        "journey",
        "An overland journey",
        f"Day by day, for up to {travel.MOST_DAYS} days.",
        _journey,
        topic=travel.TOPIC,
        fields=_fields,
        reference=Terrain,
    ),
)
