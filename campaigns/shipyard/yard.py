"""A campaign's shipyard, with the rules that it builds by."""

from dataclasses import dataclass

from django.http import Http404

from campaigns.models import Campaign, Member
from rules.engine.errors import RuleError
from rules.engine.shipyard import Plan, Shipyard, Survey, Template
from rules.rulebooks import AnyRulebook, rulebook_of


def has_shipyard(member: Member) -> bool:
    game = member.campaign.game
    shipyard = game.feature(Shipyard)
    options = member.campaign.ruleset.options
    return shipyard is not None and shipyard.is_open(game.options.model_validate(options))


@dataclass(frozen=True)
class Appraisal:
    """A plan's survey or, when it names a part that the rules no longer have, the reason."""

    survey: Survey | None
    fault: str = ""


@dataclass(frozen=True)
class Yard:
    shipyard: Shipyard
    rules: AnyRulebook

    @classmethod
    def of(cls, campaign: Campaign) -> "Yard":
        if (shipyard := campaign.game.feature(Shipyard)) is None:
            raise Http404
        return cls(shipyard, rulebook_of(campaign.ruleset))

    def template(self, key: str) -> Template:
        for template in self.shipyard.templates(self.rules):
            if template.key == key:
                return template
        raise Http404

    def appraise(self, plan: Plan) -> Appraisal:
        try:
            return Appraisal(self.shipyard.survey(self.rules, plan))
        except RuleError as error:
            return Appraisal(None, str(error))
