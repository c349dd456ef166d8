from django.urls import include, path

from campaigns.generators import views

result = [
    path("", views.generated, name="generated"),
    path("title/", views.retitle, name="generated-title"),
    path("lines/new/", views.add_line, name="generated-add"),
    path("lines/<id:index>/", views.overrule, name="generated-overrule"),
    path("lines/<id:index>/roster/", views.keep_in_roster, name="generated-roster"),
    path("lines/<id:index>/fight/", views.send_to_fight, name="generated-fight"),
    path("show/", views.show, name="generated-show"),
    path("journal/", views.keep_in_journal, name="generated-journal"),
    path("atlas/", views.keep_in_atlas, name="generated-atlas"),
    path("hand-over/", views.hand_over, name="generated-hand-over"),
    path("time/", views.pass_time, name="generated-time"),
    path("delete/", views.delete, name="generated-delete"),
    path("restore/", views.restore, name="generated-restore"),
]

urlpatterns = [
    path("generators/", views.generators, name="generators"),
    path("generators/<slug:slug>/", views.generate, name="generate"),
    path("generated/<id:number>/", include(result)),
]
