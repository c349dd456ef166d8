"""Where a fight is fought: its terrain, its gravity and its light."""

from dataclasses import dataclass

from rules.engine.fields import Option, Values
from rules.games.universe.habitat import URBAN, URBAN_TERRAIN
from rules.games.universe.kinds import Environ
from rules.games.universe.options import Rules
from rules.games.universe.worlds.kinds import WorldSize

FARTHEST = 40
DARKNESS, DENSEST = 3, 6
OPEN_GROUND = "barren-flat"


def places(rules: Rules) -> list[Option]:
    return [*(Option(each.slug, each.name) for each in rules.all(Environ)), Option(URBAN, "Urban")]


def terrain_of(rules: Rules, place: str) -> float:
    return URBAN_TERRAIN if place == URBAN else rules.get(Environ, place).terrain


@dataclass(frozen=True)
class Ground:
    """`environ` is what is underfoot: a city gives cover, but its streets are open ground."""

    environ: Environ
    terrain: float
    size: WorldSize
    dark: bool

    @classmethod
    def of(cls, rules: Rules, settings: Values) -> "Ground":
        place, size = settings["environ"], rules.get(WorldSize, settings["size"])
        environ = rules.get(Environ, OPEN_GROUND if place == URBAN else place)
        return cls(environ, terrain_of(rules, place), size, settings["dark"])

    def obscurity(self, *, night_eyes: bool = False) -> float:
        """The Terrain Value that limits sight."""
        terrain = max(self.terrain, 1)
        return min(terrain + DARKNESS, DENSEST) if self.dark and not night_eyes else terrain

    def sight(self, *, night_eyes: bool = False) -> int:
        return int(FARTHEST / self.obscurity(night_eyes=night_eyes))
