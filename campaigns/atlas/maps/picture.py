"""Colours and sizes are attributes, so a downloaded map needs no stylesheet. On a page, the
stylesheet repaints it for the theme."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from html import escape
from itertools import pairwise

from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from campaigns.atlas.finding import Sight
from campaigns.atlas.maps import shapes
from campaigns.atlas.maps.shapes import Window, centre
from campaigns.atlas.models import Chart, World
from campaigns.atlas.navigating import Course
from rules.engine import hexes
from rules.engine.worlds import ROUTE_KINDS, Mark

COLOURS = ("#9a5bc0", "#3f7fc4", "#b9763a", "#2f9c8c", "#c4528f", "#6f9a2f", "#6f6fd0")
LONGEST_LABEL = 16
FITS = 11
"""Longer names are squeezed to the width of a hex."""

BOXES = {
    **dict.fromkeys(("wet", "dry", "belt", "unknown"), "-10 -10 20 20"),
    "gas-giant": "9 -19 14 14",
    "naval": "-23 -20 14 14",
    "scout": "-26 -9 14 14",
    "pirate": "11.5 -7 14 14",
    "base": "-24.5 -0.5 14 14",
    **dict.fromkeys(("zone-A", "zone-R"), "-29 -34 58 58"),
    "here": "-42 -42 84 84",
}
"""The part of a hex that each symbol lies in."""


@dataclass(frozen=True)
class Polity:
    code: str
    name: str
    colour: str
    area: str
    border: str


@dataclass(frozen=True)
class Picture:
    """`worlds` is all that the viewer may see of the chart, inside the window or not."""

    sight: Sight
    chart: Chart
    worlds: Sequence[World]
    marks: Mapping[str, Mark]
    window: Window
    course: Course
    linked: bool = True

    @property
    def legend(self) -> list[tuple[str, str, str]]:
        meanings = {**self.sight.style.symbols, "here": "The company"}
        return [(symbol, BOXES[symbol], words) for symbol, words in meanings.items()]

    @cached_property
    def places(self) -> set[str]:
        return set(self.window.places)

    @cached_property
    def shown(self) -> list[World]:
        return [world for world in self.worlds if world.hex in self.places]

    @property
    def box(self) -> str:
        return " ".join(map(str, self.window.box))

    @property
    def is_wide(self) -> bool:
        return len(self.places) > hexes.SUBSECTOR_COLUMNS * hexes.SUBSECTOR_ROWS

    @property
    def suggestions(self) -> SafeString:
        names = (escape(f"{world.name} {world.hex}".strip()) for world in self.worlds)
        return mark_safe("".join(f'<option value="{name}">' for name in names))

    @property
    def grid(self) -> str:
        return shapes.grid(self.window)

    @property
    def numbers(self) -> SafeString:
        if not self.sight.style.by_hex:
            return mark_safe("")
        spots = ((place, *centre(place)) for place in self.window.places)
        return mark_safe("".join(f'<text x="{x}" y="{y - 27}">{at}</text>' for at, x, y in spots))

    @cached_property
    def polities(self) -> list[Polity]:
        held = shapes.territories({world.hex: world.value.polity for world in self.worlds})
        return [
            Polity(
                code,
                self.chart.polities.get(code, ""),
                COLOURS[index % len(COLOURS)],
                shapes.cells(inside),
                shapes.outline(inside, places),
            )
            for index, (code, places) in enumerate(held.items())
            if (inside := [place for place in places if place in self.places])
        ]

    @cached_property
    def subsectors(self) -> list[tuple[str, str, int, int]]:
        """The letter, name and corner of each. One where no world is known has no name."""
        if not self.sight.style.by_hex:
            return []
        settled = {hexes.subsector_of(world.hex) for world in self.worlds}
        names = {key: name for key, name in self.chart.subsectors.items() if key in settled}
        corners = {letter: hexes.corner_of(letter) for letter in hexes.SUBSECTORS}
        return [
            (letter, names.get(letter, ""), shapes.ACROSS * x - 50, shapes.DOWN * (y - 1))
            for letter, (x, y) in corners.items()
            if x <= self.chart.columns and y <= self.chart.rows
        ]

    @cached_property
    def routes(self) -> dict[str, str]:
        routes = [
            route
            for route in self.sight.routes(self.chart, self.worlds)
            if route.start in self.places or route.end in self.places
        ]
        return {kind: shapes.lines(r[:2] for r in routes if r.kind == kind) for kind in ROUTE_KINDS}

    @property
    def reach(self) -> str:
        return shapes.cells(place for place in self.course.reach if place in self.places)

    @property
    def way(self) -> str:
        return shapes.lines(pairwise(world.hex for world in self.course.stops))

    @property
    def focus(self) -> str:
        """The part of the map that a page opens on, as two corners."""
        places = self.course.reach or [world.hex for world in self.course.stops]
        if not places:
            places = [world.hex for world in self.shown if world.here]
        is_sparse = len(self.shown) < len(self.places) // 10
        if not places and (is_sparse or not self.sight.style.by_hex):
            places = [world.hex for world in self.shown]
        if not places:
            return ""
        across, down = zip(*map(centre, places), strict=True)
        return f"{min(across)} {min(down)} {max(across)} {max(down)}"

    @property
    def systems(self) -> SafeString:
        address = reverse("atlas-worlds", args=[self.chart.campaign_id])
        return mark_safe("".join(self._system(world, address) for world in self.shown))

    def _system(self, world: World, address: str) -> str:
        mark, (x, y) = self.marks[world.hex], centre(world.hex)
        symbols = ["here"] * world.here + [f"zone-{world.value.zone}"] * bool(world.value.zone)
        parts = [f'<use href="#atlas-{name}"/>' for name in (*symbols, mark.body, *mark.signs)]
        parts += [
            f'<text y="-11">{escape(mark.port)}</text>',
            _label(world.name.upper() if mark.populous else world.name),
            f'<text y="32" font-size="7" class="fine">{escape(mark.profile)}</text>',
        ]
        place = f'transform="translate({x} {y})"'
        if not self.linked:
            return f"<g {place}>{''.join(parts)}</g>"
        secret = "" if world.known else ' class="unknown"'
        return f'<a href="{address}{world.pk}/" {place}{secret}>{"".join(parts)}</a>'


def _label(name: str) -> str:
    if len(name) > LONGEST_LABEL:
        name = name[: LONGEST_LABEL - 1] + "…"
    is_wide = len(name) > FITS - 2 * name.isupper()
    squeeze = ' textLength="60" lengthAdjust="spacingAndGlyphs"' * is_wide
    return f'<text y="23"{squeeze}>{escape(name)}</text>'
