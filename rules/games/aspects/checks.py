"""How a hero and a situation make a check."""

from collections.abc import Sequence

from rules.engine.checks import Check, Checks, Modifier, Subject
from rules.engine.errors import RuleError
from rules.engine.fields import Field, Option, Values
from rules.games.aspects import tree
from rules.games.aspects.hero import Hero
from rules.games.aspects.kinds import Aspect, Characteristic, KnowledgeArea
from rules.games.aspects.options import AspectsOptions, Rules
from rules.games.aspects.rolling import NoDice, SigmaCheck
from rules.games.aspects.situation import (
    MOST_MODIFIER,
    campaign_dice,
    difficulty_modifiers,
    handful,
    situation_fields,
    situation_modifiers,
    time_frame,
)


class AspectsChecks(Checks[AspectsOptions, Hero]):
    amendable = frozenset(
        {
            "difficulty",
            "law_level",
            "helpful",
            "hampering",
            "extra_actions",
            "tech_level",
            "time_frame",
            "haste",
            "aid",
            "chain",
            "modifier",
        }
    )

    def subjects(self, rules: Rules, sheet: Hero) -> Sequence[Option]:
        options = [
            Option(f"{kind.kind}:{entry.slug}", entry.name, group=kind.plural)
            for kind in (Aspect, Characteristic)
            for entry in rules.all(kind)
        ]
        for area in tree.known_areas(rules, sheet):
            name = rules.name(KnowledgeArea, area)
            options.append(Option(f"skill:{area}", name, group="Skills"))
            options += [
                Option(f"competency:{key}", f"{competency.name} ({name})", group="Skills")
                for key, competency in sheet.competencies_in(area).items()
            ]
        if rules.options.untrained:
            options += [
                Option(f"skill:{area}", rules.name(KnowledgeArea, area), group="Untrained")
                for area in tree.untrained_areas(rules, sheet)
            ]
        return options

    def subject(self, rules: Rules, sheet: Hero, key: str) -> Subject:
        return tree.subject_for(rules, sheet, key)

    def situation(self, rules: Rules, subject: Subject) -> Sequence[Field]:
        return situation_fields(rules, subject)

    def check(self, rules: Rules, subject: Subject, situation: Values) -> Check:
        mechanic = campaign_dice(rules)
        passive = situation.get("passive")
        points = (*subject.modifiers, *situation_modifiers(rules, subject, situation))
        on_sigma = rules.options.modifiers_on_sigma
        on_total = (
            *([Modifier("Passive", mechanic.success_number - 1)] if passive else []),
            *([] if on_sigma else [_scaled(each, mechanic.scale) for each in points]),
            *difficulty_modifiers(rules, situation),
        )
        return SigmaCheck(
            rules,
            mechanic,
            NoDice() if passive else handful(rules, situation),
            on_total,
            points if on_sigma else (),
            time_frame(rules, situation),
        )

    def bare(
        self, rules: Rules, modifier: int, difficulty: str | None, target: int | None
    ) -> Check:
        if target is not None:
            raise RuleError("An Aspects check has no target number; give a difficulty instead.")
        if abs(modifier) > MOST_MODIFIER:
            raise RuleError(f"The modifier must be from −{MOST_MODIFIER} to {MOST_MODIFIER}.")
        subject = Subject("bare", "Check", (Modifier("Modifier", modifier),) if modifier else ())
        return self.check(rules, subject, {"difficulty": difficulty})


def _scaled(modifier: Modifier, scale: int) -> Modifier:
    if scale == 1:
        return modifier
    return Modifier(f"{modifier.origin} (×{scale})", modifier.value * scale)


CHECKS = AspectsChecks()
