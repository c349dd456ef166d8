"""The Aspects edition's seasons, months, weeks and watches."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules.engine.checks import Result
from rules.engine.dice import Dice
from rules.engine.downtime import Almanac, Deed, Downtime, Lapse, Moment, Plan, Stay, Trial, Unit
from rules.engine.entries import slugify
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Flag, Option, Text
from rules.engine.sheet import Editor, Section
from rules.games.aspects.checks import CHECKS
from rules.games.aspects.downtime import section
from rules.games.aspects.downtime.doing import Doing
from rules.games.aspects.downtime.effects import VERBS, carry_out
from rules.games.aspects.downtime.kinds import Activity, Amenity, Rollable, StoryAction
from rules.games.aspects.downtime.wellbeing import grow_older
from rules.games.aspects.harm.wounds import is_lost
from rules.games.aspects.hero import Hero
from rules.games.aspects.kinds import TimeFrame
from rules.games.aspects.options import AspectsOptions, Rules

WHEREABOUTS = {"home": "At home", "sojourning": "Sojourning abroad", "travelling": "Travelling"}


def subjects_for(rules: Rules, hero: Hero, entry: Rollable) -> list[Option]:
    """What the entry lists, with the hero's competencies there, the likeliest first."""
    listed = entry.subjects + [
        f"competency:{key}" for area in entry.areas for key in hero.competencies_in(area)
    ]
    offered = CHECKS.subjects(rules, hero)
    if not listed:
        return list(offered)

    def bonus(option: Option) -> int:
        return sum(each.value for each in CHECKS.subject(rules, hero, option.value).modifiers)

    fitting = [Option(each.value, each.label) for each in offered if each.value in listed]
    return sorted(fitting, key=bonus, reverse=True)


def _questions(rules: Rules, hero: Hero, activity: Activity) -> list[Field]:
    fields: list[Field] = []
    if activity.asks:
        fields.append(Text("name", activity.asks, 80, required=True))
    if labels := list(dict.fromkeys(each.option for each in activity.effects if each.option)):
        options = [Option(label, label) for label in labels]
        fields.append(Choice("option", "Choose", options, default=labels[0]))
    for effect in activity.effects:
        asked = VERBS[effect.does].asks(rules, hero)
        alike = [each for each in activity.effects if each.does == effect.does]
        if {each.option for each in alike} == {effect.option} and effect.option:
            asked = [replace(field, help=f"Only for “{effect.option}”.") for field in asked]
        fields += asked
    if activity.subjects:
        if not (subjects := subjects_for(rules, hero, activity)):
            raise RuleError("It needs a knowledge area that is not on the sheet.")
        fields.append(Choice.among("subject", "Roll", subjects))
    return list({field.name: field for field in fields}.values())


def _bar(rules: Rules, hero: Hero, stay: Stay, activity: Activity) -> str:
    if is_lost(hero):
        return "This hero is lost."
    if activity.whereabouts and stay.whereabouts not in activity.whereabouts:
        return f"Only when {' or '.join(WHEREABOUTS[w].lower() for w in activity.whereabouts)}."
    if lacking := [slug for slug in activity.needs if slug not in stay.amenities]:
        return f"It needs {rules.name(Amenity, lacking[0]).lower()}."
    if activity.needs_holding and not stay.holdings:
        return "It needs a holding."
    if activity.once == "a-lifetime" and activity.slug in hero.pursuits.done:
        return "It can be done only once."
    try:
        _questions(rules, hero, activity)
    except RuleError as error:
        return str(error)
    return ""


def _mark_done(hero: Hero, activity: Activity, plan: Plan) -> None:
    name = plan.answers.get("name", "")
    mark = activity.slug
    if activity.once == "for-each-name":
        mark += f" {slugify(name) or name.casefold()}"
    if mark in hero.pursuits.done:
        raise RuleError(f"That has been done for {name} already.")
    hero.pursuits.done[mark] = True


class Seasons(Downtime[AspectsOptions, Hero]):
    kinds = (Activity, StoryAction, Amenity)
    almanac = Almanac(360, ("Spring", "Summer", "Autumn", "Winter"))
    idle = "dwell"

    def units(self, rules: Rules) -> Sequence[Unit]:
        units = [Unit(each.slug, each.name, each.seconds) for each in rules.all(TimeFrame)]
        units.append(Unit("year", "Year", self.almanac.year))
        return sorted(units, key=lambda unit: unit.seconds)

    def periods(self, rules: Rules) -> Sequence[Unit]:
        used = {activity.period for activity in rules.all(Activity)}
        return [unit for unit in reversed(self.units(rules)) if unit.slug in used]

    def whereabouts(self, rules: Rules) -> Sequence[Option]:
        return [Option(slug, label) for slug, label in WHEREABOUTS.items()]

    def amenities(self, rules: Rules) -> Sequence[Flag]:
        return [Flag(each.slug, each.name, default=each.usual) for each in rules.all(Amenity)]

    def activities(self, rules: Rules, sheet: Hero, stay: Stay) -> Sequence[Option]:
        return [
            Option(a.slug, a.name, a.description, group=a.group, barred=_bar(rules, sheet, stay, a))
            for a in rules.all(Activity)
            if a.period == stay.period or a.slug == self.idle
        ]

    def name_of(self, rules: Rules, activity: str) -> str:
        return rules.name(Activity, activity)

    def questions(self, rules: Rules, sheet: Hero, stay: Stay, activity: str) -> Sequence[Field]:
        return _questions(rules, sheet, rules.get(Activity, activity))

    def trials(self, rules: Rules, stay: Stay, plan: Plan) -> Sequence[Trial]:
        activity = rules.get(Activity, plan.activity)
        if not activity.subjects:
            return ()
        situation = {"difficulty": activity.difficulty} if activity.difficulty else {}
        if activity.advantage:
            situation["advantage"] = "advantage"
        rolls = 2 if activity.twice_with in stay.amenities else 1
        return [Trial(plan.answers["subject"], situation)] * rolls

    def pursue(
        self,
        rules: Rules,
        sheet: Hero,
        stay: Stay,
        plan: Plan,
        results: Sequence[Result],
        dice: Dice,
    ) -> Deed[Hero]:
        activity = rules.get(Activity, plan.activity)
        if activity.together and stay.together not in (None, activity.slug):
            raise RuleError("Every hero must choose it, and not all did.")
        if activity.once:
            _mark_done(sheet, activity, plan)
        doing = Doing(rules, sheet, stay, activity.name, plan.answers, dice)
        carry_out(doing, activity.effects, results)
        return doing.deed

    def elapse(
        self, rules: Rules, sheet: Hero, lapse: Lapse, activity: str, dice: Dice
    ) -> list[str]:
        return [] if is_lost(sheet) else grow_older(sheet, lapse)

    def moments(self, rules: Rules, sheet: Hero) -> Sequence[Moment]:
        timed = {"time_frame": "puncti"} if rules.find(TimeFrame, "puncti") else {}
        return [
            Moment(a.slug, a.name, a.description, subjects, timed, a.success, a.failure)
            for a in rules.all(StoryAction)
            if (subjects := subjects_for(rules, sheet, a))
        ]

    def sections(self, rules: Rules, sheet: Hero) -> Sequence[Section]:
        return section.sections(rules, sheet)

    def editors(self, rules: Rules, sheet: Hero) -> Mapping[str, Editor]:
        return section.editors(sheet)
