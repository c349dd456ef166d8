"""Mending a vehicle, whose damage stays on the sheet of whoever last drove it."""

from collections.abc import Iterator

from rules.engine.entries import as_words
from rules.engine.errors import RuleError
from rules.engine.fields import Flag, Option
from rules.engine.prompts import Build, Choose, Roll, Steps, Throw
from rules.engine.sheet import Action, Line
from rules.engine.time import counted
from rules.games.classic.combat.machines import LIMITS, Machine, machine_of
from rules.games.classic.combat.rolls import skill_throw
from rules.games.classic.gear.kinds import Conveyance, Vehicle
from rules.games.classic.gear.kit import require_cash
from rules.games.classic.rules import ClassicTale, Rules
from rules.games.classic.sheet import CREDIT, PURSE, ClassicSheet

FRAME = ("structure", "breach", "knocked-out")
PERCENT_A_POINT = 20
PERCENT_A_SYSTEM = 10


def lines(rules: Rules, sheet: ClassicSheet) -> Iterator[Line]:
    for slug, wear in sheet.condition.vehicles.items():
        if entry := rules.find(Vehicle, slug) or rules.find(Conveyance, slug):
            machine = Machine(entry, wear)
            yield Line(
                entry.name,
                machine.state,
                f"Hits: {machine.damage}",
                entry=(entry.kind, slug),
                actions=[Action("Repair", "repair-vehicle", slug)],
            )


def repair(tale: ClassicTale) -> Steps[None]:
    vehicles = tale.sheet.condition.vehicles
    if tale.argument not in vehicles:
        raise RuleError("That vehicle needs no repair.")
    machine = machine_of(tale.rules, tale.argument, vehicles[tale.argument])
    hits = machine.wear.hits
    parts = [] if machine.wrecked else sorted(hits)
    options = [Option(part, as_words(part), counted(hits[part], "hit")) for part in parts]
    options.append(Option("forget", "Strike it off the sheet", "It is lost, sold or another's."))
    part = yield from Choose("part", f"Repair the {machine.entry.name}", options)
    if part == "forget":
        hits.clear()
        tale.tell(f"The {machine.entry.name} is struck off.")
    elif part in FRAME or hits[part] >= (LIMITS | {"weapon": 2}).get(part, hits[part] + 1):
        yield from _rebuild(tale, machine, part)
    else:
        yield from _patch(tale, machine, part)
    machine.wear.hits = {part: count for part, count in hits.items() if count}
    if not machine.wear.hits:
        del vehicles[tale.argument]


def _patch(tale: ClassicTale, machine: Machine, part: str) -> Steps[None]:
    skill = "mechanics" if isinstance(machine.entry, Vehicle) else "craft"
    check = skill_throw(tale.rules, tale.sheet, skill, "education")
    result = yield from Throw("repair", "Repair", check, text="It uses one hit's worth of spares.")
    hours = counted((yield from Roll("hours", "Hours", "1d6")), "hour")
    machine.wear.hits[part] -= result.outcome.success
    done = "one hit is mended" if result.outcome.success else "nothing is mended"
    tale.tell(f"{as_words(part)}: {done} in {hours}.")


def _rebuild(tale: ClassicTale, machine: Machine, part: str) -> Steps[None]:
    price = round((machine.entry.price or 0) * CREDIT)
    if part in FRAME:
        cost, mended = price * PERCENT_A_POINT // 100, 1
    else:
        tenths = yield from Roll("cost", "Tenths of the system's price", "2d6")
        cost, mended = price * PERCENT_A_SYSTEM * tenths // 1000, machine.hits(part)
    fields = [Flag("pay", "Pay from this character's cash", default=cost <= tale.sheet.cash)]
    text = f"It takes a workshop, and costs {PURSE.show(cost)}."
    if (yield from Build("bill", "The workshop", fields, text=text))["pay"]:
        require_cash(tale.sheet, cost, "The work")
        tale.sheet.cash -= cost
    hours = yield from Roll("hours", "Hours", "1d6*10")
    machine.wear.hits[part] -= mended
    tale.tell(f"{as_words(part)}: {counted(mended, 'hit')} mended in {hours} hours.")
    tale.tell(f"The bill is {PURSE.show(cost)}.")
