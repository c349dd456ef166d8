"""The editors of health, arms and belongings."""

from rules.engine.fields import Choice, Field, Flag, Number, Option, Text
from rules.engine.generators import entry_choice
from rules.engine.sheet import Editor, Rows
from rules.games.omnirole.combat import gear
from rules.games.omnirole.combat.display import ARMS, HEALTH, KIT
from rules.games.omnirole.combat.kinds import Ammunition, Armor, Item, Location, Quality
from rules.games.omnirole.options import Rules
from rules.games.omnirole.sheet import OmniSheet

MOST_LOST = 100_000

_LEVELS = [
    Option(each, each.capitalize() or "None")
    for each in ("", "normal", "severe", "critical", "crippled")
]

_STOWED = (
    Option("", "On the body"),
    Option("bag", "In a bag"),
    Option("rucksack", "In a rucksack"),
)


def _health_editor(rules: Rules, sheet: OmniSheet) -> Editor:
    bleeding = Number("combat.bleeding", "Bleeding, from 0 (none) to 3 (gushing)", 0, 3)
    injuries = (
        Choice(f"combat.injuries.{slug}.level", f"Injury: {rules.name(Location, slug)}", _LEVELS)
        for slug in sheet.combat.injuries
    )
    return Editor(
        [
            Number("combat.lf_lost", "LF lost", 0, MOST_LOST),
            Number("combat.ed_lost", "ED lost", 0, MOST_LOST),
            *[bleeding] * rules.options.bleeding,
            *injuries,
            Flag("combat.unconscious", "Unconscious"),
            Flag("combat.stable", "Stabilized"),
            Flag("combat.dead", "Dead"),
        ]
    )


def _arms_editor(rules: Rules) -> Editor:
    weapons = (
        Option(each.slug, each.name, group=each.plural)
        for kind in gear.WEAPON_KINDS
        for each in rules.all(kind)
    )
    sights: list[Field] = [
        entry_choice("ammunition", "Ammunition", rules.all(Ammunition), "As usual"),
        Number("scope", "Scope level", 0, 20),
        Number("compensator", "Compensator level", 0, 20),
        Flag("laser_pointer", "Laser pointer"),
    ]
    arm = [
        Choice("weapon", "Weapon", [Option("", "None"), *weapons]),
        entry_choice("quality", "Quality", rules.all(Quality), "As usual"),
        *(sights if rules.options.tech_level >= 8 else ()),
        Flag("broken", "Broken"),
    ]
    suit = [
        entry_choice("armor", "Armor", rules.all(Armor), "None"),
        *[Flag("limbs", "With sleeves and legs")] * (rules.options.tech_level >= 10),
        Number("damage", "Damage", 0, 200),
    ]
    return Editor(
        rows=[Rows("combat.weapons", "Weapons", arm, 20), Rows("combat.armor", "Armor", suit, 20)]
    )


def combat_editors(rules: Rules, sheet: OmniSheet) -> dict[str, Editor]:
    kit = [
        Text("name", "Thing", 80, required=True, suggestions=[e.name for e in rules.all(Item)]),
        Number("number", "Number", 0, 100_000, default=1),
        Number("grams", "Grams each", 0, 10_000_000),
        Choice("stowed", "Carried", _STOWED),
    ]
    return {
        HEALTH: _health_editor(rules, sheet),
        ARMS: _arms_editor(rules),
        KIT: Editor(rows=[Rows("combat.kit", "Belongings", kit)]),
    }
