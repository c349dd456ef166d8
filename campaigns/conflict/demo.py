from campaigns.conflict import mustering, running
from campaigns.conflict.notices import has_conflict
from campaigns.conflict.scene import conflict_of
from campaigns.models import Member
from rules.engine.dice import Dice
from rules.rulebooks import rulebook_of


def dress(referee: Member, dice: Dice) -> None:
    """A fight paused in its first round, ready to be taken up."""
    if not has_conflict(referee):
        return
    campaign = referee.campaign
    foe = conflict_of(campaign).foes(rulebook_of(campaign.ruleset))[0]
    mustering.open_fight(referee, "Ambush at the ford")
    mustering.add_foes(referee, foe.value, 2, dice)
    running.begin(referee, dice)
    running.pause(referee)
