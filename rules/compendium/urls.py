from django.urls import include, path

from rules.compendium import views

urlpatterns = [
    path("", views.games, name="games"),
    path("", include("rules.house.urls")),
    path("<slug:ruleset_slug>/", views.compendium, name="compendium"),
    path("<slug:ruleset_slug>/<slug:kind>/", views.shelf, name="shelf"),
    path("<slug:ruleset_slug>/<slug:kind>/<slug:slug>/", views.entry, name="entry"),
]
