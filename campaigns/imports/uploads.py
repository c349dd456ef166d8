"""Keeping a file for its preview, and reading it under the rules of where it is going."""

from datetime import timedelta
from functools import cache
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from campaigns.imports.models import Upload
from campaigns.models import Campaign
from marchen.accounts.models import User
from rules.engine.game import AnyGame
from rules.formats.findings import Reading
from rules.games.registry import GAMES
from rules.rulebooks import AnyRulebook, rulebook_of
from rules.rulesets import default_ruleset

KEPT_FOR = timedelta(days=1)
MOST_KEPT = 5


def uploads_of(sender: User, campaign: Campaign | None) -> QuerySet[Upload]:
    recent = Upload.objects.filter(created__gte=timezone.now() - KEPT_FOR)
    return recent.filter(sender=sender, campaign=campaign)


@transaction.atomic
def keep(upload: Upload) -> None:
    """Old uploads make way for it."""
    upload.save()
    surplus = list(Upload.objects.filter(sender=upload.sender).values_list("pk", flat=True))
    expired = Q(created__lt=timezone.now() - KEPT_FOR)
    Upload.objects.filter(expired | Q(pk__in=surplus[MOST_KEPT:])).delete()


def read(upload: Upload, campaign: Campaign | None) -> Reading:
    @cache
    def rules_for(game: AnyGame) -> AnyRulebook:
        ours = campaign.ruleset if campaign and campaign.game is game else None
        return rulebook_of(ours or default_ruleset(game))

    game = campaign.game if campaign else GAMES.get(upload.game_slug)
    # The readers bring whole games with them, which a start should not wait for.
    from rules.formats.reading import read_file

    return read_file(bytes(upload.content), rules_for, game)


def roster_headings(campaign: Campaign) -> list[str]:
    """A first row for a roster of this campaign's game. Imported late, as the readers are."""
    from rules.formats.columns import Columns

    columns = Columns.of(campaign.game, lambda _: rulebook_of(campaign.ruleset))
    scores = [score.label for score in columns.needed or columns.scores]
    return ["name", "age", *scores, "skills", "gear", "story"]


def dialects_at(campaign: Campaign | None) -> list[Any]:
    """The games' own formats that are of use here. They are imported late, as the readers are."""
    from rules.formats.dialects import dialects

    return [each for each in dialects() if not campaign or each.game is campaign.game]
