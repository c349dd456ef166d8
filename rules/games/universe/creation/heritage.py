"""Steps 1 to 4: potentials, Study Points, habitat and social standing."""

from dataclasses import dataclass

from rules.engine.entries import band_for
from rules.engine.errors import RuleError
from rules.engine.fields import Option
from rules.engine.prompts import Choose, Roll, RollOn, Steps
from rules.games.universe import habitat
from rules.games.universe.creation.charts import figure, roll_on
from rules.games.universe.creation.kinds import Chart, HabitatTable, Home, Standing
from rules.games.universe.kinds import Environ, Gravity
from rules.games.universe.options import Rules
from rules.games.universe.sheet import PURSE, UniverseTale

POTENTIALS = {
    "physique": "Physique",
    "coordination": "Coordination",
    "intellect": "Intellect",
    "social": "Social background",
}
WEIGHTLESS = "near-weightless"
DEEP_SPACE_GRAVITIES = {WEIGHTLESS: 3, "light": 0, "heavy": -2, "extreme": -5}
DEEP_SPACE_ENVIRONS = -4
DEEP_SPACE_URBAN = 4
DEEP_SPACE_SKILLS = ("agriculture", "eva", "asteroid-mining")


@dataclass(frozen=True)
class Heritage:
    """What childhood leaves for the later steps, and the finished sheet does not need."""

    potentials: dict[str, float]
    study_points: int
    skill_points: int
    deep_space: bool


def heritage(tale: UniverseTale) -> Steps[Heritage]:
    potentials = {}
    for slug, name in POTENTIALS.items():
        potentials[slug] = yield from roll_on(
            tale, "potentials", f"potential/{slug}", name, words=lambda n: f"× {figure(n)}"
        )
    halves = int(2 * sum(potentials.values()))
    study_points = int(band_for(tale.rules.get(Chart, "study-points").rows, halves).at())
    promise = ", ".join(f"{POTENTIALS[p].lower()} {figure(n)}" for p, n in potentials.items())
    tale.tell(f"As a child, {tale.sheet.name} showed {promise}.")
    upbringing = yield from _habitat(tale, potentials)
    skill_points = yield from _standing(tale, int(2 * potentials["social"]) + (upbringing or 0))
    return Heritage(potentials, study_points, skill_points, upbringing is None)


def _home_words(rules: Rules, home: Home) -> str:
    gravity = rules.name(Gravity, home.gravity).lower()
    urban = f", Urban {home.urban}" if home.urban else ""
    environ = rules.name(Environ, home.environ)
    return f"{environ} {home.level}, {gravity} gravity, {home.temperature} temperatures{urban}"


def _habitat(tale: UniverseTale, potentials: dict[str, float]) -> Steps[int | None]:
    """Gives what the home adds to the roll for standing, or None for a child of deep space."""
    rules, sheet = tale.rules, tale.sheet
    columns = rules.get(HabitatTable, "habitat").columns
    column = yield from Roll("habitat/column", "Habitat: the column", f"d{len(columns)}")
    physique, coordination = int(potentials["physique"]), int(potentials["coordination"])
    home = yield from RollOn(
        "habitat/row",
        "Habitat",
        "d10",
        columns[min(column, len(columns)) - 1].homes,
        lambda row: _home_words(rules, row),
        modifier=physique - coordination,
    )
    sheet.home_gravity = home.gravity
    suited = physique <= 1 and coordination >= 3 and home.gravity == WEIGHTLESS
    if suited and rules.options.deep_space and (yield from _in_deep_space(tale, home)):
        return None
    traded = yield from _trade(rules, home)
    environ, gravity = rules.get(Environ, home.environ), rules.get(Gravity, home.gravity)
    sheet.home_environ, sheet.temperature, sheet.urban = home.environ, home.temperature, home.urban
    sheet.environs = habitat.environs_from(rules, environ, home.level - traded)
    sheet.gravities = habitat.gravities_from(rules, gravity, 1 + traded)
    tale.tell(
        f"Home was {environ.name.lower()}, under {gravity.name.lower()} gravity and "
        f"{home.temperature} temperatures."
    )
    return home.urban - home.level


def _in_deep_space(tale: UniverseTale, home: Home) -> Steps[bool]:
    options = [
        Option("world", "On a world", _home_words(tale.rules, home)),
        Option("space", "In deep space", "Urban 4 and near weightless 3, but −4 in every environ."),
    ]
    if (yield from Choose("habitat/deep-space", "Where did you grow up?", options)) == "world":
        return False
    sheet = tale.sheet
    sheet.environs = {each.slug: DEEP_SPACE_ENVIRONS for each in tale.rules.all(Environ)}
    sheet.gravities, sheet.urban = dict(DEEP_SPACE_GRAVITIES), DEEP_SPACE_URBAN
    tale.tell("Home was a station in deep space.")
    return True


def _trade(rules: Rules, home: Home) -> Steps[int]:
    environ, gravity = rules.name(Environ, home.environ), rules.name(Gravity, home.gravity)
    options = [
        Option(
            str(traded), f"{environ} {home.level - traded}, {gravity.lower()} gravity {1 + traded}"
        )
        for traded in range(min(home.level, habitat.HIGHEST_GRAVITY))
    ]
    traded = yield from Choose(
        "habitat/trade",
        "Your home ground",
        options,
        text="You may give up levels in your home environ for levels in your home gravity. "
        "Environs help you notice and hide, and gravity adds to your speed. All the other "
        "environs and gravities follow from these two.",
        favoured=["0", "0", "1"],
    )
    return min(int(traded), home.level - 1)


def _standing(tale: UniverseTale, modifier: int) -> Steps[int]:
    """Gives the Initial Skill Points."""
    ladder = sorted(tale.rules.all(Standing), key=lambda each: each.roll)
    if not ladder:
        raise RuleError("These rules have no social standings.")
    total = yield from Roll("standing", "Social standing", "d10", modifier=modifier)
    standing = next((each for each in reversed(ladder) if total >= each.roll), ladder[0])
    wealth = yield from Roll("wealth", "Initial wealth", "d10")
    tale.sheet.standing, tale.sheet.money = standing.slug, wealth * standing.money
    tale.tell(f"Social standing: {standing.name.lower()}, with {PURSE.show(tale.sheet.money)}.")
    points = yield from roll_on(
        tale,
        "initial-skill-points",
        "initial-points",
        "Initial Skill Points",
        standing.skill_points,
    )
    return int(points)
