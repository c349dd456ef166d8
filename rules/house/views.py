"""The list of house rules, and the pages that write one."""

from collections.abc import Callable, Mapping
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from marchen.web.forms import Controls
from marchen.web.pages import REFUSED, Request, came_from, go, page
from rules import access
from rules.compendium.difference import differences
from rules.compendium.display import one_of
from rules.compendium.views import entry_in, frame, kind_in
from rules.engine import pasting, writing
from rules.engine.amending import original
from rules.engine.entries import Entry
from rules.engine.errors import FieldErrors, RuleError
from rules.engine.fields import Choice, Option, Text, read_answer
from rules.engine.shapes import shape_of, written
from rules.engine.tables import RandomTable
from rules.house import amendments, saving
from rules.house.form import Drawing
from rules.models import Ruleset
from rules.rulebooks import rulebook_of

SOURCE = "House rule"
PASTE_FIELDS = (
    Text("name", "Name", required=True),
    Text("results", "Results, one to a line", 200_000, required=True, long=True),
    Choice(
        "numbering",
        "Numbers beside the results are",
        [Option(value, label) for value, label in pasting.NUMBERINGS.items()],
        default="guess",
    ),
)


def _address(ruleset: Ruleset, entry: Entry) -> str:
    return reverse("entry", args=[ruleset.slug, entry.kind, entry.slug])


@require_safe
def house_rules(request: Request, ruleset_slug: str) -> HttpResponse:
    ruleset = access.ruleset_for(request.user, ruleset_slug)
    if ruleset.is_default:
        raise Http404
    rules, found = rulebook_of(ruleset), amendments.amendments_of(ruleset)
    listed = []
    for key, each in found.items():
        entry, in_the_book = rules.lookup(*key) or each.entry, original(rules.packs[0], key)
        if (each.hidden and in_the_book) or not each.removed:
            changes = differences(rules, in_the_book, entry) if in_the_book else []
            listed.append(
                {
                    "entry": entry,
                    "hidden": each.hidden,
                    "added": not in_the_book,
                    "changes": changes,
                }
            )
    stored = ruleset.house_rows().values_list("kind", "slug", "name")
    context = {
        "listed": listed,
        "deleted": [each.entry for each in found.values() if each.removed],
        "unreadable": [name for kind, slug, name in stored if (kind, slug) not in found],
        "kinds": sorted(((k.kind, k.plural) for k in ruleset.game.kinds), key=lambda k: k[1]),
    }
    return render(request, "house/house_rules.html", frame(request, ruleset) | context)


def _form(
    request: Request,
    ruleset: Ruleset,
    kind: type[Entry],
    manuscript: Mapping[str, Any],
    entry: Entry | None = None,
    marks: Mapping[str, str] | None = None,
    error: RuleError | None = None,
) -> HttpResponse:
    errors = error.errors if isinstance(error, FieldErrors) else {"": str(error)} if error else {}
    rules = rulebook_of(ruleset)
    drawing = Drawing(ruleset.game, rules, errors, rules.all(kind))
    root = drawing.box(shape_of(kind), manuscript)
    route, more = ("house-edit", [entry.slug]) if entry else ("house-new", [])
    context = {
        "kind": kind.kind,
        "plural": kind.plural,
        "noun": one_of(kind),
        "entry": entry,
        "action": reverse(route, args=[ruleset.slug, kind.kind, *more]),
        "root": root,
        "could_copy": request.method == "GET" and not manuscript["name"] and bool(rules.all(kind)),
        "marks": list((marks or {}).items()),
        "refused": bool(error),
        "unplaced": " ".join(drawing.errors.values()),
    }
    return page(request, "house/form.html", frame(request, ruleset) | context, refused=bool(error))


