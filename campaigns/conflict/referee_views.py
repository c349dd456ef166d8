"""What only the referee does to a fight."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaigns.conflict import acting, adjusting, fleet, mustering, running
from campaigns.conflict.models import Fight
from campaigns.conflict.scene import Scene
from campaigns.conflict.views import back, step_at
from campaigns.frame import frame
from campaigns.log import posting
from campaigns.models import Member
from campaigns.permissions import for_referees
from campaigns.shipyard.models import blueprints_for
from marchen.web.forms import Controls
from marchen.web.pages import Request, page, whole_number
from rules.engine.dice import RandomDice
from rules.engine.errors import RuleError
from rules.engine.fields import Answer, Field, read_answer


def _form(
    request: Request,
    member: Member,
    fields: Sequence[Field],
    save: Callable[[Answer], None],
    template: str = "conflict/form.html",
    **context: Any,
) -> HttpResponse:
    """A form whose fields default to what holds now. A refusal keeps what was typed."""
    typed, error = request.POST.dict(), None
    if request.method == "POST":
        try:
            save(typed)
            return back(request, member)
        except RuleError as refusal:
            error = refusal
    controls = Controls.of(fields, typed=typed, error=error)
    for control in controls.controls:
        field = control.field
        control.was = typed.get(f"was:{field.name}", field.show(field.default))
    context = frame(member, "conflict", controls=controls, **context)
    return page(request, template, context, refused=error is not None)


@require_POST
@for_referees
def open_fight(request: Request, member: Member) -> HttpResponse:
    name = read_answer([mustering.NAME], request.POST.dict())["name"]
    fleet.open_with_ship(member, name, request.POST.get("sort", ""), RandomDice())
    return back(request, member)


@for_referees
def muster(request: Request, member: Member) -> HttpResponse:
    campaign, scene = member.campaign, Scene.running(member.campaign)
    ships = campaign.ships.filter(removed=None)
    blueprints = blueprints_for(member).filter(removed=None)

    def add(typed: Answer) -> None:
        how = read_answer(mustering.JOINING, typed)
        count, dice = how.pop("count"), RandomDice()
        key = posting.submission_key(member, typed)
        if "seat" in typed:
            seat = get_object_or_404(campaign.in_play(), pk=whole_number(typed["seat"]))
            mustering.add_seats(member, [seat], dice=dice, **how)
        elif "ship" in typed:
            fleet.add_ship(member, get_object_or_404(ships, pk=whole_number(typed["ship"])), dice)
        elif "blueprint" in typed:
            blueprint = get_object_or_404(blueprints, pk=whole_number(typed["blueprint"]))
            fleet.add_blueprint(member, blueprint, count, dice, how=typed, key=key, **how)
        else:
            mustering.add_foes(member, typed.get("foe", ""), count, dice, how=typed, key=key, **how)

    present = [row.seat_id for key, row in scene.combatants.items() if key in scene.battle.fighters]
    return _form(
        request,
        member,
        [*mustering.JOINING, *scene.conflict.joining(scene.battle.rules)],
        add,
        "conflict/muster.html",
        seats=campaign.in_play().exclude(pk__in=present).defer("character__data"),
        ships=fleet.idle_ships(campaign) if fleet.takes_ships(scene) else (),
        blueprints=blueprints.defer("plan") if fleet.takes_ships(scene) else (),
        foes=sorted(scene.conflict.foes(scene.battle.rules), key=lambda foe: foe.group),
    )


@for_referees
def ground(request: Request, member: Member) -> HttpResponse:
    scene = Scene.running(member.campaign)
    values = running.ground_values(scene)
    fields = [replace(each, default=values[each.name]) for each in running.ground_fields(scene)]
    return _form(
        request, member, fields, lambda typed: running.set_ground(member, typed), title="The ground"
    )


@require_POST
@for_referees
def begin(request: Request, member: Member) -> HttpResponse:
    running.begin(member, RandomDice())
    return back(request, member)


@require_POST
@for_referees
def pause(request: Request, member: Member) -> HttpResponse:
    running.pause(member)
    return back(request, member)


@require_POST
@for_referees
def resume(request: Request, member: Member, fight_id: int) -> HttpResponse:
    running.resume(member, get_object_or_404(Fight, campaign=member.campaign, pk=fight_id))
    return back(request, member)


@require_POST
@for_referees
def end(request: Request, member: Member) -> HttpResponse:
    running.end(member, RandomDice())
    return back(request, member)


@for_referees
def adjust(request: Request, member: Member, fighter: int) -> HttpResponse:
    scene, key = Scene.running(member.campaign), str(fighter)
    subject = scene.fighter_for(member, key)

    def save(typed: Answer) -> None:
        if "remove" in typed:
            adjusting.remove(member, key)
        elif "turn" in typed:
            adjusting.give_turn(member, key, RandomDice())
        else:
            adjusting.adjust(member, key, typed)

    others = [("remove", "Take out of the fight")]
    if scene.battle.round and subject.takes_turns:
        others.insert(0, ("turn", "Give the turn"))
    fields = adjusting.fighter_fields(scene, subject)
    return _form(request, member, fields, save, title=subject.name, others=others)


@for_referees
def overrule(request: Request, member: Member, number: int) -> HttpResponse:
    step = step_at(member, number)
    return _form(
        request,
        member,
        [acting.verdict_field(member, step)],
        lambda typed: acting.overrule(member, step, typed, RandomDice()),
        title="Overrule the roll",
        about=f"{step.what}. The dice stay in the log, which will say that you overruled them.",
    )


@for_referees
def overrule_pending(request: Request, member: Member, pending: int) -> HttpResponse:
    scene = Scene.running(member.campaign)
    waiting = adjusting.pending_at(scene, str(pending))
    return _form(
        request,
        member,
        adjusting.amount_fields(waiting),
        lambda typed: adjusting.overrule_pending(member, str(pending), typed),
        title=f"Overrule for {scene.battle.fighters[waiting.fighter].name}",
        about=f"{waiting.amount or ''} {waiting.text}. The log will say that you overruled it.",
        others=[("waive", "Waive it")],
    )
