"""What a vessel carries home from a fight."""

from pydantic import Field

from rules.engine.entries import as_words
from rules.engine.sheet import SheetPart

DISABLED, DESTROYED = 2, 3
DAMAGED_DM = -2


class Damage(SheetPart):
    """It is stored as JSON, and an empty object is a sound ship with full magazines.

    `hull`, `structure` and `armour` are points lost. `hits` counts up to three for each system:
    `m-drive`, `j-drive`, `power-plant`, `sensors`, `bridge`, `fuel`, `hold`, `turret-1`, `bay-1`
    and so on. `spent` is the rounds fired, by the slug of their ammunition.
    """

    hull: int = Field(default=0, ge=0)
    structure: int = Field(default=0, ge=0)
    armour: int = Field(default=0, ge=0)
    hits: dict[str, int] = Field(default_factory=dict)
    spent: dict[str, int] = Field(default_factory=dict)

    def on(self, system: str) -> int:
        return self.hits.get(system, 0)

    @property
    def powered(self) -> bool:
        return self.on("power-plant") < DESTROYED

    @property
    def can_jump(self) -> bool:
        return self.powered and max(self.on("j-drive"), self.on("bridge")) < DISABLED

    def thrust(self, sound: int) -> int:
        """What is left of the thrust that the vessel has when it is sound."""
        slowed = max(sound - 1, 0)
        by_hits = (sound, slowed, min(slowed, sound // 2), 0)
        return by_hits[min(self.on("m-drive"), DESTROYED)] if self.powered else 0


def system_name(system: str) -> str:
    return system.capitalize() if system.endswith("-drive") else as_words(system)