def _submitted(
    request: Request,
    ruleset: Ruleset,
    kind: type[Entry],
    save: Callable[[dict[str, Any], dict[str, str]], Entry],
    entry: Entry | None = None,
) -> HttpResponse:
    typed, shape = request.POST.dict(), shape_of(kind)
    manuscript = writing.gather(shape, typed)
    marks = {p.name: typed.get(f"was:{p.name}", "") for p in shape.parts} if entry else {}
    if "rearrange" in typed:
        writing.rearrange(shape, manuscript, typed["rearrange"])
        return _form(request, ruleset, kind, manuscript, entry, marks)
    try:
        saved = save(manuscript, marks)
    except RuleError as error:
        marks |= error.seen if isinstance(error, saving.ClashError) else {}
        return _form(request, ruleset, kind, manuscript, entry, marks, error)
    messages.success(request, "Saved, and in force.")
    return go(request, _address(ruleset, saved))


def new(request: Request, ruleset_slug: str, kind: str) -> HttpResponse:
    ruleset = access.ruleset_for(request.user, ruleset_slug, access.AMEND)
    model = kind_in(ruleset, kind)
    if request.method == "POST":
        return _submitted(
            request, ruleset, model, lambda text, _: saving.add(ruleset, request.user, model, text)
        )
    manuscript = writing.blank(shape_of(model))
    if "like" in request.GET:
        like = entry_in(ruleset, kind, request.GET["like"])
        manuscript = writing.manuscript_of(shape_of(model), written(like))
        manuscript["name"] = f"{like.name} (copy)"
    return _form(request, ruleset, model, manuscript | {"source": SOURCE})


def edit(request: Request, ruleset_slug: str, kind: str, slug: str) -> HttpResponse:
    ruleset = access.ruleset_for(request.user, ruleset_slug, access.AMEND)
    entry = entry_in(ruleset, kind, slug)
    model = type(entry)
    if request.method == "POST":

        def save(manuscript: dict[str, Any], marks: dict[str, str]) -> Entry:
            return saving.change(ruleset, request.user, entry, manuscript, marks)

        return _submitted(request, ruleset, model, save, entry)
    manuscript = writing.manuscript_of(shape_of(model), written(entry))
    return _form(request, ruleset, model, manuscript, entry, saving.marks_of(entry))


def paste(request: Request, ruleset_slug: str) -> HttpResponse:
    """Nothing is saved here: what was read opens in the table's form, to be looked over."""
    ruleset = access.ruleset_for(request.user, ruleset_slug, access.AMEND)
    kind_in(ruleset, RandomTable.kind)
    typed, error = request.POST.dict(), None
    if request.method == "POST":
        try:
            asked = read_answer(PASTE_FIELDS, typed)
            tables = rulebook_of(ruleset).all(RandomTable)
            table = pasting.read_table(asked["results"], asked["numbering"], tables)
        except RuleError as refusal:
            is_placed = isinstance(refusal, FieldErrors)
            error = refusal if is_placed else FieldErrors({"results": str(refusal)})
        else:
            header = {"name": asked["name"], "description": "A table of our own.", "source": SOURCE}
            manuscript = writing.manuscript_of(shape_of(RandomTable), table | header)
            return _form(request, ruleset, RandomTable, manuscript)
    context = {"controls": Controls.of(PASTE_FIELDS, typed=typed, error=error)}
    status = REFUSED if error else 200
    return render(request, "house/paste.html", frame(request, ruleset) | context, status=status)


def _switch(operation: Callable[..., str], wanted: bool) -> Callable[..., HttpResponse]:
    @require_POST
    def view(request: Request, ruleset_slug: str, kind: str, slug: str) -> HttpResponse:
        ruleset = access.ruleset_for(request.user, ruleset_slug, access.AMEND)
        entry_in(ruleset, kind, slug)
        try:
            messages.success(request, operation(ruleset, request.user, (kind, slug), wanted))
        except RuleError as error:
            messages.error(request, str(error))
        return redirect(came_from(request))

    return view


hide = _switch(amendments.set_hidden, True)
offer = _switch(amendments.set_hidden, False)
delete = _switch(amendments.set_removed, True)
restore = _switch(amendments.set_removed, False)
