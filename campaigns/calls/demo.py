from campaigns.calls import answering, calling, scenes
from campaigns.calls.standing import linked_checks
from campaigns.models import Member
from rules.engine.dice import Dice, pick
from rules.engine.linked import LinkedChecks
from rules.rulebooks import rulebook_of

SCENE = {
    "title": "The ferry, in midstream",
    "note": "Fog on every side. The rope hangs slack, and the lantern burns a little green.",
}


def dress(referee: Member, dice: Dice) -> None:
    """A pinned scene, a finished contest, and a call that waits for the visitor."""
    campaign = referee.campaign
    scenes.pin(referee, SCENE)
    heroes = [seat.character_id for seat in campaign.heroes()]
    if not campaign.game.feature(LinkedChecks) or len(heroes) < 2:
        return
    rules = rulebook_of(campaign.ruleset)
    ways = calling.ways_for(referee)
    skill = pick(dice, linked_checks(campaign).subjects(rules)[-4:]).value
    for way in [way for way in ways if way.own_skills][:1]:
        sides = {"who-0": str(heroes[0]), "who-1": str(heroes[1])}
        asked = {**sides, "skill-0": skill, "skill-1": skill, "purpose": "Who pays the fare?"}
        if contest := calling.call_for(referee, way, asked):
            answering.roll_awaited(referee, contest.pk, {}, dice)
    ticks = {f"with-{hero}": "1" for hero in heroes[-2:]}
    asked = {**ticks, "skill": skill, "purpose": "Something knocks beneath the boards"}
    if call := calling.call_for(referee, ways[0], asked):
        answering.roll(referee, call.pk, 0, {}, dice)
