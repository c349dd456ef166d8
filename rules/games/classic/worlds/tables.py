"""The chapter's entries, arranged to be read some hundreds of times for one sector."""

from dataclasses import dataclass

from rules.engine.rulebook import per_rulebook
from rules.games.classic.rules import Rules
from rules.games.classic.worlds.kinds import (
    Figures,
    ProfileDigit,
    Starport,
    TradeCode,
    WorldTable,
)

Needs = list[tuple[str, frozenset[int]]]
CASES = ("hydrographics-dms", "population-dms", "minimum-tech-levels", "amber-candidates")


def _meets(figures: Figures, needs: Needs) -> bool:
    for name, allowed in needs:  # noqa: SIM110 (a generator here doubles a sector's cost)
        if figures.get(name) not in allowed:
            return False
    return True


@dataclass(frozen=True)
class Tables:
    ports: dict[str, Starport]
    digits: dict[tuple[str, int | None], ProfileDigit]
    codes: dict[str, TradeCode]
    code_needs: dict[str, Needs]
    cases: dict[str, list[tuple[Needs, int]]]

    def values(self, table: str, figures: Figures) -> list[int]:
        """The value of each row that applies."""
        return [value for needs, value in self.cases[table] if _meets(figures, needs)]

    def trade_codes(self, figures: Figures) -> tuple[str, ...]:
        return tuple(code for code, needs in self.code_needs.items() if _meets(figures, needs))


@per_rulebook
def tables_of(rules: Rules) -> Tables:
    codes = {entry.code: entry for entry in rules.all(TradeCode)}
    ports = sorted(rules.all(Starport), key=lambda port: -port.least)
    return Tables(
        {port.code: port for port in ports},
        {(entry.figure, entry.digit): entry for entry in rules.all(ProfileDigit)},
        codes,
        {code: entry.conditions.needs for code, entry in codes.items()},
        {
            slug: [(row.needs, row.value) for row in rules.get(WorldTable, slug).rows]
            for slug in CASES
        },
    )
