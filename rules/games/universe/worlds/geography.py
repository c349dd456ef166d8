"""A world's air, heat, water and environs (24.0)."""

from rules.engine.dice import Dice, shuffled
from rules.engine.entries import band_for
from rules.engine.errors import RuleError
from rules.engine.rulebook import per_rulebook
from rules.games.universe.kinds import Environ
from rules.games.universe.options import Rules
from rules.games.universe.worlds.kinds import Atmosphere, EnvironChart, WaterMix, WorldType
from rules.games.universe.worlds.system import Body, Region
from rules.games.universe.worlds.tables import offered, size_of

OPEN_SEA = "water-surface"
LARGEST_AIRLESS = 1
LIQUID, MILD = range(126), range(50, 76)
NO_PEAKS_FROM, NO_MOUNTAINS_FROM = 7, 9
GROWTH = frozenset({"light vegetation", "woods", "forest", "jungle", "marsh"})

_COLUMNS = ("cold", "cool", "warm", "hot")


def is_green(rules: Rules, environ: str) -> bool:
    entry = rules.find(Environ, environ)
    return entry is not None and entry.feature in GROWTH


def warmth_of(rules: Rules, body: Body) -> list[int]:
    """The temperature of each environ. One beyond the size's rings, as house rules may leave
    it, has the mean."""
    added = [*size_of(rules, body.size).warmth, *[0] * len(body.regions)]
    return [body.temperature + warmer for warmer in added[: len(body.regions)]]


def with_climate(rules: Rules, dice: Dice, body: Body, colder: int) -> Body:
    """`colder` is the temperature roll's modifier, for an orbit outside the biosphere."""
    kind, size = rules.get(WorldType, body.type), size_of(rules, body.size)
    is_globe, air, water = body.form == "globe", "none", 0
    if is_globe and body.size > LARGEST_AIRLESS:
        air = band_for(kind.atmospheres, dice.roll(10) + body.size).atmosphere
    heat = band_for(kind.temperatures, dice.roll(10) + colder).value
    column = size.mild if heat in MILD else size.harsh
    if column and heat in LIQUID and not rules.get(Atmosphere, air).airless:
        water = column[dice.roll(10) - 1]
    day = band_for(kind.days, dice.roll(10)).value if is_globe else 0
    return body.but(atmosphere=air, temperature=heat, water=water, day=day)


def _mixes(rules: Rules, body: Body) -> list[WaterMix]:
    size, mixes = size_of(rules, body.size), offered(rules, WaterMix)
    if not body.water:
        return [next((m for m in mixes if m.group == "inland"), mixes[-1])] * len(size.warmth)
    for spread in size.spreads:
        if spread.water == body.water:
            if len(spread.environs) > len(mixes):
                raise RuleError(f"{size.name} counts more land and water mixes than there are.")
            counted = zip(mixes, spread.environs, strict=False)
            return [mix for mix, count in counted for _ in range(count)]
    possible = ", ".join(f"{water}%" for water in (0, *(each.water for each in size.spreads)))
    raise RuleError(f"The water on a size {body.size} world can be {possible}.")


@per_rulebook
def _charts(rules: Rules) -> dict[tuple[str, str], list[str | None]]:
    """What each face of the d100 gives, by chart and column. None is a repeat."""
    faces: dict[tuple[str, str], list[str | None]] = {}
    for slug in ("islands", "coasts", "lakes", "inland", "dry"):
        for column in _COLUMNS:
            given = faces[slug, column] = []
            for row in rules.get(EnvironChart, slug).rows:
                given += [row.environ] * ((getattr(row, column) or 0) - len(given))
    return faces


def _column(chart: str, heat: int) -> str:
    column = _COLUMNS[min(max(heat // 25 - 1, 0), 3)]
    # The dry chart has one column for both, and a repeat fills the whole of it.
    return "cool" if chart == "dry" and column == "warm" else column


@per_rulebook
def _environs(rules: Rules) -> dict[tuple[str, str], str]:
    return {(each.feature, each.contour): each.slug for each in reversed(rules.all(Environ))}


def _weathered(rules: Rules, slug: str, body: Body) -> str:
    """The terrain as this world's weight and want of air leave it."""
    rolled = rules.get(Environ, slug)
    feature, contour = rolled.feature, rolled.contour
    if feature in GROWTH and rules.get(Atmosphere, body.atmosphere).airless:
        feature = "barren"
    if contour == "peaks" and body.size >= NO_PEAKS_FROM:
        contour = "hills"
    elif contour == "mountains" and body.size >= NO_MOUNTAINS_FROM:
        contour = "hills" if feature == "volcanic" else "flat"
    if (feature, contour) == (rolled.feature, rolled.contour):
        return slug
    return _environs(rules).get((feature, contour), slug)


def with_environs(rules: Rules, dice: Dice, body: Body) -> Body:
    if body.form != "globe":
        return body.but(regions=())
    charts, regions = _charts(rules), []
    repeated: dict[tuple[str, str], str] = {}
    weathered: dict[str, str] = {}
    mixes = shuffled(dice, _mixes(rules, body)) if body.water else _mixes(rules, body)
    for mix, warmer in zip(mixes, size_of(rules, body.size).warmth, strict=True):
        if mix.group is None:
            regions.append(Region(mix.slug, OPEN_SEA))
            continue
        chart = mix.group if body.water else "dry"
        column = chart, _column(chart, body.temperature + warmer)
        found = repeated.get(column) or charts[column][dice.roll(100) - 1]
        while found is None:
            if found := charts[column][dice.roll(100) - 1]:
                repeated[column] = found
        if found not in weathered:
            weathered[found] = _weathered(rules, found, body)
        regions.append(Region(mix.slug, weathered[found]))
    return body.but(regions=tuple(regions))
