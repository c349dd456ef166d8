"""The checks of combat that a sheet can make, and what wounds and burdens do to every check."""

from collections.abc import Sequence
from dataclasses import replace

from rules.engine.checks import Check, Modifier, Result, Subject, nonzero
from rules.engine.dice import Dice
from rules.engine.fields import Option, Values
from rules.games.omnirole.chapter import Chapter
from rules.games.omnirole.combat import arms, gear, nerve, vitals
from rules.games.omnirole.combat.attack import Attack
from rules.games.omnirole.figures import PER_LEVEL, Figures
from rules.games.omnirole.options import Rules
from rules.games.omnirole.sheet import OmniSheet
from rules.games.omnirole.trials import Trial, attribute_trial, trial_of

DODGE, PANIC, REACTION = "combat:dodge", "combat:panic", "combat:reaction"
UNHINDERED = "unhindered"

_BODILY = frozenset({"strength", "dexterity", "reaction"})


def attack_trial(figures: Figures, attack: Attack) -> Trial:
    key, tags = f"attack:{attack.key}", frozenset({"physical", "weapon"})
    if attack.value is not None:
        return Trial(key, attack.name, (Modifier(attack.name, attack.value),), tags)
    base = Modifier("Strength, Dexterity", figures.base(("strength", "dexterity")))
    if (level := attack.level) is not None:
        learnt = [Modifier(f"Level {level}", PER_LEVEL * level)] * bool(level)
        return Trial(key, attack.name, (base, *learnt), tags, -(not level))
    if not attack.row and not figures.level(attack.skill):
        # Anyone can throw a punch, so it is not improvised.
        return Trial(key, attack.name, (base, *attack.dms), tags)
    trial = trial_of(figures, attack.skill, attack.specialty).for_purpose(key, attack.name, *tags)
    return replace(trial, modifiers=(*trial.modifiers, *attack.dms))


def dodge_trial(figures: Figures) -> Trial:
    if block := figures.sheet.combat.block:
        return Trial(DODGE, "Dodge", (Modifier("Dodge", block.dodge),), frozenset({"physical"}))
    return trial_of(figures, "dodge").for_purpose(DODGE, "Dodge", "physical")


def hindrances(figures: Figures, *, physical: bool) -> list[Modifier]:
    sheet = figures.sheet
    found = [
        Modifier("Wounds", vitals.PENALTIES[vitals.wound_grade(figures)]),
        Modifier("Fatigue", vitals.PENALTIES[vitals.fatigue_grade(figures)]),
        Modifier("Injury", sum(each.dm for each in sheet.combat.injuries.values())),
    ]
    if physical:
        load = gear.encumbrance(figures)
        lame = vitals.lame(figures)
        found += [
            Modifier("Load", load.physical if load else 0),
            Modifier("Heavy armor", gear.hindrance(figures)),
            Modifier("Lame", -20 if lame else -10 * vitals.disabled(sheet, "foot")),
        ]
    return nonzero(found)


class Combat(Chapter):
    rolls = frozenset({"attack", "combat"})

    def standing_modifiers(self, rules: Rules, sheet: OmniSheet, trial: Trial) -> list[Modifier]:
        if UNHINDERED in trial.tags:
            return []
        bodily = "attribute" in trial.tags and bool(trial.tags & _BODILY)
        return hindrances(Figures(rules, sheet), physical=bodily or "physical" in trial.tags)

    def subjects(self, rules: Rules, sheet: OmniSheet) -> Sequence[Option]:
        attacks = (each for each in arms.attacks(Figures(rules, sheet)) if not each.automatic)
        named = [(f"attack:{each.key}", each.name) for each in attacks]
        named += [(PANIC, "Panic check"), (REACTION, "Reaction roll")]
        return [Option(key, name, group="Combat") for key, name in named]

    def trial(self, rules: Rules, sheet: OmniSheet, key: str) -> Trial:
        figures = Figures(rules, sheet)
        if key == DODGE:
            return dodge_trial(figures)
        if key == PANIC:
            return attribute_trial(rules, sheet, "willpower").for_purpose(key, "Panic check")
        if key == REACTION:
            return Trial(key, "Reaction roll", nerve.impression(figures), frozenset({UNHINDERED}))
        return attack_trial(figures, arms.attack(figures, key.partition(":")[2]))

    def check(self, rules: Rules, subject: Subject, situation: Values) -> Check:
        if subject.key == REACTION and not situation.get("target"):
            situation = {**situation, "target": nerve.NEUTRAL}
        return super().check(rules, subject, situation)

    def settle(
        self,
        rules: Rules,
        sheet: OmniSheet,
        subject: Subject,
        situation: Values,
        result: Result,
        dice: Dice,
    ) -> list[str]:
        if subject.key == REACTION:
            return [nerve.reaction(rules, result.total)]
        if subject.key == PANIC and not result.outcome.success:
            return nerve.panic(rules, sheet, result.margin, dice).told
        return []


CHAPTERS: tuple[Chapter, ...] = (Combat(),)
