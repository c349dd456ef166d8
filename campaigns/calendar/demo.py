from campaigns.calendar import choosing, committing, periods
from campaigns.calendar.models import Period
from campaigns.models import Member, Seat
from rules.engine.dice import Dice, pick
from rules.engine.downtime import Downtime
from rules.engine.errors import RuleError


def _needing_no_words(prospect: choosing.Prospect) -> list[str]:
    simple = []
    for option in prospect.activities():
        try:
            prospect.plan(option.value, {})
        except RuleError:
            continue
        simple.append(option.value)
    return simple


def _choose(referee: Member, period: Period, seat: Seat, dice: Dice) -> None:
    activity = pick(dice, _needing_no_words(choosing.Prospect(period, seat)))
    choosing.choose(referee, period, seat, activity, {}, dice)


def dress(referee: Member, dice: Dice) -> None:
    """A month gone by, and the next period open."""
    if not referee.campaign.game.feature(Downtime):
        return
    month = periods.begin(referee, {"unit": "month", "place": "Ferryman's Rest"})
    for seat in referee.campaign.heroes()[:2]:
        _choose(referee, month, seat, dice)
    committing.commit(month, referee)
    periods.begin(referee, {})
