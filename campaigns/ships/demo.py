from campaigns.company import treasury
from campaigns.models import Member
from campaigns.ships import carrying, flying, owning, trading
from campaigns.ships.aboard import boarded
from campaigns.ships.presence import has_ships
from campaigns.shipyard.yard import Yard
from rules.engine.dice import Dice

DESIGN = "merchant-trader"
STAKE = 250_000
POSITIONS = ("pilot", "navigator", "engineer")


def dress(referee: Member, dice: Dice) -> None:
    campaign, user = referee.campaign, referee.user
    company = campaign.companies.filter(removed=None).first()
    if company is None or not has_ships(referee):
        return
    design = Yard.of(campaign).template(DESIGN)
    money = STAKE * 10 ** treasury.purse_of(campaign).field.places
    treasury.receive(company, user, money, (), "A stake from a trusting aunt")
    purchase = owning.Purchase("mortgage")
    ship = owning.acquire(company, user, "Wild Swan", design.name, dict(design.plan), purchase)
    with boarded(ship, user) as aboard:
        for position, seat in zip(POSITIONS, aboard.people, strict=False):
            owning.sign_on(aboard, seat, position, 0)
        trading.stow(aboard, trading.trade_of(campaign).goods(aboard.rules)[0], 12)
        if aboard.in_range:
            carrying.ask_around(aboard, dice)
            flying.set_course(aboard, aboard.in_range[0][1].pk)
