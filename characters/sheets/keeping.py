"""What is done to a character rather than on its sheet."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from characters import revisions
from characters.models import NAME_LIMIT
from characters.permissions import KEEP, PLAY, character_for
from characters.sheets.drawing import frame
from marchen.web import images
from marchen.web.pages import Request, go, page
from rules.engine.errors import RuleError
from rules.rulesets import private_copy

PORTRAIT_SIDE = 640


@require_safe
def portrait(request: Request, character_id: int) -> HttpResponse:
    response = images.image_response(character_for(request.user, character_id).portrait)
    response["Cache-Control"] = "private, max-age=86400"
    return response


def change_portrait(request: Request, character_id: int) -> HttpResponse:
    character = character_for(request.user, character_id, PLAY)
    context = frame(character, request.user) | {"most_megabytes": images.MOST_MEGABYTES}
    if request.method == "POST":
        try:
            # The old file stays on disk: a duplicate of this character may be wearing it.
            character.portrait = (
                ""
                if "remove" in request.POST
                else images.checked_image(request.FILES.get("picture"), PORTRAIT_SIDE)
            )
        except RuleError as error:
            context["error"] = str(error)
        else:
            character.save(update_fields=["portrait"])
            revisions.announce(character, request.user)
            return go(request, character.get_absolute_url())
    return page(request, "characters/portrait.html", context, refused="error" in context)


@require_POST
def duplicate(request: Request, character_id: int) -> HttpResponse:
    original = character_for(request.user, character_id, KEEP)
    sheet = original.sheet()
    sheet.name = f"{original.name[: NAME_LIMIT - 7]} (copy)"
    ruleset = original.ruleset
    copy = revisions.make_character(
        request.user,
        ruleset if ruleset.is_default else private_copy(ruleset, original.data),
        sheet,
        f"Copied from {original.name}",
        rewinds=original.rewinds,
    )
    copy.portrait = original.portrait.name
    copy.save(update_fields=["portrait"])
    messages.success(request, "This is the copy. It sits at no table.")
    return redirect(copy)


@require_POST
def archive(request: Request, character_id: int) -> HttpResponse:
    character = character_for(request.user, character_id, KEEP)
    character.archived = "restore" not in request.POST
    character.save(update_fields=["archived"])
    revisions.announce(character, request.user)
    return redirect(character)
