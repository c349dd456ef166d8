from campaigns.company import boons, fellows, hiring, sight, treasury
from campaigns.company.models import Boon, Company
from campaigns.models import Member, Seat
from rules.engine.dice import Dice
from rules.engine.fellowship import Fellowship
from rules.engine.fields import read_answer
from rules.engine.goods import Lot
from rules.engine.hirelings import HirelingSort
from rules.rulebooks import rulebook_of

MEETING = "Strangers all, they waited out a storm under one roof, and not one had the whole fare."
BONDS = ("Shared the last dry blanket.", "Knew the road when nobody else did.")
BOONS = {
    Boon.Sort.PATRON: ("The Toll-Keeper’s Widow", "Pays in old coin for news of the far bank."),
    Boon.Sort.SONG: ("Three Nights and No Ferry", "A round, best sung while hauling on a rope."),
    Boon.Sort.SANCTUARY: ("The Heron Inn", "The landlady keeps the loft free and asks nothing."),
    Boon.Sort.HOLDING: ("A leaky boathouse", "Won at cards, with the swallows thrown in."),
}


def dress(referee: Member, dice: Dice) -> None:
    campaign, user = referee.campaign, referee.user
    heroes = list(campaign.heroes())
    if not heroes or not sight.has_companies(campaign):
        return
    company = fellows.found(
        campaign,
        user,
        "The Lantern Bearers",
        heroes,
        meeting_place="the Heron Inn",
        meeting=MEETING,
    )
    if campaign.game.feature(Fellowship):
        for fellow, focus, bond in zip(company.fellows.all(), heroes[1:], BONDS, strict=False):
            fellows.choose_focus(fellow, focus, bond)
    for sort in boons.sorts_in(campaign):
        boons.add(company, user, sort, *BOONS[sort])
    money = 60 * 10 ** treasury.purse_of(campaign).field.places
    goods = [Lot("Lantern", 2), Lot("Rope"), Lot("One wet boot")]
    treasury.receive(company, user, money, goods, "An advance from the widow")
    _hire(referee, company, heroes[0], dice)


def _hire(referee: Member, company: Company, employer: Seat, dice: Dice) -> None:
    rules = rulebook_of(referee.campaign.ruleset)
    retainer = next((sort for sort in rules.all(HirelingSort) if sort.retained), None)
    if retainer:
        order = read_answer(hiring.hirelings_in(referee.campaign).questions(rules, retainer), {})
        hiring.offer(company, referee.user, retainer, employer, order, dice)
