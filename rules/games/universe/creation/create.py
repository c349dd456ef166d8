from collections.abc import Sequence

from rules.engine.dice import Dice, pick
from rules.engine.entries import NameList
from rules.engine.fields import Choice, Field, Option, Text, Values
from rules.engine.generators import entry_choice
from rules.engine.names import invent_name
from rules.engine.prompts import Build, Steps
from rules.games.universe import advancement
from rules.games.universe.creation import career, youth
from rules.games.universe.creation.heritage import heritage
from rules.games.universe.creation.kinds import Profession
from rules.games.universe.creation.training import train
from rules.games.universe.gear.outfit import equip_npc
from rules.games.universe.kinds import Skill
from rules.games.universe.options import Rules
from rules.games.universe.sheet import UniverseProcedure, UniverseSheet, UniverseTale

STAGES = ("Heritage", "Youth", "Profession", "Skills", "Benefits")


def _name(tale: UniverseTale) -> Steps[None]:
    def invent(whim: Dice) -> Values:
        lists = tale.rules.all(NameList)
        return {"name": invent_name(pick(whim, lists), whim) if lists else "Stranger"}

    fields = [Text("name", "Name", required=True)]
    tale.sheet.name = (yield from Build("name", "Who are you?", fields, invent=invent))["name"]


def _create(tale: UniverseTale) -> Steps[None]:
    # The sheet beside the wizard must not show ratings before they are rolled.
    ordinary, tale.sheet.scores = tale.sheet.scores, {}
    tale.begin("Heritage")
    yield from _name(tale)
    past = yield from heritage(tale)
    tale.begin("Youth")
    yield from youth.studies(tale, past)
    yield from youth.initial_skills(tale, past)
    tale.sheet.scores = ordinary
    yield from youth.characteristics(tale, past)
    tale.begin("Profession")
    profession, navigator = yield from career.choose_profession(tale)
    yield from career.serve(tale, profession)
    points = yield from career.skill_points(tale, profession)
    tale.begin("Skills")
    yield from train(tale, past, profession, points, navigator=navigator)
    for slug, level in tale.sheet.skills.items():
        if level:
            yield from advancement.what_levels_bring(tale, tale.rules.get(Skill, slug))
    tale.begin("Benefits")
    yield from career.benefits(tale, profession)


def _order_fields(rules: Rules) -> Sequence[Field]:
    terms = [Option("", "Any"), *(Option(str(years), str(years)) for years in career.TERMS)]
    return [
        entry_choice("profession", "Profession", rules.all(Profession), "Any"),
        Choice("years", "Years intended", terms),
    ]


def _fits(sheet: UniverseSheet, order: Values) -> bool:
    return bool(order.get("profession", sheet.profession) == sheet.profession)


CREATE = UniverseProcedure(
    "Make a character",
    _create,
    "character",
    stages=STAGES,
    order_fields=_order_fields,
    fits=_fits,
    equip=equip_npc,
)
