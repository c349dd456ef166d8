"""The tracker as one member may see it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.utils.safestring import SafeString

from campaigns.conflict import acting, second_chances, steps
from campaigns.conflict.models import Step
from campaigns.conflict.scene import Scene
from campaigns.log import cards
from campaigns.models import LogEntry, Member
from rules.engine.conflict import Deed, Pending, Status, turns
from rules.engine.conflict.battle import AnyFighter
from rules.engine.conflict.moves import AnyMove
from rules.engine.errors import RuleError
from rules.engine.fields import Option
from rules.engine.sheet import Fact
from rules.engine.time import counted

RECENT_STEPS = 8
OPEN_GROUPS = 2


@dataclass(frozen=True)
class Row:
    fighter: AnyFighter
    status: Status
    facts: Sequence[Fact]
    marks: Sequence[str]
    initiative: int | None
    place: str
    mine: bool
    sheet_url: str
    reactions: Sequence[Option]
    reaction: str


@dataclass(frozen=True)
class Offer:
    move: AnyMove
    cost: str
    barred: str


@dataclass(frozen=True)
class Waiting:
    """`label` is blank unless this member may answer. `at_once` means that it needs no form.

    `responses` are the moves that this member's fighters could make about it first.
    """

    key: str
    name: str
    pending: Pending
    text: str
    label: str
    at_once: bool
    responses: Sequence[tuple[AnyFighter, AnyMove]]


@dataclass(frozen=True)
class Happening:
    step: Step
    cards: Sequence[SafeString]
    may_undo: bool
    may_overrule: bool
    chances: Sequence[Option]


def tracker(member: Member, scene: Scene) -> dict[str, Any]:
    battle = scene.battle
    seen = [each for each in turns.order(scene.conflict, battle) if scene.sees(member, each)]
    current = next((each for each in seen if each.key == battle.turn), None)
    mine = current is not None and scene.plays(member, current)
    standing = {each.side for each in seen if not scene.conflict.status(battle, each).out}
    return {
        "fight": scene.fight,
        "round": battle.round,
        "current": current,
        "left": actions_left(scene, current) if current else "",
        "my_turn": mine,
        "moment": acting.moment_of(scene) if mine or member.is_referee else "",
        "groups": offers(member, scene, current) if current and mine else [],
        "decided": bool(battle.round and len(standing) < len({each.side for each in seen})),
        "rows": [_row(member, scene, each) for each in seen],
        "zones": [
            (zone, [each for each in seen if battle.zone(each) == zone and not each.aboard])
            for zone in battle.zones
        ],
        "waiting": list(waiting(member, scene)),
        "happenings": _happenings(member, scene),
    }


def actions_left(scene: Scene, fighter: AnyFighter) -> str:
    return scene.conflict.actions_in_words(fighter.actions) if fighter.actions else "no actions"


def _row(member: Member, scene: Scene, fighter: AnyFighter) -> Row:
    battle, conflict, seat = scene.battle, scene.conflict, scene.seat(fighter.key)
    status, mine = conflict.status(battle, fighter), scene.plays(member, fighter)
    open_book = mine or fighter.player or any(each.player for each in battle.crew(fighter))
    marks = [
        *(["Surprised"] if fighter.surprised else []),
        *status.marks,
        *(
            f"{each.name}, {counted(each.rounds, 'round')}" if each.rounds else each.name
            for each in fighter.conditions.values()
        ),
    ]
    place = battle.zone(fighter).name
    if craft := battle.fighters.get(fighter.aboard):
        stations = {each.value: each.label for each in conflict.stations(battle, craft)}
        place = f"{craft.name}: {stations.get(fighter.station, 'aboard')}"
    ranked = battle.round and fighter.takes_turns
    return Row(
        fighter,
        status,
        status.facts if open_book else (),
        [scene.worded(member, mark) for mark in marks],
        conflict.precedence(battle, fighter)[0] if ranked else None,
        scene.worded(member, place),
        mine,
        seat.character.get_absolute_url() if seat and (mine or fighter.player) else "",
        conflict.reactions(battle, fighter) if mine and not status.out else (),
        acting.reaction_of(scene, fighter),
    )


def offers(
    member: Member, scene: Scene, fighter: AnyFighter
) -> list[tuple[str, list[Offer], bool]]:
    """Each group's name, its moves, and whether it starts open."""
    conflict, moves = scene.conflict, acting.moves_for(member, scene, fighter)
    if not member.is_referee and scene.battle.turn != fighter.key:
        moves = [move for move in moves if move.any_time]
    elif not (member.is_referee or fighter.actions):
        moves = [move for move in moves if not move.cost]

    def offer(move: AnyMove) -> Offer:
        hindrance = turns.hindrance(conflict, scene.battle, fighter, move)
        cost = conflict.actions_in_words(move.cost) if move.cost else ""
        return Offer(move, cost, move.barred or ("" if member.is_referee else hindrance))

    names = list(dict.fromkeys(move.group for move in moves))
    moves.sort(key=lambda move: names.index(move.group))
    return [
        (name, [offer(move) for move in group], number < OPEN_GROUPS)
        for number, (name, group) in enumerate(groupby(moves, lambda move: move.group))
    ]


def targets(plan: acting.Plan) -> list[tuple[AnyFighter, str]]:
    battle, conflict = plan.scene.battle, plan.scene.conflict

    def note(target: AnyFighter) -> str:
        how_far = conflict.range_in_words(battle.rules, battle.distance(plan.actor, target))
        words = conflict.status(battle, target).words
        return words if target is plan.actor else f"{words} · {how_far}"

    return [(target, note(target)) for target in plan.move.targets or ()]


def waiting(member: Member, scene: Scene) -> Iterator[Waiting]:
    battle = scene.battle
    for key, pending in battle.pending.items():
        fighter = battle.fighters[pending.fighter]
        if not scene.sees(member, fighter):
            continue
        label, at_once = "", False
        if acting.may_answer(member, scene, pending):
            move = scene.conflict.answer(battle, pending)
            label, at_once = scene.worded(member, move.label), _asks_nothing(scene, fighter, move)
        responses = [
            (actor, move)
            for actor, move in scene.conflict.responses(battle, key)
            if scene.plays(member, actor) and not move.barred
        ]
        text = scene.worded(member, pending.text)
        yield Waiting(key, fighter.name, pending, text, label, at_once, responses)


def _asks_nothing(scene: Scene, fighter: AnyFighter, move: AnyMove) -> bool:
    deed = Deed(scene.battle, fighter)
    try:
        return move.targets is None and not move.fields(deed) and move.check(deed) is None
    except RuleError:
        return False


def cards_of(member: Member, step: Step) -> list[LogEntry]:
    return [card for card in (step.card, step.secret_card if member.is_referee else None) if card]


def _happenings(member: Member, scene: Scene) -> list[Happening]:
    recent = scene.fight.steps.select_related("card__author", "secret_card__author")
    if not member.is_referee:
        recent = recent.exclude(card=None) | recent.filter(author=member.user_id, undone=False)
    shown = [(step, cards_of(member, step)) for step in recent[:RECENT_STEPS]]
    drawn = iter(cards.draw(card for _, entries in shown for card in entries))
    return [
        Happening(
            step,
            [next(drawn) for _ in entries],
            steps.may_undo(member, step),
            member.is_referee and bool(step.deed) and not step.undone,
            second_chances.offers(member, scene, step),
        )
        for step, entries in shown
    ]
