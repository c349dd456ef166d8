"""Opening a fight, and bringing people into it."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import transaction

from campaigns.company.hiring import morale_of
from campaigns.conflict import steps
from campaigns.conflict.models import Fight, running_fight
from campaigns.conflict.scene import conflict_of, dump
from campaigns.log import posting
from campaigns.models import Member, Seat
from campaigns.roster.npcs import add_npc
from rules.engine.conflict import FOES, HEROES, Battle, Fighter, Recruit
from rules.engine.conflict.battle import AnyFighter
from rules.engine.dice import Dice, RandomDice
from rules.engine.errors import RuleError
from rules.engine.fields import (
    Answer,
    Choice,
    Flag,
    Number,
    Option,
    Text,
    Values,
    chosen,
    read_answer,
)
from rules.engine.wording import listed
from rules.rulebooks import rulebook_of

MOST_FIGHTERS = 60
MOST_IN_A_PACK = 20

NAME = Text("name", "What to call it", 80, help="Everyone sees this. Up to 80 characters.")
SIDES = (Option(HEROES, "With the heroes"), Option(FOES, "Against the heroes"))
JOINING = (
    Number("count", "How many", 1, MOST_IN_A_PACK, default=1),
    Choice("side", "Side", SIDES, default=FOES),
    Flag("hidden", "Hidden from the players"),
)


@transaction.atomic
def open_fight(referee: Member, name: str = "", form: str = "") -> Fight:
    """With every hero in it. If one of that form is under way already, that is the one."""
    campaign = referee.campaign
    campaign.ruleset.lock()
    conflict, rules = conflict_of(campaign, form), rulebook_of(campaign.ruleset)
    if fight := running_fight(campaign):
        if fight.form != conflict.form:
            raise RuleError(f"Pause or end “{fight.name}” first.")
        return fight
    if not conflict.suits(rules):
        raise RuleError(f"This campaign’s setting has no place for {conflict.noun}.")
    settings = read_answer(conflict.settings(rules), {})
    battle: Battle[Any, Any, Any] = Battle(
        rules, zones=list(conflict.zones(rules, settings)), settings=settings
    )
    fight = Fight.objects.create(
        campaign=campaign,
        name=name or conflict.noun.capitalize(),
        form=conflict.form,
        data=dump(battle),
    )
    posting.post_news(campaign, f"{fight.name}: the sides gather.", author=referee.user)
    if heroes := list(campaign.heroes()[:MOST_FIGHTERS]):
        add_seats(referee, heroes)
    steps.announce(campaign)
    fight.refresh_from_db()
    return fight


def add_seats(
    referee: Member,
    seats: Iterable[Seat],
    *,
    side: str = FOES,
    hidden: bool = False,
    dice: Dice | None = None,
) -> None:
    """Players' characters join the heroes openly. An NPC whom they have not met joins hidden."""
    with steps.taking(referee, "", dice) as taken:
        present = {taken.scene.seat(key) for key in taken.battle.fighters}
        joined = []
        for seat in seats:
            if seat in present:
                raise RuleError(f"{seat.character.name} is in the fight already.")
            joined.append(join_seat(taken, seat, side, hidden=hidden))
        welcome(taken, joined, {})


def join_seat(taken: steps.Taking, seat: Seat, side: str, *, hidden: bool = False) -> AnyFighter:
    seat.character.refresh_from_db(fields=["data"])
    recruit: Recruit[Any, Any] = Recruit(seat.character.name, seat.character.sheet())
    where = side if seat.is_npc else HEROES
    fighter = join(taken, recruit, where, hidden=seat.is_npc and (hidden or seat.hidden))
    fighter.morale = morale_of(seat) if seat.is_npc else 0
    _tie(taken, fighter, seat, made_for_it=False)
    return fighter


