from pathlib import Path

from rules.engine.connections import Connections
from rules.engine.entries import NameList, Ruling
from rules.engine.fields import Option
from rules.engine.game import CREATION, Game
from rules.engine.generators import Generators
from rules.engine.names import invent_name
from rules.engine.procedure import Procedure
from rules.engine.prompts import Build, Choose, Roll
from tests.games.pebbles.checks import Tosses
from tests.games.pebbles.layout import NAME, PURSE, PebbleLayout, QuickPebblers
from tests.games.pebbles.sheet import Difficulty, Knack, PebbleOptions, Pebbler


def create(tale):
    rules, sheet = tale.rules, tale.sheet
    tale.begin("Youth")
    names = rules.get(NameList, "shore-folk")
    who = yield from Build(
        "name", "Who are you?", [NAME], invent=lambda dice: {"name": invent_name(names, dice)}
    )
    sheet.name = who["name"]
    knacks = [Option(each.slug, each.name, each.description) for each in rules.all(Knack)]
    knack = yield from Choose("knack", "What are you good at?", knacks)
    sheet.skills[knack] = rules.options.pebbles
    sheet.money = yield from Roll("shells", "Shells in your pocket", "3d6")
    tale.tell(f"{sheet.name} comes down to the shore.")
    sheet.story = tale.life_story()


GAME = Game(
    slug="pebbles",
    name="Pebbles",
    blurb="Two dice and a pocketful of pebbles.",
    accent=190,
    fixtures=Path(__file__).parent / "fixtures",
    kinds=[Knack, Difficulty, NameList, Ruling],
    options=PebbleOptions,
    sheet=Pebbler,
    layout=PebbleLayout(),
    checks=Tosses(),
    procedures={CREATION: Procedure("Make a hero", create, "character")},
    purse=PURSE,
    features=[Connections(), Generators(), QuickPebblers()],
)
