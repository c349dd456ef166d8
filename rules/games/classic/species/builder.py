"""Building Custom Non-Human Species: from a homeworld's figures to an entry fit to play."""

from typing import Any, get_args

from rules.engine.dice import Dice, pick
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Flag, Number, Option, Values, signed
from rules.engine.prompts import Build, Roll, RollOn, Steps
from rules.games.classic.rules import ClassicProcedure, ClassicTale
from rules.games.classic.species.anatomy import roll_limbs, roll_speeds
from rules.games.classic.species.evolving import Evolving, roll_stage, roll_table
from rules.games.classic.species.kinds import HUMAN_DICE
from rules.games.classic.species.review import Touches, review
from rules.games.classic.species.tables import (
    Figure,
    Frame,
    LifeCycle,
    ScoreRule,
    SpeciesCharts,
    SpeciesSize,
    SpeciesTable,
)
from rules.games.classic.species.traits import characteristic_name

STAGES = ("Homeworld", "Biology", "Body", "Characteristics", "Traits", "Life and frame", "Review")
STARPORTS = "ABCDEX"
PLANT = "Plant"

_FIGURES = (
    Number("size", "World size", 0, 10, default=8, help="0 is an asteroid, 8 is Earth, A is 10."),
    Number("atmosphere", "Atmosphere", 0, 15, default=6, help="0 is vacuum, 6 is Earth's air."),
    Number("hydrographics", "Hydrographics", 0, 10, default=7, help="Tenths under water."),
    Number("temperature", "Average temperature in °C", -270, 500, default=15),
    Number("tech-level", "Tech level", 0, 30, default=9),
)
_HOMEWORLD = (
    *_FIGURES,
    Choice("starport", "Starport", [Option(port, port) for port in STARPORTS], default="C"),
    Flag("plant", "The species is a plant"),
    Flag(
        "legs",
        "Give it legs if it rolls none",
        default=True,
        help="Otherwise a species without legs has No Land Movement.",
    ),
)


def _any_homeworld(whim: Dice) -> dict[str, Any]:
    figures = {field.name: pick(whim, range(field.low, field.high + 1)) for field in _FIGURES}
    mild = {"temperature": pick(whim, range(-40, 61)), "tech-level": whim.roll(15)}
    return figures | mild | {"starport": pick(whim, STARPORTS)}


def _build_species(tale: ClassicTale) -> Steps[None]:
    if not tale.rules.all(SpeciesCharts) or not tale.rules.all(SpeciesSize):
        raise RuleError("These rules hide the charts or the sizes that a species is built from.")
    stages = iter(STAGES)
    tale.begin(next(stages))
    world = yield from Build(
        "homeworld",
        "Homeworld",
        _HOMEWORLD,
        text="The dice evolve a species to suit this world. You can change any result at the end.",
        invent=_any_homeworld,
    )
    species = _seed(tale, world)
    yield from roll_stage(species, "homeworld")
    tale.begin(next(stages))
    yield from roll_stage(species, "biology")
    tale.begin(next(stages))
    yield from roll_stage(species, "size")
    body = yield from roll_limbs(species, grant_legs=world["legs"])
    yield from roll_speeds(species, body)
    yield from roll_stage(species, "gait")
    tale.begin(next(stages))
    yield from roll_stage(species, "culture")
    yield from _roll_scores(species)
    tale.begin(next(stages))
    yield from roll_stage(species, "defences")
    yield from roll_stage(species, "senses")
    yield from _roll_further_traits(species)
    tale.begin(next(stages))
    touches = yield from _roll_touches(species)
    tale.begin(next(stages))
    built = yield from review(species, touches)
    tale.entries.append(built)
    tale.tell(f"A new species: {built.name}.")


def _seed(tale: ClassicTale, world: Values) -> Evolving:
    sizes = tale.rules.all(SpeciesSize)
    return Evolving(
        tale,
        tale.rules.all(SpeciesCharts)[-1],
        {figure: world[figure] for figure in get_args(Figure)},
        {f"Starport {world['starport']}", *([PLANT] if world["plant"] else [])},
        next((size for size in sizes if not size.trait), sizes[0]),
    )


def _roll_scores(species: Evolving) -> Steps[None]:
    risen: dict[str, int] = {}
    for rule in species.charts.scores:
        risen[rule.characteristic] = yield from _roll_score(species, rule, risen)


def _roll_score(species: Evolving, rule: ScoreRule, risen: dict[str, int]) -> Steps[int]:
    """Sets one characteristic's dice, and gives the steps that they rose from their base."""
    charts, slug = species.charts, rule.characteristic
    given = [row.dice for t in species.held() for row in t.scores if row.characteristic == slug]
    base = next((charts.steps.index(d) + 1 for d in (*given, HUMAN_DICE) if d in charts.steps), 1)
    offset = charts.offset * sum(risen.get(other, 0) for other in rule.offset_by)
    name = characteristic_name(species.rules, slug)
    change = yield from RollOn(
        f"score/{slug}",
        name,
        "2d6",
        charts.step_changes,
        lambda row: f"Step {signed(row.steps)}" if row.steps else "Base value",
        modifier=species.modifier(rule.modifiers) + offset,
    )
    step = min(max(base + change.steps, rule.lowest_step), rule.highest_step, len(charts.steps))
    species.scores[slug] = charts.steps[step - 1]
    species.tale.tell(f"{name}: {species.scores[slug].upper()}.")
    return step - base


def _roll_further_traits(species: Evolving) -> Steps[None]:
    charts = species.charts
    count = yield from Roll(
        "further-traits",
        "Further traits",
        charts.extra_traits,
        modifier=-(len(species.traits) // 2),
    )
    table = species.rules.get(SpeciesTable, charts.extra_table)
    for number in range(1, count + 1):
        yield from roll_table(species, table, f"further-trait-{number}")


def _roll_touches(species: Evolving) -> Steps[Touches]:
    def age(key: str, title: str) -> RollOn[LifeCycle]:
        cycles = species.charts.life_cycles
        return RollOn(f"age/{key}", title, "2d6", cycles, lambda row: str(getattr(row, key)))

    def frame(key: str, title: str, modifier: int = 0) -> RollOn[Frame]:
        frames = species.size.frames
        return RollOn(
            f"frame/{key}", title, "2d6", frames, lambda r: str(getattr(r, key)), modifier=modifier
        )

    maturity = (yield from age("maturity", "Age of maturity")).maturity
    prime = (yield from age("prime", "Years until aging")).prime
    aging = (yield from age("aging_modifier", "Aging DM")).aging_modifier
    stature = species.modifier(species.charts.height_modifiers)
    height = (yield from frame("height", "Base height in cm", stature)).height
    weight = (yield from frame("weight", "Base weight in kg")).weight
    spread = (yield from frame("weight_dice", "Added to weight")).weight_dice
    return Touches(
        maturity,
        maturity + prime,
        aging,
        f"{height}+{species.size.height_dice}",
        f"{weight}+{spread}" if weight else spread,
    )


BUILD_SPECIES = ClassicProcedure("Build a species", _build_species, "entries", stages=STAGES)
