"""The hero's sheet, as it is stored."""

from pydantic import Field

from rules.engine.fields import Amount
from rules.engine.money import Purse
from rules.engine.sheet import Sheet, SheetPart
from rules.games.aspects.downtime.state import Pursuits
from rules.games.aspects.harm.state import Harm
from rules.games.aspects.options import Rules

PURSE = Purse(Amount("treasure", "Treasure"), "{} Treasure")
HIGHEST_SCORE = 4
GRAND_MASTER = 4
DEMIGOD = 5
APOTHEOSIS = 6

_TRACKS = ("physical", "mental", "social", "spiritual")
_THRESHOLD_OVER_SCORE = 4


class Named(SheetPart):
    name: str = ""


class Competency(Named):
    area: str = ""
    level: int = 1
    tech_level: int | None = None


class Condition(Named):
    aspect: str = ""


class Possession(Named):
    quantity: int = 1
    notes: str = ""


class Standing(Named):
    """How the hero stands with the culture that is named."""

    value: int = 0


class Service(Named):
    """An unbroken stretch in the career that is named."""

    years: int = 0


class Hero(Sheet):
    counters = frozenset(
        {"treasure", "supply", "experience", *(f"damage.{aspect}" for aspect in _TRACKS)}
    )

    people: str = ""
    home: str = ""
    age: int | None = None
    tech_level: int | None = None
    aspects: dict[str, int] = {}
    characteristics: dict[str, int] = {}
    skills: dict[str, int] = {}
    competencies: dict[str, Competency] = {}
    damage: dict[str, int] = Field(default_factory=lambda: dict.fromkeys(_TRACKS, 0))
    conditions: dict[str, Condition] = {}
    gear: dict[str, Possession] = {}
    treasure: int = 0
    supply: int = 0
    experience: int = 0
    standing: dict[str, Standing] = {}
    traits: dict[str, Named] = {}
    goals: dict[str, Named] = {}
    careers: dict[str, Service] = {}
    harm: Harm = Field(default_factory=Harm)
    pursuits: Pursuits = Field(default_factory=Pursuits)

    def aspect(self, slug: str) -> int:
        return self.aspects.get(slug, 0)

    def characteristic(self, slug: str) -> int:
        return self.characteristics.get(slug, 0)

    def threshold(self, aspect: str) -> int:
        return max(0, self.aspect(aspect) + _THRESHOLD_OVER_SCORE)

    def native_tech_level(self, rules: Rules) -> int:
        return rules.options.tech_level if self.tech_level is None else self.tech_level

    def competencies_in(self, area: str) -> dict[str, Competency]:
        return {key: each for key, each in self.competencies.items() if each.area == area}
