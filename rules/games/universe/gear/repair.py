"""Mending what has been damaged."""

from dataclasses import dataclass, replace

from rules.engine.checks import Modifier, Subject
from rules.engine.errors import RuleError
from rules.engine.fields import Number, Option, Values
from rules.engine.prompts import Build, Choose, Steps, Throw
from rules.engine.sheet import add_row
from rules.engine.time import HOUR
from rules.games.universe import experience, trials
from rules.games.universe.gear import kit, robots
from rules.games.universe.gear.catalogue import article
from rules.games.universe.gear.kinds import (
    HIGHEST_CIV,
    Attire,
    Chassis,
    DamageGrade,
    Equipment,
    Goods,
    Vehicle,
)
from rules.games.universe.gear.state import Damage, Hardware, Item, Robot, worse
from rules.games.universe.kinds import Skill
from rules.games.universe.options import Rules
from rules.games.universe.rolling import Percentile, about, shortened
from rules.games.universe.sheet import PURSE, UniverseSheet, UniverseTale
from rules.games.universe.trials import Trial

MILS_AN_HOUR = 100
HAND_HELD = 15
HARDER = 2
AMATEUR_GRADES = ("superficial", "light")
DIGITS = (0, 1, 2)


@dataclass(frozen=True)
class Job:
    goods: Goods
    grade: DamageGrade
    damage: Damage

    @property
    def seconds(self) -> float:
        return self.goods.repair_hours * self.grade.time * HOUR

    @property
    def fee(self) -> int:
        return round(self.seconds / HOUR * MILS_AN_HOUR)

    def harder(self, *, plating: bool) -> int:
        """The levels that this kind of work takes from the technician. Without `plating`, only
        the punctures in body armor are mended."""
        goods = self.goods
        return HARDER * (
            isinstance(goods, Chassis)
            or (isinstance(goods, Vehicle) and (goods.military or goods.medium == "air"))
            or (isinstance(goods, Attire) and goods.suit and goods.strength > 0 and plating)
            or (goods.tech == "electro-tech" and goods.civ == HIGHEST_CIV)
        )

    def within(self, tool: Equipment) -> bool:
        """A kit that serves no skill is a basic one."""
        if tool.mends is None or worse(tool.mends, self.damage) != tool.mends:
            return False
        if isinstance(self.goods, Chassis) and self.damage != "superficial" and not tool.plates:
            return False
        if tool.serves:
            return self.goods.tech in tool.serves
        if isinstance(self.goods, Vehicle) or self.goods.tech == "energy-tech":
            return False
        return self.damage == "superficial" or self.goods.weight < HAND_HELD


def thing_at(rules: Rules, sheet: UniverseSheet, address: str) -> tuple[Hardware, Goods | None]:
    """An address is `item:ROW` or `robot:ROW`."""
    kind, _, row = address.partition(":")
    thing: Item | Robot | None = (sheet.kit.robots if kind == "robot" else sheet.kit.items).get(row)
    if thing is None:
        raise RuleError("That is no longer on the sheet.")
    if isinstance(thing, Robot):
        return thing, rules.find(Chassis, thing.chassis)
    return thing, article(rules, thing.name)


def single_out(sheet: UniverseSheet, thing: Hardware) -> None:
    """Leave one of a stack in its row, so that what befalls it spares the rest."""
    if isinstance(thing, Item) and thing.quantity > 1:
        add_row(sheet.kit.items, thing.model_copy(update={"quantity": thing.quantity - 1}))
        thing.quantity = 1


def check(
    rules: Rules,
    subject: Subject,
    grade: DamageGrade,
    situation: Values,
    harder: int = 0,
    seconds: float | None = None,
) -> Percentile:
    level, wits = trials.working_level(subject, situation, harder), trials.number(subject, "rating")
    if not level and grade.slug not in AMATEUR_GRADES:
        raise RuleError("The unskilled can repair only superficial and light damage.")
    squared = wits**2 - wits if level and rules.options.repair_squares_intelligence else 0
    extra = (Modifier(grade.name, grade.chance), Modifier("Intelligence, squared", squared))

    def timing(usual: float, margin: int) -> float:
        return shortened(usual, margin) if margin >= 0 else usual / max(level**2, wits, 1)

    chance = trials.chance_of(rules, subject, situation, *extra, harder=harder)
    return Percentile(chance, seconds, timing=timing)


