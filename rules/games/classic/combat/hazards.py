"""What the surroundings do: acid, heat and cold, fire, falls, want, bad air and weather."""

from collections.abc import Callable
from functools import partial

from rules.engine.checks import Modifier
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Flag, Number, Option, signed
from rules.engine.prompts import Build, Choose, Roll, Steps, Throw
from rules.engine.time import counted
from rules.games.classic.combat import privation, sickness, wounds
from rules.games.classic.combat.kinds import (
    Element,
    ElementalHarm,
    Exposure,
    RadiationSource,
    Temperature,
    in_force,
)
from rules.games.classic.combat.rolls import characteristic_throw, has_trait
from rules.games.classic.rules import ClassicTale

MOST_PERIODS = 100
TERMINAL_DICE = 10
MOST_FALLING_DICE = 100
ROUNDS_BEFORE_BENDS = 2
BLACKOUT = -6
QUENCHING = [
    Option("beat", "Beat at the flames", "A Dexterity check, or 2D6 more damage."),
    Option("smother", "Roll on the ground or smother them", "The same, at DM+2."),
    Option("douse", "Douse them", "Water, an extinguisher or vacuum always works."),
]


def scald(tale: ClassicTale, key: str, dice: str, element: Element | None) -> Steps[None]:
    """Roll damage that armour does not stop, though a species' traits may."""
    damage = yield from Roll(key, "Damage", dice)
    harm = tale.rules.find(ElementalHarm, element or "")
    for row in harm.traits if harm else ():
        if has_trait(tale.rules, tale.sheet, row.trait):
            if row.less:
                damage -= yield from Roll(f"{key}/{row.trait}", "Damage ignored", row.less)
            damage = damage * row.percent // 100
    yield from wounds.hurt(tale, key, damage)


def _finished(tale: ClassicTale) -> bool:
    return wounds.zeros(tale.sheet) == 3


def _endure(tale: ClassicTale, kind: type[Exposure], title: str, text: str) -> Steps[None]:
    options = [Option(e.slug, e.name, e.description) for e in in_force(tale.rules, kind)]
    if not options:
        raise RuleError("These rules hide every such hazard.")
    exposure = tale.rules.get(kind, (yield from Choose("exposure", title, options, text=text)))
    if not exposure.damage:
        tale.tell(f"{exposure.name} does no harm.")
        return
    fields = [Number("periods", f"{exposure.per.capitalize()}s", 1, MOST_PERIODS, default=1)]
    periods = (yield from Build("time", "For how long?", fields))["periods"]
    tale.tell(f"{exposure.name}, for {counted(periods, exposure.per)}.")
    for period in range(periods):
        if not _finished(tale):
            yield from scald(tale, f"period/{period}", exposure.damage, exposure.element)


def _fumes(tale: ClassicTale) -> Steps[None]:
    for key, title in (("first", "Acid fumes"), ("second", "A minute later")):
        check = characteristic_throw(tale.rules, tale.sheet, "endurance")
        if (yield from Throw(key, title, check)).outcome.success:
            tale.tell("Withstands the fumes.")
        else:
            yield from scald(tale, f"{key}/damage", "1d6", None)


def burn(tale: ClassicTale, *, smothering: bool = False) -> Steps[None]:
    """One round's throw against catching fire, or against burning on."""
    rules, condition = tale.rules, tale.sheet.condition
    extra = [
        Modifier("Difficult", 0 if rules.options.fantasy_rules else -2),
        Modifier("Smothering the flames", 2 * smothering),
    ]
    check = characteristic_throw(rules, tale.sheet, "dexterity", *extra)
    title = "Put out the flames" if condition.burning else "Avoid catching fire"
    if (yield from Throw("flames", title, check)).outcome.success:
        tale.tell("The flames go out." if condition.burning else "Does not catch fire.")
        condition.burning = False
        return
    condition.burning = True
    tale.tell("Is on fire.")
    yield from scald(tale, "burns", "2d6", "heat")


def fire(tale: ClassicTale) -> Steps[None]:
    way = "beat"
    if tale.sheet.condition.burning:
        way = yield from Choose("way", "On fire", QUENCHING)
    if way == "douse":
        tale.sheet.condition.burning = False
        tale.tell("The flames are doused.")
    else:
        yield from burn(tale, smothering=way == "smother")


