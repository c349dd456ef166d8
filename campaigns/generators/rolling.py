"""Rolling a generator, and storing what it made."""

from django.db import transaction
from django.db.models import Max

from campaigns.generators.models import TITLE_LIMIT, Result
from campaigns.models import Campaign
from rules.engine.dice import Dice
from rules.engine.fields import Answer, read_answer
from rules.engine.generators import Generator, Scribe, generators_of
from rules.rulebooks import rulebook_of


def offered(campaign: Campaign) -> dict[str, Generator]:
    return generators_of(campaign.game.features, rulebook_of(campaign.ruleset))


def roll(
    campaign: Campaign, generator: Generator, typed: Answer, dice: Dice, key: str = ""
) -> Result:
    """A repeated submission gives the result that it made before."""
    rules = rulebook_of(campaign.ruleset)
    fields = generator.fields(rules)
    asked = read_answer(fields, typed)
    made = generator.make(rules, asked, Scribe(dice))
    findings = [finding.model_dump(mode="json", exclude_none=True) for finding in made.findings]
    with transaction.atomic():
        campaign.ruleset.lock()
        results = Result.objects.filter(campaign=campaign)
        earlier: Result | None = results.filter(key=key).first() if key else None
        return earlier or Result.objects.create(
            campaign=campaign,
            number=(results.aggregate(last=Max("number"))["last"] or 0) + 1,
            key=key,
            generator=generator.slug,
            asked={field.name: field.show(asked[field.name]) for field in fields},
            title=made.title[:TITLE_LIMIT],
            rolled=findings,
            current=findings,
            seconds=made.seconds,
        )


@transaction.atomic
def set_removed(result: Result, removed: bool) -> None:
    result.hold()
    result.remove() if removed else result.restore()
