from campaigns.imports.models import Upload
from tests.routes import PLAYER, PLAYERS, REFEREE, SIGNED_IN, Route, nothing

ROSTER = "name,age\nIlse Varga,34\n"


def sent_by(who):
    def arrange(table):
        sender, content = getattr(table, who).user, ROSTER.encode()
        upload = Upload.objects.create(sender=sender, campaign=table.campaign, content=content)
        return [table.campaign.pk, upload.pk]

    return arrange


def own_upload(table):
    return [Upload.objects.create(sender=table.player.user, content=ROSTER.encode()).pk]


ROUTES = [
    Route("import", PLAYERS),
    Route("import", PLAYERS, post={"text": ROSTER}),
    Route("import-preview", REFEREE, sent_by("referee")),
    Route("import-preview", PLAYER, sent_by("player"), post={"character": "0-2"}),
    Route("import-own", SIGNED_IN, nothing),
    Route("import-own", SIGNED_IN, nothing, post={"text": ROSTER}),
    Route("import-own-preview", PLAYER, own_upload),
    Route("import-own-preview", PLAYER, own_upload, post={"character": "0-2"}),
]
