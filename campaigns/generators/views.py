from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.atlas.views.forms import ask
from campaigns.company.models import Company
from campaigns.frame import frame
from campaigns.generators import keeping, mapping, overruling, rolling, showing
from campaigns.generators.models import Result
from campaigns.generators.reading import Line, lines_of, treasure_in
from campaigns.log.posting import submission_key
from campaigns.models import Member
from campaigns.permissions import for_referees
from marchen.web.forms import Controls, ask_until_done
from marchen.web.pages import Request, done, go, page, whole_number
from rules.engine.conflict import Conflict
from rules.engine.dice import RandomDice
from rules.engine.downtime import Downtime
from rules.engine.errors import RuleError
from rules.engine.fields import Answer, Field
from rules.engine.time import span
from rules.rulebooks import rulebook_of

TAB = "generators"
PAGE = 20


def _result(member: Member, number: int) -> Result:
    results = Result.objects.select_related("note", "transfer")
    result: Result = get_object_or_404(results, campaign=member.campaign, number=number)
    result.campaign = member.campaign
    return result


def _line(result: Result, index: int) -> Line:
    if index >= len(result.current):
        raise Http404
    return lines_of(result)[index]


def _within_a_sentence(words: str) -> str:
    """Initials, such as NPC, keep their capitals."""
    return words if words[:2].isupper() else words[:1].lower() + words[1:]


@for_referees
def generators(request: Request, member: Member) -> HttpResponse:
    results = Result.objects.filter(campaign=member.campaign).defer("rolled", "current")
    before = whole_number(request.GET.get("before"))
    listed = list((results.filter(number__lt=before) if before else results).kept()[: PAGE + 1])
    offered = list(rolling.offered(member.campaign).values())
    topics = list(dict.fromkeys(generator.topic for generator in offered))
    context = frame(
        member,
        TAB,
        offered=sorted(offered, key=lambda generator: topics.index(generator.topic)),
        results=listed[:PAGE],
        older=listed[PAGE - 1].number if len(listed) > PAGE else None,
        deleted=results.removed().order_by("-removed")[:PAGE],
    )
    return page(request, "generators/generators.html", context)


@for_referees
def generate(request: Request, member: Member, slug: str) -> HttpResponse:
    campaign, error = member.campaign, None
    if (generator := rolling.offered(campaign).get(slug)) is None:
        raise Http404
    typed = (request.POST if request.method == "POST" else request.GET).dict()
    if request.method == "POST":
        try:
            key = submission_key(member, typed)
            result = rolling.roll(campaign, generator, typed, RandomDice(), key)
            return go(request, result.get_absolute_url())
        except RuleError as refusal:
            error = refusal
    fields = generator.fields(rulebook_of(campaign.ruleset))
    controls = Controls.of(fields, typed=typed, error=error)
    kind = generator.reference
    shelf = {"kind": kind.kind, "plural": _within_a_sentence(kind.plural)} if kind else None
    context = frame(member, TAB, generator=generator, controls=controls, shelf=shelf)
    return page(request, "generators/generate.html", context, refused=bool(error))


@for_referees
def generated(request: Request, member: Member, number: int) -> HttpResponse:
    result, campaign = _result(member, number), member.campaign
    lines = lines_of(result)
    kept = dict(result.kept.values_list("index", "seat__character"))
    has_treasure = bool(treasure_in(lines))
    context = frame(
        member,
        TAB,
        result=result,
        rows=[{"line": x, "heading": x.finding.heading, "npc": kept.get(x.index)} for x in lines],
        unshown=any(line.is_public for line in lines[result.shown :]),
        generator=rolling.offered(campaign).get(result.generator),
        has_treasure=has_treasure,
        companies=Company.objects.filter(campaign=campaign).kept() if has_treasure else (),
        has_world=bool(mapping.world_in(result)),
        can_fight=bool(campaign.game.feature(Conflict)),
        takes=span(result.seconds) if result.seconds and campaign.game.feature(Downtime) else "",
    )
    return page(request, "generators/generated.html", context)


