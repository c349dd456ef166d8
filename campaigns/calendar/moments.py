"""Activities too brief for a period: a check in the log, with a prompt for what follows."""

from campaigns.checks.rolling import words_of
from campaigns.log import posting
from campaigns.log.audience import Audience
from campaigns.models import LogEntry, Member
from characters.checks.attempts import Attempt
from rules.engine.dice import Dice
from rules.engine.downtime import Moment


def roll_moment(
    member: Member,
    moment: Moment,
    attempt: Attempt,
    dice: Dice,
    to: Audience,
    *,
    faces: str = "",
    key: str = "",
) -> LogEntry:
    rolled = attempt.roll(member.user, dice, faces).prompted(moment.failure, moment.success)
    return posting.post(
        member.campaign,
        "check",
        {"rolled": rolled.dump()},
        author=member.user,
        character=attempt.character,
        to=to,
        search=words_of(rolled),
        key=key,
    )
