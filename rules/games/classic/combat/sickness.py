"""Disease, poison and radiation: an Endurance throw, and more of them until one succeeds."""

from rules.engine.checks import Modifier
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Number, Option
from rules.engine.prompts import Build, Choose, Roll, Steps, Throw
from rules.engine.sheet import add_row
from rules.engine.time import counted
from rules.games.classic.combat import wounds
from rules.games.classic.combat.kinds import Pathogen, RadiationSource, in_force
from rules.games.classic.combat.rolls import characteristic_throw, has_trait
from rules.games.classic.combat.state import Ailment
from rules.games.classic.rules import ClassicTale
from rules.games.classic.species.traits import traits_of

MOST_AILMENTS = 20
MOST_HOURS = 100
RADIATION_SICKNESS = "Radiation sickness"
RADS_RESISTED = 100
_RESISTANCES = {"disease": "resistant-to-diseases", "poison": "resistant-to-poisons"}


def _resistance(tale: ClassicTale, pathogen: Pathogen) -> list[Modifier]:
    return [
        Modifier(trait.name, circumstance.value)
        for trait in traits_of(tale.rules, tale.sheet)
        if trait.slug == _RESISTANCES[pathogen.sort] and pathogen.slug != "radiation"
        for circumstance in trait.circumstances[:1]
    ]


def _bout(tale: ClassicTale, pathogen: Pathogen, stored_as: str) -> Steps[None]:
    rules, sheet, ailments = tale.rules, tale.sheet, tale.sheet.condition.ailments
    dm = 0
    if pathogen.dm:
        dm = yield from Roll("potency", "Potency", pathogen.dm)
    extra = [Modifier(pathogen.name, dm), *_resistance(tale, pathogen)]
    check = characteristic_throw(rules, sheet, "endurance", *extra, target=pathogen.virulence)
    result = yield from Throw("resist", f"Resist {pathogen.name}", check)
    for row in [row for row, held in ailments.items() if held.pathogen == stored_as]:
        del ailments[row]
    if result.outcome.success:
        tale.tell(f"Throws off {pathogen.name}.")
        return
    tale.tell(f"Succumbs to {pathogen.name}.")
    if pathogen.knocks_out:
        sheet.condition.unconscious = True
        tale.tell("Falls unconscious.")
    if pathogen.damage:
        damage = yield from Roll("damage", "Damage", pathogen.damage)
        yield from wounds.hurt(tale, "sickness", damage, pathogen.characteristic)
    if pathogen.interval and len(ailments) < MOST_AILMENTS:
        wait = counted((yield from Roll("interval", "Interval", pathogen.interval)), pathogen.unit)
        add_row(ailments, Ailment(name=pathogen.name, pathogen=stored_as, next_throw=wait))
        tale.tell(f"Must throw again in {wait}.")


def catch(tale: ClassicTale) -> Steps[None]:
    options = [
        Option(p.slug, p.name, p.description, group=f"{p.sort.capitalize()}s")
        for p in sorted(in_force(tale.rules, Pathogen), key=lambda p: p.sort)
    ]
    if not options:
        raise RuleError("These rules have no disease or poison.")
    slug = yield from Choose("pathogen", "Disease or poison", options)
    yield from _bout(tale, tale.rules.get(Pathogen, slug), slug)


def fight_off(tale: ClassicTale) -> Steps[None]:
    ailments = tale.sheet.condition.ailments
    if tale.argument not in ailments:
        raise RuleError("That sickness has passed.")
    if slug := ailments[tale.argument].pathogen:
        yield from _bout(tale, tale.rules.get(Pathogen, slug), slug)
    else:
        del ailments[tale.argument]
        yield from _radiation_sickness(tale)


def _radiation_sickness(tale: ClassicTale) -> Steps[None]:
    level = wounds.radiation_level(tale.rules, tale.sheet)
    if not (level and level.damage):
        tale.tell("The dose is too low to sicken.")
        return
    sickness = Pathogen(
        **level.model_dump(include={"source", "description", "damage", "interval", "unit"}),
        slug="radiation",
        name=RADIATION_SICKNESS,
        sort="disease",
        dm=str(level.dm),
    )
    yield from _bout(tale, sickness, "")


def absorb(tale: ClassicTale, rads: int) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    if has_trait(rules, sheet, "radiation-resistance"):
        rads = max(rads - RADS_RESISTED, 0)
    before = wounds.irradiated(rules, sheet)
    sheet.condition.rads += rads
    tale.tell(f"Absorbs {counted(rads, 'rad')}, and carries {sheet.condition.rads:,}.")
    if (lost := wounds.irradiated(rules, sheet) - before) > 0:
        wounds.drain(sheet, "endurance", lost)
        tale.tell(f"Endurance falls to {sheet.current('endurance')}.")
    if rads:
        yield from _radiation_sickness(tale)


def irradiate(tale: ClassicTale) -> Steps[None]:
    sources = [Option(s.slug, s.name, s.description) for s in tale.rules.all(RadiationSource)]
    fields = [
        Choice("source", "Source", [Option("", "A known dose"), *sources]),
        Number("hours", "Hours of exposure", 0, MOST_HOURS, help="0 for a single flash."),
        Number("rads", "Known dose, in rads", 0, 99_999),
    ]
    told = yield from Build("dose", "Radiation", fields)
    rads = told["rads"]
    if source := tale.rules.find(RadiationSource, told["source"]):
        if not (told["hours"] or source.instant):
            raise RuleError("That source harms only by the hour: give at least 1.")
        if source.instant and not told["hours"]:
            rads += yield from Roll("flash", "Rads", source.instant)
        for hour in range(told["hours"]):
            rads += yield from Roll(f"hour/{hour}", "Rads", source.hourly)
    yield from absorb(tale, rads)


def purge(tale: ClassicTale) -> Steps[None]:
    condition = tale.sheet.condition
    if not condition.rads:
        raise RuleError("There are no rads to remove.")
    fields = [Number("rads", "Rads removed", 1, condition.rads, default=min(100, condition.rads))]
    text = "A dose of anti-radiation drugs removes 100. Lost Endurance then heals like a wound."
    told = yield from Build("purge", "Remove radiation", fields, text=text)
    condition.rads -= told["rads"]
    tale.tell(f"Sheds {counted(told['rads'], 'rad')}, and carries {condition.rads:,}.")
