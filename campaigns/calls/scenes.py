"""The scene that is pinned to the table. Each new one sets the last aside."""

from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.calls.models import Scene
from campaigns.live import bus
from campaigns.log import posting
from campaigns.models import Campaign, Member
from marchen.web import images
from marchen.web.prepared import Prepared
from rules.engine.fields import Answer, Choice, Field, Flag, Option, Text, read_answer
from rules.engine.linked import LinkedChecks
from rules.rulebooks import rulebook_of

IMAGE_SIDE = 1600
EARLIER_LISTED = 30


@Prepared
def _pinned(campaign_id: int) -> QuerySet[Scene]:
    return Scene.objects.filter(campaign=campaign_id, removed=None)[:1]


def pinned(campaign: Campaign) -> Scene | None:
    return _pinned.first(campaign.pk)


def difficulty_field(campaign: Campaign) -> Choice | None:
    linked: LinkedChecks[Any, Any] | None = campaign.game.feature(LinkedChecks)
    terms = linked.terms(rulebook_of(campaign.ruleset)) if linked else ()
    return next((f for f in terms if f.name == "difficulty" and isinstance(f, Choice)), None)


def difficulty_of(campaign: Campaign, scene: Scene | None) -> Option | None:
    """None, too, when a house rule has since taken the scene's difficulty away."""
    if not (scene and scene.difficulty and (field := difficulty_field(campaign))):
        return None
    return next((option for option in field.options if option.value == scene.difficulty), None)


def check_defaults(member: Member) -> Answer:
    difficulty = difficulty_of(member.campaign, pinned(member.campaign))
    return {"difficulty": difficulty.value} if difficulty else {}


def fields(campaign: Campaign, scene: Scene | None) -> list[Field]:
    asked: list[Field] = [
        Text("title", "Title", 80, required=True),
        Text("note", "Note", 2000, long=True, help="Everyone reads it. Up to 2,000 characters."),
    ]
    if difficulty := difficulty_field(campaign):
        options = [Option("", "Their usual difficulty"), *difficulty.options]
        asked.append(Choice("difficulty", "Checks start at", options))
    if scene and scene.image:
        asked.append(Flag("keep_image", "Keep the present picture", default=True))
    return asked


@transaction.atomic
def take_down(campaign: Campaign) -> None:
    campaign.ruleset.lock()
    campaign.scenes.filter(removed=None).update(removed=timezone.now())
    bus.mark_stale(campaign.pk, "calls")


@transaction.atomic
def put_up(referee: Member, scene: Scene, key: str = "") -> None:
    take_down(referee.campaign)
    scene.removed = None
    scene.save()
    posting.post_news(referee.campaign, f"The scene: {scene.title}", author=referee.user, key=key)


def pin(referee: Member, typed: Answer, upload: UploadedFile | None = None) -> None:
    campaign, key = referee.campaign, posting.submission_key(referee, typed)
    image = images.checked_image(upload, IMAGE_SIDE) if upload else None
    with transaction.atomic():
        if posting.already_posted(campaign, key):
            return
        present = pinned(campaign)
        values = read_answer(fields(campaign, present), typed)
        kept = present.image.name if values.pop("keep_image", False) and present else ""
        put_up(referee, Scene(campaign=campaign, image=image or kept, **values), key)
