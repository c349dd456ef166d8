from collections.abc import Mapping, Sequence

from rules.engine.checks import Modifier
from rules.engine.procedure import Procedure
from rules.engine.sheet import Editor, Section
from rules.games.classic.chapter import Chapter
from rules.games.classic.combat import (
    armour,
    hazards,
    healing,
    heroics,
    medicine,
    privation,
    repairs,
    section,
    sickness,
    wounds,
)
from rules.games.classic.combat.kinds import KINDS
from rules.games.classic.rules import ClassicProcedure, Rules
from rules.games.classic.sheet import ClassicSheet


class CombatChapter(Chapter):
    kinds = KINDS
    procedures: Mapping[str, ClassicProcedure] = {
        "take-damage": Procedure("Take damage", armour.take_damage, "changes"),
        "face-hazard": Procedure("Face a hazard", hazards.face_hazard, "changes"),
        "first-aid": Procedure("First aid", medicine.first_aid, "changes"),
        "surgery": Procedure("Surgery", medicine.surgery, "changes"),
        "medical-care": Procedure("Medical care", medicine.medical_care, "changes"),
        "see-healer": Procedure("See a healer", medicine.see_healer, "changes"),
        "treat-mortal-wound": Procedure("Treat a mortal wound", medicine.mortal_wound, "changes"),
        "rest-and-heal": Procedure("Rest and heal", healing.rest, "changes"),
        "sleep-off-fatigue": Procedure("Sleep off fatigue", healing.sleep, "changes"),
        "come-round": Procedure("Come round", healing.wake, "changes"),
        "put-out-fire": Procedure("Put out the flames", hazards.fire, "changes"),
        "repressurise": Procedure("Back under pressure", hazards.repressurise, "changes"),
        "change-weather": Procedure("Weather", hazards.weather, "changes"),
        "eat-and-drink": Procedure("Eat and drink", privation.eat_and_drink, "changes"),
        "fight-off-sickness": Procedure("Fight off a sickness", sickness.fight_off, "changes"),
        "remove-rads": Procedure("Remove radiation", sickness.purge, "changes"),
        "spend-hero-point": Procedure("Spend a hero point", heroics.spend_point, "changes"),
        "refill-hero-points": Procedure("Hero points", heroics.refill, "changes"),
        "repair-vehicle": Procedure("Repair a vehicle", repairs.repair, "changes"),
    }

    def sections(self, rules: Rules, sheet: ClassicSheet) -> Sequence[Section]:
        return [section.section(rules, sheet)]

    def editors(self, rules: Rules, sheet: ClassicSheet) -> Mapping[str, Editor]:
        return {section.SLUG: section.editor(rules)}

    def standing_modifiers(
        self, rules: Rules, sheet: ClassicSheet, skill: str | None, characteristic: str | None
    ) -> Sequence[Modifier]:
        return wounds.standing_modifiers(rules, sheet, skill)
