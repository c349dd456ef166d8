from collections.abc import Iterator
from functools import cache, cached_property
from typing import Any, Self

from django.db import models
from django.urls import reverse

from campaigns.models import Campaign, Member, Removable, RemovableQuerySet, Seat
from rules.engine import hexes, worlds
from rules.games.registry import GAMES


@cache
def _kind_of_world(stored_as: str) -> type[worlds.World]:
    protocols: Iterator[worlds.Worlds[Any] | None] = (
        game.feature(worlds.Worlds) for game in GAMES.values()
    )
    for protocol in protocols:
        if protocol and protocol.world.format == stored_as:
            kind: type[worlds.World] = protocol.world
            return kind
    raise KeyError(stored_as)


class Chart(Removable):
    """One map: a sector, or its first `columns` and `rows`.

    `routes` lists [hex, hex, kind]. `subsectors` names them by letter, and `polities` by
    allegiance code. `key` is the submission that made the map.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="charts")
    name = models.CharField(max_length=worlds.LONGEST_NAME)
    seed = models.CharField(max_length=40, blank=True)
    columns = models.PositiveSmallIntegerField(default=hexes.SUBSECTOR_COLUMNS)
    rows = models.PositiveSmallIntegerField(default=hexes.SUBSECTOR_ROWS)
    subsectors = models.JSONField(default=dict)
    polities = models.JSONField(default=dict)
    routes = models.JSONField(default=list)
    key = models.CharField(max_length=100, blank=True)

    objects = RemovableQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("chart", args=[self.campaign_id, self.pk])


class WorldQuerySet(RemovableQuerySet):
    def kept(self) -> Self:
        return self.filter(removed=None, chart__removed=None)

    def known(self) -> Self:
        """What the players know of."""
        return self.kept().filter(known=True)

    def seen_by(self, member: Member) -> Self:
        return self.kept() if member.is_referee else self.known()


class World(Removable):
    """`data` is the game's own value, less its hex and name. The company is `here` at one world
    at most."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="worlds")
    chart = models.ForeignKey(Chart, models.CASCADE, related_name="worlds")
    hex = models.CharField(max_length=4)
    name = models.CharField(max_length=worlds.LONGEST_NAME, blank=True)
    data = models.JSONField()
    known = models.BooleanField(default=False)
    here = models.BooleanField(default=False)
    notes = models.TextField(blank=True)
    secret = models.TextField(blank=True)

    objects = WorldQuerySet.as_manager()

    class Meta:
        ordering = ["chart_id", "hex"]
        constraints = [
            models.UniqueConstraint(
                fields=["chart", "hex"], condition=models.Q(removed=None), name="one_world_a_hex"
            ),
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(here=True), name="one_world_is_here"
            ),
        ]

    def __str__(self) -> str:
        return self.name or f"World {self.hex}"

    def get_absolute_url(self) -> str:
        return reverse("world", args=[self.campaign_id, self.pk])

    @staticmethod
    def columns_for(value: worlds.World) -> dict[str, Any]:
        data = value.model_dump(mode="json", exclude={"hex", "name"}, exclude_defaults=True)
        return {"hex": value.hex, "name": value.name, "data": {"format": value.format, **data}}

    @cached_property
    def value(self) -> Any:
        """The world as its game's own kind of `rules.engine.worlds.World`."""
        data = {**self.data, "hex": self.hex, "name": self.name}
        return _kind_of_world(data.pop("format")).model_validate(data)

    def distance_to(self, other: "World") -> int | None:
        """None between maps, which do not join."""
        return hexes.distance(self.hex, other.hex) if self.chart_id == other.chart_id else None


class Resident(models.Model):
    """An NPC who is found on a world."""

    world = models.ForeignKey(World, models.CASCADE, related_name="residents")
    seat = models.OneToOneField(Seat, models.CASCADE, related_name="residence")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.seat} of {self.world}"