def _edit(
    request: Request,
    member: Member,
    result: Result,
    heading: str,
    fields: Sequence[Field],
    values: Mapping[str, Any],
    save: Callable[[Answer], None],
) -> HttpResponse:
    def carry_out(typed: Answer) -> HttpResponse:
        save(typed)
        return go(request, result.get_absolute_url())

    context = frame(member, TAB, result=result, heading=heading)
    return ask_until_done(request, "generators/edit.html", context, fields, carry_out, values)


@for_referees
def overrule(request: Request, member: Member, number: int, index: int) -> HttpResponse:
    result = _result(member, number)
    line = _line(result, index)
    return _edit(
        request,
        member,
        result,
        line.finding.label or "Edit the line",
        overruling.fields_of(result, line),
        dict(line.finding),
        lambda typed: overruling.overrule(member, result, index, typed),
    )


@for_referees
def add_line(request: Request, member: Member, number: int) -> HttpResponse:
    result = _result(member, number)
    save = partial(overruling.add_line, member, result)
    return _edit(request, member, result, "Add a line", overruling.NEW_LINE, {}, save)


@for_referees
def retitle(request: Request, member: Member, number: int) -> HttpResponse:
    result = _result(member, number)
    save, values = partial(overruling.retitle, member, result), {"title": result.title}
    return _edit(request, member, result, "Rename", [overruling.TITLE], values, save)


@require_POST
@for_referees
def show(request: Request, member: Member, number: int) -> HttpResponse:
    result = _result(member, number)
    showing.show(member, result, whole_number(request.POST.get("count")) or None)
    return done(request, result.get_absolute_url(), "Shown to the table.")


@require_POST
@for_referees
def keep_in_journal(request: Request, member: Member, number: int) -> HttpResponse:
    note = keeping.keep_in_journal(member, _result(member, number))
    return go(request, note.get_absolute_url())


@for_referees
def keep_in_atlas(request: Request, member: Member, number: int) -> HttpResponse:
    result = _result(member, number)
    if not mapping.world_in(result):
        raise Http404
    return ask(
        request,
        member,
        mapping.fields_for(member),
        lambda typed: mapping.keep_in_atlas(member, result, typed).get_absolute_url(),
        title=f"Put {result} on a map",
        intro="It goes as it was rolled, and the players see it once you reveal it.",
        button="Keep in the atlas",
    )


@require_POST
@for_referees
def keep_in_roster(request: Request, member: Member, number: int, index: int) -> HttpResponse:
    result = _result(member, number)
    seat = keeping.keep_in_roster(result, _line(result, index).index)
    return done(request, result.get_absolute_url(), f"{seat} is in the roster, hidden.")


@require_POST
@for_referees
def send_to_fight(request: Request, member: Member, number: int, index: int) -> HttpResponse:
    result, key = _result(member, number), submission_key(member, request.POST.dict())
    keeping.send_to_fight(member, result, _line(result, index).index, key)
    return go(request, reverse("conflict", args=[member.campaign_id]))


@require_POST
@for_referees
def hand_over(request: Request, member: Member, number: int) -> HttpResponse:
    result = _result(member, number)
    companies = Company.objects.filter(campaign=member.campaign).kept()
    company = get_object_or_404(companies, pk=whole_number(request.POST.get("company")))
    keeping.hand_over(member, result, company)
    return done(request, result.get_absolute_url(), f"Handed to {company}.")


@require_POST
@for_referees
def pass_time(request: Request, member: Member, number: int) -> HttpResponse:
    result = _result(member, number)
    keeping.pass_time(member, result)
    return done(request, result.get_absolute_url(), "The clock has moved on.")


@require_POST
@for_referees
def delete(request: Request, member: Member, number: int) -> HttpResponse:
    rolling.set_removed(_result(member, number), True)
    return done(request, reverse(TAB, args=[member.campaign_id]), "Deleted.")


@require_POST
@for_referees
def restore(request: Request, member: Member, number: int) -> HttpResponse:
    result = _result(member, number)
    rolling.set_removed(result, False)
    return done(request, result.get_absolute_url(), "Restored.")