def trial(rules: Rules, skill: str) -> Trial:
    title = f"Repair with {rules.name(Skill, skill)}" if skill else "Repair"
    return Trial(f"repair:{skill}", title, skill, characteristic="intelligence")


def _menders(rules: Rules, sheet: UniverseSheet, job: Job) -> dict[str, tuple[str, int]]:
    """The owner's robots that have the trade, each with its level."""
    return {
        f"robot:{row}": (robot.name, system.own_level)
        for row, robot in sheet.kit.robots.items()
        if robot in robots.working(sheet)
        for system in robots.abilities(rules, robot)
        if system.own_level and job.goods.tech in system.serves
    }


def repair(tale: UniverseTale) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    thing, goods = thing_at(rules, sheet, tale.argument)
    if thing.damage == "total" or not (thing.damage or thing.wear):
        raise RuleError(f"{thing.name} is {'past repair' if thing.damage else 'sound'}.")
    if goods is None:
        raise RuleError(f"{thing.name} is in no catalogue. Mend it by editing the gear.")
    damage = thing.damage or "superficial"
    job, skill = Job(goods, rules.get(DamageGrade, damage), damage), goods.tech or ""
    usable = (t for t in kit.tools(rules, sheet) if job.within(t) and (thing.damage or t.plates))
    tool = max(usable, key=lambda each: (each.plates, each.levels), default=None)
    barred = "" if tool else "No kit on the sheet is fit for it."
    if not sheet.level(skill) and damage not in AMATEUR_GRADES:
        barred = "The unskilled can repair only superficial and light damage."
    is_field = isinstance(goods, Attire) and goods.field
    level = min(sheet.level(skill), sheet.level("physics")) if is_field else None
    if level == 0:
        barred = "A force field takes both Energy Tech and Physics."
    menders, poor = _menders(rules, sheet, job), job.fee > sheet.money
    ways = [
        Option(
            "self", sheet.name or "The owner", f"With: {tool.name}." if tool else "", barred=barred
        ),
        *(Option(key, name, f"At level {level}.") for key, (name, level) in menders.items()),
        Option("other", "Someone else", f"They roll {trial(rules, skill).title} first."),
        Option(
            "service",
            "A repair service",
            f"{PURSE.show(job.fee)} and {about(job.seconds)}. It cannot fail.",
            barred="The purse cannot bear it." * poor,
        ),
    ]
    way = yield from Choose("who", f"Who repairs {thing.name}?", ways, text=job.grade.description)
    margin, seconds, plating = 0, job.seconds, way != "self" or bool(tool and tool.plates)
    if way == "service":
        kit.pay(sheet, job.fee, "The repair")
    elif way == "other":
        field = Number("margin", "Their margin", -700, 700, help="Negative for a failure.")
        margin = (yield from Build("margin", "How did it go?", [field]))["margin"]
        seconds = shortened(seconds, margin) if margin >= 0 else 0
    else:
        subject = trials.subject_of(rules, sheet, replace(trial(rules, skill), level=level))
        situation = {"equipment": tool.levels if tool else 0}
        if way in menders:
            subject = Subject("repair", "Repair", facts={"skill": skill, "level": menders[way][1]})
            situation = {}
        harder = job.harder(plating=plating)
        attempt = check(rules, subject, job.grade, situation, harder, job.seconds)
        result = yield from Throw("repair", "Repair", attempt)
        margin, seconds = result.margin, result.seconds or 0
        if way == "self":
            for sentence in experience.earn(rules, sheet, skill, result.total, DIGITS):
                tale.tell(sentence)
    spent = f" after {about(seconds)}" if seconds else ""
    if margin < 0:
        tale.tell(f"The repair of {thing.name} is given up{spent}.")
        return
    single_out(sheet, thing)
    thing.damage = ""
    if plating:
        thing.wear = 0
    left = " Its armor needs an armor kit." * bool(thing.wear)
    tale.tell(f"{thing.name} is repaired{spent}.{left}")
