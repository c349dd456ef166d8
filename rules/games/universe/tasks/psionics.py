"""The psionic skills whose margins are worked into something more."""

from collections.abc import Mapping, Sequence

from rules.engine.checks import Result, Subject
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Flag, Number, Option, signed
from rules.engine.sheet import Fact
from rules.games.universe import backlash
from rules.games.universe.kinds import Skill
from rules.games.universe.options import Rules
from rules.games.universe.rolling import tens
from rules.games.universe.sheet import MOST_RATING, UniverseSheet
from rules.games.universe.tasks.formula import Effort, Formula

RIG_FORCE = 10


class Straining(Formula):
    """Failure is read on the backlash table."""

    def facts(self, rules: Rules, sheet: UniverseSheet) -> Mapping[str, int | str]:
        return {"rig": int(backlash.rig_of(sheet) is not None)}

    def fields(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        return [Flag("rig", "Wearing a psionic rig", default=bool(subject.facts.get("rig")))]

    def settle(self, effort: Effort, sheet: UniverseSheet, result: Result, dice: Dice) -> list[str]:
        if result.outcome.success:
            return []
        rigged = bool(effort.given("rig"))
        return backlash.suffer(effort.rules, sheet, -result.margin, dice, rigged=rigged)


class MindControl(Straining):
    """The task's first circumstance is the target's Mental Power."""

    def read(self, effort: Effort, roll: int, margin: int) -> Sequence[Fact]:
        if margin < 0:
            return []
        left = effort.factor(0) - tens(margin)
        if left <= 0:
            return [Fact("Result", "The target obeys for one round, short of self-destruction.")]
        return [Fact("Result", f"The target freezes for a round, unless a d10 is {left} or less.")]


class Psychokinesis(Straining):
    def fields(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        return [
            Number("weight", "Weight in kg, rounded up", 1, 9999, default=1),
            Number(
                "dodge", "Agility of a target to hit", 0, MOST_RATING, default=None, optional=True
            ),
            *super().fields(rules, subject),
        ]

    def read(self, effort: Effort, roll: int, margin: int) -> Sequence[Fact]:
        if margin < 0:
            return []
        weight = effort.given("weight")
        spare = margin * (RIG_FORCE if effort.given("rig") else 1) - weight
        if spare < 0:
            return [Fact("Result", "It stirs, but is too heavy to lift.")]
        hexes = (2 * spare + weight) // (2 * weight)
        if not hexes:
            return [Fact("Result", "It lifts, but does not move.")]
        facts = [Fact("Hexes moved", str(hexes))]
        if effort.situation["dodge"] is not None:
            strength = weight * (hexes - 10 - effort.given("dodge")) // 20
            facts.append(Fact("Hit Strength", str(strength) if strength > 0 else "none"))
        return facts


def _boost(margin: int) -> int:
    return tens(margin) if margin >= 0 else -tens(-margin)


class PsionicBoost(Formula):
    def facts(self, rules: Rules, sheet: UniverseSheet) -> Mapping[str, int | str]:
        eligible = (s for s in rules.all(Skill) if s.category in ("military", "vehicle"))
        if not (held := [skill.slug for skill in eligible if sheet.level(skill.slug)]):
            raise RuleError("There is nothing to boost: that takes a military or vehicle skill.")
        return {"boostable": " ".join(held)}

    def fields(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        slugs = str(subject.facts["boostable"]).split()
        options = [Option(slug, rules.name(Skill, slug)) for slug in slugs]
        return [Choice("boosted", "Skill to boost", options, default=slugs[0])]

    def read(self, effort: Effort, roll: int, margin: int) -> Sequence[Fact]:
        return [Fact("Levels", signed(_boost(margin)))]

    def settle(self, effort: Effort, sheet: UniverseSheet, result: Result, dice: Dice) -> list[str]:
        slug = effort.situation["boosted"]
        levels = sheet.boosts[slug] = _boost(result.margin)
        return [f"{effort.rules.name(Skill, slug)} is at {signed(levels)} for its next roll."]
