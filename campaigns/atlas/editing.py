"""Adding, changing and deleting single worlds."""

from dataclasses import dataclass
from typing import Any

from django.db import transaction

from campaigns.atlas.charting import hold, make_room
from campaigns.atlas.finding import protocol_of, style_of
from campaigns.atlas.models import Chart, Resident, World
from campaigns.models import Campaign, Seat
from rules.engine import hexes, worlds
from rules.engine.dice import Dice
from rules.engine.editing import SheetForm
from rules.engine.errors import RuleError
from rules.engine.fields import Answer, Choice, Field, Option, Text, read_answer
from rules.engine.sheet import Editor
from rules.engine.worlds import LONGEST_NAME, ZONES, Route
from rules.rulebooks import rulebook_of


@dataclass(frozen=True)
class Hex(Text):
    def read(self, raw: str) -> str:
        return hexes.checked(raw.strip())


HEX = Hex("hex", "Hex", required=True, help="Column then row, like 0304.")
NAME = Text("name", "Name", LONGEST_NAME)
NEW_NAME = Text("name", "Name", LONGEST_NAME, help="Leave it blank to have one made up.")
ON_A_HEX = (
    HEX,
    Choice("zone", "Travel zone", [Option(*pair) for pair in ZONES.items()]),
    Text("allegiance", "Allegiance", 8, help="A short code. Na is non-aligned."),
)
NOTES = (
    Text("notes", "Public notes", 10_000, long=True, help="What players read once revealed."),
    Text("secret", "Secret notes", 20_000, long=True, help="For referees only."),
)


def _claim(chart: Chart, place: str) -> None:
    if other := chart.worlds.filter(hex=place, removed=None).first():
        raise RuleError(f"Hex {place} already holds {other}.")
    make_room(chart, place)
    chart.save()


def _free_hex(chart: Chart, wanted: str, world: World | None = None) -> str:
    """The one nearest to `wanted`. A `world` that is moving does not stand in its own way."""
    held = chart.worlds.filter(removed=None).exclude(pk=world.pk if world else None)
    taken = set(held.values_list("hex", flat=True))
    if place := hexes.nearest_free(wanted, taken, chart.columns, chart.rows):
        return place
    raise RuleError("This map is full. Delete something from it, or start another.")


def adding_fields(campaign: Campaign) -> list[Field]:
    own = protocol_of(campaign).adding_fields(rulebook_of(campaign.ruleset))
    return [*[HEX] * style_of(campaign).by_hex, NEW_NAME, *own]


def add_world(campaign: Campaign, chart: Chart, typed: Answer, dice: Dice) -> World:
    asked = read_answer(adding_fields(campaign), typed)
    value = protocol_of(campaign).roll(rulebook_of(campaign.ruleset), dice, asked)
    named = value.model_copy(update={"name": asked["name"] or value.name})
    return place_world(campaign, chart, named)


@transaction.atomic
def place_world(campaign: Campaign, chart: Chart, value: worlds.World) -> World:
    hold(campaign, chart)
    columns = World.columns_for(value)
    if style_of(campaign).by_hex:
        _drop_routes(chart, value.hex)
        _claim(chart, value.hex)
    else:
        columns["hex"] = _free_hex(chart, value.hex)
    made: World = World.objects.create(campaign=campaign, chart=chart, **columns)
    return made


def _drop_routes(chart: Chart, place: str) -> None:
    """A deleted world's routes wait for it, until another world takes its hex."""
    chart.routes = [line for line in chart.routes if place not in line[:2]]


def _common(campaign: Campaign) -> tuple[Field, ...]:
    return (NAME, *ON_A_HEX) if style_of(campaign).by_hex else (NAME,)


def _values(campaign: Campaign, world: World) -> dict[str, Any]:
    common = {field.name: getattr(world.value, field.name) for field in _common(campaign)}
    return common | protocol_of(campaign).form_values(world.value)


def profile_form(campaign: Campaign, world: World, typed: Answer) -> SheetForm:
    name, *others = _common(campaign)
    fields = [name, *protocol_of(campaign).form_fields(rulebook_of(campaign.ruleset)), *others]
    return SheetForm(Editor(fields), _values(campaign, world), typed)


@transaction.atomic
def revise(campaign: Campaign, world: World, typed: Answer) -> SheetForm:
    """Saves nothing if the form comes back with errors, such as another referee's change."""
    hold(campaign, world)
    form, values = profile_form(campaign, world, typed), _values(campaign, world)
    form.write(values)
    if not form.errors and values.get("hex", world.hex) != world.hex:
        try:
            _move(world, values["hex"])
        except RuleError as refusal:
            form.errors.append(str(refusal))
    if not form.errors:
        value = protocol_of(campaign).revised(rulebook_of(campaign.ruleset), world.value, values)
        common = {field.name: values[field.name] for field in _common(campaign)}
        if "hex" not in common:
            common["hex"] = _free_hex(world.chart, value.hex, world)
        value = value.model_copy(update=common)
        campaign.worlds.filter(pk=world.pk).update(**World.columns_for(value))
    return form


def _move(world: World, place: str) -> None:
    chart = world.chart
    _drop_routes(chart, place)
    moved = {world.hex: place}
    chart.routes = [
        list(Route.between(moved.get(start, start), moved.get(end, end), kind))
        for start, end, kind in chart.routes
    ]
    _claim(chart, place)


def notes_form(world: World, typed: Answer) -> SheetForm:
    return SheetForm(Editor(NOTES), {"notes": world.notes, "secret": world.secret}, typed)


@transaction.atomic
def annotate(campaign: Campaign, world: World, typed: Answer) -> SheetForm:
    hold(campaign, world)
    form = notes_form(world, typed)
    written: dict[str, Any] = {}
    form.write(written)
    if written and not form.errors:
        campaign.worlds.filter(pk=world.pk).update(**written)
    return form


@transaction.atomic
def set_aside(campaign: Campaign, world: World, removed: bool) -> None:
    hold(campaign, world)
    if removed:
        world.remove()
    elif world.removed:
        if style_of(campaign).by_hex:
            _claim(world.chart, world.hex)
        else:
            campaign.worlds.filter(pk=world.pk).update(hex=_free_hex(world.chart, world.hex))
            world.refresh_from_db()
        world.restore()


@transaction.atomic
def lodge(campaign: Campaign, world: World, seat: Seat, stays: bool) -> None:
    """An NPC is on one world at a time."""
    hold(campaign)
    if stays:
        Resident.objects.update_or_create(seat=seat, defaults={"world": world})
    else:
        world.residents.filter(seat=seat).delete()
