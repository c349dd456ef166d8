"""Reaching a ship, and the one form that all its dealings share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns.company import sight
from campaigns.frame import frame
from campaigns.log import cards, posting
from campaigns.log.audience import cards_for
from campaigns.models import Campaign, Member, Seat
from campaigns.ships.aboard import Aboard, boarded, voyages_of
from campaigns.ships.models import Ship
from marchen.web.forms import Controls
from marchen.web.pages import Request, came_from, done, go, page
from rules.engine.checks import Check, total_of
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Number, Option, Values, read_answer

OTHER_DM = Number("modifier", "Other DM", -99, 99, folded=True)
MOST_TONS = 1_000_000


def ships_of(member: Member) -> QuerySet[Ship]:
    voyages_of(member.campaign)
    ships = member.campaign.ships.filter(company__removed=None)
    return ships.select_related("company", "world__chart")


def seen(member: Member, ship_id: int) -> Aboard:
    ship = get_object_or_404(ships_of(member), pk=ship_id, removed=None)
    ship.company.campaign = member.campaign
    return Aboard(ship)


def commanded(member: Member, ship_id: int) -> Aboard:
    aboard = seen(member, ship_id)
    if not sight.has_say(member, aboard.ship.company):
        raise PermissionDenied(f"Only the referee and {aboard.ship.company} can do that.")
    return aboard


def url_of(aboard: Aboard, route: str) -> str:
    return reverse(route, args=[aboard.campaign.pk, aboard.ship.pk])


def who(aboard: Aboard, check: Callable[[Seat], Check], position: str = "") -> Choice:
    """It starts at whoever holds the position, or else at the ablest."""

    def ability(seat: Seat) -> int:
        try:
            return total_of(check(seat).modifiers)
        except RuleError:
            return -100

    posted = [post.seat for post in aboard.posts if post.position == position]
    usual = max(posted or aboard.people, key=ability, default=None)
    options = [Option(str(seat.character_id), str(seat)) for seat in aboard.people]
    return Choice("who", "Who", options, default=str(usual.character_id) if usual else "")


def person(aboard: Aboard, values: Values) -> Seat:
    for seat in aboard.people:
        if str(seat.character_id) == values["who"]:
            return seat
    raise RuleError("That character is no longer with the ship.")


@dataclass(frozen=True, kw_only=True)
class Form:
    """`preview` gives the check that is about to be rolled, or the deal in a sentence.

    `hidden` values go back with the form as they were drawn. `elsewhere` is the label and address
    of a page that helps when the form cannot.
    """

    title: str
    button: str
    back: str
    fields: Sequence[Field] = ()
    intro: str = ""
    preview: Callable[[Values], Check | str] | None = None
    hidden: Mapping[str, Any] | None = None
    elsewhere: tuple[str, str] | None = None
    more: str = "More"


def submit(
    request: Request, member: Member, form: Form, act: Callable[[Values, str], str | None]
) -> HttpResponse:
    """`act` is given the answers and the submission's key, and may name a page to go on to.

    A POST without `go` only brings the preview up to date. What was rolled is shown afterwards.
    """
    typed, refusal, going = request.POST.dict(), None, "go" in request.POST
    if going:
        try:
            return _carry_out(request, member, form, act)
        except RuleError as error:
            refusal = error
    preview, doubt = None, None
    try:
        preview = form.preview(read_answer(form.fields, typed)) if form.preview else None
    except RuleError as error:
        doubt = error
    controls = Controls.of(form.fields, typed=typed, error=refusal)
    context = frame(member, "ships", form=form, controls=controls)
    context["live"] = bool(form.preview and form.fields)
    context["error"] = controls.error if refusal else doubt
    context["sentence" if isinstance(preview, str) else "check"] = preview
    part = "preview" if request.method == "POST" and not going else "content"
    return page(request, "ships/form.html", context, part=part, refused=refusal is not None)


def _carry_out(
    request: Request, member: Member, form: Form, act: Callable[[Values, str], str | None]
) -> HttpResponse:
    typed = request.POST.dict()
    key = posting.submission_key(member, typed)
    with transaction.atomic():
        if posting.already_posted(member.campaign, key):
            return done(request, form.back)
        before = Campaign.objects.values_list("last_number", flat=True).get(pk=member.campaign_id)
        onward = act(read_answer(form.fields, typed), key)
        logged = list(cards_for(member).filter(number__gt=before).order_by("number"))
    if onward:
        return go(request, onward)
    if not any(entry.kind == "ship" for entry in logged):
        news = [entry.data["text"] for entry in logged if entry.kind == "news"]
        return done(request, form.back, news[0] if news else "")
    context = frame(member, "ships", form=form, cards=cards.draw(logged))
    return page(request, "ships/rolled.html", context)


def ask(
    request: Request,
    member: Member,
    aboard: Aboard,
    form: Form,
    act: Callable[[Aboard, Values], object],
) -> HttpResponse:
    """`act` gets the ship as it is once the table is locked."""

    def locked(values: Values, key: str) -> None:
        with boarded(aboard.ship, member.user, key) as fresh:
            act(fresh, values)

    return submit(request, member, form, locked)


def at_once(
    request: Request, member: Member, aboard: Aboard, act: Callable[[Aboard], object]
) -> HttpResponse:
    """For a button with no form behind it."""
    key = posting.submission_key(member, request.POST.dict())
    with boarded(aboard.ship, member.user, key) as fresh:
        if not posting.already_posted(member.campaign, key):
            act(fresh)
    return done(request, came_from(request))
