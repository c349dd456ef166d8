from django.core.files.storage import default_storage
from django.db import transaction

from campaigns.live import bus
from campaigns.log import talk
from campaigns.log.cards import Card
from campaigns.membership import joining
from campaigns.models import Campaign, LogEntry, Role
from campaigns.transfer import stand_ins
from characters.models import Character
from marchen.accounts.models import User
from rules.engine.errors import RuleError
from rules.models import Pack, Ruleset


@transaction.atomic
def delete_account(user: User) -> None:
    """Their characters and their words go. Their dice stay in other people's logs, unsigned."""
    if user.is_host:
        raise RuleError("The host's account cannot be deleted.")
    _erase(user)
    # A campaign goes only with its last member, so this is when an import's stand-ins fall idle.
    for stand_in in stand_ins.forgotten():
        _erase(stand_in)
    _delete_unused_rules()


def _erase(user: User) -> None:
    portraits = set(user.characters.values_list("portrait", flat=True))
    for member in user.memberships.select_related("campaign__ruleset"):
        others = member.campaign.members.exclude(pk=member.pk)
        if not others.exists():
            _delete_campaign(member.campaign)
        elif member.is_referee and not others.filter(role=Role.REFEREE).exists():
            raise RuleError(f"{member.campaign} needs a referee. Make someone else one first.")
        else:
            joining.leave(member)
    for entry in LogEntry.objects.filter(author=user, kind__in=["talk", "roll"], card=None):
        if (card := Card.of(entry)).data["text"]:
            talk.erase(card, None)
    user.characters.all().delete()
    user.delete()
    transaction.on_commit(lambda: _delete_portraits(portraits - {""}))


def _delete_campaign(campaign: Campaign) -> None:
    campaign.ruleset.lock()
    bus.wake(campaign.pk)
    campaign.delete()
    campaign.ruleset.drafts.all().delete()
    campaign.ruleset.characters.all().delete()


def _delete_unused_rules() -> None:
    unused = Ruleset.objects.filter(campaign=None, characters=None, drafts=None)
    Ruleset.objects.filter(pk__in=[each.pk for each in unused if not each.is_default]).delete()
    Pack.objects.filter(is_book=False, rulesets=None).delete()


def _delete_portraits(names: set[str]) -> None:
    worn = Character.objects.filter(portrait__in=names).values_list("portrait", flat=True)
    for name in names - set(worn):
        default_storage.delete(name)
