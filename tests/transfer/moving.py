from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.transfer import importing
from campaigns.transfer.models import Claim
from campaigns.transfer.packing import pack
from rules.formats import archive
from tests.support.tables import UserFactory, client_of


def exported(referee):
    return archive.write(pack(referee))


def upload(content):
    return {"archive": SimpleUploadedFile("campaign.zip", content)}


def arrived(content):
    """The referee of an archive's new campaign, signed in."""
    importer = UserFactory()
    referee = importing.import_campaign(content, importer).members.get(user=importer)
    referee.client = client_of(importer)
    return referee


def claim_of(referee, name):
    return Claim.objects.get(member__campaign=referee.campaign, member__user__name__startswith=name)
