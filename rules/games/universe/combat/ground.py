"""Where a fight is fought: its terrain, its gravity and its light."""

from dataclasses import dataclass

from rules.engine.fields import Values
from rules.games.universe.kinds import Environ
from rules.games.universe.options import Rules
from rules.games.universe.worlds.kinds import WorldSize

FARTHEST = 40
DARKNESS, DENSEST = 3, 6


@dataclass(frozen=True)
class Ground:
    environ: Environ
    size: WorldSize
    dark: bool

    @classmethod
    def of(cls, rules: Rules, settings: Values) -> "Ground":
        environ, size = rules.get(Environ, settings["environ"]), settings["size"]
        return cls(environ, rules.get(WorldSize, size), settings["dark"])

    def obscurity(self, *, night_eyes: bool = False) -> float:
        """The Terrain Value that limits sight."""
        terrain = max(self.environ.terrain, 1)
        return min(terrain + DARKNESS, DENSEST) if self.dark and not night_eyes else terrain

    def sight(self, *, night_eyes: bool = False) -> int:
        return int(FARTHEST / self.obscurity(night_eyes=night_eyes))
