from campaigns.models import Member
from campaigns.roster import tying
from campaigns.roster.npcs import add_npc, rename
from rules.engine.dice import Dice
from rules.rulebooks import rulebook_of

CAST = (
    {
        "name": "Mother Sedge",
        "face": "Keeps the inn at the landing, and a tally of everyone who crosses.",
        "secret": "Her tally shows one more crossing back than ever went over.",
        "faction": "The Ferrymen’s Guild",
        "place": "The near bank",
    },
    {
        "name": "Reeve Aldous Crake",
        "face": "Collects the river toll, with a wet cough and a dry manner.",
        "secret": "He pocketed the fare that is owed to the river.",
        "faction": "The Toll House",
        "place": "The near bank",
    },
    {
        "name": "The Drowned Ferryman",
        "face": "A tall shape in a dripping coat, with one boot.",
        "secret": "He wants only his fare, and will take it from whoever holds the reeve’s purse.",
        "faction": "The Ferrymen’s Guild",
        "place": "Under the boards",
    },
)


def dress(referee: Member, dice: Dice) -> None:
    campaign, seats = referee.campaign, []
    for person in CAST:
        sheet = campaign.game.generate(rulebook_of(campaign.ruleset), dice)
        rename(sheet, person["name"])
        seats.append(
            add_npc(
                campaign,
                sheet,
                "Rolled up",
                hidden=person is CAST[-1],
                tags=["river"],
                secret=person["secret"],
                **{name: person[name] for name in ("face", "faction", "place")},
            )
        )
    innkeeper, reeve, ferryman = seats
    heroes = list(campaign.heroes())
    ties = [
        *((hero, innkeeper, "2", "patron", "Pays for news of the ferry.") for hero in heroes[:2]),
        *((hero, reeve, "-2", "", "An unpaid toll, never forgotten.") for hero in heroes[1:2]),
        (ferryman, reeve, "-4", "", "The stolen fare."),
    ]
    for source, target, rank, bond, history in ties:
        typed = {"who": str(target.character_id), "rank": rank, "bond": bond, "history": history}
        tying.connect(referee, source, typed)
