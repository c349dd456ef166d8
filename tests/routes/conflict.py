from campaigns.conflict import running
from campaigns.conflict.models import Fight
from tests.conflict.skirmish import HERO, Skirmish
from tests.games.omnirole.tracking import a_miss
from tests.routes import MEMBERS, PLAYER, REFEREE, Route

KEEPERS = PLAYER | REFEREE


def gathering(table):
    Skirmish(table, begun=False)
    return [table.campaign.pk]


def fighting(table):
    Skirmish(table)
    return [table.campaign.pk]


def hero(table):
    return [*fighting(table), HERO]


def paused(table):
    fighting(table)
    running.pause(table.referee)
    return [table.campaign.pk, Fight.objects.get(campaign=table.campaign).pk]


def wounded(table):
    return [table.campaign.pk, Skirmish(table).price(HERO, 1)]


def moved(table):
    return [table.campaign.pk, Skirmish(table).move(HERO, "take-defensive-action").number]


def struck(table):
    return [table.campaign.pk, Skirmish(table).strike([1, 1, 1, 1]).number]


def missed(table):
    return [table.campaign.pk, a_miss(table).number]


ROUTES = [
    Route("conflict", MEMBERS, fighting),
    Route("conflict-line", MEMBERS, fighting),
    Route("conflict-open", REFEREE, post={}),
    Route("conflict-muster", REFEREE, gathering, post={"foe": "wolf"}),
    Route("conflict-ground", REFEREE, gathering),
    Route("conflict-begin", REFEREE, gathering, post={}),
    Route("conflict-next", KEEPERS, fighting, post={"moment": f"1-{HERO}"}),
    Route("conflict-pause", REFEREE, fighting, post={}),
    Route("conflict-end", REFEREE, fighting, post={}),
    Route("conflict-resume", REFEREE, paused, post={}),
    Route("conflict-moves", KEEPERS, hero),
    Route("conflict-move", KEEPERS, hero, post={"go": "1"}, query={"move": "bare:physical"}),
    Route("conflict-react", KEEPERS, hero, post={"reaction": "clash"}),
    Route("conflict-adjust", REFEREE, hero, post={"initiative": "3"}),
    Route("conflict-answer", KEEPERS, wounded, post={"go": "1"}),
    Route("conflict-waive", REFEREE, wounded, post={"waive": "1"}),
    Route("conflict-undo", KEEPERS, moved, post={}),
    Route("conflict-again", KEEPERS, missed, post={"offer": "new"}, game="omnirole"),
    Route("conflict-overrule", REFEREE, struck, post={"verdict": "8"}),
]
