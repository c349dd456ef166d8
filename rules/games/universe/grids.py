"""The environ and gravity displays. Features run down the side, so that a phone can hold them."""

from rules.engine.sheet import Grid, Line
from rules.engine.wording import numeral
from rules.games.universe.kinds import Environ, Gravity
from rules.games.universe.options import Rules
from rules.games.universe.sheet import UniverseSheet

CONTOURS = ("peaks", "mountains", "hills", "flat")


def _cell(level: int, *, home: bool) -> Line:
    return Line("", numeral(level), "Home" * home)


def grids(rules: Rules, sheet: UniverseSheet) -> list[Grid]:
    def cell(environ: Environ | None) -> Line:
        if environ is None:
            return Line("")
        return _cell(sheet.environs.get(environ.slug, 0), home=environ.slug == sheet.home_environ)

    environs = sorted(rules.all(Environ), key=lambda each: (each.column, each.row))
    land = {(e.feature, str(e.contour)): e for e in environs if e.contour in CONTOURS}
    waters = [each for each in environs if each.contour not in CONTOURS]
    rows = [
        Line(feature.capitalize(), children=[cell(land.get((feature, c))) for c in CONTOURS])
        for feature in dict.fromkeys(feature for feature, _ in land)
    ]
    gravities = rules.all(Gravity)
    pulls = [
        _cell(sheet.gravities.get(each.slug, 0), home=each.slug == sheet.home_gravity)
        for each in gravities
    ]
    drawn = [
        Grid("Land", [contour.title() for contour in CONTOURS], rows),
        Grid(
            "Water",
            [each.feature.capitalize() for each in waters],
            [Line("", children=[cell(each) for each in waters])],
        ),
        Grid("Gravity", [each.name for each in gravities], [Line("", children=pulls)]),
    ]
    return [grid for grid in drawn if grid.columns and grid.rows]
