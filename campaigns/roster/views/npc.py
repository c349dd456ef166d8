from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.frame import frame
from campaigns.log import talk
from campaigns.models import Member, Seat
from campaigns.permissions import for_members, for_referees
from campaigns.roster import bulk, dossiers, ties
from campaigns.roster.finding import npc_for
from campaigns.roster.views.listing import other_campaigns
from campaigns.roster.views.making import go_to_npc
from marchen.web import images
from marchen.web.pages import Request, done, page
from rules.engine.dice import RandomDice
from rules.engine.errors import RuleError
from rules.engine.sheet import Line, Listing, Scores


def _rolls(seat: Seat) -> dict[str, list[Line]]:
    """What the open parts of the sheet can roll, by section."""
    character, rolls = seat.character, {}
    for section in character.game.sections(character.rules, character.sheet()):
        lines = [
            each
            for block in section.blocks
            if isinstance(block, Scores) or (isinstance(block, Listing) and not block.folded)
            for line in block.lines
            for each in (line, *(line.children if isinstance(block, Listing) else ()))
            if each.roll
        ]
        if lines:
            rolls[section.title] = lines
    return rolls


@require_safe
@for_members
def npc(request: Request, member: Member, character_id: int) -> HttpResponse:
    seat = npc_for(member, character_id)
    dossier = dossiers.dossier_of(seat)
    context = frame(member, "roster", seat=seat, face=dossier.face, ties=ties.around(member, seat))
    if not member.is_referee:
        return render(request, "roster/face.html", context)
    context |= {"dossier": dossier, "rolls": _rolls(seat), "elsewhere": other_campaigns(member)}
    context["has_connections"] = ties.has_connections(member)
    return render(request, "roster/npc.html", context)


@require_safe
@for_members
def portrait(request: Request, member: Member, character_id: int) -> HttpResponse:
    response = images.image_response(npc_for(member, character_id).character.portrait)
    response["Cache-Control"] = "private, max-age=86400"
    return response


@require_safe
@for_referees
def rolls(request: Request, member: Member, character_id: int) -> HttpResponse:
    seat = npc_for(member, character_id)
    context = frame(member, "roster", seat=seat, rolls=_rolls(seat))
    return page(request, "roster/rolls.html", context)


@for_referees
def speak(request: Request, member: Member, character_id: int) -> HttpResponse:
    seat, error = npc_for(member, character_id), None
    text = request.POST.get("text", "")
    if request.method == "POST":
        typed = {"text": text, "as": str(character_id), "key": request.POST.get("key", "")}
        try:
            with transaction.atomic():
                bulk.reveal(member, seat)
                said = talk.say(member, typed, RandomDice())
                if said.kind != "talk":
                    raise RuleError("That reads as dice. Use Roll, or type it at the table.")
            return done(request, member.campaign.get_absolute_url(), f"{seat} has spoken.")
        except RuleError as refusal:
            error = refusal
    context = frame(member, "roster", seat=seat, text=text, error=error)
    return page(request, "roster/speak.html", context, refused=error is not None)


@for_referees
def write(request: Request, member: Member, character_id: int) -> HttpResponse:
    seat = npc_for(member, character_id)
    if request.method == "POST":
        form = dossiers.write(seat, request.POST.dict())
        if not form.errors:
            return go_to_npc(request, seat)
    else:
        form = dossiers.form(dossiers.dossier_of(seat), {})
    context = frame(member, "roster", form=form, title=f"About {seat}", button="Save")
    return page(request, "roster/form.html", context, refused=bool(form.errors))
