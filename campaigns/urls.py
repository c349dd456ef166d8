from django.urls import URLPattern, URLResolver, include, path

from campaigns.checks import views as checks
from campaigns.experience import views as experience
from campaigns.imports import urls as imports
from campaigns.live import views as live
from campaigns.log import views as log
from campaigns.membership import views as membership
from campaigns.search import views as search
from campaigns.seats import views as seats
from campaigns.table import settings
from campaigns.table import views as table
from campaigns.transfer import urls as transfer

campaign: list[URLPattern | URLResolver] = [
    path("", table.table, name="table"),
    path("present/", table.company, name="table-company"),
    path("rules/", table.rules, name="campaign-rules"),
    path("search/", search.search, name="search"),
    path("stream/", live.stream, name="stream"),
    path("settings/", settings.settings, name="settings"),
    path("log/", log.log, name="log"),
    path("log/say/", log.say, name="say"),
    path("log/<id:number>/", log.card, name="card"),
    path("log/<id:number>/correct/", log.correct, name="correct"),
    path("log/<id:number>/redact/", log.redact, name="redact"),
    path("log/<id:number>/reveal/", log.reveal, name="reveal"),
    path("log/<id:number>/amend/", log.amend, name="amend"),
    path("log/<id:number>/second-chance/", checks.second_chance, name="second-chance"),
    path("experience/", experience.experience, name="experience"),
    path("heroes/", seats.heroes, name="heroes"),
    path("heroes/<id:character_id>/check/", checks.check, name="table-check"),
    path("heroes/<id:character_id>/bring/", seats.bring, name="bring"),
    path("heroes/<id:character_id>/approve/", seats.approve, name="approve"),
    path("heroes/<id:character_id>/unseat/", seats.unseat, name="unseat"),
    path("people/", membership.people, name="people"),
    path("people/leave/", membership.leave, name="leave"),
    path("people/<id:member_id>/role/", membership.change_role, name="change-role"),
    path("people/<id:member_id>/remove/", membership.remove, name="remove"),
    path("invites/", membership.invite, name="invite"),
    path("invites/<id:invite_id>/revoke/", membership.revoke, name="revoke"),
    path("", include("campaigns.imports.urls")),
    path("", include("campaigns.transfer.urls")),
    path("", include("campaigns.ships.urls")),
    path("", include("campaigns.shipyard.urls")),
    path("", include("campaigns.atlas.urls")),
    path("", include("campaigns.generators.urls")),
    path("", include("campaigns.conflict.urls")),
    path("", include("campaigns.journal.urls")),
    path("", include("campaigns.calendar.urls")),
    path("", include("campaigns.calls.urls")),
    path("", include("campaigns.company.urls")),
    path("", include("campaigns.roster.urls")),
]

urlpatterns = [
    path("join/<slug:token>/", membership.join, name="join"),
    path("campaigns/new/", settings.new_campaign, name="new-campaign"),
    path("campaigns/<id:campaign_id>/", include(campaign)),
    *imports.outside,
    *transfer.outside,
]
