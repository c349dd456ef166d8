from typing import Any

from rules.engine.changes import read_path
from rules.engine.entries import as_words
from rules.engine.errors import RuleError
from rules.engine.fields import Number, Text
from rules.formats import numbers
from rules.formats.classic.sketch import AGE, ClassicSketch
from rules.formats.classic.statblocks.body import DEBT, HOMEWORLD, PENSION
from rules.formats.classic.twodsix.documents import Document
from rules.formats.classic.twodsix.items import add_items
from rules.formats.findings import Reading, RulesFor
from rules.formats.text import quoted
from rules.games.classic.bestiary.state import Beast
from rules.games.classic.game import GAME
from rules.games.classic.layout import HIGHEST_SCORE
from rules.games.classic.sheet import CHARACTERISTICS, PURSE

_KEYS = ("strength", "dexterity", "endurance", "intelligence", "education", "socialStanding")
_UNUSED = (None, 0, 7, "0", "7")
_ORIGINS = ("_stats.systemId", "_stats.exportSource.systemId", "flags.exportSource.system")
_STORY = ("description", "bio")
_NOTED = {
    "notes": "Notes",
    "contacts": "Contacts",
    "nationality": "Nationality",
    "heroPoints": "Hero points",
    "experience": "Experience",
    "secondaryArmor": "Secondary armour",
    "radiationProtection": "Radiation protection",
    "finances.payments": "Payments",
    "finances.livingCosts": "Living costs",
    "numberAppearing": "Number appearing",
    "reaction.attack": "Attacks on",
    "reaction.flee": "Flees on",
    "movement.walk": "Speed",
}
_SPARE_SCORES = ("stamina", "lifeblood", "alternative1", "alternative2", "alternative3")
_GENDER = Text("gender", "Gender", 40)
_RADS = Number("condition.rads", "Radiation dose", 0, 9999)
_ARMOUR = Number("beast.armour", "Armour", 0, 99)


def is_actor(value: Any) -> bool:
    return isinstance(value, dict) and "type" in value and bool({"system", "data"} & set(value))


def add_actor(reading: Reading, line: int, raw: dict[str, Any], rules_for: RulesFor) -> None:
    """Raises `RuleError` for an actor that is no character."""
    actor = Document(raw)
    _check(actor)
    sketch = ClassicSketch(rules_for(GAME), line, actor.name)
    _scores(sketch, actor)
    if actor.type == "animal":
        _animal(sketch, actor)
    else:
        _person(sketch, actor)
    _money(sketch, actor)
    sketch.sheet.story = "\n\n".join(filter(None, map(actor.prose, _STORY)))
    for path, label in _NOTED.items():
        sketch.note(label, actor.prose(path))
    if rads := actor.given("radiationDose"):
        sketch.put(_RADS, rads)
    add_items(sketch, actor)
    for effect in actor.parts("effects"):
        name = read_path(effect, ["name"]) or read_path(effect, ["label"]) or "Unnamed"
        sketch.note("Effect, not counted in any number", name)
    sketch.finish(reading)


def _check(actor: Document) -> None:
    origins = (read_path(actor.raw, path.split(".")) for path in _ORIGINS)
    name = quoted(actor.name)
    if origin := next((each for each in origins if each and each != "twodsix"), None):
        raise RuleError(f"{name} is from Foundry’s {quoted(origin)} system. Only Twodsix is read.")
    if actor.type not in {"traveller", "animal", "robot"}:
        raise RuleError(f"{name} is of the type {quoted(actor.type)}, which is not a character.")
    if not isinstance(read_path(actor.system, ["characteristics"]), dict):
        raise RuleError(f"{name} has no characteristics.")


def _scores(sketch: ClassicSketch, actor: Document) -> None:
    for slug, key in zip(CHARACTERISTICS, _KEYS, strict=True):
        label = as_words(slug)
        if (score := actor.value(f"characteristics.{key}")) is None:
            sketch.report(f"{label} is missing, so it stands at 7.")
        else:
            sketch.put(Number(f"scores.{slug}", label, 0, HIGHEST_SCORE), score)
        if damage := actor.given(f"characteristics.{key}.damage"):
            sketch.put(Number(f"damage.{slug}", f"Damage to {label}", 0, HIGHEST_SCORE), damage)
    # Every actor has a Psi of 7 until someone changes it.
    psi = actor.value("characteristics.psionicStrength")
    has_powers = any(read_path(item, ["type"]) == "psiAbility" for item in actor.parts("items"))
    if psi not in _UNUSED or (psi and has_powers):
        with sketch.placing("Psionic strength", psi):
            psionics = sketch.sheet.psionics
            psionics.strength = numbers.whole(psi, "Psionic strength", 0, HIGHEST_SCORE)
            spent = actor.given("characteristics.psionicStrength.damage") or 0
            psionics.spent = numbers.whole(spent, "Psi spent", 0, HIGHEST_SCORE)
    for key in _SPARE_SCORES:
        if (score := actor.value(f"characteristics.{key}")) not in _UNUSED:
            sketch.note(as_words(key), score)


def _person(sketch: ClassicSketch, actor: Document) -> None:
    if (age := actor.value("age")) is None:
        sketch.remarks.append(f"No age is given, so it stands at {sketch.sheet.age}.")
    else:
        sketch.put(AGE, age)
    sketch.set_species(actor.words("species") or ("Robot" if actor.type == "robot" else ""))
    sketch.put(_GENDER, actor.words("gender"))
    sketch.put(HOMEWORLD, actor.words("homeWorld"))
    sketch.note("Armour rating", actor.words("primaryArmor"))


def _animal(sketch: ClassicSketch, actor: Document) -> None:
    subtype, niche = (actor.words(f"animalType.{key}").title() for key in ("subtype", "niche"))
    nature = f"{subtype} ({niche})" if subtype and niche else subtype or niche
    sketch.sheet.beast = Beast()
    sketch.put(Text("beast.nature", "Kind"), nature or actor.words("species") or "Animal")
    sketch.put(Text("beast.habitat", "Habitat"), actor.words("location").capitalize())
    if armour := actor.given("primaryArmor"):
        sketch.put(_ARMOUR, armour)
    sketch.note("Age", actor.words("age"))


def _money(sketch: ClassicSketch, actor: Document) -> None:
    """The text is what its author saw. The number beside it is often absent or stale."""
    for key, field in (("cash", PURSE.field), ("debt", DEBT), ("pension", PENSION)):
        text, number = (actor.given(f"{part}.{key}") for part in ("finances", "financeValues"))
        if text and number:
            try:
                amounts = {numbers.money(each, "", field.places)[0] for each in (text, number)}
            except RuleError:
                sketch.note(field.label, text)
                text = number
            else:
                if len(amounts) > 1:
                    both = f"{quoted(text)} and as {number}"
                    sketch.report(f"{field.label} is given as {both}. The first is used.")
        if (amount := text or number) and field is PURSE.field:
            sketch.set_cash(amount)
        elif amount:
            sketch.put(field, amount)
