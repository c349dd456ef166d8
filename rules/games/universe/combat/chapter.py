"""Shots and medicine as checks from the sheet."""

from collections.abc import Sequence
from dataclasses import replace

from rules.engine.chapters import NOTHING_TO_ROLL
from rules.engine.checks import Check, Modifier, Result, Subject
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Flag, Number, Option, Values
from rules.engine.sheet import Fact
from rules.games.universe import experience, trials
from rules.games.universe.chapter import Chapter
from rules.games.universe.combat import ground, marksmanship
from rules.games.universe.combat.kinds import FireModifier
from rules.games.universe.combat.marksmanship import Aim, Gunner
from rules.games.universe.gear.catalogue import at_hand
from rules.games.universe.gear.kinds import Weapon
from rules.games.universe.options import Rules
from rules.games.universe.rolling import Percentile
from rules.games.universe.sheet import UniverseSheet
from rules.games.universe.trials import Trial, number

DIAGNOSIS, TREATMENT = "medicine:diagnosis", "medicine:treatment"
_INSIGHT = (20, 40, 70)
"""A skilled diagnosis lends a level for each of these that its margin passes."""


def _among(rules: Rules, name: str, label: str, blank: str, slugs: dict[str, str]) -> Choice:
    options = [Option(value, rules.name(FireModifier, slug)) for value, slug in slugs.items()]
    return Choice(name, label, [Option("", blank), *options], folded=True)


