"""Saving, deleting and restoring designs."""

from django.db import transaction

from campaigns.models import Member
from campaigns.shipyard.models import Blueprint, blueprints_for
from rules.engine.errors import RuleError
from rules.engine.fields import Field, Flag, Text, Values
from rules.engine.shipyard import Plan

MOST = 200
NAME = Text("name", "Name of the design", 80, required=True)
HIDDEN = Flag("hidden", "Only referees see it")


class Overtaken(RuleError):
    """Someone else saved the design while this form was open."""


def label_fields(member: Member) -> list[Field]:
    return [NAME, HIDDEN] if member.is_referee else [NAME]


@transaction.atomic
def draw_up(member: Member, label: Values, plan: Plan, key: str = "") -> Blueprint:
    campaign = member.campaign
    campaign.ruleset.lock()
    if key and (made := blueprints_for(member).filter(key=key).first()):
        return made
    _check_room(member)
    return Blueprint.objects.create(
        campaign=campaign, author=member.user, plan=plan, key=key, **label
    )


@transaction.atomic
def revise(member: Member, blueprint: Blueprint, label: Values, plan: Plan, revision: int) -> None:
    """`revision` is the one that the form was opened on."""
    _lock(member, blueprint)
    changes = {"plan": plan, **label}
    if all(getattr(blueprint, name) == value for name, value in changes.items()):
        return
    if blueprint.revision != revision:
        raise Overtaken(
            "This design was changed while you worked on it. "
            "Save again to replace that version, or save yours as a copy."
        )
    for name, value in changes.items():
        setattr(blueprint, name, value)
    blueprint.revision += 1
    blueprint.save()


@transaction.atomic
def delete(member: Member, blueprint: Blueprint) -> None:
    _lock(member, blueprint)
    blueprint.remove()


@transaction.atomic
def restore(member: Member, blueprint: Blueprint) -> None:
    _lock(member, blueprint)
    if blueprint.removed:
        _check_room(member)
        blueprint.restore()


def _lock(member: Member, blueprint: Blueprint) -> None:
    member.campaign.ruleset.lock()
    blueprint.refresh_from_db()


def _check_room(member: Member) -> None:
    if Blueprint.objects.filter(campaign=member.campaign, removed=None).count() >= MOST:
        raise RuleError(f"A campaign holds {MOST} designs. Delete one to make room.")
