"""Putting a rolled world on one of the atlas's maps."""

from typing import Any

from django.db import transaction
from pydantic import ValidationError

from campaigns.atlas import charting, editing
from campaigns.atlas.finding import charts_for, protocol_of, style_of
from campaigns.atlas.models import World
from campaigns.generators.models import Result
from campaigns.models import Member
from rules.engine.dice import RandomDice
from rules.engine.errors import RuleError, first_problem
from rules.engine.fields import Answer, Choice, Field, Option, read_answer
from rules.engine.worlds import LONGEST_NAME

NEW_MAP = "new"


def world_in(result: Result) -> dict[str, Any] | None:
    return next((found.world for found in result.as_rolled if found.world), None)


def fields_for(referee: Member) -> list[Field]:
    maps = [Option(str(chart.pk), chart.name) for chart in charts_for(referee)]
    maps.append(Option(NEW_MAP, "A new, empty map"))
    chart = Choice("chart", "Map", maps, default=maps[0].value)
    return [chart, *[editing.HEX] * style_of(referee.campaign).by_hex]


@transaction.atomic
def keep_in_atlas(referee: Member, result: Result, typed: Answer) -> World:
    """The world takes the result's title. A map that has it already is not given another."""
    campaign = referee.campaign
    result.hold()
    asked = read_answer(fields_for(referee), typed)
    named = {"name": result.title[:LONGEST_NAME]} | (
        {"hex": asked["hex"]} if "hex" in asked else {}
    )
    try:
        value = protocol_of(campaign).world.model_validate((world_in(result) or {}) | named)
    except ValidationError as error:
        raise RuleError(first_problem(error)) from None
    if asked["chart"] == NEW_MAP:
        blank = {"name": campaign.name[:LONGEST_NAME], "empty": "1", "key": typed.get("key", "")}
        chart = charting.survey(referee, blank, RandomDice())
    else:
        chart = charts_for(referee).get(pk=asked["chart"])
    data = World.columns_for(value)["data"]
    twins = (world for world in chart.worlds.kept().filter(name=value.name) if world.data == data)
    return next(twins, None) or editing.place_world(campaign, chart, value)
