from rules.engine.fields import Values
from rules.engine.generators import Generated, Generator, Scribe
from rules.engine.hexes import SUBSECTOR_COLUMNS, SUBSECTOR_ROWS
from rules.games.classic.rules import Rules
from rules.games.classic.worlds import surveying
from rules.games.classic.worlds.explaining import explain, profile_line
from rules.games.classic.worlds.kinds import TradeCode
from rules.games.classic.worlds.rolling import invent_name, roll_world


def _world(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    dice = scribe.unseen
    world = roll_world(rules, dice, "0101", invent_name(rules, dice), asked["amber"])
    kept = world.model_dump(mode="json", exclude_defaults=True)
    scribe.note("Profile", profile_line(world), world=kept)
    for reading in explain(rules, world):
        scribe.note(reading.label, reading.name, detail=reading.text)
    return scribe.result(world.name, world.record())


def _subsector(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    found = surveying.survey(rules, scribe.unseen, SUBSECTOR_COLUMNS, SUBSECTOR_ROWS, asked)
    for world in found.worlds:
        scribe.note("World", profile_line(world))
    for code, name in found.polities.items():
        scribe.note("Polity", f"{name} ({code})")
    return scribe.result("A subsector", *(world.record() for world in found.worlds))


WORLD = Generator(
    "world",
    "World",
    "One world, with its profile in words.",
    _world,
    topic="Worlds",
    fields=lambda _: [surveying.AMBER],
    reference=TradeCode,
    suits=lambda rules: rules.options.has_science_fiction,
)
SUBSECTOR = Generator(
    "subsector",
    "Subsector",
    "A list of some forty worlds. For a map of them, use the Atlas.",
    _subsector,
    topic="Worlds",
    fields=lambda _: surveying.FIELDS,
    suits=lambda rules: rules.options.has_science_fiction,
)
