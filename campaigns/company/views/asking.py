"""The company's small forms: one page or dialog, one submission, one transaction."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import wraps
from typing import Any, ParamSpec

from django.db import transaction
from django.http import HttpResponse

from campaigns.company import sight, treasury
from campaigns.frame import frame
from campaigns.log import posting
from campaigns.models import Member, Seat
from campaigns.permissions import TableView
from marchen.web.forms import Controls
from marchen.web.pages import Request, done, go, page
from rules.engine.errors import RuleError
from rules.engine.fields import Amount, Choice, Field, Option, Values, read_answer

P = ParamSpec("P")

Submit = Callable[[Values, str], str | None]
"""Given the answers and the submission's key. It may return a page to go on to."""


def holding(view: TableView[P]) -> TableView[P]:
    """A POST takes the table's lock first, so that all it looks up is still so when it writes."""

    @wraps(view)
    def held(
        request: Request, member: Member, /, *args: P.args, **kwargs: P.kwargs
    ) -> HttpResponse:
        if request.method != "POST":
            return view(request, member, *args, **kwargs)
        with transaction.atomic():
            member.campaign.ruleset.lock()
            return view(request, member, *args, **kwargs)

    return held


def ask(
    request: Request,
    member: Member,
    title: str,
    fields: Sequence[Field],
    submit: Submit,
    back: str,
    *,
    values: Mapping[str, Any] | None = None,
    **context: Any,
) -> HttpResponse:
    """With stored `values`, a field left as it was drawn keeps whatever is stored by now."""
    sent, error = request.POST.dict(), None
    typed = {name: text for name, text in sent.items() if text != sent.get(f"was:{name}")}
    stored = {f.name: f.show(values[f.name]) for f in fields if values and f.name in values}
    if request.method == "POST":
        key = posting.submission_key(member, typed)
        if posting.already_posted(member.campaign, key):
            return done(request, back)
        try:
            with transaction.atomic():
                onward = submit(read_answer(fields, stored | typed), key)
            return go(request, onward) if onward else done(request, back)
        except RuleError as refusal:
            error = refusal
    controls = Controls.of(fields, values=values, typed=typed, error=error)
    for control in controls.controls:
        if not isinstance(control.field, Choice):
            control.was = stored.get(control.field.name)
    context = frame(member, "companies", title=title, controls=controls, back=back, **context)
    return page(request, "company/form.html", context, refused=error is not None)


def money_field(member: Member, name: str, label: str, **more: Any) -> Amount:
    return replace(treasury.purse_of(member.campaign).field, name=name, label=label, **more)


def seat_options(seats: Iterable[Seat], group: str = "") -> list[Option]:
    return [Option(str(seat.character_id), str(seat), group=group) for seat in seats]


def npc_options(member: Member, group: str = "") -> list[Option]:
    npcs = sight.seats(member).filter(character__owner=None).order_by("character__name")
    return [
        Option(str(pk), f"{name} (hidden)" if hidden else name, group=group)
        for pk, name, hidden in npcs.values_list("character", "character__name", "hidden")
    ]


def seat_chosen(member: Member, value: str) -> Seat:
    """The seat behind one of those options."""
    if (seat := sight.seats(member).filter(character=int(value)).first()) is None:
        raise RuleError("That character is no longer in play.")
    return seat
