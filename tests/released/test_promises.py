"""Each release leaves its interface and a backup here. Neither is ever made again.

A backup holds the demos, and in each game a fight under way and a hero half made.
"""

from pathlib import Path

import pytest
from django.db import transaction
from django.urls import reverse

from campaigns.conflict import acting
from campaigns.conflict.models import Fight
from campaigns.conflict.scene import Scene
from campaigns.models import Campaign
from characters.drafts import wizard
from characters.models import Character, Draft
from marchen.backups.archive import read_backup
from rules.engine.dice import RandomDice
from rules.loading import load_rules
from rules.models import Entry
from tests.released.interface import public_interface
from tests.support.tables import client_of

HERE = Path(__file__).parent


def of_each_release(pattern):
    return pytest.mark.parametrize("path", sorted(HERE.glob(pattern)), ids=lambda path: path.stem)


@of_each_release("interface-*.txt")
def test_nothing_public_has_gone(path):
    assert set(path.read_text(encoding="utf-8").splitlines()) - public_interface() == set()


@pytest.fixture
def rolled_back(committed):
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def entries():
    return set(Entry.objects.values_list("pack__slug", "kind", "slug"))


def holds(new, old):
    """A later release may add fields to what was stored."""
    if isinstance(old, dict):
        return all(name in new and holds(new[name], value) for name, value in old.items())
    return new == old


@pytest.mark.sqlite  # PostgreSQL would not roll back the sequences that a restore sets.
@of_each_release("backup-*.zip")
def test_a_backup_opens_whole_and_play_goes_on(rolled_back, path):
    read_backup(path)
    released, dice = entries(), RandomDice(1)
    load_rules()
    assert released - entries() == set()

    for character in Character.objects.all():
        assert holds(character.sheet().dump(), character.data), character.name

    for campaign in Campaign.objects.all():
        client = client_of(campaign.members.filter(role="referee")[0].user)
        pages = [reverse(name, args=[campaign.pk]) for name in ("table", "log", "conflict")]
        pages += [seat.character.get_absolute_url() for seat in campaign.heroes()]
        assert {client.get(url).status_code for url in pages} == {200}

    fights = Fight.objects.filter(status=Fight.Status.RUNNING)
    drafts = Draft.objects.filter(status=Draft.Status.OPEN)
    assert min(len(fights), len(drafts)) >= 5
    for fight in fights:
        referee = fight.campaign.members.filter(role="referee")[0]
        before = Scene.running(fight.campaign).battle
        acting.end_turn(referee, acting.moment_of(Scene.running(fight.campaign)), dice)
        after = Scene.running(fight.campaign).battle
        assert (after.round, after.turn) != (before.round, before.turn)
    for draft in drafts:
        taken = draft.journal["steps"]
        assert len(wizard.replay(draft).taken) == len(taken)
        wizard.improvise(draft, dice)
        assert draft.journal["steps"][: len(taken)] == taken
        assert wizard.replay(draft).prompt is None
