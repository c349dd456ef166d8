"""One craft in a fight, as its damage leaves it."""

from dataclasses import dataclass

from rules.engine.checks import Modifier
from rules.engine.errors import RuleError
from rules.games.omnirole.craft import figures
from rules.games.omnirole.craft.engagement import entry_of
from rules.games.omnirole.craft.figures import Part
from rules.games.omnirole.craft.kinds import Aircraft, Design, Ship, Spacecraft, Vehicle, Vessel
from rules.games.omnirole.craft.people import Battle, Deed, Fighter, Hand, at_post, counted
from rules.games.omnirole.craft.state import CraftState, Harm
from rules.games.omnirole.prices import half_up

TOP_LEVEL = 4
KMH_PER_KNOT = 1.852

_PILOTING = {"ground": "vehicle", "air": "vehicle", "sea": "steer-ship", "space": "space-pilot"}
_DRIVES = ("engine", "rowers", "rigging")
_STEERING = {"controls": -10, "wings": -10, "tail": -5}
_STAGES = ((0, 1.0), (-10, 0.75), (-20, 0.5), (-30, 0.25), (-50, 0.1))


def stage(lost: int, most: int) -> tuple[int, float]:
    """The DM and the share of power in space, which fall as a character's do with LF."""
    left = most - lost
    return _STAGES[(4 * left < 3 * most) + (2 * left < most) + (left <= 0) + (left < 0)]


def distance_in_words(medium: str, distance: float) -> str:
    scale, unit = {"sea": (100, "metres"), "space": (1000, "km")}.get(medium, (1, "metres"))
    return f"{round(distance * scale):,} {unit}"


