from campaigns.journal import sessions
from campaigns.journal.notes import write_note
from campaigns.log.audience import EVERYONE, REFEREES
from campaigns.models import Member
from rules.engine.dice import Dice, pick

NOTICE = """\
> By order of the parish, **no crossing after dusk** until the ferryman is found.

- Foot passengers, one penny
- Beasts and barrows, three
- Do not ring the bell

Below, in another hand: *Ask {finder} about [[The drowned bell|the other bell]].*
"""

SECRET = """\
The old ferry bell lies in midstream, and whatever guards it takes the fare in **names**.

The ferryman paid with his own. He sits in the inn, and nobody knows him. He wrote the last line \
of the [[Notice at the landing]].
"""


def dress(referee: Member, dice: Dice) -> None:
    heroes = [f"[[{seat.character.name}]]" for seat in referee.campaign.heroes()]
    finder = pick(dice, heroes or ["the miller"])
    sessions.start(referee)
    write_note(referee, "The drowned bell", SECRET, REFEREES)
    write_note(referee, "Notice at the landing", NOTICE.format(finder=finder), EVERYONE)
