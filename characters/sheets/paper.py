"""Typing a character in from paper: every section's form on one page."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from characters import revisions
from characters.sheets.editing import filled_in, titles_of
from marchen.web.pages import REFUSED, Request
from rules import access
from rules.engine.editing import SheetForm
from rules.rulebooks import rulebook_of
from rules.venues import venue_of

PARTS_OPEN = 2
"""The rest are folded, or the form would run to ten screens of a phone."""


def _is_in_use(form: SheetForm) -> bool:
    """Whether something was typed into a part of the paper form, or a row was added to it."""
    return (
        bool(form.errors)
        or any(control.changed for control in form.controls)
        or any(len(table.forms) > 1 for table in form.tables)
    )


def from_paper(request: Request, ruleset_slug: str) -> HttpResponse:
    ruleset = access.ruleset_for(request.user, ruleset_slug, access.PLAY)
    game, rules, blank = ruleset.game, rulebook_of(ruleset), ruleset.game.sheet()
    typed = request.POST.dict()
    editors = game.editors(rules, blank)
    forms = {slug: SheetForm(editor, blank.dump(), typed) for slug, editor in editors.items()}
    if request.method == "POST" and "more" not in typed:
        sheet = filled_in(blank, forms)
        if sheet and sheet.name:
            return redirect(revisions.make_character(request.user, ruleset, sheet, "Typed in"))
        if sheet:
            next(iter(forms.values())).errors.append("Give the character a name.")
    titles = titles_of(game, rules, blank)
    parts = [
        (titles[slug], form, index < PARTS_OPEN or _is_in_use(form))
        for index, (slug, form) in enumerate(forms.items())
    ]
    refused = [(index, title) for index, (title, form, _) in enumerate(parts, 1) if form.errors]
    context = {
        "game": game,
        "venue": venue_of(ruleset, request.user),
        "parts": parts,
        "refused": refused,
    }
    return render(request, "characters/paper.html", context, status=REFUSED if refused else 200)
