"""Animals made to suit a terrain, by the five steps of Planetary Wilderness Encounters."""

from dataclasses import dataclass

from rules.engine import notation
from rules.engine.dice import Dice, pick
from rules.engine.entries import band_for
from rules.engine.sheet import add_row
from rules.games.classic.bestiary.kinds import (
    AnimalCharts,
    AnimalSubtype,
    Diet,
    DietRow,
    SizeRow,
    Terrain,
)
from rules.games.classic.bestiary.monsters import speeds
from rules.games.classic.bestiary.state import Beast, Gait, NaturalAttack
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import ClassicSheet

COMMON_SKILLS = ("athletics", "natural-weapons", "recon", "survival")
FLYER_ARMOUR_DM = -2
BULKS = ((3, "Tiny"), (25, "Small"), (100, "Common"), (800, "Large"), (5000, "Huge"))
WAYS = {"flyer": "flying", "swimmer": "swimming", "amphibian": "amphibious"}
GAITS: dict[str, tuple[Gait, ...]] = {
    "walker": ("land",),
    "flyer": ("flying",),
    "swimmer": ("swimming",),
    "amphibian": ("land", "swimming"),
}


@dataclass(frozen=True)
class Animal:
    """`appearing` is the dice for how many are met."""

    sheet: ClassicSheet
    beast: Beast
    subtype: AnimalSubtype
    diet: Diet
    appearing: str


def charts_of(rules: Rules) -> AnimalCharts:
    return rules.get(AnimalCharts, "animal-charts")


def make_animal(rules: Rules, terrain: Terrain, diet: Diet, dice: Dice) -> Animal:
    charts = charts_of(rules)
    plain = DietRow(diet=diet, weapons_dm=0, armour_dm=0)
    habits = next((row for row in charts.diets if row.diet == diet), plain)
    movement = band_for(terrain.movements, dice.roll(6))
    row = band_for(charts.subtypes, notation.roll("2d6", dice) + terrain.subtype_dm)
    subtype = rules.get(AnimalSubtype, getattr(row, diet))
    size = band_for(charts.sizes, notation.roll("2d6", dice) + terrain.size_dm + movement.size_dm)
    scores = _scores(size, subtype, dice)
    skills = _skills(subtype, dice)
    attacks = _attacks(charts, habits, scores["strength"], dice)
    armour_dm = size.low + habits.armour_dm + FLYER_ARMOUR_DM * (movement.way == "flyer")
    armour = band_for(charts.armour, notation.roll("2d6-7", dice) + armour_dm).points
    pace = max(notation.roll(subtype.speed, dice), subtype.least_speed)
    beast = Beast(
        nature=f"{subtype.name} ({diet.capitalize()})",
        habitat=f"{terrain.name.lower()} {movement.way}",
        kilograms=size.kilograms,
        attacks=attacks,
        armour=armour,
        speeds=speeds(rules, ((gait, pace) for gait in GAITS[movement.way])),
        behaviour=str(subtype.temper),
    )
    sheet = ClassicSheet(
        name=_name(size, movement.way, subtype),
        story=subtype.description,
        scores=scores,
        skills=skills,
        beast=beast,
    )
    appearing = band_for(charts.appearing, scores["social-standing"]).dice
    return Animal(sheet, beast, subtype, diet, appearing)


def _name(size: SizeRow, way: str, subtype: AnimalSubtype) -> str:
    bulk = next((word for most, word in BULKS if size.kilograms <= most), "Giant")
    return " ".join(filter(None, (bulk, WAYS.get(way), subtype.name.lower())))


def _scores(size: SizeRow, subtype: AnimalSubtype, dice: Dice) -> dict[str, int]:
    scores = {
        "strength": notation.roll(size.strength, dice),
        "dexterity": notation.roll(size.dexterity, dice),
        "endurance": notation.roll(size.endurance, dice),
        "intelligence": dice.roll(2) - 1,
        "education": notation.roll("2d6", dice),
        "social-standing": notation.roll("2d6", dice),
    }
    for bonus in subtype.bonuses:
        slug = pick(dice, bonus.either) if len(bonus.either) > 1 else bonus.either[0]
        scores[slug] = max(scores.get(slug, 0) + bonus.value, 0)
    return scores


def _skills(subtype: AnimalSubtype, dice: Dice) -> dict[str, int]:
    # A subtype's own skill is in the draw twice, and so is the likelier to grow.
    draw = [*COMMON_SKILLS, *subtype.skills]
    skills = dict.fromkeys(draw, 0)
    for _ in range(dice.roll(6)):
        skills[pick(dice, draw)] += 1
    return skills


def _attacks(
    charts: AnimalCharts, habits: DietRow, strength: int, dice: Dice
) -> dict[str, NaturalAttack]:
    row = band_for(charts.weapons, notation.roll("2d6", dice) + habits.weapons_dm)
    base = band_for(charts.damage, strength).points
    counts = dict.fromkeys(row.weapons, base + row.extra_dice)
    counts |= {weapon: base for weapon in habits.always if weapon not in counts}
    reaches = {reach.weapon: reach.weapon_class for reach in charts.reaches}
    attacks: dict[str, NaturalAttack] = {}
    for weapon, count in counts.items():
        reach = reaches.get(weapon, "close-quarters")
        add_row(attacks, NaturalAttack(name=weapon, damage=f"{count}d6", weapon_class=reach))
    return attacks
