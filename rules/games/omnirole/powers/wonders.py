"""The wonder check, and the second check that settles its cost in faith."""

from collections.abc import Sequence
from dataclasses import replace

from rules.engine import notation
from rules.engine.checks import Check, Modifier, Result, Subject
from rules.engine.dice import Dice
from rules.engine.entries import as_words
from rules.engine.errors import RuleError
from rules.engine.fields import Field, Flag, Number, Option, Values
from rules.engine.settling import dice_for
from rules.games.omnirole import situation as usual
from rules.games.omnirole.chapter import Chapter
from rules.games.omnirole.combat import vitals
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.magic.asking import tempo
from rules.games.omnirole.magic.casting import paced
from rules.games.omnirole.options import Rules
from rules.games.omnirole.powers import backlash
from rules.games.omnirole.powers.kinds import Calling, Wonder
from rules.games.omnirole.prices import half_up
from rules.games.omnirole.rolling import DISASTER, D100Check
from rules.games.omnirole.sheet import OmniSheet
from rules.games.omnirole.trials import Trial

MOST_COUNTED = 100
PER_LEVEL = -10
MOST_INVESTED = 10
SAVES_ABOVE = 90
WRATH = "divine-wrath"
IN_A_FIGHT = "in_a_fight"
"""Marks a situation whose effect the fight will roll and apply."""

FIELDS = (
    Flag("sacred", "In a sacred place, where it costs no faith"),
    Number(
        "invested",
        "Added investments",
        0,
        MOST_INVESTED,
        help="Each costs the price again, and adds its effect again or doubles range or duration.",
        folded=True,
    ),
)
_RESISTED = {"physical": "HT", "mental": "willpower", "either": "HT or willpower"}


def calling_of(rules: Rules, sheet: OmniSheet) -> Calling | None:
    return rules.find(Calling, sheet.powers.calling) if sheet.powers.calling else None


def granted(rules: Rules, sheet: OmniSheet) -> list[Wonder]:
    if not (calling := calling_of(rules, sheet)):
        return []
    cult = (calling.cult or sheet.powers.cult) if calling.special else ""
    found = (w for w in rules.all(Wonder) if (w.cult == cult if w.cult else calling.general))
    return sorted(found, key=lambda each: (each.level, each.name))


def modifiers(figures: Figures, wonder: Wonder) -> tuple[Modifier, ...]:
    presence = half_up(1.5 * (figures.score("charisma") + figures.score("intelligence")))
    return (
        Modifier("Charisma, Intelligence", presence),
        Modifier("Faith", min(figures.sheet.powers.faith, MOST_COUNTED)),
        Modifier(f"Wonder of level {wonder.level}", PER_LEVEL * wonder.level),
    )


def saving(total: int) -> int:
    return max(total - SAVES_ABOVE, 0) // 10


def _wonder(rules: Rules, key: str) -> Wonder:
    return rules.get(Wonder, key.partition(":")[2])


def _stake(wonder: Wonder, situation: Values) -> int:
    return 0 if situation.get("sacred") else wonder.cost * (1 + int(situation.get("invested", 0)))


def _toll(rules: Rules, sheet: OmniSheet, wonder: Wonder, spared: bool, dice: Dice) -> list[str]:
    """What the greatest wonders take from the priest."""
    told = []
    if wonder.tires:
        lost = half_up(vitals.endurance(rules, sheet) * wonder.tires / 100)
        vitals.charge(rules, sheet, ed=lost)
        told.append(f"The priest loses {lost} ED.")
    if wonder.health and not spared:
        sheet.scores["health"] = max(sheet.bought("health") - wonder.health, 1)
        told.append(f"The priest loses {wonder.health} HT for good.")
    if wonder.ban:
        length = backlash.measured(notation.roll(wonder.ban, dice), wonder.ban_unit)
        sheet.powers.ban = f"No wonders for {length} after {wonder.name}."
        told.append(sheet.powers.ban)
    return told


def _effect(wonder: Wonder, result: Result, dice: Dice) -> list[str]:
    told = []
    if wonder.dice:
        told.append(f"{as_words(wonder.counting)}: {notation.roll(wonder.dice, dice)}.")
    if wonder.resisted:
        told.append(f"Resisted by reaching {result.total} with {_RESISTED[wonder.resisted]} × 5.")
    return told


class Wonders(Chapter):
    rolls = frozenset({"wonder"})

    def subjects(self, rules: Rules, sheet: OmniSheet) -> Sequence[Option]:
        heard = [] if sheet.powers.ban else granted(rules, sheet)
        return [Option(f"wonder:{each.slug}", each.name, group="Wonders") for each in heard]

    def trial(self, rules: Rules, sheet: OmniSheet, key: str) -> Trial:
        wonder = _wonder(rules, key)
        if wonder not in granted(rules, sheet):
            raise RuleError(f"{wonder.name} is not among this character’s wonders.")
        if sheet.powers.ban:
            raise RuleError(sheet.powers.ban)
        own = modifiers(Figures(rules, sheet), wonder)
        tags = frozenset({"wonder", "mental"})
        return Trial(key, wonder.name, own, tags, facts={"faith": sheet.powers.faith})

    def situation(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        return [
            *FIELDS,
            replace(tempo(), label="Time of prayer", folded=True),
            usual.MODIFIER,
            *usual.luck_fields(subject),
        ]

    def check(self, rules: Rules, subject: Subject, situation: Values) -> Check:
        stake, faith = _stake(_wonder(rules, subject.key), situation), int(subject.facts["faith"])
        if stake and stake >= faith:
            raise RuleError(
                f"That may cost {stake} faith, and the last point must be kept. "
                "It is free in a sacred place."
            )
        pace, _ = paced(situation, None)
        return usual.check(rules, subject.plus(*[pace] * bool(pace.value)), situation)

    def settle(
        self,
        rules: Rules,
        sheet: OmniSheet,
        subject: Subject,
        situation: Values,
        result: Result,
        dice: Dice,
    ) -> list[str]:
        wonder, worked = _wonder(rules, subject.key), result.outcome.success
        cost, told, spared = _stake(wonder, situation), [], False
        if result.outcome != DISASTER and (cost or (worked and wonder.health)):
            second = D100Check(result.modifiers).roll(dice_for("cost", dice))
            cost, spared = max(cost - saving(second.total), 0), second.outcome.success
            told.append(f"Second check: {second.total}.")
        sheet.powers.faith = max(sheet.powers.faith - cost, 1)
        told.append(f"It costs {cost or 'no'} faith, leaving {sheet.powers.faith}.")
        if result.outcome == DISASTER:
            return told + backlash.suffer(rules, sheet, WRATH, dice_for("wrath", dice))
        if worked and not situation.get(IN_A_FIGHT):
            told += _effect(wonder, result, dice)
        return told + (_toll(rules, sheet, wonder, spared, dice) if worked else [])
