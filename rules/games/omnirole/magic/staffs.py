"""Making a magic staff, and enchanting it."""

from collections.abc import Sequence
from dataclasses import replace

from rules.engine.checks import Modifier, Result, Subject
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Field, Number, Option, Values
from rules.engine.time import counted
from rules.games.omnirole import situation as usual
from rules.games.omnirole.chapter import Chapter
from rules.games.omnirole.combat import vitals
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.magic import arithmetic, paying
from rules.games.omnirole.magic.grimoire import WIZARDRY
from rules.games.omnirole.magic.kinds import StaffPower
from rules.games.omnirole.options import Rules
from rules.games.omnirole.rolling import TARGET, D100Check
from rules.games.omnirole.sheet import OmniSheet
from rules.games.omnirole.trials import Trial, skill_trial

MAKE = "staff"
TOO_SOON = -25

_EARLIER = Number("earlier", "Rituals on it in the past week", 0, 20, help="−25 each.")
_LONGER = Number(
    "longer",
    "Magic points for duration",
    0,
    10,
    help="Each doubles it, if the result earns that many.",
)


def is_wizard(rules: Rules, sheet: OmniSheet) -> bool:
    return bool(sheet.magic.magery and Figures(rules, sheet).level(WIZARDRY))


def _power(rules: Rules, key: str) -> StaffPower:
    return rules.get(StaffPower, key.partition(":")[2])


class Staffs(Chapter):
    rolls = frozenset({MAKE})

    def subjects(self, rules: Rules, sheet: OmniSheet) -> Sequence[Option]:
        if not is_wizard(rules, sheet):
            return []
        if not sheet.magic.staff:
            hint = "Seven days and 50 GP of materials, or three weeks if you gather them."
            return [Option(MAKE, "Make a magic staff", hint, group="Staff")]
        powers = rules.all(StaffPower)
        return [Option(f"{MAKE}:{p.slug}", p.name, p.description, group="Staff") for p in powers]

    def trial(self, rules: Rules, sheet: OmniSheet, key: str) -> Trial:
        if not is_wizard(rules, sheet):
            raise RuleError("A magic staff takes magery and Wizardry.")
        wizardry = skill_trial(rules, sheet, WIZARDRY)
        if key == MAKE:
            return wizardry.for_purpose(key, "Make a magic staff")
        power = _power(rules, key)
        if not sheet.magic.staff:
            raise RuleError("Make a magic staff first.")
        harder = [Modifier(power.name, power.modifier)] if power.modifier else []
        wizardry = replace(wizardry, modifiers=(*wizardry.modifiers, *harder))
        return wizardry.for_purpose(key, f"Enchant the staff: {power.name}")

    def situation(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        points = [_LONGER] if rules.options.magic_system == "standard" else []
        own = [] if subject.key == MAKE else [_EARLIER, *points]
        return [*own, usual.MODIFIER, *usual.luck_fields(subject)]

    def check(self, rules: Rules, subject: Subject, situation: Values) -> D100Check:
        if earlier := situation.get("earlier", 0):
            subject = subject.plus(Modifier("Too soon", TOO_SOON * earlier))
        return usual.check(rules, subject, situation)

    def settle(
        self,
        rules: Rules,
        sheet: OmniSheet,
        subject: Subject,
        situation: Values,
        result: Result,
        dice: Dice,
    ) -> list[str]:
        if subject.key == MAKE:
            sheet.magic.staff |= result.outcome.success
            return ["The staff is ready."] * result.outcome.success
        power = _power(rules, subject.key)
        bill = arithmetic.Stake.of(power.cost, vitals.endurance(rules, sheet))
        told = [f"Six hours of ritual cost {bill.words()}."]
        paying.pay(rules, sheet, bill, "", dice)
        if result.outcome.success:
            earned = arithmetic.magic_points(TARGET + result.margin)
            points = min(situation.get("longer", 0), earned)
            sheet.magic.enchantments[power.slug] = hours = power.hours * 2**points
            told.append(f"{power.name} holds for {counted(hours, 'hour')}.")
        return told
