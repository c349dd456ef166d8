"""What journeys and voyages share: a distance worn down a day at a time."""

from dataclasses import dataclass

from rules.engine.fields import Number
from rules.engine.generators import Generated, Scribe
from rules.engine.time import DAY, counted

TOPIC = "Travel"
MOST_DAYS = 60


def distance_field(default: int) -> Number:
    return Number("distance", "Distance (km)", 1, 100_000, default=default)


def kilometres(distance: float) -> str:
    return f"{round(distance, 1):,} km".replace(".0 ", " ")


def strayed(effect: int, daily: float) -> float:
    """Half a day's travel for each point by which the throw to keep course failed."""
    return max(-effect, 0) * daily / 2


@dataclass
class Way:
    scribe: Scribe
    left: float
    days: int = 0

    def dawn(self) -> bool:
        """Begin another day, if there is one to travel."""
        if self.left <= 0 or self.days == MOST_DAYS:
            return False
        self.days += 1
        self.scribe.heading = f"Day {self.days}"
        return True

    def advance(self, distance: float, lost: float) -> None:
        self.left = max(round(self.left - distance + lost, 6), 0)
        astray = f"Off course, which costs {kilometres(lost)}. " if lost else ""
        to_go = f"{kilometres(self.left)} to go." if self.left else "They arrive."
        self.scribe.note("Progress", astray + to_go)

    def end(self, title: str, ending: str = "") -> Generated:
        self.scribe.heading = "In all"
        unfinished = f"{kilometres(self.left)} remain. Roll again from here to go on."
        detail = ending or (unfinished if self.left else "")
        self.scribe.note("Time", counted(self.days, "day"), detail=detail)
        return self.scribe.result(title, seconds=self.days * DAY)
