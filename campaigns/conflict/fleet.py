"""Saved designs and the companies' own ships in a fight, and what the ships take home."""

from dataclasses import asdict
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from campaigns.conflict import mustering, steps
from campaigns.conflict.models import Fight, Sortie
from campaigns.conflict.scene import Scene
from campaigns.models import Campaign, Member, Seat
from campaigns.ships import battle as losses
from campaigns.ships.models import Ship
from campaigns.shipyard.models import Blueprint
from rules.engine.conflict import FOES, HEROES
from rules.engine.conflict.ships import ShipConflict
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Answer


def takes_ships(scene: Scene) -> bool:
    return isinstance(scene.conflict, ShipConflict)


def _form(scene: Scene) -> ShipConflict[Any, Any, Any]:
    if not isinstance(scene.conflict, ShipConflict):
        raise RuleError("Ships cannot join a fight of this kind.")
    return scene.conflict


def _afloat(scene: Scene) -> list[Sortie]:
    """Taking a ship out of the fight, or undoing its arrival, leaves its row behind."""
    sorties = scene.fight.sorties.select_related("ship")
    return [each for each in sorties if each.key in scene.battle.fighters]


def idle_ships(campaign: Campaign) -> QuerySet[Ship]:
    """Those that are in no fight which is running or paused."""
    open_fights = Sortie.objects.filter(ship__campaign=campaign).exclude(fight__status="ended")
    rows = open_fights.select_related("fight")
    busy = [each.ship_id for each in rows if each.key in each.fight.data["fighters"]]
    return Ship.objects.filter(campaign=campaign, removed=None).exclude(pk__in=busy)


def add_ship(referee: Member, ship: Ship, dice: Dice) -> None:
    """With its damage, and its crew at their stations. A hidden NPC stays out of it."""
    with steps.taking(referee, "", dice) as taken:
        scene, battle, form = taken.scene, taken.battle, _form(taken.scene)
        if not idle_ships(referee.campaign).filter(pk=ship.pk).exists():
            raise RuleError(f"{ship} is in a fight already.")
        ship.refresh_from_db()
        recruit = form.launch(battle.rules, ship.name, ship.design, ship.damage)
        craft = mustering.join(taken, recruit, HEROES)
        scene.fight.sorties.create(key=craft.key, ship=ship)
        present = {scene.seat(key): fighter for key, fighter in battle.fighters.items()}
        joined = [craft]
        for seat, posts in _crew_of(ship).items():
            if seat not in present:
                present[seat] = mustering.join_seat(taken, seat, HEROES)
                joined.append(present[seat])
            form.post(battle, craft, present[seat], posts)
        mustering.welcome(taken, joined, {})


def _crew_of(ship: Ship) -> dict[Seat, list[str]]:
    crew: dict[Seat, list[str]] = {}
    seats = ship.campaign.in_play().filter(hidden=False)
    for post in ship.crew.filter(seat__in=seats).select_related("seat__character"):
        crew.setdefault(post.seat, []).append(post.position)
    return crew


@transaction.atomic
def add_blueprint(
    referee: Member,
    blueprint: Blueprint,
    count: int,
    dice: Dice,
    *,
    side: str = FOES,
    hidden: bool = False,
    how: Answer | None = None,
    key: str = "",
) -> None:
    if steps.already_taken(referee.campaign, key):
        return
    with steps.taking(referee, "", dice, key) as taken:
        form, rules = _form(taken.scene), taken.battle.rules
        recruits = [form.launch(rules, blueprint.name, blueprint.plan, {}) for _ in range(count)]
        mustering.add_recruits(taken, recruits, side, hidden=hidden, how=how)


@transaction.atomic
def open_with_ship(referee: Member, name: str, form: str, dice: Dice) -> Fight:
    """Open a fight. If ships can join it and the heroes have just one, it does."""
    fight = mustering.open_fight(referee, name, form)
    if takes_ships(Scene(referee.campaign, fight)) and not fight.sorties.exists():
        ships = list(idle_ships(referee.campaign)[:2])
        if len(ships) == 1:
            add_ship(referee, ships[0], dice)
    return fight


def bring_home(referee: Member, scene: Scene) -> None:
    for sortie in _afloat(scene):
        aftermath = _form(scene).aftermath(scene.battle, scene.battle.fighters[sortie.key])
        if not sortie.ship.removed:
            sortie.homecoming = losses.come_home(sortie.ship, referee.user, **asdict(aftermath))
            sortie.save(update_fields=["homecoming"])


def take_out_again(referee: Member, fight: Fight) -> None:
    """Call it while the fight still counts as ended."""
    idle = set(idle_ships(referee.campaign))
    for sortie in fight.sorties.select_related("ship", "homecoming__ship"):
        if sortie.homecoming and not sortie.ship.removed:
            if sortie.ship not in idle:
                raise RuleError(f"{sortie.ship} is in another fight. End that one first.")
            losses.take_back(sortie.homecoming, referee.user)
