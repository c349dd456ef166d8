"""A deity burns a point to change someone else's sheet."""

from collections.abc import Sequence

from django.db import transaction
from django.urls import reverse

from campaigns.calls.models import Gift
from campaigns.calls.standing import burning_in
from campaigns.log import posting
from campaigns.models import Member
from characters import revisions
from characters.models import Character
from marchen.web.pages import whole_number
from rules.engine.errors import RuleError
from rules.engine.fields import Answer, Field, read_answer

LISTED = 50


def fields(giver: Character) -> Sequence[Field]:
    burning = burning_in(giver.game)
    return burning.gift_fields(giver.rules, giver.sheet()) if burning else ()


@transaction.atomic
def bestow(referee: Member, giver: Character, typed: Answer) -> None:
    campaign, key = referee.campaign, posting.submission_key(referee, typed)
    revisions.lock(giver)
    if revisions.was_submitted(giver, key):
        return
    burning, asked = burning_in(campaign.game), fields(giver)
    if burning is None or not asked:
        raise RuleError(f"{giver.name} has no such power.")
    others = campaign.in_play().exclude(character=giver)
    taker = others.filter(character=whole_number(typed.get("taker"))).first()
    if taker is None:
        raise RuleError("Choose who is changed, from the others in this campaign.")
    gift, url = read_answer(asked, typed), reverse("gifts", args=[campaign.pk])
    with (
        revisions.changing(giver, referee.user, "", key=key, joint_url=url) as given,
        revisions.changing(taker.character, referee.user, "", joint_url=url) as taken,
    ):
        given.what, taken.what = burning.bestow(giver.rules, given.sheet, taken.sheet, gift)
        given.news, taken.news = given.what, taken.what
    assert given.revision
    assert taken.revision
    campaign.gifts.create(given=given.revision, taken=taken.revision)


@transaction.atomic
def undo(referee: Member, gift: Gift) -> None:
    referee.campaign.ruleset.lock()
    for revision in (gift.given, gift.taken):
        if revision.character.ruleset_id != referee.campaign.ruleset_id:
            raise RuleError(f"{revision.character.name} has left, so this cannot be undone.")
        revisions.undo(revision, referee.user)
    gift.undone = True
    gift.save(update_fields=["undone"])
