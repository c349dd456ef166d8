from campaigns.generators import rolling
from campaigns.models import Member
from rules.engine.dice import Dice

PREPARED = 2


def dress(referee: Member, dice: Dice) -> None:
    """The game's first few generators, rolled and waiting behind the referee's screen."""
    for generator in list(rolling.offered(referee.campaign).values())[:PREPARED]:
        rolling.roll(referee.campaign, generator, {}, dice)
