"""What a caster decides before the roll."""

from rules.engine.checks import Subject
from rules.engine.fields import Choice, Field, Flag, Number, Option
from rules.games.omnirole import situation as usual
from rules.games.omnirole.kinds import Attribute
from rules.games.omnirole.magic import grimoire
from rules.games.omnirole.magic.casting import ASPECTS, EXPERIMENT
from rules.games.omnirole.magic.grimoire import Formula
from rules.games.omnirole.magic.kinds import Area, Spell, Working
from rules.games.omnirole.options import Rules
from rules.games.omnirole.sheet import ATTRIBUTES

MOST_INVESTED = 20
MOST_METRES = 10_000_000

COMPONENTS = (
    Flag("spoken", "With words: 20% less ED", default=True),
    Flag("gestured", "With gestures: 20% less ED", default=True),
)
_UNSEEN = (
    Option("", "In sight"),
    Option("place", "A place out of sight: −40, dangerous"),
    Option("guess", "Someone who should be near: −50, dangerous"),
)


def aspects_of(spell: Spell) -> list[str]:
    """What can grow. A bolt or a cure has neither an area nor a duration to increase."""
    effect = spell.effect or Working()
    lacking = {
        "range": spell.metres is None,
        "duration": spell.duration == "immediate" or bool(effect.healing),
        "area": bool(effect.damage or effect.healing) and not effect.several,
    }
    return [each for each in ASPECTS if not lacking.get(each)]


def tempo(step: int = -20) -> Choice:
    quicker = [Option(str(-n), f"÷ {2**n}: −{-step * n}") for n in range(5, 0, -1)]
    slower = [Option(str(n), f"× {2**n}: +{10 * n}") for n in range(1, 7)]
    return Choice("tempo", "Casting time", [*quicker, Option("0", "Usual"), *slower], default="0")


def reserves(rules: Rules) -> list[Field]:
    """Where the power comes from, for spells and words alike."""
    attributes = [Option("", "None"), *(Option(a, rules.name(Attribute, a)) for a in ATTRIBUTES)]
    return [
        Number("mana", "Mana level here", 0, 8, default=rules.options.mana_level, folded=True),
        Number(
            "lifeforce",
            "LF to stake",
            0,
            1000,
            help="Each is worth 5 ED. What your ED cannot cover is staked anyway.",
            folded=True,
        ),
        Choice("sacrifice", "Attribute to stake", attributes, folded=True),
        Number("sacrificed", "Points of it", 0, 100, help="Each is worth 20 ED.", folded=True),
    ]


def _investments(rules: Rules, aspects: list[str]) -> list[Field]:
    if rules.options.magic_system == "fixed":
        return []
    hints = {
        "range": "Each doubles it.",
        "duration": "Each doubles it. The first frees you of maintaining it, for a turn.",
    }
    return [
        Number(
            f"invest-{each}",
            f"Extra payments for {each}",
            0,
            MOST_INVESTED,
            help=hints.get(each, "Each adds 100%."),
            folded=True,
        )
        for each in aspects
    ]


def experiments(rules: Rules, subject: Subject) -> list[Option]:
    keys = str(subject.facts["open"]).split()
    found = (each for key in keys if (each := grimoire.formula(rules, key)))
    return [
        Option(each.key, each.name, group=rules.name(Area, each.spell.areas[0])) for each in found
    ]


def _of_the_spell(subject: Subject, wanted: Formula) -> list[Field]:
    spell, limit = wanted.spell, subject.facts.get("limit")
    asked: list[Field] = []
    if spell.reverse and limit not in ("forward", "reverse"):
        asked.append(Flag("reverse", f"Reversed, as {spell.reverse.name}"))
    if spell.effect and spell.effect.healing and limit != "reverse":
        asked.append(Flag("on-self", "On myself"))
    if spell.cost is None:
        asked.append(Number("cost", "ED", 0, 1_000_000, help="As its description works out."))
    if spell.metres:
        hint = f"The range is {spell.range}. 0 is yourself, or someone you touch."
        asked.append(Number("distance", "Distance, in metres", 0, MOST_METRES, help=hint))
    if not (spell.rune or wanted.song):
        asked += COMPONENTS
    if spell.material and not spell.needs_material:
        asked.append(Flag("material", f"With {spell.material}: 40% less ED"))
    if "rune" in subject.facts and limit != "runes":
        asked.append(Flag("rune", "Write it as a rune", folded=True))
    return asked


def fields(rules: Rules, subject: Subject) -> list[Field]:
    if subject.key == EXPERIMENT:
        options = experiments(rules, subject)
        own: list[Field] = [
            Choice.among("spell", "Spell", options),
            Flag("reverse", "Reversed, if it can be"),
            Number("distance", "Distance, in metres", 0, MOST_METRES),
            *COMPONENTS,
            Flag("material", "With its material, if it has one: 40% less ED"),
            tempo(),
        ]
        aspects = list(ASPECTS)
    else:
        wanted = grimoire.formula_for(rules, subject.key.partition(":")[2])
        slow = wanted.spell.conjuration or wanted.spell.rune
        own = [*_of_the_spell(subject, wanted), tempo(-40 if slow else -20)]
        aspects = aspects_of(wanted.spell)
    if totem := subject.facts.get("totem"):
        own.append(Flag("totem", f"Suits the totem, {totem}: twice the magic points"))
    if rules.options.metal_hinders:
        own.append(Flag("metal", "In metal armour", default=bool(subject.facts.get("metal"))))
    return [
        *own,
        usual.MODIFIER,
        *usual.luck_fields(subject),
        *_investments(rules, aspects),
        Choice("unseen", "Target", _UNSEEN, folded=True),
        Number("together", "Spells in this ritual", 1, 10, default=1, folded=True),
        *reserves(rules),
    ]