class Shots(Chapter):
    rolls = frozenset({"fire"})

    def subjects(self, rules: Rules, sheet: UniverseSheet) -> Sequence[Option]:
        held = dict.fromkeys(weapon for _, weapon in at_hand(rules, sheet, Weapon) if weapon.ranges)
        return [Option(f"fire:{each.slug}", each.name, group="Weapons") for each in held]

    def trial(self, rules: Rules, sheet: UniverseSheet, key: str) -> Trial:
        weapon = rules.find(Weapon, key.partition(":")[2])
        if not weapon or not weapon.ranges:
            raise RuleError(NOTHING_TO_ROLL)
        if not sheet.current("dexterity"):
            raise RuleError("With Dexterity 0, no weapon can be held.")
        gunner = Gunner.of(sheet, weapon)
        facts = {"level": gunner.level, "dexterity": gunner.dexterity, "strength": gunner.strength}
        return Trial(key, weapon.name, weapon.skills[0], facts=facts)

    def _gunner(self, rules: Rules, subject: Subject) -> Gunner:
        weapon = rules.get(Weapon, subject.key.partition(":")[2])
        level, dexterity, strength = (
            number(subject, n) for n in ("level", "dexterity", "strength")
        )
        return Gunner(weapon, level, dexterity, strength)

    def situation(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        gunner = self._gunner(rules, subject)
        ranges = gunner.weapon.ranges
        usual = 3 if gunner.weapon.reach(3) else ranges[0].low
        places = [Option("", "Open ground"), *ground.places(rules)]
        motions = {slug: slug for slug in ("on-foot", "driving", "riding")}
        sizes = {size: f"{size}-target" for size in ("very-small", "small", "large", "one-hex")}
        volley = [
            Number("shots", "Shots this round", 1, gunner.most_shots, default=1, folded=True),
            Number("targets", "Targets this round", 1, gunner.most_shots, default=1, folded=True),
        ]
        return [
            Number("hexes", "Range in hexes", ranges[0].low, ranges[-1].high, default=usual),
            Choice("environ", "Ground", places),
            *volley * (gunner.most_shots > 1),
            Flag(
                "later", "Not the round’s first shot", help="It earns no experience.", folded=True
            ),
            _among(rules, "motion", "The firer", "Standing still", motions),
            _among(rules, "size", "The target’s size", "Man-size", sizes),
            Flag("prone", "Prone target", folded=True),
            Flag("immobile", "Immobile target", folded=True),
            trials.MODIFIER,
        ]

    def check(self, rules: Rules, subject: Subject, situation: Values) -> Check:
        asked = {f.name: f.default for f in self.situation(rules, subject)} | situation
        terrain = ground.terrain_of(rules, asked["environ"]) if asked["environ"] else 1
        given = ("shots", "targets", "motion", "size", "prone", "immobile")
        aim = Aim(asked["hexes"], terrain)
        aim = replace(aim, **{name: asked[name] for name in given if asked.get(name)})
        chance = marksmanship.chance(rules, self._gunner(rules, subject), aim)
        return Percentile((*chance, *subject.modifiers, *trials.circumstances(asked)))

    def settle(
        self,
        rules: Rules,
        sheet: UniverseSheet,
        subject: Subject,
        situation: Values,
        result: Result,
        dice: Dice,
    ) -> list[str]:
        digits = () if situation.get("later") else marksmanship.DIGITS
        skill = marksmanship.exercised(sheet, self._gunner(rules, subject).weapon)
        return experience.earn(rules, sheet, skill, result.total, digits)


class Medicine(Chapter):
    rolls = frozenset({"medicine"})

    def subjects(self, rules: Rules, sheet: UniverseSheet) -> Sequence[Option]:
        offered = [Option(DIAGNOSIS, "Diagnose a patient", group="Medicine")]
        treats = "treatment" in sheet.skills
        return offered + [Option(TREATMENT, "Treat a patient", group="Medicine")] * treats

    def trial(self, rules: Rules, sheet: UniverseSheet, key: str) -> Trial:
        facts = {"biology": sheet.level("biology")}
        if key == DIAGNOSIS:
            return Trial(key, "Diagnose a patient", "diagnosis", 90, facts=facts)
        if key != TREATMENT:
            raise RuleError(NOTHING_TO_ROLL)
        if "treatment" not in sheet.skills:
            raise RuleError("Treatment needs a level in it, or familiarity.")
        return Trial(key, "Treat a patient", "treatment", 1, facts=facts)

    def situation(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        own = Number("hits", "Points that the patient has lost", 0, 200)
        if subject.key == TREATMENT:
            own = Number("diagnosis", "Levels from the diagnosis", 0, len(_INSIGHT))
        alien = Flag("alien", "An alien patient", help="Biology limits the level.", folded=True)
        return [own, alien, *super().situation(rules, subject)]

    def check(self, rules: Rules, subject: Subject, situation: Values) -> Check:
        level = number(subject, "level")
        if situation.get("alien"):
            level = min(level, number(subject, "biology"))
        subject = replace(subject, facts=subject.facts | {"level": level})
        if subject.key == DIAGNOSIS:

            def finding(roll: int, margin: int) -> list[Fact]:
                lent = sum(margin > step for step in _INSIGHT) if level else 0
                return [Fact("Treatment", f"at +{lent} levels" if margin >= 0 else "not possible")]

            wounds = Modifier("The patient’s hits", -3 * situation.get("hits", 0))
            return Percentile(trials.chance_of(rules, subject, situation, wounds), reading=finding)
        lent = situation.get("equipment", 0) + situation.get("diagnosis", 0)
        # Treatment alone lets the unskilled square what a scanner and a diagnosis lend.
        guided = Modifier(f"Lent levels, {lent}²", 0 if level else lent**2)
        chance = trials.chance_of(rules, subject, situation | {"equipment": lent}, guided)
        healer = [Fact("Healer", "skilled" if level else "unskilled")]
        return Percentile(chance, number(subject, "aid_seconds") or None, lambda *_: healer)

    def settle(
        self,
        rules: Rules,
        sheet: UniverseSheet,
        subject: Subject,
        situation: Values,
        result: Result,
        dice: Dice,
    ) -> list[str]:
        if not (number(subject, "level") or result.outcome.success):
            return []
        return super().settle(rules, sheet, subject, situation, result, dice)


CHAPTERS: tuple[Chapter, ...] = (Shots(), Medicine())
