"""Classic's weeks and months between adventures."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal

from pydantic import Field as Datum

from rules.engine.checks import Result
from rules.engine.dice import Dice
from rules.engine.downtime import Almanac, Deed, Downtime, Lapse, Plan, Stay, Unit
from rules.engine.entries import Entry
from rules.engine.fields import Choice, Field, Option
from rules.engine.procedure import Tale
from rules.engine.sheet import Editor, Fact, Facts, Section
from rules.engine.time import DAY, HOUR, MINUTE
from rules.games.classic.combat.wounds import dead
from rules.games.classic.downtime.state import PROVIDED
from rules.games.classic.downtime.upkeep import let_time_pass, lifestyle_of
from rules.games.classic.gear.kinds import Lifestyle
from rules.games.classic.gear.stock import coppers
from rules.games.classic.options import ClassicOptions
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import PURSE, ClassicSheet
from rules.games.classic.skills.learning import courses, train_for

WEEK = 7 * DAY
_ALMANAC = Almanac(365)
_BRIEF = (Unit("round", "Round", 6), Unit("minute", "Minute", MINUTE), Unit("hour", "Hour", HOUR))
_DAY = Unit("day", "Day", DAY)
_LONG = (
    Unit("week", "Week", WEEK),
    Unit("month", "Month", 30 * DAY),
    Unit("season", "Season", 13 * WEEK),
    Unit("year", "Year", _ALMANAC.year),
)
_WEEKS = {unit.slug: int(unit.seconds // WEEK) for unit in _LONG}


class Activity(Entry):
    kind = "activity"
    plural = "Downtime activities"

    does: Literal["nothing", "rest", "train"] = Datum(default="nothing", title="Effect")


def _bar(rules: Rules, sheet: ClassicSheet, stay: Stay, activity: Activity) -> str:
    if activity.does != "nothing" and dead(rules, sheet):
        return "The dead are past that."
    return (
        "It takes a week at least."
        if activity.does == "train" and stay.period not in _WEEKS
        else ""
    )


def _monthly(style: Lifestyle) -> str:
    return f"{style.name}, {PURSE.show(coppers(style.monthly))} a month"


class Weeks(Downtime[ClassicOptions, ClassicSheet]):
    kinds = (Activity,)
    almanac = _ALMANAC
    idle = "carry-on"

    def units(self, rules: Rules) -> Sequence[Unit]:
        return (*_BRIEF, _DAY, *_LONG)

    def periods(self, rules: Rules) -> Sequence[Unit]:
        return (*_LONG, _DAY)

    def activities(self, rules: Rules, sheet: ClassicSheet, stay: Stay) -> Sequence[Option]:
        return [
            Option(each.slug, each.name, each.description, barred=_bar(rules, sheet, stay, each))
            for each in rules.all(Activity)
        ]

    def name_of(self, rules: Rules, activity: str) -> str:
        return rules.name(Activity, activity)

    def questions(
        self, rules: Rules, sheet: ClassicSheet, stay: Stay, activity: str
    ) -> Sequence[Field]:
        if rules.get(Activity, activity).does != "train":
            return ()
        offered = [
            replace(course, label=f"{course.label}: {course.hint}")
            for course in courses(rules, sheet)
            if not course.barred
        ]
        first = min(offered, key=lambda course: course.value not in sheet.training, default=None)
        return [Choice("skill", "Skill", offered, default=first.value if first else "")]

    def pursue(
        self,
        rules: Rules,
        sheet: ClassicSheet,
        stay: Stay,
        plan: Plan,
        results: Sequence[Result],
        dice: Dice,
    ) -> Deed[ClassicSheet]:
        tale = Tale(rules, sheet)
        if rules.get(Activity, plan.activity).does == "train":
            train_for(tale, plan.answers["skill"], _WEEKS[stay.period])
        return Deed([told.text for told in tale.story])

    def elapse(
        self, rules: Rules, sheet: ClassicSheet, lapse: Lapse, activity: str, dice: Dice
    ) -> list[str]:
        entry = rules.find(Activity, activity)
        return let_time_pass(
            rules, sheet, lapse, dice, resting=bool(entry and entry.does == "rest")
        )

    def sections(self, rules: Rules, sheet: ClassicSheet) -> Sequence[Section]:
        if sheet.beast or not rules.options.living_costs:
            return ()
        style = lifestyle_of(rules, sheet)
        facts = Facts([Fact("Lifestyle", _monthly(style) if style else "Provided")])
        return [Section("upkeep", "Upkeep", [facts], in_play=False)]

    def editors(self, rules: Rules, sheet: ClassicSheet) -> Mapping[str, Editor]:
        options = [
            Option("", "Whatever suits my Social Standing"),
            *(Option(style.slug, _monthly(style)) for style in rules.all(Lifestyle)),
            Option(PROVIDED, "Provided by a ship or a patron, at no cost"),
        ]
        return {"upkeep": Editor([Choice("upkeep.lifestyle", "Lifestyle", options)])}
