"""What a ship meets between worlds."""

from rules.engine import tables
from rules.engine.checks import Modifier
from rules.engine.dice import pick
from rules.engine.fields import Choice, Field, Flag, Number, Option, Values
from rules.engine.generators import Foe, Generated, Generator, Scribe
from rules.engine.tables import RandomTable
from rules.games.classic import tasks
from rules.games.classic.rules import Rules
from rules.games.classic.shipyard.kinds import CommonVessel
from rules.games.classic.space.conflict import FORM, NO_CREW, crew_field
from rules.games.classic.space.kinds import Sighting, range_at
from rules.games.classic.space.ship import vessel
from rules.games.classic.space.signals import STEALTH
from rules.games.classic.trade.kinds import TradeGood

TABLE = "starship-encounters"
MEETS_ON = 6
TRANSPONDER = 4
_RANGES = {"planet": 3, "deep": 5}
_PLACES = (Option("planet", "Near a planet"), Option("deep", "In deep space"))


def _sorts(rules: Rules) -> list[Option]:
    rows = rules.get(RandomTable, TABLE).rows
    return [Option(row.then[0], row.text) for row in rows if row.then]


def _fields(rules: Rules) -> list[Field]:
    return [
        Choice("where", "Where", _PLACES, default="planet"),
        Flag("chance", "Throw first for whether anything is met (6 on 1D6)"),
        Choice("sort", "Sort", [Option("", "Roll for it"), *_sorts(rules)]),
        Number("comms", "The lookout’s Comms DM", -20, 20),
        crew_field(),
    ]


def _draws(rules: Rules, sort: str, scribe: Scribe) -> list[tables.Draw]:
    draws = list(tables.draw(rules, sort or TABLE, scribe.unseen).chain())
    for drawn in draws:
        scribe.dice.rolled.extend(drawn.dice)
        scribe.note(drawn.table.name, secret=f"{drawn.text}. {drawn.detail}".strip())
    return draws


def _sighting(rules: Rules, drawn: tables.Draw) -> Sighting | None:
    matches = (s for s in rules.all(Sighting) if s.table == drawn.table.slug)
    return next((each for each in matches if drawn.total in each.rolls), None)


def _spot(rules: Rules, asked: Values, stealth: bool, announced: bool, scribe: Scribe) -> int:
    """How many bands away it is when the crew first notice it."""
    modifiers = [
        Modifier("Comms", asked["comms"]),
        Modifier("Transponder", TRANSPONDER * announced),
        Modifier("Stealth", STEALTH * stealth),
    ]
    seen = tasks.throw(rules, modifiers).roll(scribe.dice).outcome.success
    step = _RANGES[asked["where"]] - (not seen)
    band = range_at(rules, step)
    how = "Picked up in good time" if seen else "Noticed late"
    scribe.note("Range", band.name, detail=f"{how}, at {band.distance}.")
    return step


def _make(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    title = "Starship encounter"
    if asked["chance"] and scribe.roll("1d6") < MEETS_ON:
        scribe.note("Encounter", "Nothing but stars")
        return scribe.result(title)
    last = _draws(rules, asked["sort"], scribe)[-1]
    sighting = _sighting(rules, last)
    slugs = sighting.vessels if sighting else ()
    entry = rules.get(CommonVessel, pick(scribe.unseen, slugs)) if slugs else None
    craft = vessel(rules, entry.design) if entry else None
    announced = bool(sighting and sighting.transponder)
    step = _spot(rules, asked, bool(craft and craft.coated("stealth")), announced, scribe)
    if entry and craft and sighting:
        crew = asked["crew"] if sighting.crewed else NO_CREW
        foe = Foe(
            form=FORM, value=entry.slug, how={"crew": crew, "range": range_at(rules, step).slug}
        )
        signal = "Its transponder is on." if announced else "It shows no transponder."
        scribe.note("Contact", entry.name, detail=f"{craft.tons:,} tons. {signal}", foe=foe)
    elif last.table.slug != TABLE:
        scribe.note("Contact", last.text)
    if sighting and sighting.cargo and (goods := rules.all(TradeGood)):
        scribe.note("Inside", secret=pick(scribe.dice, goods).name)
    return scribe.result(title)


def _suits(rules: Rules) -> bool:
    return rules.options.has_science_fiction


GENERATOR = Generator(
    "starship",
    "Starship encounter",
    "A ship, a wreck or a hazard, and how far off it is. A ship can be sent to a fight.",
    _make,
    topic="Encounters",
    fields=_fields,
    reference=CommonVessel,
    suits=_suits,
)
