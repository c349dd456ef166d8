"""The tracker, and what players do on it."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import retarget, trigger_client_event

from campaigns.conflict import acting, notices, second_chances, showing, steps
from campaigns.conflict.cards import KIND
from campaigns.conflict.models import Fight, Step, running_fight
from campaigns.conflict.scene import Scene, conflict_of, forms_of
from campaigns.frame import frame
from campaigns.log import cards, posting, talk
from campaigns.log.reading import read_log_without
from campaigns.log.views import own_composer
from campaigns.models import Member
from campaigns.permissions import for_members, for_players
from marchen.web.pages import Request, done, page
from rules.engine.dice import RandomDice
from rules.engine.errors import RuleError
from rules.rulebooks import rulebook_of

EARLIER_FIGHTS = 5


def back(request: Request, member: Member, message: str = "") -> HttpResponse:
    return done(request, reverse("conflict", args=[member.campaign_id]), message)


def step_at(member: Member, number: int) -> Step:
    running = Step.objects.filter(fight__campaign=member.campaign, fight__status="running")
    return get_object_or_404(running, number=number)


@for_members
def tracker(request: Request, member: Member) -> HttpResponse:
    campaign = member.campaign
    conflict_of(campaign)
    context = frame(member, "conflict")
    if fight := running_fight(campaign):
        context |= showing.tracker(member, Scene(campaign, fight))
    else:
        fights = Fight.objects.filter(campaign=campaign)
        rules = rulebook_of(campaign.ruleset)
        context["forms"] = [each for each in forms_of(campaign) if each.suits(rules)]
        context["paused"] = fights.filter(status=Fight.Status.PAUSED)
        context["ended"] = fights.filter(status=Fight.Status.ENDED)[:EARLIER_FIGHTS]
    if not request.htmx:
        context |= {"log": read_log_without(member, KIND), "composer": own_composer(member)}
    return page(request, "conflict/tracker.html", context)


@for_members
def line(request: Request, member: Member) -> HttpResponse:
    context = frame(member, "table", **(notices.line(member) or {}))
    return render(request, "conflict/line.html", context)


@for_players
def moves(request: Request, member: Member, fighter: int) -> HttpResponse:
    scene = Scene.running(member.campaign)
    current = scene.fighter_for(member, str(fighter))
    groups = showing.offers(member, scene, current)
    return page(
        request, "conflict/moves.html", frame(member, "conflict", current=current, groups=groups)
    )


@for_players
def move(request: Request, member: Member, fighter: int) -> HttpResponse:
    wish = acting.Wish(
        str(fighter),
        request.GET.get("move", ""),
        targets=request.POST.getlist("at"),
        typed=request.POST.dict(),
    )
    return _act(request, member, wish)


@for_players
def answer(request: Request, member: Member, pending: int) -> HttpResponse:
    wish = acting.Wish(
        pending=str(pending), targets=request.POST.getlist("at"), typed=request.POST.dict()
    )
    return _act(request, member, wish)


def _act(request: Request, member: Member, wish: acting.Wish) -> HttpResponse:
    """Any request but `go` draws the form: all of it for a new target, or else only the odds."""
    error = ""
    if "go" in request.POST:
        try:
            step = acting.perform(
                member,
                wish,
                RandomDice(),
                faces=talk.table_dice(member, wish.typed),
                key=posting.submission_key(member, wish.typed),
            )
            return _outcome(request, member, step)
        except RuleError as refusal:
            error = str(refusal)
    plan = acting.Plan(member, Scene.running(member.campaign), wish)
    context = frame(
        member,
        "conflict",
        plan=plan,
        label=plan.scene.worded(member, plan.move.label),
        hint=plan.scene.worded(member, plan.move.hint),
        error=plan.scene.worded(member, error) or plan.error,
        targets=showing.targets(plan),
        table_dice=member.campaign.allows_table_dice or member.is_referee,
        faces=wish.typed.get("faces", ""),
    )
    only_odds = bool(request.htmx) and request.htmx.trigger == "conflict-odds"
    part = "odds" if only_odds else "content"
    response = page(request, "conflict/move.html", context, part=part, refused=bool(error))
    return retarget(response, "#conflict-odds") if only_odds else response


def _outcome(request: Request, member: Member, step: Step) -> HttpResponse:
    """Dice are shown where they were thrown, with whatever this member can now confirm."""
    if not (request.htmx and step.rolled):
        return back(request, member)
    scene = Scene.running(member.campaign)
    waiting = showing.waiting(member, scene)
    context = frame(
        member,
        "conflict",
        cards=cards.draw(showing.cards_of(member, step)),
        waiting=[each for each in waiting if each.label or each.responses],
        step=step,
        chances=second_chances.offers(member, scene, step),
    )
    return trigger_client_event(page(request, "conflict/outcome.html", context), "saved")


@require_POST
@for_players
def end_turn(request: Request, member: Member) -> HttpResponse:
    acting.end_turn(member, request.POST.get("moment", ""), RandomDice())
    return back(request, member)


@require_POST
@for_players
def react(request: Request, member: Member, fighter: int) -> HttpResponse:
    acting.choose_reaction(member, str(fighter), request.POST.get("reaction", ""))
    return back(request, member)


@require_POST
@for_players
def undo(request: Request, member: Member, number: int) -> HttpResponse:
    steps.undo(member, step_at(member, number))
    return back(request, member, "Undone.")


@require_POST
@for_players
def roll_again(request: Request, member: Member, number: int) -> HttpResponse:
    step, typed = step_at(member, number), request.POST.dict()
    key = posting.submission_key(member, typed)
    again = second_chances.take(member, step, typed.get("offer", ""), RandomDice(), key=key)
    return _outcome(request, member, again)
