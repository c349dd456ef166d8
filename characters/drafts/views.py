from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from characters.drafts import stranded, wizard
from characters.drafts.showing import draft_page, ledger_of
from characters.models import Draft
from characters.permissions import PLAY, VIEW, character_for, draft_for
from marchen.web.pages import Request, came_from, done, go, page
from rules import access
from rules.engine.dice import RandomDice
from rules.engine.errors import RuleError
from rules.engine.fields import Answer
from rules.venues import venue_of


def _show(
    request: Request, draft: Draft, typed: Answer | None = None, error: RuleError | None = None
) -> HttpResponse:
    draft.refresh_from_db(fields=["journal", "status", "rewinds"])
    context = draft_page(draft, request.user, typed or {}, error)
    return page(request, "drafts/draft.html", context, refused=error is not None)


def _show_next(request: Request, draft: Draft) -> HttpResponse:
    return _show(request, draft) if request.htmx else redirect(draft)


@require_POST
def begin(request: Request, ruleset_slug: str, procedure: str) -> HttpResponse:
    ruleset = access.ruleset_for(request.user, ruleset_slug, access.PLAY)
    found = ruleset.game.procedures.get(procedure)
    if found is None or found.makes == "changes":
        raise Http404
    if found.makes == "entries":
        access.ruleset_for(request.user, ruleset_slug, access.AMEND)
    key = request.POST.get("key", "")
    return redirect(wizard.begin(request.user, ruleset, procedure, RandomDice(), key=key))


@require_POST
def begin_on_sheet(request: Request, character_id: int, procedure: str) -> HttpResponse:
    character = character_for(request.user, character_id, PLAY)
    found = character.game.procedures.get(procedure)
    if found is None or found.makes != "changes":
        raise Http404
    draft = wizard.begin(
        request.user,
        character.ruleset,
        procedure,
        RandomDice(),
        character=character,
        argument=request.POST.get("argument", ""),
        key=request.POST.get("key", ""),
    )
    if draft.status == Draft.Status.OPEN:
        return go(request, draft.get_absolute_url())
    told = " ".join(line.text for line in wizard.replay(draft).tale.story)
    return done(request, came_from(request), told)


@stranded.or_stranded
def draft(request: Request, draft_id: int) -> HttpResponse:
    found = draft_for(request.user, draft_id, PLAY if request.method == "POST" else VIEW)
    if request.method != "POST":
        if found.status == Draft.Status.FINISHED and found.procedure.makes != "changes":
            # Its rules may have changed since, and what it made is the record.
            return redirect(found.character or found.ruleset)
        return _show(request, found)
    typed = request.POST.dict()
    try:
        run = wizard.answer(found, typed.get("step", ""), typed, RandomDice())
    except RuleError as error:
        prompt = wizard.replay(found).prompt
        is_this_step = prompt is not None and prompt.key == typed.get("step")
        return _show(request, found, typed if is_this_step else {}, error)
    if not request.htmx:
        return redirect(found)
    return page(request, "drafts/draft.html", draft_page(found, request.user, {}, run=run))


@require_POST
def ledger(request: Request, draft_id: int) -> HttpResponse:
    prompt = wizard.replay(draft_for(request.user, draft_id, PLAY)).prompt
    return render(request, "drafts/ledger.html", {"ledger": ledger_of(prompt, request.POST.dict())})


@require_POST
@stranded.or_stranded
def go_back(request: Request, draft_id: int) -> HttpResponse:
    found = draft_for(request.user, draft_id, PLAY)
    key = request.POST.get("to", "")
    given = {t.step.key: t.prompt.retype(t.step.recorded) for t in wizard.replay(found).taken}
    try:
        wizard.go_back(found, key)
    except RuleError as error:
        return _show(request, found, error=error)
    return _show(request, found, given.get(key))


@require_POST
@stranded.or_stranded
def improvise(request: Request, draft_id: int) -> HttpResponse:
    found = draft_for(request.user, draft_id, PLAY)
    try:
        wizard.improvise(found, RandomDice(), request.POST.dict())
    except RuleError as error:
        return _show(request, found, request.POST.dict(), error)
    return _show_next(request, found)


@require_POST
def recover(request: Request, draft_id: int) -> HttpResponse:
    found = draft_for(request.user, draft_id, PLAY)
    stranded.recover(found)
    return redirect(found)


def _onward(request: Request, draft: Draft) -> str:
    if venue := venue_of(draft.ruleset, request.user):
        return f"{venue.url}?sheet={draft.character.pk}" if draft.character else venue.url
    return draft.character.get_absolute_url() if draft.character else reverse("home")


@require_POST
@stranded.or_stranded
def conclude(request: Request, draft_id: int) -> HttpResponse:
    found = draft_for(request.user, draft_id, PLAY)
    if found.status != Draft.Status.FINISHED:
        try:
            wizard.conclude(found)
        except RuleError as error:
            return _show(request, found, error=error)
    if found.procedure.makes == "entries":
        return go(request, found.ruleset.get_absolute_url())
    return go(request, _onward(request, found))


@require_POST
def abandon(request: Request, draft_id: int) -> HttpResponse:
    found = draft_for(request.user, draft_id, PLAY)
    wizard.abandon(found)
    return go(request, _onward(request, found))
