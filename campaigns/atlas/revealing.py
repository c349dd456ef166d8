"""What the players know, and the news of it."""

from django.db import transaction

from campaigns.atlas import whereabouts
from campaigns.atlas.charting import hold
from campaigns.atlas.finding import style_of
from campaigns.atlas.models import World, WorldQuerySet
from campaigns.log import posting
from campaigns.models import Member
from rules.engine.time import counted

MOST_NAMED = 5


@transaction.atomic
def reveal(referee: Member, worlds: WorldQuerySet) -> str:
    hold(referee.campaign)
    unknown = worlds.filter(known=False)
    first = [str(world) for world in unknown[:MOST_NAMED]]
    if not (count := unknown.update(known=True)):
        return "The players knew all of that already."
    other = f"other {style_of(referee.campaign).noun}"
    others = f" and {counted(count - len(first), other)}" if count > len(first) else ""
    news = f"New in the atlas: {', '.join(first)}{others}."
    posting.post_news(referee.campaign, news, author=referee.user)
    return news


@transaction.atomic
def conceal(referee: Member, worlds: WorldQuerySet) -> str:
    hold(referee.campaign)
    count = worlds.filter(known=True, here=False).update(known=False)
    noun = style_of(referee.campaign).noun
    stays = f" The {noun} where the company is stays known." * worlds.filter(here=True).exists()
    return f"{counted(count, noun)} hidden from the players.{stays}"


@transaction.atomic
def place_company(referee: Member, world: World, arrives: bool) -> str:
    hold(referee.campaign, world)
    news = f"The company is at {world}." if arrives else f"The company has left {world}."
    if world.here != arrives:
        whereabouts.set_here(referee.campaign, world if arrives else None)
        posting.post_news(referee.campaign, news, author=referee.user)
    return news
