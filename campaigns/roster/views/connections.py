from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaigns.frame import frame
from campaigns.models import Member, Seat
from campaigns.permissions import for_members, for_players, for_referees
from campaigns.roster import mapping, ties, tying
from campaigns.roster.finding import known_to, one_of
from campaigns.roster.views.making import form_page, go_to_npc, key_of
from marchen.web.forms import Controls, ask_until_done
from marchen.web.pages import Request, go, page, whole_number
from rules.engine.dice import RandomDice
from rules.engine.errors import RuleError
from rules.engine.fields import Answer


@require_safe
@for_members
def connections(request: Request, member: Member) -> HttpResponse:
    """The company's, or with `of` those around one character."""
    if not ties.has_connections(member):
        raise Http404
    company, focus = ties.company_of(member), None
    if wanted := whole_number(request.GET.get("of")):
        focus = one_of(known_to(member), member, wanted)
    shown = ties.around(member, focus) if focus else ties.of_company(member, company)
    sources = dict.fromkeys([*([focus] if focus else company), *(tie.source for tie in shown)])
    groups = [
        (seat, member.acts_for(seat), [tie for tie in shown if tie.source == seat])
        for seat in sources
    ]
    context = frame(
        member,
        "roster",
        focus=focus,
        map=mapping.draw(shown),
        groups=groups,
        removed=ties.secret_ties(member).exclude(removed=None).order_by("-removed")[:50],
    )
    return page(request, "roster/connections.html", context)


def _source(member: Member, character_id: int) -> Seat:
    seat = one_of(known_to(member), member, character_id)
    if not member.acts_for(seat):
        raise PermissionDenied("Only its player or a referee can change a character’s connections.")
    return seat


def _map_url(member: Member, source: Seat) -> str:
    query = {"of": source.character_id} if source.is_npc else None
    return reverse("connections", args=[member.campaign_id], query=query)


@for_players
def connect(request: Request, member: Member, character_id: int) -> HttpResponse:
    source, error = _source(member, character_id), None
    if request.method == "POST":
        try:
            tying.connect(member, source, request.POST.dict(), key_of(request, member))
            return go(request, _map_url(member, source))
        except RuleError as refusal:
            error = refusal
    fields = tying.new_fields(member, source)
    return form_page(request, member, fields, error, title=f"Someone {source} knows", button="Add")


@for_players
def link(request: Request, member: Member, character_id: int, row: int) -> HttpResponse:
    source = _source(member, character_id)
    if request.method == "POST":
        tying.link(member, source, str(row), request.POST.dict())
        return go(request, _map_url(member, source))
    if (connection := source.character.sheet().connections.get(str(row))) is None:
        raise Http404
    context = frame(
        member,
        "roster",
        controls=Controls.of([tying.link_field(member, source)], values={"who": connection.npc}),
        name=connection.name,
        title=f"Who is {connection.name}?",
        intro="Choose from the heroes and the NPCs who have been revealed.",
        button="Link",
    )
    return page(request, "roster/form.html", context)


@require_POST
@for_referees
def flesh_out(request: Request, member: Member, character_id: int, row: int) -> HttpResponse:
    source, name = _source(member, character_id), request.POST.get("name", "")
    return go_to_npc(request, tying.flesh_out(member, source, str(row), name, RandomDice()))


@for_referees
def secret_tie(request: Request, member: Member, tie_id: int) -> HttpResponse:
    tie = get_object_or_404(ties.secret_ties(member), pk=tie_id)

    def change(typed: Answer) -> HttpResponse:
        tying.change_secret(member, tie, typed)
        return go(request, _map_url(member, tie.source))

    context = frame(member, "roster", title=tie, button="Save", removable=True)
    return ask_until_done(request, "roster/form.html", context, tying.TERMS, change, vars(tie))
