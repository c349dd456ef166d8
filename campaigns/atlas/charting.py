"""Making and changing whole maps."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction

from campaigns.atlas.finding import protocol_of, style_of
from campaigns.atlas.models import Chart, World
from campaigns.atlas.whereabouts import TOPIC
from campaigns.live import bus
from campaigns.models import Campaign, Member
from rules.engine import hexes, worlds
from rules.engine.dice import Dice, RandomDice
from rules.engine.editing import SheetForm
from rules.engine.errors import RuleError
from rules.engine.fields import (
    Answer,
    Choice,
    Field,
    Flag,
    Number,
    Option,
    Text,
    plain_text,
    read_answer,
)
from rules.engine.sheet import Editor
from rules.rulebooks import rulebook_of

MOST_CHARTS = 20
MOST_NAMED_POLITIES = 60
HIGHEST_SEED = 999_999_999

NAME = Text("name", "Name", worlds.LONGEST_NAME, required=True)
SEED = Number(
    "seed",
    "Seed",
    0,
    HIGHEST_SEED,
    default=None,
    optional=True,
    folded=True,
    help="The same seed and answers give the same map. Leave it blank for a new one.",
)
EMPTY = Flag("empty", "Leave the map empty, to fill by hand", folded=True)


def known_field(style: worlds.Cartography) -> Flag:
    return Flag("known", f"The players know every {style.noun} from the start")


def survey_fields(campaign: Campaign) -> list[Field]:
    own = protocol_of(campaign).survey_fields(rulebook_of(campaign.ruleset))
    style = style_of(campaign)
    sizes = [
        Option(slug, f"{slug.capitalize()}: {x} by {y} hexes")
        for slug, (x, y) in style.extents.items()
    ]
    extent = [Choice("extent", "Size", sizes, default=sizes[0].value)] * (len(sizes) > 1)
    return [NAME, *extent, *own, known_field(style), SEED, EMPTY]


def survey(referee: Member, typed: Answer, dice: Dice) -> Chart:
    """`dice` only choose the seed, when none is given."""
    campaign = referee.campaign
    asked = read_answer(survey_fields(campaign), typed)
    seed = dice.roll(HIGHEST_SEED) if asked["seed"] is None else asked["seed"]
    extents = style_of(campaign).extents
    columns, rows = extents[asked.get("extent") or next(iter(extents))]
    chart = Chart(name=asked["name"], columns=columns, rows=rows)
    found: worlds.Survey[Any] = worlds.Survey([])
    if not asked["empty"]:
        rules, chart.seed = rulebook_of(campaign.ruleset), str(seed)
        found = protocol_of(campaign).survey(rules, RandomDice(seed), columns, rows, asked)
    return _store(campaign, chart, found, asked["known"], typed.get("key", ""))


def add_chart(
    referee: Member,
    name: str,
    values: Sequence[worlds.World],
    *,
    known: bool = False,
    subsectors: Mapping[str, str] | None = None,
    key: str = "",
) -> Chart:
    """A map of worlds that came from elsewhere, just large enough to hold them."""
    campaign = referee.campaign
    chart = Chart(name=NAME.read(name[: NAME.limit]))
    for value in values:
        make_room(chart, value.hex)
    routes = protocol_of(campaign).routes(rulebook_of(campaign.ruleset), values)
    found = worlds.Survey(values, routes, subsectors=dict(subsectors or {}))
    return _store(campaign, chart, found, known, key)


def make_room(chart: Chart, place: str) -> None:
    """A map grows by whole subsectors."""
    column, row = hexes.corner_of(hexes.subsector_of(place))
    chart.columns = max(chart.columns, column + hexes.SUBSECTOR_COLUMNS - 1)
    chart.rows = max(chart.rows, row + hexes.SUBSECTOR_ROWS - 1)


def _require_space(campaign: Campaign) -> None:
    if campaign.charts.kept().count() >= MOST_CHARTS:
        raise RuleError(f"A campaign can hold {MOST_CHARTS} maps. Delete one first.")


@transaction.atomic
def _store(
    campaign: Campaign, chart: Chart, found: worlds.Survey[Any], known: bool, key: str
) -> Chart:
    campaign.ruleset.lock()
    chart.key = plain_text(key)[:100]
    if chart.key and (earlier := Chart.objects.filter(campaign=campaign, key=chart.key).first()):
        made: Chart = earlier
        return made
    _require_space(campaign)
    chart.campaign, chart.routes = campaign, [list(route) for route in found.routes]
    chart.polities, chart.subsectors = found.polities, found.subsectors
    chart.save()
    World.objects.bulk_create(
        World(campaign_id=campaign.pk, chart_id=chart.pk, known=known, **World.columns_for(value))
        for value in found.worlds
    )
    return chart


def hold(campaign: Campaign, *rows: Chart | World) -> None:
    """Begin a change: lock, read the rows again, and have open maps redrawn afterwards."""
    campaign.ruleset.lock()
    for row in rows:
        row.refresh_from_db()
        vars(row).pop("value", None)
    bus.mark_stale(campaign.pk, TOPIC)


@transaction.atomic
def set_aside(campaign: Campaign, chart: Chart, removed: bool) -> None:
    hold(campaign, chart)
    if removed:
        chart.remove()
    elif chart.removed:
        _require_space(campaign)
        chart.restore()


@transaction.atomic
def redraw_routes(campaign: Campaign, chart: Chart) -> None:
    """Routes that are there already stay."""
    hold(campaign, chart)
    values = [world.value for world in chart.worlds.kept()]
    for route in protocol_of(campaign).routes(rulebook_of(campaign.ruleset), values):
        chart.routes.append(list(route))
    chart.routes = sorted(map(list, set(map(tuple, chart.routes))))
    chart.save(update_fields=["routes"])


@transaction.atomic
def set_route(campaign: Campaign, chart: Chart, route: worlds.Route, drawn: bool) -> None:
    if route.start == route.end:
        raise RuleError("A route joins two different worlds.")
    hold(campaign, chart)
    others = [line for line in chart.routes if line != list(route)]
    chart.routes = [*others, list(route)] if drawn else others
    chart.save(update_fields=["routes"])


def subsectors_of(chart: Chart) -> list[str]:
    corners = {letter: hexes.corner_of(letter) for letter in hexes.SUBSECTORS}
    return [key for key, (x, y) in corners.items() if x <= chart.columns and y <= chart.rows]


def _names_in(chart: Chart) -> dict[str, Any]:
    return {"name": chart.name, "subsectors": {**chart.subsectors}, "polities": {**chart.polities}}


def naming_form(chart: Chart, typed: Answer) -> SheetForm:
    letters = subsectors_of(chart) if style_of(chart.campaign).by_hex else []
    codes = {world.value.polity for world in chart.worlds.kept()}
    groups = {
        "subsectors": letters if len(letters) > 1 else [],
        "polities": sorted(filter(str.isalnum, codes))[:MOST_NAMED_POLITIES],
    }
    fields = [
        Text(f"{group}.{key}", key, worlds.LONGEST_NAME, group=group.capitalize())
        for group, keys in groups.items()
        for key in keys
    ]
    return SheetForm(Editor([NAME, *fields]), _names_in(chart), typed)


@transaction.atomic
def rename(campaign: Campaign, chart: Chart, typed: Answer) -> SheetForm:
    hold(campaign, chart)
    form, names = naming_form(chart, typed), _names_in(chart)
    form.write(names)
    if not form.errors:
        chart.name = names["name"]
        for group in ("subsectors", "polities"):
            setattr(chart, group, {key: name for key, name in names[group].items() if name})
        chart.save()
    return form
