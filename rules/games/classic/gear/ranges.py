"""How far a weapon reaches, and what the distance does to its throw."""

from collections.abc import Sequence
from math import inf

from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Option, signed
from rules.games.classic.gear.arms import Arm
from rules.games.classic.gear.kinds import RangeBand, Reach, WeaponClass
from rules.games.classic.gear.load import strength_of
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import ClassicSheet
from rules.games.classic.skills.kinds import Difficulty
from rules.games.classic.throws import TARGET

BEYOND_EFFECTIVE = 2
"""A low-tech missile needs 10+ rather than 8+ past its effective range."""

ARMS_LENGTH = 3
SPITTING_DISTANCE = 12
"""How far a weapon with no listed range reaches, in metres: Close in melee, and otherwise Short."""


def reaches_of(rules: Rules, arm: Arm) -> Sequence[Reach]:
    slug = arm.weapon.thrown_class if arm.thrown else arm.weapon.weapon_class
    found = rules.find(WeaponClass, slug or "")
    return found.reaches if found else ()


def reach_dm(rules: Rules, reach: Reach) -> int:
    return rules.get(Difficulty, reach.difficulty).dm


def _band_option(rules: Rules, reach: Reach) -> Option:
    band, difficulty = rules.get(RangeBand, reach.band), rules.get(Difficulty, reach.difficulty)
    metres = f", to {band.metres:g} m" if band.metres else ""
    return Option(band.slug, f"{band.name}{metres}: {difficulty.name} ({signed(difficulty.dm)})")


def _limits(arm: Arm, strength: int) -> tuple[int | None, int | None]:
    weapon = arm.weapon
    return (
        (strength, 2 * strength) if arm.thrown else (weapon.effective_range, weapon.maximum_range)
    )


def band_at(rules: Rules, metres: float) -> RangeBand:
    bands = sorted(rules.all(RangeBand), key=lambda band: band.metres or inf)
    if not bands:
        raise RuleError("These rules hide every range band.")
    # The nearest band stops short of its limit: 1.5 m is already the next square.
    if metres < (bands[0].metres or inf):
        return bands[0]
    return next((band for band in bands[1:] if metres <= (band.metres or inf)), bands[-1])


def range_at(rules: Rules, sheet: ClassicSheet, arm: Arm, metres: float) -> str | None:
    """The `range` of an attack over that distance, or None if the weapon cannot make it."""
    if reaches := reaches_of(rules, arm):
        band = band_at(rules, metres).slug
        return band if any(reach.band == band for reach in reaches) else None
    near, far = _limits(arm, strength_of(rules, sheet))
    if near is None or far is None:
        near = far = ARMS_LENGTH if arm.in_melee else SPITTING_DISTANCE
    if not (arm.weapon.minimum_range or 0) <= metres <= far:
        return None
    return "effective" if metres <= near else "beyond"


def range_field(rules: Rules, arm: Arm, strength: int) -> list[Field]:
    if reaches := reaches_of(rules, arm):
        easiest = max(reaches, key=lambda reach: reach_dm(rules, reach))
        options = [_band_option(rules, reach) for reach in reaches]
        return [Choice("range", "Range", options, default=easiest.band)]
    weapon = arm.weapon
    near, far = _limits(arm, strength)
    if near is None or far is None:
        return []
    start = f"From {weapon.minimum_range} to" if weapon.minimum_range else "Up to"
    options = [
        Option("effective", f"{start} {near} m: {TARGET}+"),
        Option("beyond", f"Farther, up to {far} m: {TARGET + BEYOND_EFFECTIVE}+"),
    ]
    return [Choice("range", "Range", options, default="effective")]
