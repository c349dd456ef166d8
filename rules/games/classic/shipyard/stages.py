"""The designer's questions, in the order of the book's checklist."""

from collections.abc import Callable
from typing import TypeVar

from rules.engine.entries import Entry
from rules.engine.fields import Choice, Field, Flag, Number, Option, Text
from rules.engine.shipyard import Plan, Rack, Stage
from rules.games.classic.rules import Rules
from rules.games.classic.shipyard import kinds

E = TypeVar("E", bound=Entry)

PURPOSE = "Purpose"
HULL = "Hull and armour"
DRIVES = "Drives and fuel"
CONTROLS = "Controls and computer"
CREW = "Crew and quarters"
FITTINGS = "Fittings and hangars"
ARMS = "Weapons and screens"


class Questions:
    def __init__(self, rules: Rules, plan: Plan) -> None:
        self.rules = rules
        rows = [row for value in plan.values() if isinstance(value, list) for row in value]
        answers = [value for part in (plan, *rows) for value in part.values()]
        self.chosen = sorted({value for value in answers if isinstance(value, str)})
        hull = rules.find(kinds.Hull, str(plan.get("hull")))
        self.small = hull is not None and hull.small_craft

    def stages(self) -> list[Stage]:
        return [
            self._purpose(),
            self._hull(),
            self._drives(),
            self._controls(),
            self._crew(),
            self._fittings(),
            self._arms(),
        ]

    def _choice(
        self,
        name: str,
        label: str,
        kind: type[E],
        *,
        none: str = "",
        where: Callable[[E], bool] = lambda _: True,
        words: Callable[[E], str] = lambda entry: entry.name,
    ) -> Choice:
        """An entry that has since been hidden stays on offer to a plan that uses it."""
        used = filter(None, (self.rules.find(kind, slug) for slug in self.chosen))
        entries = {entry.slug: entry for entry in (*self.rules.all(kind), *used) if where(entry)}
        options = [Option("", none)] if none else []
        options += [Option(slug, words(entry)) for slug, entry in entries.items()]
        return Choice.among(name, label, options)

    def _drive(self, name: str, label: str) -> Choice:
        return self._choice(
            name,
            label,
            kinds.Drive,
            none="None",
            where=lambda drive: drive.small_craft == self.small,
            words=lambda drive: drive.code,
        )

    def _purpose(self) -> Stage:
        discount = "10% off, if your referee agrees. Any other design pays an architect 1%."
        fields = [
            Text("purpose", "What it is for", 500, long=True, help="Up to 500 characters."),
            Number("tech_level", "Tech level", 5, 20, default=9),
            Flag("standard", "A standard design", help=discount),
        ]
        return Stage(PURPOSE, fields)

    def _hull(self) -> Stage:
        fields = [
            self._choice("hull", "Hull", kinds.Hull, where=lambda h: h.small_craft == self.small),
            self._choice("configuration", "Configuration", kinds.Configuration),
            self._choice("armour", "Armour", kinds.Armour, none="None", words=_with_tech_level),
            Number("layers", "Layers of armour", 1, 10, default=1),
        ]
        option = self._choice("option", "Option", kinds.HullOption, words=_with_tech_level)
        return Stage(HULL, fields, [Rack("coatings", "Hull options", "hull option", [option])])

    def _drives(self) -> Stage:
        fields: list[Field] = [
            self._drive("power_plant", "Power plant"),
            self._choice("power_source", "Kind of plant", kinds.PowerSource),
            self._drive("manoeuvre_drive", "Manoeuvre drive"),
            Number("weeks", "Weeks of power", 0, 520, default=4),
        ]
        starship = [
            self._drive("jump_drive", "Jump drive"),
            self._choice("star_drive", "Kind of star drive", kinds.StarDrive),
        ]
        parsecs = Number("parsecs", "Parsecs of fuel", 0, 10)
        return Stage(DRIVES, fields if self.small else [*starship, *fields, parsecs])

    def _controls(self) -> Stage:
        cockpit = self._choice("cockpit", "Cockpit or cabin", kinds.Cockpit, none="None")
        fields = [
            *([cockpit] if self.small else []),
            self._choice("sensors", "Sensors", kinds.Sensors, words=_with_tech_level),
            self._choice("computer", "Computer", kinds.Computer, words=_with_tech_level),
            Flag("bis", "Specialised for jumps (bis)"),
            Flag("fib", "Hardened against EMP (fib)"),
        ]
        program = [
            self._choice("program", "Program", kinds.Software),
            Number("level", "Level", 1, 6, default=1),
        ]
        return Stage(CONTROLS, fields, [Rack("software", "Software", "program", program)])

    def _crew(self) -> Stage:
        rooms = [
            Number("staterooms", "Staterooms", 0, 1250),
            Number("low_berths", "Low berths", 0, 9999),
            Number("emergency_berths", "Emergency berths", 0, 5000),
            Number("barracks", "Barracks bunks", 0, 2500),
        ]
        full = Flag("full_crew", "A full complement", help="As navies and large lines carry.")
        seats = Number("cabin_seats", "More seats", 0, 60)
        hands = [self._choice("position", "Position", kinds.Position), _count(999)]
        return Stage(
            CREW,
            [seats, *rooms] if self.small else [*rooms, full],
            [Rack("hands", "Crew beyond those required", "position", hands)],
        )

    def _fittings(self) -> Stage:
        fitting = self._choice(
            "component", "Fitting", kinds.Component, where=lambda part: not part.quarters
        )
        hangar = [
            self._choice("hangar", "Hangar or drones", kinds.Hangar),
            _count(999),
            Flag("stocked", "Buy the small craft too"),
        ]
        fields = [
            Number("custom_hangar", "Custom hangar", 0, 3800, help="Tons of craft that it holds."),
            self._choice("module", "Module", kinds.Module, none="None"),
        ]
        racks = [
            Rack("components", "Fittings", "fitting", [fitting, _count(999)]),
            Rack("hangars", "Hangars, pods and drones", "hangar", hangar),
        ]
        return Stage(FITTINGS, fields, racks)

    def _arms(self) -> Stage:
        turret = [
            self._choice("mount", "Turret", kinds.Mount, words=_with_tech_level),
            _count(50),
            self._choice("style", "Style", kinds.MountStyle, none="Ordinary"),
            *(
                self._weapon(slot, f"{slot.capitalize()} weapon", "turret", none="Empty")
                for slot in ("first", "second", "third")
            ),
        ]
        screen = self._choice("screen", "Screen", kinds.Screen, words=_with_tech_level)
        shot = self._choice("ammunition", "Ammunition", kinds.ShipAmmunition)
        racks = [
            Rack("turrets", "Turrets", "turret", turret),
            Rack("bays", "Bays", "bay", [self._weapon("weapon", "Bay", "bay"), _count(50)]),
            Rack("screens", "Screens", "screen", [screen, _count(50)]),
            Rack("ammunition", "Missiles and sand", "magazine", [shot, _count(60_000, 12)]),
        ]
        spare = Flag(
            "spare_fire_control",
            "Fire control at every hardpoint",
            default=True,
            help="A ton each, so that turrets can be added later.",
        )
        return Stage(ARMS, [spare], racks)

    def _weapon(self, name: str, label: str, mount: str, none: str = "") -> Choice:
        return self._choice(
            name,
            label,
            kinds.ShipWeapon,
            none=none,
            where=lambda weapon: weapon.mount == mount,
            words=_with_tech_level,
        )


def _count(most: int, default: int = 1) -> Number:
    return Number("count", "How many", 1, most, default=default)


def _with_tech_level(entry: kinds.Part | kinds.Armour | kinds.HullOption) -> str:
    return f"{entry.name}, TL {entry.tech_level}"