@transaction.atomic
def add_foes(
    referee: Member,
    foe: str,
    count: int,
    dice: Dice,
    *,
    side: str = FOES,
    hidden: bool = False,
    how: Answer | None = None,
    key: str = "",
) -> None:
    """A pack of one of the game's ready-made foes. `how` answers the game's `joining`."""
    if steps.already_taken(referee.campaign, key):
        return
    with steps.taking(referee, "", dice, key) as taken:
        conflict, rules = taken.scene.conflict, taken.battle.rules
        chosen(conflict.foes(rules), foe, "Foe")
        recruits = [conflict.recruit(rules, foe, taken.dice) for _ in range(count)]
        add_recruits(taken, recruits, side, hidden=hidden, how=how)


@transaction.atomic
def add_sheets(
    referee: Member, sheets: Sequence[Any], *, hidden: bool = False, dice: Dice | None = None
) -> Fight:
    """Foes made elsewhere, such as a rolled encounter. It opens a fight if there is none."""
    fight = open_fight(referee)
    with steps.taking(referee, "", dice or RandomDice()) as taken:
        recruits: list[Recruit[Any, Any]] = [
            Recruit(sheet.name or "Foe", sheet.model_copy(deep=True)) for sheet in sheets
        ]
        add_recruits(taken, recruits, FOES, hidden=hidden)
    return fight


def add_recruits(
    taken: steps.Taking,
    recruits: Sequence[Recruit[Any, Any]],
    side: str,
    *,
    hidden: bool,
    how: Answer | None = None,
) -> None:
    asked = read_answer(taken.scene.conflict.joining(taken.battle.rules), how or {})
    names, joined = [recruit.name for recruit in recruits], []
    for recruit in recruits:
        fighter = join(taken, recruit, side, hidden=hidden, alike=names.count(recruit.name) > 1)
        if not fighter.craft:
            fighter.sheet.name = fighter.name
            seat = add_npc(taken.scene.campaign, fighter.sheet, "Joined a fight", tags=["foe"])
            _tie(taken, fighter, seat, made_for_it=True)
        joined.append(fighter)
    welcome(taken, joined, asked)


def join(
    taken: steps.Taking,
    recruit: Recruit[Any, Any],
    side: str,
    *,
    hidden: bool = False,
    alike: bool = False,
) -> AnyFighter:
    scene, battle = taken.scene, taken.battle
    if len(battle.fighters) >= MOST_FIGHTERS:
        raise RuleError(f"A fight can hold {MOST_FIGHTERS} combatants.")
    scene.fight.joined += 1
    fighter: AnyFighter = Fighter(
        str(scene.fight.joined),
        _own_name(recruit.name, {each.name for each in battle.fighters.values()}, alike=alike),
        scene.campaign.game.sheet() if recruit.sheet is None else recruit.sheet,
        recruit.state or scene.conflict.state(),
        side=side,
        minor=recruit.minor,
        craft=recruit.sheet is None,
        hidden=hidden,
        position=battle.zones[0 if side == HEROES else -1].position,
    )
    battle.fighters[fighter.key] = fighter
    return fighter


def _own_name(name: str, used: set[str], *, alike: bool) -> str:
    if not (alike or name in used or f"{name} 1" in used):
        return name
    numbers = range(2 if name in used else 1, MOST_FIGHTERS + 2)
    return next(f"{name} {number}" for number in numbers if f"{name} {number}" not in used)


def _tie(taken: steps.Taking, fighter: AnyFighter, seat: Seat, *, made_for_it: bool) -> None:
    fighter.player = not seat.is_npc
    taken.scene.combatants[fighter.key] = taken.scene.fight.combatants.create(
        key=fighter.key, seat=seat, made_for_it=made_for_it
    )


def welcome(taken: steps.Taking, joined: Sequence[AnyFighter], how: Values) -> None:
    if not joined:
        raise RuleError("There is nobody to add.")
    battle, names = taken.battle, listed([each.name for each in joined])
    taken.what = f"{names} joined"
    battle.tell(f"{names} {'joins' if len(joined) == 1 else 'join'} the fight.")
    for fighter in joined:
        taken.scene.conflict.welcome(battle, fighter, how, taken.dice)
        if battle.round and fighter.takes_turns:
            fighter.initiative = taken.scene.conflict.initiative(battle, fighter, taken.dice)
