"""The referee opens a period of downtime, says where it is spent, or calls it off."""

from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction
from django.db.models import F

from campaigns.calendar.models import PLACE_LIMIT, Period
from campaigns.calendar.passages import downtime_of, stir
from campaigns.log import posting
from campaigns.models import Campaign, Member
from rules.engine.errors import RuleError
from rules.engine.fields import Answer, Choice, Field, Option, Text, Values, read_answer
from rules.rulebooks import rulebook_of

_NEAR, _APART = "near-", "apart-"


def open_period(campaign: Campaign) -> Period | None:
    return campaign.periods.filter(status=Period.Status.OPEN).first()


def hold(period: Period) -> None:
    """Lock the table, and refuse a period that has ended meanwhile."""
    period.campaign.ruleset.lock()
    period.refresh_from_db(fields=["status", "version", "place", "whereabouts", "amenities"])
    if period.status != Period.Status.OPEN:
        raise RuleError(f"That {period.name.lower()} is over.")


def mark_changed(period: Period) -> None:
    Period.objects.filter(pk=period.pk).update(version=F("version") + 1)
    stir(period.campaign)


def length_field(campaign: Campaign) -> Choice:
    units = downtime_of(campaign).periods(rulebook_of(campaign.ruleset))
    options = [Option(unit.slug, f"A {unit.name.lower()}") for unit in units]
    return Choice("unit", "How long", options, default=options[0].value if options else "")


def setting_fields(campaign: Campaign, like: Period | None) -> list[Field]:
    """Where the period is spent. Everything starts as it was in the period that it is `like`."""
    downtime, rules = downtime_of(campaign), rulebook_of(campaign.ruleset)
    fields: list[Field] = [Text("place", "Place", PLACE_LIMIT, default=like.place if like else "")]
    if places := downtime.whereabouts(rules):
        usual = like.whereabouts if like else places[0].value
        fields.append(Choice("whereabouts", "The heroes are", places, default=usual))
        fields += _apart_fields(campaign, like, places)
    return fields + [
        replace(
            flag,
            name=_NEAR + flag.name,
            default=flag.name in like.amenities if like else flag.default,
            group="The place has",
        )
        for flag in downtime.amenities(rules)
    ]


def _apart_fields(campaign: Campaign, like: Period | None, places: Sequence[Option]) -> list[Field]:
    apart = dict(like.pursuits.values_list("character", "whereabouts")) if like else {}
    return [
        Choice(
            f"{_APART}{seat.character_id}",
            seat.character.name,
            [Option("", "With the others"), *places],
            default=apart.get(seat.character_id, ""),
            folded=True,
        )
        for seat in campaign.heroes()
    ]


def _settle_in(period: Period, values: Values) -> None:
    period.place, period.whereabouts = values["place"], values.get("whereabouts", "")
    period.amenities = [n.removeprefix(_NEAR) for n in values if n.startswith(_NEAR) and values[n]]
    period.save()
    for seat in period.campaign.heroes():
        whereabouts = values.get(f"{_APART}{seat.character_id}", "")
        period.pursuits.update_or_create(
            character=seat.character, defaults={"whereabouts": whereabouts}
        )
    mark_changed(period)


@transaction.atomic
def begin(referee: Member, typed: Answer) -> Period:
    campaign = referee.campaign
    campaign.ruleset.lock()
    if under_way := open_period(campaign):
        raise RuleError(f"{under_way} is open already. Commit it or call it off first.")
    fields = [length_field(campaign), *setting_fields(campaign, campaign.periods.first())]
    values = read_answer(fields, typed)
    units = downtime_of(campaign).periods(rulebook_of(campaign.ruleset))
    unit = next(unit for unit in units if unit.slug == values["unit"])
    period = Period(campaign=campaign, unit=unit.slug, name=unit.name, seconds=unit.seconds)
    _settle_in(period, values)
    news = f"{period} begins. Choose how to spend it, under Time."
    posting.post_news(campaign, news, author=referee.user)
    return period


@transaction.atomic
def move(period: Period, typed: Answer) -> None:
    hold(period)
    _settle_in(period, read_answer(setting_fields(period.campaign, period), typed))


@transaction.atomic
def call_off(period: Period, referee: Member) -> None:
    hold(period)
    period.status = Period.Status.CALLED_OFF
    period.save(update_fields=["status"])
    posting.post_news(period.campaign, f"{period} is called off.", author=referee.user)
    stir(period.campaign)