@dataclass(frozen=True)
class Craft:
    battle: Battle
    fighter: Fighter
    design: Design

    @property
    def name(self) -> str:
        return self.fighter.name

    @property
    def state(self) -> CraftState:
        state: CraftState = self.fighter.state
        return state

    @property
    def medium(self) -> str:
        return self.design.medium

    @property
    def hull(self) -> int:
        return figures.points_of(self.design, self.design.volume)

    @property
    def parts(self) -> dict[str, Part]:
        return figures.parts_of(self.design)

    def foes(self) -> list["Craft"]:
        near = (
            craft_of(self.battle, each) for each in self.battle.others(self.fighter) if each.craft
        )
        return [c for c in near if c and c.fighter.side != self.fighter.side and not c.state.fate]

    def hand(self, station: str, actor: Fighter | None = None) -> Hand:
        design, vessel = self.design, isinstance(self.design, Vessel)
        skill, usual = {
            "pilot": (_PILOTING[self.medium], "pilot"),
            "gunner": ("artillery-weapons", "gunner"),
            "engineer": ("engineer", "engineer"),
            "commander": ("space-tactics" if self.medium == "space" else "tactics", "tactics"),
        }[station]
        who = actor or at_post(self.battle, self.fighter, station) or self.fighter
        known = vessel or station in ("pilot", "gunner")
        return Hand(self.battle, who, skill, getattr(design, usual) if known else 0)

    # Systems

    def harm(self, part: Part) -> Harm:
        """For reading. To change it, use `mark`."""
        return self.state.systems.get(part.key) or Harm()

    def mark(self, part: Part) -> Harm:
        return self.state.systems.setdefault(part.key, Harm())

    def fifths(self, part: Part) -> int:
        return min(5 * self.harm(part).lost // part.points, 10) if part.points else 0

    def down(self, part: Part) -> bool:
        harm = self.harm(part)
        return harm.disabled or harm.back > self.battle.round

    def having(self, role: str) -> list[Part]:
        return [part for part in self.parts.values() if part.role == role]

    def all_down(self, role: str) -> bool:
        return bool(self.having(role)) and all(map(self.down, self.having(role)))

    def power(self, role: str) -> float:
        """From 0 to 1. A craft that needs no such system has all of it."""
        parts = self.having(role)
        left = sum(part.volume * self._power_of(part) for part in parts if not self.down(part))
        return left / sum(part.volume for part in parts) if parts else 1

    def _power_of(self, part: Part) -> float:
        if part.role == "rowers":
            return max(1 - self.harm(part).lost / part.points, 0)
        return 1 - self.fifths(part) / 10

    def barrels(self, part: Part) -> int:
        """Those of a weapon that no disaster has put out of action."""
        harm = self.harm(part)
        hot = sum(back > self.battle.round for back in harm.barrels_hot)
        whole = part.mount.barrels if part.mount else 0
        return max(whole - harm.barrels_lost - harm.barrels_jammed - hot, 0)

    def part_dm(self, part: Part) -> int:
        if self.medium == "space":
            return stage(self.harm(part).lost, part.points)[0]
        return -10 * self.fifths(part)

    @property
    def simplified(self) -> tuple[int, float]:
        """The DM and the share of power under the damage system that has no systems."""
        return stage(self.state.hull_lost * self.battle.settings.get("simple", False), self.hull)

    def bridge(self, value: int, *, firing: bool = False) -> Modifier:
        """The best bridge counts, or for `firing` the best of them and the fire control.

        At sea it takes a share of the value.
        """
        parts = self._directors() if firing else self.having("bridge")
        dm = max(map(self.part_dm, parts), default=0)
        points = half_up(value * dm / 100) if self.medium == "sea" else dm
        return Modifier("Fire control" if firing else "Bridge", points)

    def _directors(self) -> list[Part]:
        return [*self.having("bridge"), *self.having("fire-control")]

    @property
    def blind(self) -> bool:
        """Whether its bridges are out, with no fire control to lay the guns instead."""
        return self.all_down("bridge") and all(map(self.down, self._directors()))

    def handling(self, value: int) -> list[Modifier]:
        """What damage takes from piloting and from defence."""
        steering = [part for part in self.parts.values() if part.role in _STEERING]
        return counted(
            *(Modifier(part.name, _STEERING[part.role] * self.fifths(part)) for part in steering),
            self.bridge(value),
            Modifier("Hull damage", self.simplified[0]),
        )

    # Moving

    @property
    def thrust(self) -> float:
        """A ship with two ways of moving, such as oars and a sail, uses the better."""
        if self.all_down("generator"):
            return 0
        drive = max((self.power(role) for role in _DRIVES if self.having(role)), default=1)
        return min(drive, self.power("undercarriage"))

    @property
    def stance(self) -> int:
        """A craft cannot evade without a drive."""
        return self.state.stance if self.thrust else max(self.state.stance, 0)

    @property
    def top_kmh(self) -> float:
        design = self.design
        top = design.speed if isinstance(design, Vehicle | Aircraft | Ship) else 0
        return top * (KMH_PER_KNOT if self.medium == "sea" else 1) * self.thrust

    @property
    def kmh(self) -> float:
        """How fast it is going, unless it is a spacecraft."""
        return self.top_kmh * self.state.level / TOP_LEVEL

    @property
    def capacity(self) -> float:
        crippled = self.battle.settings.get("simple") and self.state.hull_lost > self.hull
        power = 0 if crippled else self.thrust * self.simplified[1]
        return figures.manoeuvre_capacity(self.design, power)

    def points_against(self, other: "Craft") -> float:
        """A fifth of its capacity needs no check. The outnumbered spread theirs evenly."""
        points = self.state.points or self.capacity / 5
        ours, theirs = (sum(bool(c.capacity) for c in each.foes()) for each in (other, self))
        return max(points * min(max(ours, 1) / max(theirs, 1), 1), 1)

    def ratio(self, other: "Craft") -> float:
        if not (self.capacity and other.capacity):
            return 1
        return self.points_against(other) / other.points_against(self)

    # Being hit

    @property
    def absorption(self) -> int:
        """0 without a field, or while it is down."""
        state = self.state
        if not isinstance(self.design, Spacecraft) or self.all_down("generator"):
            return 0
        if state.field_broken or state.field_back > self.battle.round:
            return 0
        return half_up(self.design.absorption * self.power("protection-field") * self.simplified[1])

    def protection(self, part: Part) -> int:
        base = self.design.protection if part.protection is None else part.protection
        holed = min(5 * self.state.hull_lost // self.hull, 10) * self.battle.settings["holed"]
        return 0 if part.role == "rigging" else half_up(base * (10 - holed) / 10)

    @property
    def defence(self) -> int:
        value = figures.defence_value(self.design, self.thrust)
        share = 0 if self.state.astray else {"ground": 0.1, "air": 0.5}.get(self.medium, 0)
        skill = half_up(self.hand("pilot").value * share) if share else 0
        return value + skill + self.design.defence_dm + sum(m.value for m in self.handling(value))


def craft_of(battle: Battle, fighter: Fighter) -> Craft | None:
    """The craft that a fighter is, or is aboard."""
    whole = battle.fighters.get(fighter.aboard, fighter)
    design = entry_of(battle.rules, whole.state.entry)
    return Craft(battle, whole, design) if isinstance(design, Design) else None


def target_of(deed: Deed) -> Craft:
    if (target := craft_of(deed.battle, deed.target)) is None:
        raise RuleError("Choose a craft.")
    return target


def all_craft(battle: Battle) -> list[Craft]:
    found = (craft_of(battle, each) for each in battle.fighters.values() if each.craft)
    return [each for each in found if each and not each.state.fate]
