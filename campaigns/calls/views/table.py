"""The bell, the pinned scene and the company at a glance."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaigns.calls import errands, panels, scenes
from campaigns.calls.glance import at_a_glance
from campaigns.frame import frame
from campaigns.models import Member
from campaigns.permissions import for_members, for_referees
from marchen.web import images
from marchen.web.forms import Controls
from marchen.web.pages import Request, came_from, done, go, page, whole_number
from rules.engine.errors import RuleError


@require_safe
@for_members
def bell(request: Request, member: Member) -> HttpResponse:
    return render(request, "calls/bell.html", frame(member, "", **errands.bell(member)))


@require_POST
@for_members
def read_whispers(request: Request, member: Member) -> HttpResponse:
    errands.read_whispers(member, whole_number(request.POST.get("up_to")))
    # Not `done`: the page sends this by itself, and must not close a dialog that is in use.
    return HttpResponse(status=204) if request.htmx else redirect(came_from(request))


@require_safe
@for_members
def desk(request: Request, member: Member) -> HttpResponse:
    return render(request, "calls/desk.html", frame(member, "table", **panels.desk(member)))


@for_referees
def pin_scene(request: Request, member: Member) -> HttpResponse:
    campaign, typed, error = member.campaign, request.POST.dict(), None
    if request.method == "POST":
        try:
            scenes.pin(member, typed, request.FILES.get("picture"))
            return go(request, campaign.get_absolute_url())
        except RuleError as refusal:
            error = refusal
    scene = scenes.pinned(campaign)
    values = {n: getattr(scene, n) for n in ("title", "note", "difficulty")} if scene else {}
    fields = scenes.fields(campaign, scene)
    context = frame(
        member,
        "table",
        scene=scene,
        controls=Controls.of(fields, values=values, typed=typed, error=error),
        earlier=campaign.scenes.exclude(removed=None)[: scenes.EARLIER_LISTED],
        most_megabytes=images.MOST_MEGABYTES,
    )
    return page(request, "calls/scene.html", context, refused=error is not None)


@require_POST
@for_referees
def take_scene_down(request: Request, member: Member) -> HttpResponse:
    scenes.take_down(member.campaign)
    return done(request, member.campaign.get_absolute_url(), "It is kept under Earlier scenes.")


@require_POST
@for_referees
def restore_scene(request: Request, member: Member, scene_id: int) -> HttpResponse:
    scenes.put_up(member, get_object_or_404(member.campaign.scenes, pk=scene_id))
    return done(request, member.campaign.get_absolute_url())


@require_safe
@for_members
def scene_image(request: Request, member: Member, scene_id: int) -> HttpResponse:
    scene = get_object_or_404(member.campaign.scenes, pk=scene_id, removed=None)
    response = images.image_response(scene.image)
    response["Cache-Control"] = "private, max-age=86400"
    return response


@require_safe
@for_members
def glance(request: Request, member: Member) -> HttpResponse:
    campaign = member.campaign
    heroes = [seat.character for seat in campaign.heroes()]
    field, difficulty = scenes.difficulty_field(campaign), ""
    if field:
        asked = {**scenes.check_defaults(member), **request.GET.dict()}.get("difficulty", "")
        difficulty = asked if any(o.value == asked for o in field.options) else field.default
    groups = at_a_glance(campaign, heroes, difficulty)
    context = frame(
        member,
        "glance",
        heroes=heroes,
        groups=groups,
        field=field,
        difficulty=difficulty,
        passive=any(cell.passive for _, rows in groups for row in rows for cell in row.cells),
    )
    return page(request, "calls/glance.html", context)
