from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaigns.company import amending, hiring, sight
from campaigns.company.models import NAME_LIMIT, Company, Hireling
from campaigns.company.views.asking import (
    ask,
    holding,
    money_field,
    npc_options,
    seat_chosen,
    seat_options,
)
from campaigns.frame import frame
from campaigns.log import posting
from campaigns.log.audience import cards_for
from campaigns.log.cards import Card
from campaigns.models import LogEntry, Member, Seat
from campaigns.permissions import for_players, for_referees
from marchen.web.forms import Controls
from marchen.web.pages import Request, done, page
from rules.engine.dice import RandomDice
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Flag, Number, Option, Text, Values, read_answer
from rules.engine.hirelings import HirelingSort, Recruiting, Service
from rules.rulebooks import rulebook_of

BAND = Number("band", "How many", 1, hiring.MOST_IN_BAND, default=1)
FROM_PURSE = Flag("from_purse", "The company’s purse pays, and not the employer", default=True)


def _employer_field(company: Company, present: Seat | None = None) -> Choice:
    heroes = dict.fromkeys([*company.heroes(), *([present] if present else [])])
    return Choice("employer", "Employer", seat_options(heroes))


def _haggles(member: Member, sort: HirelingSort) -> bool:
    offered = Service[Any](sort.retained, "offered", 0, False, None)
    return any(trial.applies(offered) for trial in hiring.hirelings_in(member.campaign).trials)


def _hiring_fields(member: Member, company: Company, sort: HirelingSort) -> list[Field]:
    feature = hiring.hirelings_in(member.campaign)
    new = Option("", "Roll up someone new" if sort.retained else "Someone new")
    return [
        _employer_field(company),
        Choice("npc", "Who", [new, *npc_options(member, "NPCs")]),
        *([] if sort.retained else [Text("name", "Name, if new", NAME_LIMIT), BAND]),
        *feature.questions(rulebook_of(member.campaign.ruleset), sort),
        FROM_PURSE,
        *([Flag("settled", "They accept without a throw")] if _haggles(member, sort) else []),
    ]


@for_referees
@holding
def hire(request: Request, member: Member, company_id: int, sort: str) -> HttpResponse:
    company = sight.company_for(member, company_id)
    if (entry := rulebook_of(member.campaign.ruleset).find(HirelingSort, sort)) is None:
        raise Http404

    def submit(values: Values, key: str) -> None:
        own = ("name", "band", "from_purse", "settled")
        hiring.offer(
            company,
            member.user,
            entry,
            seat_chosen(member, values["employer"]),
            values,
            RandomDice(),
            npc=seat_chosen(member, values["npc"]) if values["npc"] else None,
            key=key,
            **{name: values[name] for name in own if name in values},
        )

    return ask(
        request,
        member,
        f"Hire: {entry.name}",
        _hiring_fields(member, company, entry),
        submit,
        company.get_absolute_url(),
        button="Make the offer" if _haggles(member, entry) else "Hire",
        intro=entry.description,
    )


def _hireling_for(member: Member, company_id: int, hireling_id: int) -> Hireling:
    company = sight.company_for(member, company_id)
    hireling = get_object_or_404(sight.hirelings(member, company), pk=hireling_id)
    if not sight.plays(member, hireling.employer):
        raise PermissionDenied("Only their employer or the referee can do that.")
    return hireling


@for_referees
@holding
def terms(request: Request, member: Member, company_id: int, hireling_id: int) -> HttpResponse:
    hireling = _hireling_for(member, company_id, hireling_id)
    rules, feature = rulebook_of(member.campaign.ruleset), hiring.hirelings_in(member.campaign)
    morale, most = feature.morale(rules, hiring.service_of(hireling)), feature.most_morale
    fields = [
        _employer_field(hireling.company, hireling.employer),
        Text("role", "Role", 160, required=True),
        *([] if hireling.retained else [BAND]),
        money_field(member, "wage", "Monthly wage", help="" if hireling.retained else "For all."),
        money_field(member, "owed", "Back wages"),
        Number("share", "Share (%)", 0, 100),
        *([] if morale is None else [Number("morale", "Own morale", -most, most)]),
        FROM_PURSE,
    ]

    def submit(values: Values, key: str) -> None:
        values["employer"] = seat_chosen(member, values["employer"])
        hiring.change_terms(hireling, **values)

    employer = hireling.employer.character_id if hireling.employer else ""
    return ask(
        request,
        member,
        f"Terms for {hireling}",
        fields,
        submit,
        hireling.company.get_absolute_url(),
        values=vars(hireling) | {"employer": employer},
    )


