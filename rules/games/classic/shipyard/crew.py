"""Who a vessel needs aboard."""

from collections import Counter
from dataclasses import dataclass
from math import ceil

from rules.games.classic.rules import Rules
from rules.games.classic.shipyard.design import Design
from rules.games.classic.shipyard.engineering import Engineering
from rules.games.classic.shipyard.kinds import Hangar, Position
from rules.games.classic.shipyard.units import counted

LARGEST_FOR_ONE_PILOT = 50
LARGEST_WITHOUT_CLERKS = 1000
TONS_PER_ENGINEER = 35
PEOPLE_PER_MEDIC = 120
STATEROOMS_PER_STEWARD = 4


@dataclass(frozen=True)
class Post:
    position: Position
    count: int

    def __str__(self) -> str:
        return counted(self.count, self.position.one, self.position.several)


def crew_of(rules: Rules, engineering: Engineering) -> tuple[Post, ...]:
    design, hull = engineering.design, engineering.hull
    crew = Counter[str]()
    for row in design.hands:
        crew[row.position] += row.count
    if hull.small_craft:
        crew["pilot"] += 1 if hull.tons <= LARGEST_FOR_ONE_PILOT else 2
    else:
        crew.update(_minimum(design))
        if design.full_crew:
            _fill_out(rules, engineering, crew)
    listed = dict.fromkeys([*(position.slug for position in rules.all(Position)), *crew])
    return tuple(Post(rules.get(Position, slug), crew[slug]) for slug in listed if crew[slug])


def crew_staterooms(design: Design, crew: int, marines: int) -> int:
    """Crew sleep two to a stateroom, and marines in the barracks first."""
    return ceil((crew - min(marines, design.barracks)) / 2)


def _minimum(design: Design) -> dict[str, int]:
    return {
        "pilot": 1,
        "navigator": int(design.jump_drive is not None),
        "engineer": 1,
        "turret-gunner": sum(row.count for row in design.turrets if row.weapons),
        "bay-gunner": sum(row.count for row in design.bays),
        "screen-operator": sum(row.count for row in design.screens),
    }


def _fill_out(rules: Rules, engineering: Engineering, crew: Counter[str]) -> None:
    """Add what a full complement has beyond the minimum."""
    design = engineering.design
    least = _minimum(design)
    craft = sum(row.count for row in design.hangars if rules.get(Hangar, row.hangar).crewed)
    crew.update(
        {
            "command": 5 if engineering.hull.tons > LARGEST_WITHOUT_CLERKS else 2,
            "pilot": 2,
            "navigator": 1 - least["navigator"],
            "engineer": max(ceil(engineering.tons / TONS_PER_ENGINEER) - 1, 0),
            "sensors-operator": 1,
            "bay-gunner": least["bay-gunner"],
            "screen-operator": 3 * least["screen-operator"],
            "flight-crew": craft + craft // 3,
        }
    )
    spare = max(design.staterooms - crew_staterooms(design, crew.total(), crew["marine"]), 0)
    crew["steward"] += ceil(spare / STATEROOMS_PER_STEWARD)
    crew["medic"] += ceil((crew.total() + spare) / PEOPLE_PER_MEDIC)
