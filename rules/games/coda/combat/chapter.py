"""The tests of combat that a sheet can make: attacks, initiative, dodges and recovery."""

from collections.abc import Sequence
from dataclasses import replace

from rules.engine.checks import Modifier, nonzero
from rules.engine.errors import RuleError
from rules.engine.fields import Option
from rules.games.coda import trials
from rules.games.coda.chapter import Chapter
from rules.games.coda.combat import arms
from rules.games.coda.combat.kinds import Load
from rules.games.coda.naming import skill_name
from rules.games.coda.options import Rules
from rules.games.coda.sheet import CodaSheet

INITIATIVE = "combat:initiative"
DODGE = "combat:dodge"
WEARINESS = "combat:weariness"
HEALING = "combat:healing"
GRENADE = "combat:grenade"

_PURPOSES = {
    INITIATIVE: ("swiftness", "Initiative", "rolling initiative"),
    DODGE: ("swiftness", "Dodge", "dodging"),
    WEARINESS: ("stamina", "Stamina against weariness", "resisting weariness"),
    HEALING: ("stamina", "Stamina to heal", "recovering from wounds"),
}


class Combat(Chapter):
    rolls = frozenset({"weapon", "thrown", "combat"})

    def standing_modifiers(
        self, rules: Rules, sheet: CodaSheet, trial: trials.Trial
    ) -> Sequence[Modifier]:
        found = []
        if "swiftness" in trial.tags and (armor := arms.worn(rules, sheet)):
            found.append(Modifier(armor.name, armor.swiftness))
        if trial.category == "physical" and (load := rules.find(Load, sheet.condition.load)):
            found.append(Modifier(load.name, load.physical))
        return nonzero(found)

    def subjects(self, rules: Rules, sheet: CodaSheet) -> Sequence[Option]:
        attacks = [(f"weapon:{each.slug}", each.name) for each in arms.weapons(rules, sheet)]
        others = [(key, _PURPOSES[key][1]) for key in (INITIATIVE, DODGE)]
        return [Option(key, name, group="Combat") for key, name in (*attacks, *others)]

    def trial(self, rules: Rules, sheet: CodaSheet, key: str) -> trials.Trial:
        if key in _PURPOSES:
            reaction, title, condition = _PURPOSES[key]
            trial = trials.reaction_trial(rules, sheet, reaction).for_purpose(key, title, condition)
            return replace(trial, feels_wounds=key != HEALING)
        if key == GRENADE:
            name = skill_name(arms.lobber(rules, sheet).skill)
            return trials.skill_trial(rules, sheet, name).for_purpose(key, "Grenade")
        use, _, slug = key.partition(":")
        if use == "combat":
            raise RuleError(trials.NO_SUCH_TEST)
        arm = arms.weapon(rules, sheet, slug)
        skill = f"Ranged Combat: Thrown ({arm.name})" if use == "thrown" else arm.skill
        trial = trials.skill_trial(rules, sheet, skill_name(skill)).for_purpose(key, arm.name)
        accuracy = [Modifier(arm.name, arm.accuracy)] if arm.accuracy else []
        return replace(trial, modifiers=(*trial.modifiers, *accuracy))


CHAPTERS: list[Chapter] = [Combat()]
