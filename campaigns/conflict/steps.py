"""The one way to change a fight: a step, which stores what the rules did and can be undone."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction

from campaigns.conflict import cards
from campaigns.conflict.models import Fight, Step
from campaigns.conflict.scene import Scene, dump
from campaigns.live import bus
from campaigns.log import posting
from campaigns.log.audience import EVERYONE, REFEREES, Audience
from campaigns.models import Campaign, LogEntry, Member
from characters import revisions
from characters.models import Revision
from rules.engine.changes import Change, ChangedMeanwhile, applied, difference, read_path
from rules.engine.conflict.battle import AnyBattle, AnyFighter
from rules.engine.dice import Dice, RandomDice, RecordedDice
from rules.engine.errors import RuleError

TOPIC = "conflict"
_IN_THE_WAY = "Something later depends on that. Undo the later steps first."


@dataclass
class Taking:
    """A step being taken. With a `title` it has a card even if nothing was said.

    `secret` keeps the whole card for the referee, and `ruling` marks it as their own decision.
    """

    scene: Scene
    what: str
    dice: RecordedDice
    title: str = ""
    actor: AnyFighter | None = None
    thrown: cards.Thrown | None = None
    deed: dict[str, Any] = field(default_factory=dict)
    secret: bool = False
    ruling: bool = False
    step: Step | None = None

    @property
    def battle(self) -> AnyBattle:
        return self.scene.battle


def announce(campaign: Campaign) -> None:
    bus.mark_stale(campaign.pk, TOPIC, "errands")


def already_taken(campaign: Campaign, key: str) -> Step | None:
    """The step that a submission made before. Call it in the transaction that would take it."""
    campaign.ruleset.lock()
    return Step.objects.filter(fight__campaign=campaign, key=key).first() if key else None


@contextmanager
def taking(member: Member, what: str, dice: Dice | None = None, key: str = "") -> Iterator[Taking]:
    with transaction.atomic():
        member.campaign.ruleset.lock()
        scene = Scene.running(member.campaign)
        before, round_before = dump(scene.battle), scene.battle.round
        taken = Taking(scene, what, RecordedDice(dice or RandomDice()))
        yield taken
        if scene.battle.round > round_before:
            scene.battle.tell(f"Round {scene.battle.round} begins.")
        _store(member, taken, before, key)


def _store(member: Member, taken: Taking, before: dict[str, Any], key: str) -> None:
    scene, fight = taken.scene, taken.scene.fight
    fight.data, fight.taken = dump(scene.battle), scene.battle.step
    fight.save()
    changes = [[each.path, each.before, each.after] for each in difference(before, fight.data)]
    card, secret_card = _post(member, taken)
    taken.step = step = fight.steps.create(
        number=fight.taken,
        author=member.user,
        what=taken.what[:200],
        changes=changes,
        deed=taken.deed,
        rolled=bool(taken.dice.rolled or taken.thrown),
        key=key,
        card=card,
        secret_card=secret_card,
    )
    for revision in _write_sheets(member, taken):
        step.sheet_changes.create(revision=revision)
    announce(member.campaign)


def _write_sheets(member: Member, taken: Taking) -> Iterator[Revision]:
    scene = taken.scene
    what, url = f"In a fight: {scene.masked(taken.what)}", scene.fight.get_absolute_url()
    for key, fighter in scene.battle.fighters.items():
        seat = scene.seat(key)
        if seat and fighter.sheet.dump() != seat.character.data:
            with revisions.changing(seat.character, member.user, what, joint_url=url) as operation:
                operation.sheet = fighter.sheet
            if operation.revision:
                yield operation.revision


def _post(member: Member, taken: Taking) -> tuple[LogEntry | None, LogEntry | None]:
    """What the table may know on one card, and the rest on another."""
    scene, said = taken.scene, taken.battle.said
    headed = bool(taken.title)
    if taken.secret or scene.masked(taken.title) != taken.title:
        lines = [line.text for line in said]
        return None, _card(member, taken, lines, REFEREES, headed=headed)
    kept = [line for line in said if line.secret or scene.masked(line.text) != line.text]
    told = [line.text for line in said if line not in kept]
    return (
        _card(member, taken, told, EVERYONE, headed=headed),
        _card(member, taken, [line.text for line in kept], REFEREES, headed=False),
    )


def _card(
    member: Member, taken: Taking, lines: list[str], to: Audience, *, headed: bool
) -> LogEntry | None:
    if not (lines or headed):
        return None
    data: dict[str, Any] = {"lines": lines, "ruling": taken.ruling}
    words, actor = list(lines), taken.actor if headed else None
    seat = taken.scene.seat(actor.key) if actor and actor.player else None
    if headed:
        data["title"] = f"{actor.name}: {taken.title}" if actor and not seat else taken.title
        words.append(data["title"])
    if headed and (thrown := taken.thrown):
        if to == EVERYONE and not seat:
            # An enemy's modifiers would spell out its sheet.
            thrown = replace(thrown, result=replace(thrown.result, modifiers=()))
        modifiers = [
            replace(each, origin=taken.scene.masked(each.origin))
            for each in thrown.result.modifiers
        ]
        thrown = replace(thrown, result=replace(thrown.result, modifiers=tuple(modifiers)))
        data["thrown"] = thrown.dump()
        words.append(thrown.result.outcome.name)
    return posting.post(
        member.campaign,
        cards.KIND,
        data,
        # A player is not named as the author of what only the referee may read.
        author=member.user if to == EVERYONE or member.is_referee else None,
        character=seat.character if seat else None,
        to=to,
        search=" ".join(words),
    )


def may_undo(member: Member, step: Step) -> bool:
    """A player may take back their own step, unless that would let them roll again."""
    own = member.plays and step.author_id == member.user_id and not step.rolled
    return not step.undone and (member.is_referee or own)


@transaction.atomic
def undo(member: Member, step: Step, *, mark: str = "Undone", paid: bool = False) -> None:
    """Later steps stand, unless they changed the same things.

    A step that is `paid` for by a second chance needs no right to undo it.
    """
    member.campaign.ruleset.lock()
    step.refresh_from_db()
    fight = Fight.objects.get(pk=step.fight_id)
    if fight.status != Fight.Status.RUNNING:
        raise RuleError("Take that fight up again before undoing any of it.")
    if step.undone:
        raise RuleError("That has been undone already.")
    if not (paid or may_undo(member, step)):
        raise PermissionDenied("Only a referee can undo a roll, or someone else’s step.")
    changes = [Change(tuple(path), after, before) for path, before, after in step.changes]
    if any(read_path(fight.data, change.path[:-1]) is None for change in changes):
        raise RuleError(_IN_THE_WAY)
    try:
        fight.data = applied(fight.data, changes, ())
    except ChangedMeanwhile:
        raise RuleError(_IN_THE_WAY) from None
    for change in step.sheet_changes.select_related("revision__character__ruleset"):
        if change.revision.character.ruleset_id == member.campaign.ruleset_id:
            revisions.undo(change.revision, member.user)
    fight.save(update_fields=["data"])
    step.undone = True
    step.save(update_fields=["undone"])
    for card in filter(None, (step.card, step.secret_card)):
        posting.update(card, "undoing", {"undone": mark}, author=member.user)
    announce(member.campaign)
