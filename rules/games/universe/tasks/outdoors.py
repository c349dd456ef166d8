"""Ambush and Survival, which both depend on knowing the country."""

from collections.abc import Mapping, Sequence

from rules.engine.checks import Modifier, Subject
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Number, Option, signed
from rules.games.universe import trials
from rules.games.universe.habitat import HIGHEST_ENVIRON, LOWEST_ENVIRON, URBAN, URBAN_TERRAIN
from rules.games.universe.kinds import Environ
from rules.games.universe.options import Rules
from rules.games.universe.sheet import UniverseSheet
from rules.games.universe.tasks.formula import Effort, Formula

LEAST_COVER = 2


def _known(subject: Subject, place: str) -> int:
    return trials.number(subject, f"in:{place}")


class Ambush(Formula):
    def facts(self, rules: Rules, sheet: UniverseSheet) -> Mapping[str, int | str]:
        places = {**sheet.environs, URBAN: sheet.urban}
        levels = {f"in:{place}": level for place, level in places.items() if level}
        return {"battlefield": sheet.level("battlefield"), **levels}

    def fields(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        places = [(each.slug, each.name, each.terrain) for each in rules.all(Environ)]
        places.append((URBAN, "Urban", URBAN_TERRAIN))
        options = [
            Option(slug, f"{name}: terrain {terrain:g}, level {signed(_known(subject, slug))}")
            for slug, name, terrain in places
        ]
        covered = (slug for slug, _, terrain in places if terrain >= LEAST_COVER)
        best = max(covered, key=lambda slug: _known(subject, slug))
        return [
            Choice("environ", "Environ", options, default=best),
            Number("darkness", "Darkness", 0, 9, help="Added to the Terrain Value."),
        ]

    def terrain(self, effort: Effort) -> float:
        environ = effort.rules.find(Environ, effort.situation["environ"])
        terrain = (environ.terrain if environ else URBAN_TERRAIN) + effort.given("darkness")
        if terrain < LEAST_COVER:
            raise RuleError(f"There is too little cover: the Terrain Value must be {LEAST_COVER}.")
        return terrain

    def base(self, effort: Effort) -> int:
        self.terrain(effort)
        return effort.base

    def expertise(self, effort: Effort) -> list[Modifier]:
        if not effort.skilled:
            return []
        return [
            *super().expertise(effort),
            Modifier("Battlefield", effort.fact("battlefield")),
            Modifier("Environ", _known(effort.subject, effort.situation["environ"])),
        ]


class Stalking(Ambush):
    def base(self, effort: Effort) -> int:
        return int(effort.base * self.terrain(effort))


class Survival(Formula):
    def fields(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        label = "The party’s best level in this environ"
        return [Number("local", label, LOWEST_ENVIRON, HIGHEST_ENVIRON)]

    def expertise(self, effort: Effort) -> list[Modifier]:
        if not effort.skilled:
            return []
        level = max(effort.level + effort.given("local"), 0)
        *rating, _ = super().expertise(effort)
        return [*rating, Modifier(f"Survival and environ {level}²", level**2)]
