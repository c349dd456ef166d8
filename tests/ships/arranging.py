"""A Merchant Trader at Halvard. Tarn and Dustbowl are a parsec away, as is unknown Nightjar."""

from campaigns.atlas import charting, whereabouts
from campaigns.ships import carrying, flying, owning, trading
from campaigns.ships.aboard import Aboard, boarded
from campaigns.ships.models import Ship
from rules.engine.dice import RandomDice, ScriptedDice
from rules.formats import sectors
from rules.games.classic.sheet import CHARACTERISTICS
from rules.games.classic.shipyard.kinds import CommonVessel
from tests.company.arranging import found, seat
from tests.support.tables import HTMX

CR = 100
MAP = """\
Halvard   0303 A867949-C  N Hi Ht        501 Le
Tarn      0304 B766645-8    Ag Ga Ni Ri  101 Le
Nightjar  0302 B564512-B  S Ag Ni        503 Le
Dustbowl  0403 E430312-7    De Lo Po     200 Na
Farside   0808 B100366-A    Lo Va        110 Na
"""
SKILLS = {"broker": 0, "navigation": 1, "engineering": 0, "medicine": 1, "steward": 1}


def world(table, name):
    return table.campaign.worlds.get(name=name)


def trader(table):
    return table.rules.get(CommonVessel, "merchant-trader").design.model_dump(mode="json")


def ashore(table, purse=1_000_000 * CR, **skills):
    """Only the player's hero is in the company."""
    charting.add_chart(table.referee, "The Reach", sectors.read(MAP).worlds, known=True)
    table.campaign.worlds.filter(name="Nightjar").update(known=False)
    whereabouts.set_here(table.campaign, world(table, "Halvard"))
    scores = dict.fromkeys(CHARACTERISTICS, 7)
    plain = {"kit": {}, "heritage": {}, "service": {}, "cash": 0, "debt": 0}
    table.write(table.hero, scores=scores, skills=SKILLS | skills, **plain)
    table.company = found(table, table.hero, purse=purse)
    return table.company


def launch(table, how="mortgage", **more):
    company, purchase = ashore(table, **more), owning.Purchase(how)
    table.ship = owning.acquire(company, None, "Wild Swan", "Trader", trader(table), purchase)
    return table.ship


def do(table, operation, *arguments):
    with boarded(table.ship, table.player.user) as aboard:
        return operation(aboard, *arguments)


def now(table):
    return Aboard(Ship.objects.get(pk=table.ship.pk))


def purse(table):
    return now(table).ship.company.purse


def sign_on(table, *positions, salary=0):
    for position in positions:
        do(table, owning.sign_on, seat(table.hero), position, salary)


def supplier(table):
    """After a day, 60 tons of each common good and 3 tons of unusual cargo."""
    dice = ScriptedDice([6, 6, 1, 1, 6, 6, *[6] * 12, 3])
    return do(table, trading.search, seat(table.hero), False, "open", 0, dice)


def buyer(table, way="open"):
    return do(table, trading.search, seat(table.hero), True, way, 0, ScriptedDice([6, 6, 1]))


def haggled(table, dealer, good="basic-consumable-goods", faces=(4, 4)):
    """An 8 gives the base price."""
    offer = dealer.offers.get(good=good)
    do(table, trading.haggle, offer.pk, seat(table.hero), 1, 0, ScriptedDice([*faces, 1]))
    offer.refresh_from_db()
    return offer


def stocked(table, tons=10):
    offer = haggled(table, supplier(table))
    do(table, trading.deal, offer.pk, tons, 100)
    return offer


def waiting(table, to="Tarn"):
    do(table, carrying.ask_around, RandomDice(1))
    table.ship.traffic.update(
        waiting={"freight": 100, "high": 9, "middle": 9, "low": 30, "mail": 1}
    )
    return table.ship.traffic.get(destination__name=to)


def plotted(table, to="Tarn", faces=(6, 6)):
    do(table, flying.set_course, world(table, to).pk)
    do(table, flying.plot, seat(table.hero), 0, ScriptedDice([*faces, 1]))


def jump(table, faces=(6,) * 40):
    do(table, flying.jump, seat(table.hero), False, 0, ScriptedDice(faces))


def send(member, url, **fields):
    return member.client.post(url, {"go": "1", **fields}, headers=HTMX)