def _fall(tale: ClassicTale) -> Steps[None]:
    fields = [
        Number("metres", "Metres fallen", 2, 2 * MOST_FALLING_DICE, default=4),
        Number("gravity", "Gravity, in hundredths of a G", 1, 1000, default=100),
    ]
    told = yield from Build("fall", "Falling", fields, text="Every 2 m does 1D6 damage.")
    dice = min(told["metres"] // 2, TERMINAL_DICE if tale.rules.options.fantasy_rules else 100)
    damage = yield from Roll("damage", "Damage", f"{dice}d6")
    tale.tell(f"Falls {told['metres']:,} m.")
    yield from wounds.hurt(tale, "fall", damage * told["gravity"] // 100)


def _vacuum(tale: ClassicTale) -> Steps[None]:
    rules, sheet, condition = tale.rules, tale.sheet, tale.sheet.condition
    if any(has_trait(rules, sheet, f"vacuum-survival{end}") for end in ("", "-limited")):
        raise RuleError("This species can bear vacuum for far longer than a few rounds.")
    fields = [
        Number("rounds", "Rounds in vacuum", 1, MOST_PERIODS, default=1),
        Flag("space", "In open space, unshielded from radiation"),
    ]
    text = "Each round does 1D6 damage, and from the third it risks the bends."
    told = yield from Build("vacuum", "Vacuum", fields, text=text)
    for turn in range(told["rounds"]):
        if _finished(tale):
            return
        yield from scald(tale, f"round/{turn}", "1d6", None)
        if turn >= ROUNDS_BEFORE_BENDS and not (condition.bends or wounds.down(rules, sheet)):
            check = characteristic_throw(rules, sheet, "endurance", Modifier("Very Difficult", -4))
            result = yield from Throw(f"bends/{turn}", "Resist the bends", check)
            condition.bends = not result.outcome.success
            condition.unconscious |= result.margin <= BLACKOUT
            if condition.bends:
                tale.tell("Has the bends, and is stunned until back under pressure.")
    if told["space"]:
        source = rules.get(RadiationSource, "irradiated-area-high")
        yield from sickness.absorb(tale, (yield from Roll("rads", "Rads", source.hourly)))


def repressurise(tale: ClassicTale) -> Steps[None]:
    if not tale.sheet.condition.bends:
        raise RuleError("You do not have the bends.")
    tale.sheet.condition.bends = False
    tale.tell("Back under pressure, the bends pass.")
    yield from ()


def weather(tale: ClassicTale) -> Steps[None]:
    options = [Option("0", "It has cleared"), *(Option(str(-n), signed(-n)) for n in range(1, 5))]
    fields: list[Field] = [Choice("dm", "DM to every skill check", options, default="-1")]
    text = "Gales and torrential rain hinder everything until they pass."
    dm = int((yield from Build("weather", "Weather", fields, text=text))["dm"])
    tale.sheet.condition.weather = dm
    tale.tell(f"Foul weather: DM{signed(dm)} on skill checks." if dm else "The weather clears.")


def _tire(tale: ClassicTale) -> Steps[None]:
    wounds.tire(tale)
    yield from ()


_PREPARED = "Good clothing and plenty of water move you one row towards no damage."
HAZARDS: dict[str, tuple[str, Callable[[ClassicTale], Steps[None]]]] = {
    "fatigue": ("Fatigue", _tire),
    "falling": ("Falling", _fall),
    "fire": ("Fire", fire),
    "pathogen": ("Disease or poison", sickness.catch),
    "temperature": (
        "Heat or cold",
        partial(_endure, kind=Temperature, title="Temperature", text=_PREPARED),
    ),
    "exposure": (
        "Acid, suffocation or drowning",
        partial(_endure, kind=Exposure, title="Exposure", text=""),
    ),
    "fumes": ("Acid fumes", _fumes),
    "hunger": ("Hunger", privation.starve),
    "thirst": ("Thirst", privation.thirst),
    "radiation": ("Radiation", sickness.irradiate),
    "vacuum": ("Vacuum", _vacuum),
    "weather": ("Weather", weather),
}


def face_hazard(tale: ClassicTale) -> Steps[None]:
    if wounds.dead(tale.rules, tale.sheet):
        raise RuleError("Nothing more can harm the dead.")
    options = [Option(slug, name) for slug, (name, _) in HAZARDS.items()]
    yield from HAZARDS[(yield from Choose("hazard", "Which hazard?", options))][1](tale)
