"""The checks of psionics and wonders, and those that come with an implant or a racial trait."""

from collections.abc import Sequence

from rules.engine.chapters import NOTHING_TO_ROLL
from rules.engine.checks import Modifier, Result, Subject
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Option, Values
from rules.engine.notation import roll
from rules.games.omnirole.chapter import Chapter
from rules.games.omnirole.combat import vitals
from rules.games.omnirole.figures import PER_LEVEL, Figures
from rules.games.omnirole.options import Rules
from rules.games.omnirole.powers import backlash, body, limits
from rules.games.omnirole.powers.fittings import Had
from rules.games.omnirole.powers.kinds import Fitting
from rules.games.omnirole.powers.psionics import Activation, Control
from rules.games.omnirole.powers.wonders import Wonders
from rules.games.omnirole.rolling import DISASTER
from rules.games.omnirole.sheet import OmniSheet
from rules.games.omnirole.trials import Trial, attribute_trial

STRESS = "cyber-stress"


def key_of(roll: str, thing: Had[Fitting]) -> str:
    return f"{roll}:{thing.entry.sort}:{thing.entry.slug}:{thing.key}"


def _thing(rules: Rules, sheet: OmniSheet, key: str) -> Had[Fitting]:
    for thing in body.fitted(rules, sheet):
        if key_of(key.partition(":")[0], thing) == key and not thing.row.off:
            return thing
    raise RuleError(NOTHING_TO_ROLL)


def knack(figures: Figures, thing: Had[Fitting]) -> Trial:
    if not thing.entry.is_sense:
        raise RuleError(NOTHING_TO_ROLL)
    level = thing.row.skill
    modifiers = [Modifier("Intelligence", figures.base(["intelligence"]))]
    modifiers += [Modifier(f"Level {level}", PER_LEVEL * level)] * bool(level)
    tags = frozenset({"skill", "mental", "intelligence"})
    return Trial(key_of("knack", thing), thing.entry.name, tuple(modifiers), tags, -(not level))


class Knacks(Chapter):
    """The skills of special senses, and what a body adds to other chapters' checks."""

    rolls = frozenset({"knack"})

    def standing_modifiers(
        self, rules: Rules, sheet: OmniSheet, trial: Trial
    ) -> Sequence[Modifier]:
        found = []
        if "attribute" in trial.tags:
            found = [
                Modifier(thing.entry.name, int(amount))
                for thing in body.fitted(rules, sheet)
                for effect, amount in thing.effects("check")
                if effect.score in trial.tags
            ]
        if trial.tags & {"healing", STRESS} and (dm := body.healing_dm(rules, sheet)):
            found.append(Modifier("Body index", dm))
        return found

    def subjects(self, rules: Rules, sheet: OmniSheet) -> Sequence[Option]:
        return [
            Option(key_of("knack", thing), thing.entry.name, group="Special senses")
            for thing in body.fitted(rules, sheet)
            if thing.entry.is_sense and not thing.row.off
        ]

    def trial(self, rules: Rules, sheet: OmniSheet, key: str) -> Trial:
        return knack(Figures(rules, sheet), _thing(rules, sheet, key))


class Workings(Chapter):
    """A trait's activation check, or an implant's function check."""

    rolls = frozenset({"works"})

    def subjects(self, rules: Rules, sheet: OmniSheet) -> Sequence[Option]:
        return [
            Option(key_of("works", thing), thing.entry.name, group="Does it work?")
            for thing in body.fitted(rules, sheet)
            if limits.reliability(rules, thing.row) is not None and not thing.row.off
        ]

    def trial(self, rules: Rules, sheet: OmniSheet, key: str) -> Trial:
        thing = _thing(rules, sheet, key)
        if (value := limits.reliability(rules, thing.row)) is None:
            raise RuleError(f"{thing.entry.name} always works.")
        what = "Function" if thing.entry.sort == "implant" else "Activation"
        title, own = f"{thing.entry.name}: {what.lower()} check", Modifier(f"{what} value", value)
        return Trial(key, title, (own,), frozenset({"unhindered"}))

    def settle(
        self,
        rules: Rules,
        sheet: OmniSheet,
        subject: Subject,
        situation: Values,
        result: Result,
        dice: Dice,
    ) -> list[str]:
        thing = _thing(rules, sheet, subject.key)
        if result.outcome.success:
            return []
        if thing.entry.sort != "implant":
            vitals.charge(rules, sheet, ed=1)
            return ["Nothing happens, and the attempt costs 1 ED."]
        if result.outcome == DISASTER:
            thing.row.off = True
            return ["It is switched off until it has been repaired."]
        return [f"It stops for {roll('2d6', dice)} turns."]


class Stress(Chapter):
    rolls = frozenset({STRESS})

    def subjects(self, rules: Rules, sheet: OmniSheet) -> Sequence[Option]:
        return [Option(STRESS, "Cyber stress", group="Implants")] * body.stressed(rules, sheet)

    def trial(self, rules: Rules, sheet: OmniSheet, key: str) -> Trial:
        if not body.stressed(rules, sheet):
            raise RuleError(f"Only a body index under {body.STRESSED_BELOW} risks cyber stress.")
        pain = attribute_trial(rules, sheet, "pain-resistance")
        return pain.for_purpose(STRESS, "Cyber stress", STRESS)

    def settle(
        self,
        rules: Rules,
        sheet: OmniSheet,
        subject: Subject,
        situation: Values,
        result: Result,
        dice: Dice,
    ) -> list[str]:
        if result.outcome.success:
            return []
        return backlash.suffer(rules, sheet, STRESS, dice, -result.margin)


CHAPTERS: tuple[Chapter, ...] = (Control(), Activation(), Wonders(), Knacks(), Workings(), Stress())