@require_POST
@for_referees
def take_on(request: Request, member: Member, company_id: int, hireling_id: int) -> HttpResponse:
    hireling = _hireling_for(member, company_id, hireling_id)
    hiring.take_on(hireling, member.user)
    return done(request, hireling.company.get_absolute_url())


@require_POST
@for_players
def dismiss(request: Request, member: Member, company_id: int, hireling_id: int) -> HttpResponse:
    hireling = _hireling_for(member, company_id, hireling_id)
    hiring.dismiss(hireling, member.user)
    return done(request, hireling.company.get_absolute_url())


@for_players
def trial(
    request: Request, member: Member, company_id: int, hireling_id: int, slug: str
) -> HttpResponse:
    """A POST without `roll` only brings the odds up to date."""
    campaign, hireling = member.campaign, _hireling_for(member, company_id, hireling_id)
    if (tried := hiring.trial_named(campaign, slug)) is None:
        raise Http404
    if tried.referee_only and not member.is_referee:
        raise PermissionDenied("Only a referee can do that.")
    rules, typed = rulebook_of(campaign.ruleset), request.POST.dict()
    fields, table_dice = tried.situation(rules), campaign.allows_table_dice or member.is_referee
    faces = typed.get("faces", "").strip() if table_dice else ""
    check = error = None
    try:
        situation = read_answer(fields, typed)
        check = tried.check(rules, hiring.service_of(hireling), situation)
        if "roll" in typed:
            key = posting.submission_key(member, typed)
            with transaction.atomic():
                card = posting.already_posted(campaign, key) or hiring.put_to_trial(
                    hireling, member.user, tried, situation, RandomDice(), faces=faces, key=key
                )
            return _shown(request, member, hireling, card)
    except RuleError as refusal:
        error = refusal
    context = frame(
        member,
        "companies",
        attempt={
            "subject": {"title": tried.title},
            "check": check,
            "controls": Controls.of(fields, typed=typed, error=error),
        },
        character=hireling.seat.character,
        error=error,
        table_dice=table_dice,
        faces=faces,
    )
    part = "odds" if request.htmx.target == "check-odds" else "content"
    return page(request, "checks/check.html", context, part=part, refused=error is not None)


@require_POST
@for_referees
def amend(request: Request, member: Member, number: int) -> HttpResponse:
    entry = get_object_or_404(cards_for(member), number=number, kind="hireling")
    amending.amend(member, Card(entry), request.POST.dict())
    return done(request, member.campaign.get_absolute_url())


def _shown(request: Request, member: Member, hireling: Hireling, card: LogEntry) -> HttpResponse:
    back = hireling.company.get_absolute_url()
    context = frame(member, "companies", html=Card.of(card).html(), back=back)
    return page(request, "company/rolled.html", context)


@for_players
@holding
def search(request: Request, member: Member, company_id: int) -> HttpResponse:
    company = sight.own_company(member, company_id)
    recruiting: Recruiting[Any] | None = member.campaign.game.feature(Recruiting)
    if recruiting is None:
        raise Http404
    places = recruiting.places(rulebook_of(member.campaign.ruleset))

    def submit(values: Values, key: str) -> str:
        found = hiring.search(
            company, member.user, recruiting, values["place"], RandomDice(), key=key
        )
        messages.success(request, found)
        return company.get_absolute_url()

    return ask(
        request,
        member,
        "Search for a week",
        [Choice("place", "Where", places)],
        submit,
        company.get_absolute_url(),
        button="Search",
        intro="Spreading the word costs the purse a little. The log tells who comes forward.",
    )
