"""A fight's course: its ground, its beginning, its pauses and its end."""

import re

from django.db import transaction

from campaigns.calendar import clock
from campaigns.conflict import fleet, steps
from campaigns.conflict.models import Fight, running_fight
from campaigns.conflict.mustering import NAME
from campaigns.conflict.scene import Scene
from campaigns.log import posting
from campaigns.models import Member
from characters.models import Character
from rules.engine.conflict import HEROES, Zone, turns
from rules.engine.dice import Dice
from rules.engine.downtime import Downtime
from rules.engine.errors import FieldErrors, RuleError
from rules.engine.fields import Answer, Field, Text, Values, read_answer
from rules.engine.time import counted, span

MOST_ZONES = 12
_ZONE = re.compile(r"(.{1,40}?)\s*:\s*(-?[0-9]{1,6}(?:\.[0-9]{1,2})?)")


def ground_fields(scene: Scene) -> list[Field]:
    how = (
        f"One to a line, up to {MOST_ZONES}: a name, a colon, and how many {scene.conflict.unit} "
        "along it lies. Heroes start in the first and foes in the last."
    )
    zones = Text("zones", "Zones", 1000, long=True, required=True, help=how)
    return [NAME, *scene.conflict.settings(scene.battle.rules), zones]


def ground_values(scene: Scene) -> Values:
    zones = "\n".join(f"{zone.name}: {zone.position:g}" for zone in scene.battle.zones)
    return {**scene.battle.settings, "name": scene.fight.name, "zones": zones}


def _read_zones(text: str) -> list[Zone]:
    zones = []
    for line in filter(None, map(str.strip, text.splitlines())):
        if not (match := _ZONE.fullmatch(line)):
            problem = f"Write “{line[:40]}” like “The bridge: 2”, in up to 40 letters and a number."
            raise FieldErrors({"zones": problem})
        zones.append(Zone(match[1], float(match[2])))
    if len(zones) > MOST_ZONES:
        raise FieldErrors({"zones": f"A fight can have {MOST_ZONES} zones."})
    if len({zone.position for zone in zones}) < len(zones):
        raise FieldErrors({"zones": "Two zones cannot lie at the same place."})
    return zones


def set_ground(referee: Member, typed: Answer) -> None:
    """Zones that the referee never touched follow the settings, until the fight begins."""
    with steps.taking(referee, "The ground was set") as taken:
        scene, battle = taken.scene, taken.battle
        settings = read_answer(ground_fields(scene), typed)
        scene.fight.name = settings.pop("name") or scene.conflict.noun.capitalize()
        zones = _read_zones(settings.pop("zones"))
        usual = list(scene.conflict.zones(battle.rules, battle.settings))
        if not battle.round and zones == usual:
            zones = list(scene.conflict.zones(battle.rules, settings))
        for field in scene.conflict.settings(battle.rules):
            if battle.round and settings[field.name] != battle.settings[field.name]:
                battle.tell(f"{field.label}: {field.describe(settings[field.name])}.")
        if not battle.round and zones != battle.zones:
            for fighter in battle.fighters.values():
                fighter.position = zones[0 if fighter.side == HEROES else -1].position
        battle.settings, battle.zones = settings, zones


def begin(referee: Member, dice: Dice) -> None:
    with steps.taking(referee, "The fight began", dice) as taken:
        if taken.battle.round:
            raise RuleError("The fight has begun already.")
        if not any(each.takes_turns for each in taken.battle.fighters.values()):
            raise RuleError("Add someone to the fight first.")
        taken.title = taken.scene.fight.name
        turns.begin(taken.scene.conflict, taken.battle, taken.dice)


@transaction.atomic
def pause(referee: Member) -> None:
    referee.campaign.ruleset.lock()
    if fight := running_fight(referee.campaign):
        _set_status(referee, fight, Fight.Status.PAUSED, "is paused")


@transaction.atomic
def resume(referee: Member, fight: Fight) -> None:
    """One that had ended goes on from just before its end."""
    referee.campaign.ruleset.lock()
    fight.refresh_from_db()
    if other := running_fight(referee.campaign):
        raise RuleError(f"Pause or end “{other.name}” first.")
    ended = fight.status == Fight.Status.ENDED
    if ended:
        fleet.take_out_again(referee, fight)
    _set_status(referee, fight, Fight.Status.RUNNING, "goes on")
    if ended:
        _archive_foes(fight, archived=False)
        steps.undo(referee, fight.steps.all()[0])


@transaction.atomic
def end(referee: Member, dice: Dice) -> None:
    with steps.taking(referee, "The fight ended", dice) as taken:
        battle, fight, conflict = taken.battle, taken.scene.fight, taken.scene.conflict
        if battle.pending:
            raise RuleError("Something still waits to be confirmed. Settle or waive it first.")
        lasted = span(battle.round * conflict.round_seconds)
        taken.title = f"{fight.name} is over"
        if battle.round:
            battle.tell(f"It took {counted(battle.round, 'round')}: {lasted}.")
        conflict.end(battle, taken.dice)
        unclocked = round((battle.round - fight.clocked) * conflict.round_seconds)
        fight.status, fight.clocked = Fight.Status.ENDED, max(fight.clocked, battle.round)
    _archive_foes(fight, archived=True)
    fleet.bring_home(referee, taken.scene)
    if unclocked > 0 and referee.campaign.game.feature(Downtime):
        clock.advance(referee.campaign, unclocked, referee.user, fight.name)


def _set_status(referee: Member, fight: Fight, status: Fight.Status, news: str) -> None:
    fight.status = status
    fight.save(update_fields=["status"])
    posting.post_news(referee.campaign, f"{fight.name} {news}.", author=referee.user)
    steps.announce(referee.campaign)


def _archive_foes(fight: Fight, *, archived: bool) -> None:
    """A foe whom the referee has since shown to the table, or lent out, stays in the roster."""
    made = fight.combatants.filter(made_for_it=True, seat__hidden=True, seat__borrower=None)
    Character.objects.filter(pk__in=made.values("seat__character")).update(archived=archived)
