from campaigns.experience import awarding
from campaigns.extensions import TABS, Tab
from campaigns.log.cards import KINDS, CardKind
from campaigns.models import Member
from rules.engine.experience import Experience


def _may_award(member: Member) -> bool:
    return member.is_referee and member.campaign.game.feature(Experience) is not None


KINDS[awarding.KIND] = CardKind("Experience")
TABS.append(Tab("experience", "Experience", 105, in_menu=True, shows=_may_award))
