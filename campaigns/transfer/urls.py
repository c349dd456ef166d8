from django.urls import path

from campaigns.transfer.views import arriving, exports

urlpatterns = [
    path("export/", exports.overview, name="export"),
    path("export/archive/", exports.campaign, name="export-campaign"),
    path("export/npcs/", exports.roster, name="export-roster"),
    path("export/log/", exports.log, name="export-log"),
    path("export/sessions/<id:number>/", exports.game_session, name="export-session"),
    path("people/away/", arriving.claims, name="claims"),
    path("people/away/<id:member_id>/renew/", arriving.renew, name="renew-claim"),
]

outside = [
    path("characters/<id:character_id>/json/", exports.character_json, name="export-character"),
    path("characters/<id:character_id>/text/", exports.character_text, name="character-text"),
    path("campaigns/import/", arriving.upload, name="import-campaign"),
    path("campaigns/import/<id:arrival_id>/", arriving.confirm, name="confirm-campaign"),
    path("claim/<slug:token>/", arriving.claim, name="claim"),
]
