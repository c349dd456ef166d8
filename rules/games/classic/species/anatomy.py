"""A new species' limbs, and the speeds that follow from them."""

from collections import Counter
from dataclasses import dataclass

from rules.engine.prompts import Roll, RollOn, Steps
from rules.games.classic.species.evolving import Evolving
from rules.games.classic.species.kinds import Mode
from rules.games.classic.species.tables import Limb, Pace, Symmetry

FLYER, SWIMMER, CLIMBER = "flyer", "natural-swimmer", "natural-climber"
LEGLESS, MANY_HANDED = "no-land-movement", "multiple-limbs"
AQUATIC, AMPHIBIOUS = "aquatic", "amphibious"
MOST_PAIRS_ROLLED = 4
MANY_LEGS = "More than two legs"
"""The result by which tables know a species that is not a biped."""


@dataclass(frozen=True)
class Body:
    legs: int
    floats: bool


def roll_limbs(species: Evolving, *, grant_legs: bool) -> Steps[Body]:
    plan = yield from RollOn(
        "limbs/symmetry",
        "Symmetry",
        "2d6",
        species.charts.symmetries,
        lambda row: row.symmetry.capitalize(),
    )
    count = yield from Roll("limbs/groups", "Groups of limbs", plan.groups)
    groups = yield from _limb_groups(species, plan, count)
    walks = LEGLESS not in species.traits
    ashore = AQUATIC not in species.traits or AMPHIBIOUS in species.traits
    if grant_legs and walks and ashore and not {"legs", "arm-legs"} & set(groups):
        _grant_legs(groups)
    limbs = Counter(groups * plan.per_group)
    legs = limbs["legs"] + limbs["arm-legs"] if walks else 0
    hands = limbs["arms"] + limbs["arm-legs"]
    listed = ", ".join(f"{number} {limb}" for limb, number in limbs.items())
    species.note(f"{plan.symmetry.capitalize()} symmetry: {listed}.")
    if hands > 2:
        species.gain(MANY_HANDED, f"{hands} hands")
    if not legs:
        species.gain(LEGLESS)
    if legs > 2:
        species.results.add(MANY_LEGS)
    return Body(legs, floats=FLYER in species.traits and not limbs["wings"])


def _limb_groups(species: Evolving, plan: Symmetry, count: int) -> Steps[list[str]]:
    if plan.symmetry == "radial":
        return ["arm-legs"] * count
    paired = plan.symmetry == "bilateral"
    groups = ["arms", "wings"] if paired and FLYER in species.traits else ["arms"]
    for number in range(len(groups) + 1, count + 1):
        if paired and number > MOST_PAIRS_ROLLED:
            groups.append(_legs(species))
            continue
        row = yield from RollOn(
            f"limbs/group-{number}",
            f"Limb group {number}",
            "2d6",
            species.charts.limb_groups,
            lambda row: row.limbs.capitalize(),
        )
        groups.append(_limb(species, row.limbs))
    return groups


def _limb(species: Evolving, rolled: Limb) -> str:
    if rolled == "wings, fins or legs" and FLYER in species.traits:
        return "wings"
    if rolled in ("wings, fins or legs", "fins or legs"):
        return "fins" if SWIMMER in species.traits else _legs(species)
    return "arms" if LEGLESS in species.traits else rolled


def _legs(species: Evolving) -> str:
    if LEGLESS not in species.traits:
        return "legs"
    return "wings" if FLYER in species.traits else "fins"


def _grant_legs(groups: list[str]) -> None:
    """The last group becomes legs, unless it is the only wings: then the arms walk as well."""
    if groups[-1] == "wings" and groups.count("wings") == 1:
        groups[0] = "arm-legs"
    else:
        groups[-1] = "legs"


def roll_speeds(species: Evolving, body: Body) -> Steps[None]:
    ways: dict[Mode, bool] = {
        "land": bool(body.legs),
        "flying": FLYER in species.traits,
        "swimming": SWIMMER in species.traits,
        "climbing": CLIMBER in species.traits,
    }
    if body.floats:
        species.note("Flies by being lighter than air.")
    for index, mode in enumerate(mode for mode, able in ways.items() if able):
        pace = "slow" if mode == "flying" and body.floats else (yield from _pace(species, mode))
        if index == 0:
            species.results.add(pace.capitalize())
        rows = [row for row in species.size.speeds if row.mode == mode and row.legs <= body.legs]
        if rows:
            species.speeds[mode] = getattr(max(rows, key=lambda row: row.legs), pace)
            species.tale.tell(f"{mode.capitalize()} speed: {pace}, {species.speeds[mode]:g} m.")


def _pace(species: Evolving, mode: Mode) -> Steps[Pace]:
    row = yield from RollOn(
        f"speed/{mode}",
        f"{mode.capitalize()} speed",
        "2d6",
        species.charts.paces,
        lambda row: row.pace.capitalize(),
        modifier=species.subtype.speed_modifier if species.subtype else 0,
    )
    return row.pace
