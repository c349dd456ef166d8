from collections.abc import Sequence

from rules.engine.dice import Dice
from rules.engine.entries import NameList
from rules.engine.fields import Field, Number, Text, Values
from rules.engine.generators import entry_choice
from rules.engine.names import invent_name
from rules.engine.prompts import Build, Steps
from rules.games.coda import advancement
from rules.games.coda.combat.outfitting import take_up_arms
from rules.games.coda.creation.attributes import attributes
from rules.games.coda.creation.calling import basic_professions, calling
from rules.games.coda.creation.upbringing import backgrounds, native_skills, upbringing
from rules.games.coda.options import Rules
from rules.games.coda.purchases import Spree
from rules.games.coda.sheet import CodaProcedure, CodaSheet, CodaTale

MOST_ADVANCEMENTS = 30
STAGES = ("Attributes", "Native skills", "Background", "Profession", "Finishing")


def _identity(tale: CodaTale) -> Steps[int]:
    """Gives the advancements that the character starts with."""
    advancements = tale.order.get("advancements", 0)

    def invent(whim: Dice) -> Values:
        names = tale.rules.find(NameList, tale.rules.options.era)
        name = invent_name(names, whim) if names else "Stranger"
        return {"name": name, "age": 17 + whim.roll(12) + advancements, "seasoned": advancements}

    fields = [
        Text("name", "Name", required=True),
        Number("age", "Age", 1, 9999, default=25),
        Number(
            "seasoned",
            "Advancements already earned",
            0,
            MOST_ADVANCEMENTS,
            help="Leave it at 0, unless your referee starts you as a veteran.",
            folded=True,
        ),
    ]
    answer = yield from Build("name", "Who are you?", fields, invent=invent)
    tale.sheet.name, tale.sheet.age = answer["name"], answer["age"]
    return int(answer["seasoned"])


def _create(tale: CodaTale) -> Steps[None]:
    tale.begin("Attributes")
    advancements = yield from _identity(tale)
    yield from attributes(tale)
    tale.begin("Native skills")
    yield from native_skills(tale)
    tale.begin("Background")
    flawed = yield from upbringing(tale)
    tale.begin("Profession")
    yield from calling(tale, flawed)
    tale.begin("Finishing", "Free picks")
    if tale.rules.options.free_picks:
        spree = Spree(tale, advancement.PICKS, creating=True)
        yield from advancement.spend(spree, "free")
        tale.sheet.spare_picks = spree.picks
    for number in range(1, advancements + 1):
        tale.begin("Finishing", f"Advancement {number}")
        yield from advancement.advance_once(tale, f"advancement-{number}")
    tale.begin("Finishing", "Arms")
    yield from take_up_arms(tale)


def _order_fields(rules: Rules) -> Sequence[Field]:
    career = entry_choice("profession", "Profession", basic_professions(rules), "Any")
    return [
        entry_choice("background", "Background", backgrounds(rules), "Any"),
        *([career] if rules.options.professions else []),
        Number("advancements", "Advancements", 0, MOST_ADVANCEMENTS, default=None, optional=True),
    ]


def _fits(sheet: CodaSheet, order: Values) -> bool:
    callings = [career.slug for career in sheet.professions.values()]
    born = order.get("background", sheet.background) == sheet.background
    return born and ("profession" not in order or order["profession"] in callings)


CREATE = CodaProcedure(
    "Make a character", _create, "character", stages=STAGES, order_fields=_order_fields, fits=_fits
)
