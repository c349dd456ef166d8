"""Rolling a move's check again, where the game lets a fighter pay for that."""

from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction
from django.http import Http404

from campaigns.conflict import steps
from campaigns.conflict.acting import Plan, Wish
from campaigns.conflict.cards import Thrown
from campaigns.conflict.models import Step
from campaigns.conflict.scene import Scene
from campaigns.models import Member
from rules.engine.conflict.battle import AnyFighter
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Option

REPEATED = "Rolled again"


def _roller(member: Member, scene: Scene, step: Step) -> AnyFighter | None:
    fighter = scene.battle.fighters.get(step.deed.get("actor", ""))
    return fighter if fighter and scene.plays(member, fighter) else None


def offers(member: Member, scene: Scene, step: Step) -> Sequence[Option]:
    """They stand until the fight's next step."""
    fighter = _roller(member, scene, step)
    if not fighter or step.undone or step.deed.get("final") or step.number != scene.fight.taken:
        return ()
    result = Thrown.load(step.deed["thrown"]).result
    return scene.conflict.second_chances(scene.battle, fighter, result)


@transaction.atomic
def take(member: Member, step: Step, offer: str, dice: Dice, *, key: str = "") -> Step:
    if earlier := steps.already_taken(member.campaign, key):
        return earlier
    step.refresh_from_db()
    scene = Scene.running(member.campaign)
    if not _roller(member, scene, step):
        raise Http404
    if offer not in {each.value for each in offers(member, scene, step)}:
        raise RuleError("That chance is no longer open.")
    steps.undo(member, step, mark=REPEATED, paid=True)
    with steps.taking(member, "", dice, key) as taken:
        plan = Plan(member, taken.scene, Wish(**step.deed["wish"]))
        if plan.error or plan.check is None:
            raise plan.error or RuleError("That move no longer has a check.")
        thrown, conflict = Thrown.load(step.deed["thrown"]), taken.scene.conflict
        result = conflict.try_again(plan.deed, plan.check, thrown.result, offer, taken.dice)
        plan.carry_out(taken, replace(thrown, result=result))
        taken.deed["final"] = True
    assert taken.step
    return taken.step
