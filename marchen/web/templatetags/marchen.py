"""Tags and filters that every template has."""

import secrets
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from marchen.web.static import feature_files
from rules.engine.checks import Odds, Outcome
from rules.engine.fields import signed
from rules.engine.sheet import Track

register = template.Library()
register.filter(signed)

MOST_BOXES = 120
STYLESHEETS = (
    "colours",
    "type",
    "layout",
    "forms",
    "overlays",
    "dice",
    "sheet",
    "wizard",
    "log",
    "table",
)


@register.filter
def percent(chance: Fraction) -> str:
    """Never rounds a risk to a certainty."""
    if 0 < chance < Fraction(1, 1000):
        return "<0.1%"
    if Fraction(999, 1000) < chance < 1:
        return ">99.9%"
    return f"{float(chance * 100):.1f}".removesuffix(".0") + "%"


@register.filter
def is_short(chance: Fraction) -> bool:
    """Whether the fraction tells a reader anything: open-ended dice give dozens of digits."""
    return 1 < chance.denominator < 10**8


@register.filter
def hue(degrees: int) -> int:
    """The nearest of the stylesheet's twelve accents; inline styles are not allowed."""
    return round(degrees / 30) * 30 % 360


@register.simple_tag
def submission_key() -> SafeString:
    """Lets the server tell a retry or a double click from a second submission."""
    return format_html('<input type="hidden" name="key" value="{}">', secrets.token_hex(12))


@register.simple_tag
@cache
def stylesheets() -> SafeString:
    names = [f"css/{name}.css" for name in STYLESHEETS] + feature_files("css")
    return format_html_join("", '<link rel="stylesheet" href="{}">', zip(map(static, names)))


@register.simple_tag
@cache
def feature_scripts() -> SafeString:
    addresses = zip(map(static, feature_files("js")))
    return format_html_join("", '<script defer src="{}"></script>', addresses)


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("icons.svg"), name
    )


@dataclass(frozen=True)
class Segment:
    outcome: Outcome
    chance: Fraction
    start: str
    width: str
    shade: int


@register.inclusion_tag("parts/odds.html")
def odds_bar(odds: Odds) -> dict[str, Any]:
    failures = sum(not outcome.success for outcome in odds.chances)
    segments, start = [], Fraction(0)
    for index, (outcome, chance) in enumerate(odds.chances.items()):
        # Shades deepen away from the line between failure and success.
        shade = min(index - failures if outcome.success else failures - 1 - index, 4)
        place = (f"{float(share * 100):.3f}%" for share in (start, chance))
        segments.append(Segment(outcome, chance, next(place), next(place), abs(shade)))
        start += chance
    return {"segments": segments, "success": odds.success}


@register.filter
def boxes(track: Track) -> list[tuple[int, int]]:
    """Each box's number, and what tapping it sets the track to: the last filled one clears."""
    count = min(max(track.size, track.filled), MOST_BOXES)
    return [(box, box - 1 if box == track.filled else box) for box in range(1, count + 1)]
