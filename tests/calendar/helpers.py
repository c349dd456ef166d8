from campaigns.calendar import choosing, committing, periods
from campaigns.company import fellows
from rules.engine.dice import ScriptedDice

BEST, WORST = (7, 7, 7, 7), (1, 1, 1, 1)
PLAIN = {"aspects": {}, "characteristics": {}, "skills": {}, "competencies": {}, "connections": {}}


def begin(table, unit="season", **typed):
    return periods.begin(table.referee, {"unit": unit, **typed})


def seat_of(table, hero):
    return table.campaign.heroes().get(character=hero)


def choose(table, period, activity, faces=(), hero=None, **typed):
    seat = seat_of(table, hero or table.hero)
    return choosing.choose(table.referee, period, seat, activity, typed, ScriptedDice(faces))


def spend(table, activity, faces=(), unit="season", **typed):
    period = begin(table, unit)
    choose(table, period, activity, faces, **typed)
    return committing.commit(period, table.referee)


def sheet(character):
    character.refresh_from_db()
    return character.sheet()


def found(table):
    return fellows.found(table.campaign, None, "The Town Musicians", list(table.campaign.heroes()))
